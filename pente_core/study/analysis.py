"""Where a game was won and lost."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pente_core.engine import Engine
from pente_core.errors import PenteError, quote, whole_number
from pente_core.records import Record
from pente_core.rules import Board, Player
from pente_core.rules.replay import board_at, start_of
from pente_core.study.choices import Choice, choice_of, practical_chance
from pente_core.study.lessons import Lesson
from pente_core.study.moments import Moment, by_importance, key_moments, with_lesson
from pente_core.study.reviewer import Reviewer
from pente_core.support.pool import Pool, Worker, worker_count

DEFAULT_NODES = 60_000
MOST_NODES = 10**10
_CANDIDATES = 3
_POSITION_SECONDS = 5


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
    return {**names, "move": str(finding.move), **places}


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
    reviewer = Reviewer(whole_number("nodes", nodes, 1, MOST_NODES), cancel)
    return _analyze(_own_copy(game), reviewer, checked_player(focus))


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
    record = _own_copy(game)
    seconds = _POSITION_SECONDS if seconds is None and nodes is None else seconds
    threads = 1 if workers is None and nodes is not None else worker_count(workers)
    with Engine(threads).analysis(record.board, lines=lines, seconds=seconds, nodes=nodes) as search:
        for results in search:
            analysis = Analysis(record, (), (), tuple(map(choice_of, results)), results[0].depth)
            if progress:
                progress(analysis, results[0].depth)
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
        player = checked_player(focus(item)) if callable(focus) else focus
        return _analyze(item, Reviewer(nodes, worker.cancel), player)

    with Pool(Worker, workers) as pool:
        for result in pool.in_order(work, items()):
            if isinstance(result, Analysis):
                yield result
            elif on_error:
                on_error(result)
    if fatal:
        raise fatal[0]


def _analyze(record: Record, reviewer: Reviewer, focus: Player | None) -> Analysis:
    # The engine opens on the centre, and has nothing to rank the other points of an empty board by.
    is_empty = record.board == Board((), record.board.rules)
    candidates = reviewer.candidates(record.board, 1 if is_empty else _CANDIDATES)
    moves = reviewer.moves(record.board, candidates[0] if candidates else None)
    outcome = record.board.outcome
    winner = outcome.winner if outcome else record.winner
    if winner is None and candidates and (win_in := candidates[0].win_in):
        winner = record.board.turn if win_in > 0 else record.board.turn.other
    chosen = key_moments(moves[_swap_stones(record.board) :], winner, focus)
    moments = tuple(with_lesson(moment, record.board) for moment in chosen)
    for moment in moments:
        moves[moment.number - 1] = moment
    return Analysis(record, tuple(moves), moments, tuple(candidates))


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
