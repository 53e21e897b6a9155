"""Where a game was won and lost."""

import threading
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pente_core.engine import Engine
from pente_core.engine.thinking import Thinker
from pente_core.errors import PenteError, checked_callback, quote, whole_number
from pente_core.records import Record
from pente_core.rules import Board, Player, Point
from pente_core.rules.replay import board_after, board_at, start_of
from pente_core.study.choices import Choice, answered_by, choice_of, loses, practical_chance, proof
from pente_core.study.lessons import Lesson
from pente_core.study.moments import Moment, by_importance, key_moments, with_lesson
from pente_core.support.pool import Pool, Worker, worker_count

DEFAULT_NODES = 60_000
MOST_NODES = 10**10
_CANDIDATES = 3
_POSITION_SECONDS = 5
_HASH_MB = 16
# A second look searches this many times the nodes of the first.
_DEEPER = 4
# Second looks in one game, which bound its time. The end of the game gets them first.
_SECOND_LOOKS = 10
# If the move that looked best turns out worse by this much chance of winning, the other moves are searched.
_SURPRISE = 0.05


@dataclass(frozen=True)
class Analysis:
    """A game's `record`, all its `moves`, the few `moments` that mattered, and the best moves if it is not over.

    `depth` is that of the search for those `candidates`, in an analysis from `analyze_position`.
    """

    record: Record
    moves: tuple[Moment, ...]
    moments: tuple[Moment, ...]
    candidates: tuple[Choice, ...]
    depth: int | None = None

    def __repr__(self) -> str:
        moments = ", ".join(f"{each.number} {each.kind}" for each in self.moments) or "none"
        best = f"; best now: {' '.join(str(choice.move) for choice in self.candidates)}" if self.candidates else ""
        return f"<Analysis of {len(self.moves)} moves; moments: {moments}{best}>"

    @property
    def deciding(self) -> Moment | None:
        """The turning point, if any move went wrong."""
        return next((moment for moment in self.moments if moment.deciding), None)

    @property
    def ranked_moments(self) -> tuple[Moment, ...]:
        """The moments, the most important first."""
        return tuple(by_importance(self.moments))

    def board_before(self, number: int) -> Board:
        """A new board with the game as it stood before the move with this number."""
        later = len(self.moves) + 1 - whole_number("number", number, 1, len(self.moves) + 1)
        return board_at(self.record.board, len(self.record.board.moves) - later)

    def to_dict(self, game: int = 1) -> dict[str, Any]:
        """What `pente analyze --json` prints for a game, ready for `json.dumps`. `game` is its number in a file."""
        record = self.record
        moves = [
            {"number": each.number, "player": each.player.value, "move": str(each.played.move)}
            | {"best": str(each.best.move), **_worth_data(each.best), "played": _worth_data(each.played)}
            for each in self.moves
        ]
        moments = [
            {"number": each.number, "kind": each.kind, "deciding": each.deciding, "note": each.is_note}
            | {"lesson": each.lesson and _lesson_data(each.lesson)}
            for each in self.moments
        ]
        return {
            "game": game,
            **{name: getattr(record.board.rules, name) for name in ("size", "tournament", "variant", "opening")},
            "result": record.result,
            "tags": dict(record.tags),
            "moves": moves,
            "moments": moments,
            "candidates": [{"move": str(choice.move), **_worth_data(choice)} for choice in self.candidates],
            "depth": self.depth,
        }


def _worth_data(choice: Choice) -> dict[str, object]:
    chance, line = round(practical_chance(choice), 3), list(map(str, choice.line))
    return {"score": choice.score, "win_in": choice.win_in, "practical_chance": chance, "line": line}


def _lesson_data(lesson: Lesson) -> dict[str, object]:
    finding, pattern = lesson.finding, lesson.finding.pattern
    places = {name: list(map(str, getattr(finding, name))) for name in ("stones", "points", "line_stones")}
    names = {"about": lesson.about, "mistake": lesson.mistake, "topic": pattern.topic, "pattern": pattern.value}
    return {**names, "move": str(finding.move), "after": list(map(str, lesson.after)), **places}


def analyze(
    game: Record | Board,
    *,
    nodes: int = DEFAULT_NODES,
    focus: Player | None = None,
    cancel: threading.Event | None = None,
) -> Analysis:
    """Review a game with `nodes` for each position. The same game and nodes always give the same analysis.

    A rated game from pente.org is reviewed under the tournament rule, if its moves keep that rule.
    With 20,000 nodes or more, every forced win within three moves is found.
    `focus` keeps the moments to that player's moves, and the deciding one. `cancel` is as for `Engine.search`.
    """
    return _analyze(_own_copy(game), whole_number("nodes", nodes, 1, MOST_NODES), focus, cancel)


