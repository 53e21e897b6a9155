"""Checks a whole proof, in parts that can be shared out. With `checker.pyx`, this is what a sceptic has to read."""

import functools
import os
from collections.abc import Callable
from dataclasses import dataclass

from pente_core.errors import PenteError, checked_callback, quote, whole_number
from pente_core.proof.checker import Checker
from pente_core.proof.fallback import fallback_search
from pente_core.proof.journal import Journal
from pente_core.proof.memory import DEFAULT_MEMORY_MB, memory_and_threads
from pente_core.proof.progress import Progress
from pente_core.proof.stored import Claim
from pente_core.proof.strategy import Proof, claim_of
from pente_core.rules import Board, Point
from pente_core.rules.replay import board_after
from pente_core.support.pool import Pool, Worker
from pente_core.support.version import __version__

# The proof is split by the loser's first replies until there are this many parts, or no stored move is left.
_ENOUGH_PARTS = 1000
_MOST_SHARES = 10**6
# The leaf solver's nodes for one position. It is far more than the finder allowed, since the order of the work differs.
_PATIENCE = 3_000_000
_MOST_HASH_MB = 64

Line = tuple[Point, ...]


@dataclass(frozen=True)
class Checked:
    """The parts that were checked, the winner's positions in them, and the most moves that the winner took."""

    parts: int
    positions: int
    longest: int


def check(
    proof: Proof,
    *,
    share: tuple[int, int] = (1, 1),
    workers: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    scheduler: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Checked:
    """Play the strategy against every legal reply. Raises `PenteError` with a line that escapes, if there is one.

    `share=(2, 5)` checks only the second fifth. The other arguments are as for `prove`.
    """
    claim, report = claim_of(proof), checked_callback("progress", progress)
    memory_mb, count = memory_and_threads(memory_mb, workers)
    lines = _share_of(parts(claim), share)
    subject = claim.start.position(), claim.winner.value, claim.longest, sorted(claim.moves.steps.items()), lines
    # The subject names the file, so it keeps the word that earlier releases had for a stored move.
    journal = Journal(folder, f"check {__version__} {subject}".replace("StoredMove(", "Step("))
    results: dict[int, tuple[int, int]] = {}

    def note(part: int, longest: int, positions: int) -> None:
        if part not in range(len(lines)) or not 0 < longest <= claim.longest or positions < 0:
            raise ValueError("no result of this check")
        results[part] = longest, positions

    journal.replay(note)
    report(Progress(len(results), len(lines) - len(results)))
    waiting = [part for part in range(len(lines)) if part not in results]
    with Pool(functools.partial(Examiner, claim, memory_mb // (2 * count)), count, scheduler) as pool:
        while len(results) < len(lines):
            while waiting and pool.has_room:
                _start(pool, lines, waiting, waiting[len(waiting) // 2])
            for part, result in pool.finished():
                note(part, *result)
                journal.add(part, *result)
                # Neighbouring parts have many positions in common, so a worker goes on with the next.
                if part + 1 in waiting:
                    _start(pool, lines, waiting, part + 1)
            report(Progress(len(results), len(lines) - len(results)))
    journal.delete()
    longest = max((longest for longest, _ in results.values()), default=0)
    return Checked(len(results), sum(positions for _, positions in results.values()), longest)


def parts(claim: Claim) -> list[Line]:
    """Lines from the start. The proof is true if the winner wins in time after each of them."""
    lines: list[Line] = [()]
    while len(lines) < _ENOUGH_PARTS:
        # Mirror images are one part, as in the checker's shortcut 3.
        boards = (board for line in lines for board in _children(claim, line))
        longer = list({board.canonical()[0].position(): board.moves for board in boards}.values())
        if longer == lines:
            break
        lines = longer
    return lines


def _children(claim: Claim, line: Line) -> list[Board]:
    """The boards after the stored move and every legal reply. With no such move, the line's own board."""
    board = board_after(claim.start, *line)
    if board.turn is claim.winner:
        step = claim.moves.step(board)
        if step is None or step.move not in board.legal_moves() or board_after(board, step.move).outcome:
            return [board]
        board.push(step.move)
    children = [board_after(board, reply) for reply in board.legal_moves()]
    for child in children:
        if child.outcome:
            raise _escape(child.moves)
    return children


class Examiner(Worker):
    """One worker's checker, with the strategy that it questions."""

    def __init__(self, claim: Claim, memory_mb: int) -> None:
        super().__init__()
        self._claim, self._strategy = claim, claim.leaf_solver(min(memory_mb // 2, _MOST_HASH_MB), _PATIENCE)
        self._checker = Checker(self._strategy, claim.start.rules, claim.winner, memory_mb // 2)
        self._strategy.fallback = functools.partial(fallback_search, self.cancel)

    def stop(self) -> None:
        super().stop()
        self._checker.stop()
        self._strategy.stop()

    def examine(self, line: Line) -> tuple[int, int]:
        """The most moves that the winner took from the start, and the positions that were tried."""
        claim, positions_before = self._claim, self._checker.positions
        moves_made = self._moves_in(line)
        moves, escape = self._checker.check(board_after(claim.start, *line), claim.longest - moves_made)
        if moves is None:
            raise _escape((*line, *escape), is_late=self._moves_in((*line, *escape)) >= claim.longest)
        return moves_made + moves, self._checker.positions - positions_before

    def _moves_in(self, line: Line) -> int:
        return len(line[self._claim.start.turn is not self._claim.winner :: 2])


def _start(pool: Pool[Examiner], lines: list[Line], waiting: list[int], part: int) -> None:
    waiting.remove(part)
    pool.start(part, Examiner.examine, lines[part])


def _share_of(lines: list[Line], share: tuple[int, int]) -> list[Line]:
    if not (isinstance(share, tuple | list) and len(share) == 2):
        raise PenteError("a share is two numbers, such as (2, 5), not {value}", value=quote(share))
    shares = whole_number("shares", share[1], 1, _MOST_SHARES)
    number = whole_number("share", share[0], 1, shares)
    if shares > len(lines):
        raise PenteError("this proof has too few parts for that many shares: {count}", count=len(lines))
    return lines[len(lines) * (number - 1) // shares : len(lines) * number // shares]


def _escape(line: Line, *, is_late: bool = False) -> PenteError:
    moves = " ".join(map(str, line))
    if is_late:
        return PenteError("the proof fails: the line {line} escapes for longer than it claims", line=moves)
    if not line:
        return PenteError("the proof fails: it has no win from its first position")
    return PenteError("the proof fails: the line {line} escapes", line=moves)
