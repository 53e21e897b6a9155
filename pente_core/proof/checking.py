"""Checks a whole proof, in parts that can be shared out."""

import functools
import os
from collections.abc import Callable
from dataclasses import dataclass

from pente_core.engine.threads import raise_if_cancelled
from pente_core.errors import PenteError, checked_callback, quote, whole_number
from pente_core.proof.branch import BRANCH_MB, Branch, Line, branches
from pente_core.proof.claim import Claim
from pente_core.proof.runs import DEFAULT_MEMORY_MB, Journal, Progress, memory_and_threads
from pente_core.proof.strategy import Proof, claim_of
from pente_core.rules.replay import board_after
from pente_core.support.pool import Pool, Worker
from pente_core.support.version import __version__

_MOST_PARTS = 1000
_MOST_SHARES = 10**6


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

    `share=(2, 5)` checks only the second of five shares. The other arguments are as for `prove`.
    """
    claim, report = claim_of(proof), checked_callback("progress", progress)
    memory_mb, count = memory_and_threads(memory_mb, workers)
    parts = _parts(claim, share)
    subject = claim.start.position(), claim.winner.value, claim.longest, sorted(claim.moves.steps.items()), parts
    # Another release has another solver, so it cannot go on with this check.
    journal = Journal(folder, f"check {__version__} {subject}")
    results: list[tuple[int, int]] = []

    def note(part: int, longest: int, positions: int) -> None:
        if part != len(results) or part >= len(parts) or not 0 <= longest <= claim.longest or positions < 0:
            raise ValueError("no result of this check")
        results.append((longest, positions))

    journal.replay(note)
    report(Progress(len(results), len(parts) - len(results)))
    with Pool(functools.partial(Examiner, claim), count, scheduler, memory_mb=memory_mb) as pool:
        for result in pool.in_order(Examiner.examine, parts[len(results) :]):
            journal.add(len(results), *result)
            results.append(result)
            report(Progress(len(results), len(parts) - len(results)))
    journal.delete()
    longest = max((longest for longest, _ in results), default=0)
    return Checked(len(results), sum(positions for _, positions in results), longest)


def _parts(claim: Claim, share: tuple[int, int]) -> list[list[Line]]:
    """Branches are dealt out like cards, so that shares and parts are about equally hard."""
    if not (isinstance(share, tuple | list) and len(share) == 2):
        raise PenteError("a share is two numbers, such as (2, 5), not {value}", value=quote(share))
    shares = whole_number("shares", share[1], 1, _MOST_SHARES)
    number = whole_number("share", share[0], 1, shares)
    own = branches(claim)[number - 1 :: shares]
    return [own[first::_MOST_PARTS] for first in range(min(len(own), _MOST_PARTS))]


class Examiner(Worker):
    def __init__(self, claim: Claim, memory_mb: int) -> None:
        super().__init__()
        if memory_mb < BRANCH_MB:
            raise PenteError("a check needs {size} MB of memory for each thread", size=BRANCH_MB)
        self._claim = claim
        self._branch: Branch | None = None

    def stop(self) -> None:
        super().stop()
        if branch := self._branch:
            branch.stop()

    def examine(self, lines: list[Line]) -> tuple[int, int]:
        """The most moves that the winner took in these branches, and the positions that were tried."""
        longest = positions = 0
        for line in lines:
            self._branch = Branch(self._claim, board_after(self._claim.start, *line), self.cancel)
            raise_if_cancelled(self.cancel)
            longest = max(longest, self._branch.check())
            positions += self._branch.checker.positions
        return longest, positions