def analyze_position(
    game: Record | Board,
    *,
    lines: int = _CANDIDATES,
    seconds: float | None = None,
    nodes: int | None = None,
    workers: int | None = None,
    progress: Callable[[Analysis, int], object] | None = None,
) -> Analysis:
    """The best moves of a game's last position, as `candidates`, with no review of its moves.

    With no limit it takes five seconds. `progress` gets the analysis so far at each depth, and that depth.
    It thinks on `workers` threads. The default is one for each core, or with `nodes` just one, which is repeatable.
    """
    record, report = _own_copy(game), checked_callback("progress", progress)
    seconds = _POSITION_SECONDS if seconds is None and nodes is None else seconds
    threads = 1 if workers is None and nodes is not None else worker_count(workers)
    with Engine(threads).analysis(record.board, lines=lines, seconds=seconds, nodes=nodes) as search:
        for results in search:
            analysis = Analysis(record, (), (), tuple(map(choice_of, results)), results[0].depth)
            report(analysis, results[0].depth)
    return analysis


def analyze_many(
    games: Iterable[Record | Board | PenteError],
    *,
    nodes: int = DEFAULT_NODES,
    workers: int | None = None,
    focus: Player | Callable[[Record], Player | None] | None = None,
    on_error: Callable[[PenteError], object] | None = None,
) -> Generator[Analysis, None, None]:
    """Analyse games on up to `workers` threads, by default one for each core, and yield them in order.

    Games are taken as they are needed. Closing the generator stops the work at once.
    An error among the games, as `GameFile` gives, goes to `on_error` in its turn, and its `legal_part` is then
    analysed if it has one. Without `on_error` it is raised. `focus` may be a function of each game's record.
    """
    if not isinstance(games, Iterable):
        raise PenteError("expected records or boards, not {value}", value=quote(games))
    nodes = whole_number("nodes", nodes, 1, MOST_NODES)
    focus = focus if callable(focus) else checked_player(focus)
    return _in_parallel(games, nodes, worker_count(workers), focus, on_error)


def _in_parallel(
    games: Iterable[Record | Board | PenteError],
    nodes: int,
    workers: int,
    focus: Player | Callable[[Record], Player | None] | None,
    on_error: Callable[[PenteError], object] | None,
) -> Generator[Analysis, None, None]:
    # It is raised only after the games before it.
    fatal: list[PenteError] = []

    def items() -> Iterator[Record | PenteError]:
        try:
            for game in games:
                if not isinstance(game, PenteError):
                    yield _own_copy(game)
                    continue
                if on_error is None:
                    raise game
                yield game
                if legal_part := getattr(game, "legal_part", None):
                    yield _own_copy(legal_part)
        except PenteError as error:
            fatal.append(error)

    def work(worker: Worker, item: Record | PenteError) -> Analysis | PenteError:
        if isinstance(item, PenteError):
            return item
        return _analyze(item, nodes, focus(item) if callable(focus) else focus, worker.cancel)

    with Pool(Worker, workers) as pool:
        for result in pool.in_order(work, items()):
            if isinstance(result, Analysis):
                yield result
            elif on_error:
                on_error(result)
    if fatal:
        raise fatal[0]


def _analyze(record: Record, nodes: int, focus: Player | None, cancel: threading.Event | None) -> Analysis:
    focus, reviewer = checked_player(focus), Reviewer(nodes, cancel)
    # The engine opens on the centre, and has nothing to rank the other points of an empty board by.
    is_empty = record.board == Board((), record.board.rules)
    candidates = reviewer.candidates(record.board, 1 if is_empty else _CANDIDATES)
    moves = reviewer.moves(record.board, candidates[0] if candidates else None)
    outcome = record.board.outcome
    winner = outcome.winner if outcome else record.winner
    if winner is None and candidates and (win_in := candidates[0].win_in):
        winner = record.board.turn if win_in > 0 else record.board.turn.other
    chosen = {moment.number: moment for moment in key_moments(moves[_swap_stones(record.board) :], winner, focus)}
    # Every error gets its lesson, since any move may be asked about.
    moves = [with_lesson(chosen.get(move.number, move), record.board) for move in moves]
    return Analysis(record, tuple(moves), tuple(moves[number - 1] for number in chosen), tuple(candidates))


