"""Where a game was won and lost."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, replace

from pente_core.engine import Engine
from pente_core.errors import PenteError, quote, whole_number
from pente_core.records import Record
from pente_core.rules import Board, Player
from pente_core.rules.replay import board_at, start_of
from pente_core.study.lessons import lesson_of
from pente_core.study.moments import Moment, by_importance, key_moments
from pente_core.study.reviewer import Reviewer
from pente_core.study.verdicts import Choice, MoveReview, choice_of
from pente_core.support.pool import Pool, Worker, worker_count

DEFAULT_NODES = 60_000
MOST_NODES = 10**10
_CANDIDATES = 3
_POSITION_SECONDS = 5


@dataclass(frozen=True)
class Analysis:
    """A game's every move, the few that mattered, and the best moves from its last position if it is not over."""

    record: Record
    moves: tuple[MoveReview, ...]
    moments: tuple[Moment, ...]
    candidates: tuple[Choice, ...]

    def __repr__(self) -> str:
        moments = ", ".join(f"{each.review.number} {each.kind}" for each in self.moments) or "none"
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
    return _analyze(_own_copy(game), reviewer, _checked_focus(focus))


def analyze_position(
    game: Record | Board,
    *,
    lines: int = _CANDIDATES,
    seconds: float | None = None,
    nodes: int | None = None,
    progress: Callable[[Analysis, int], object] | None = None,
) -> Analysis:
    """The best moves of a game's last position, as `candidates`, with no review of its moves.

    With no limit it takes five seconds. `progress` gets the analysis so far at each depth, and that depth.
    """
    record = _own_copy(game)
    seconds = _POSITION_SECONDS if seconds is None and nodes is None else seconds
    with Engine().analysis(record.board, lines=lines, seconds=seconds, nodes=nodes) as search:
        for results in search:
            analysis = Analysis(record, (), (), tuple(map(choice_of, results)))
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
    focus = focus if callable(focus) else _checked_focus(focus)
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
        player = _checked_focus(focus(item)) if callable(focus) else focus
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
    moments = key_moments(moves[_swap_stones(record.board) :], winner, focus)
    explained = (with_lesson(moment, record.board) for moment in moments)
    return Analysis(record, tuple(moves), tuple(explained), tuple(candidates))


def with_lesson(moment: Moment, game: Board) -> Moment:
    """A note gets none, since no idea that shows on the board was at fault."""
    if moment.is_note:
        return moment
    return replace(moment, lesson=lesson_of(board_at(game, moment.review.number - 1), moment.review))


def _swap_stones(board: Board) -> int:
    """The first stones of D and Swap2 are placed to be even, so they are no mistakes."""
    if start_of(board) != Board(rules=board.rules):
        return 0
    return {"d": 4, "swap2": 5}.get(board.rules.opening, 0)


def _checked_focus(focus: Player | None) -> Player | None:
    if not isinstance(focus, Player | None):
        raise PenteError("expected a Player, not {value}", value=quote(focus))
    return focus


def _own_copy(game: Record | Board) -> Record:
    """The caller may go on playing on the board."""
    return (game if isinstance(game, Record) else Record(game)).as_rated()