def _swap_stones(board: Board) -> int:
    """The first stones of D and Swap2 are placed to be even, so they are no mistakes."""
    if start_of(board) != Board(rules=board.rules):
        return 0
    return {"d": 4, "swap2": 5}.get(board.rules.opening, 0)


def checked_player(player: Player | None) -> Player | None:
    if not isinstance(player, Player | None):
        raise PenteError("expected a Player, not {value}", value=quote(player))
    return player


def _own_copy(game: Record | Board) -> Record:
    """The caller may go on playing on the board."""
    return (game if isinstance(game, Record) else Record(game)).as_rated()


class Reviewer:
    """The searches for one game, of `nodes` each. It goes backwards, so that a proof carries to the moves before it."""

    def __init__(self, nodes: int, cancel: threading.Event | None = None) -> None:
        self._think = Thinker(Engine(hash_mb=_HASH_MB), cancel)
        self._nodes = nodes
        self._second_looks = _SECOND_LOOKS

    def candidates(self, board: Board, count: int) -> list[Choice]:
        """The best few moves of a position, best first."""
        if board.outcome:
            return []
        return [choice_of(result) for result in self._think(board, self._nodes * _DEEPER * count, count)]

    def moves(self, final: Board, best_next: Choice | None) -> list[Moment]:
        """Every move of the game. `best_next` is the best move from its last position, unless it is over."""
        board, reviews = final.copy(), list[Moment]()
        for number in range(len(final.moves), 0, -1):
            after = board.copy()
            move = board.pop()
            played = answered_by(move, reviews[-1].best) if reviews else last_move_of(after, best_next)
            best = self._search(board)
            if best.win_in and not played.win_in and not after.outcome and self._may_look_again():
                # Before a win is called missed, see whether the move played wins too.
                reply = self._search(after, _DEEPER)
                if reply.win_in:
                    played = answered_by(move, reply)
                    if reviews:
                        reviews[-1] = _review(number + 1, after.turn, reviews[-1].played, reply)
            reviews.append(_review(number, board.turn, played, self._settle(board, played, best)))
        return reviews[::-1]

    def _settle(self, board: Board, played: Choice, best: Choice) -> Choice:
        """The best move, given the search's choice and what the rest of the game showed about the move played."""
        if best.win_in:
            return best if loses(best) and not loses(played) else max(played, best, key=_worth)
        if loses(played):
            return self._defence(board, played, best)
        if best.move == played.move:
            if best.chance - played.chance < _SURPRISE or len(board.legal_moves()) == 1:
                return played
            best = self._search(board, without=[played.move])
        return max(played, best, key=_worth)

    def _defence(self, board: Board, played: Choice, candidate: Choice) -> Choice:
        """A move that survives a second look where the move played loses, or the slowest loss if all are lost."""
        lost = {played.move: played}
        while len(lost) < len(board.legal_moves()):
            if candidate.move in lost:
                candidate = self._search(board, without=lost)
            if candidate.win_in:
                return max(*lost.values(), candidate, key=_worth)
            if not self._may_look_again():
                return candidate
            after = board_after(board, candidate.move)
            candidate = last_move_of(after, None if after.outcome else self._search(after, _DEEPER))
            if not loses(candidate):
                return candidate
            lost[candidate.move] = candidate
        return max(lost.values(), key=_worth)

    def _may_look_again(self) -> bool:
        self._second_looks -= 1
        return self._second_looks >= 0

    def _search(self, board: Board, effort: int = 1, without: Collection[Point] = ()) -> Choice:
        moves = [move for move in board.legal_moves() if move not in without] if without else None
        return choice_of(self._think(board, self._nodes * effort, moves=moves)[0])


def _review(number: int, player: Player, played: Choice, best: Choice) -> Moment:
    """A proof of the position holds for the move played too, if that is the same move or if every move loses."""
    if best.win_in and not played.win_in:
        if best.move == played.move:
            played = best
        elif loses(best):
            played = proof(best.win_in, (played.move,))
    return Moment(number, player, played, best)


def last_move_of(after: Board, reply: Choice | None) -> Choice:
    """The worth of a board's last move. There is no reply if that move ended the game."""
    move, outcome = after.moves[-1], after.outcome
    if reply:
        return answered_by(move, reply)
    return proof(1, (move,)) if outcome and outcome.winner else Choice(move, 0, None, (move,))


def _worth(choice: Choice) -> int:
    return choice.score
