"""Self-play: work out which games a folder lacks, have them played, and store them in order."""

import collections
import functools
import hashlib
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pente_core.engine import Engine
from pente_core.errors import PenteError, checked_callback, checked_path, seed_number, whole_number
from pente_core.learn.folder import GAMES_PER_SHARD, Folder
from pente_core.learn.games import HASH_MB, GamePlayer, Recipe, fingerprint
from pente_core.learn.shards import Shard, joined
from pente_core.rules import Board, Rules
from pente_core.support.pool import Pool, worker_count

DEFAULT_NODES = 5000

_MOST_GAMES = 10**9
_MOST_NODES = 10**8
_FEWEST_GAMES_PER_JOB = 5


@dataclass(frozen=True)
class SelfPlayTotals:
    """The games, positions and shards now in the folder, and the games that this run played in its `seconds`."""

    games: int
    positions: int
    shards: int
    played: int
    seconds: float


def self_play(
    out: str | os.PathLike[str],
    *,
    games: int,
    seed: int = 0,
    size: int | None = None,
    rules: Rules | None = None,
    nodes: int = DEFAULT_NODES,
    weights: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> SelfPlayTotals:
    """Fill the folder `out` with `games` games of the engine against itself, at `nodes` a move.

    `size` is short for `rules=Rules(size=size)`, and with neither the board is 13×13.
    Games that are already there are kept, so the same call resumes and a larger `games` extends.
    They are played on `workers` threads (by default one for each core), or on the Dask cluster at
    the address `scheduler`, with the same bytes as the result. `progress` is called with the number
    of games done: once before the first is played, and then every few games.
    """
    started = time.monotonic()
    path = checked_path(out)
    games = whole_number("games", games, 1, _MOST_GAMES)
    if workers is not None and scheduler is not None:
        raise PenteError("give workers or a scheduler, not both: a cluster brings its own workers")
    threads, report = worker_count(workers), checked_callback("progress", progress)
    if size is not None and rules is not None:
        raise PenteError("give a size or rules, not both")
    rules = Board((), rules if size is None else Rules(size=size)).rules
    engine = Engine(hash_mb=HASH_MB, weights=weights)
    content = None if weights is None else checked_path(weights).read_bytes()
    recipe = Recipe(
        seed=seed_number(seed),
        size=rules.size,
        variant=rules.variant,
        opening=str(rules.opening),
        nodes=whole_number("nodes", nodes, 1, _MOST_NODES),
        weights=None if content is None else hashlib.sha256(content).hexdigest(),
        engine=fingerprint(engine, rules.variant),
    )
    folder = Folder(path, recipe)
    with Pool(functools.partial(GamePlayer, recipe, content), threads, scheduler) as pool, folder.claimed():
        run = _Run(folder, games)
        played = run.finish(pool, report)
    return SelfPlayTotals(run.games.total(), run.positions.total(), len(run.games), played, time.monotonic() - started)


class _Run:
    """Counts the games and positions of each shard, and adds those that are missing."""

    def __init__(self, folder: Folder, target: int) -> None:
        self._folder, self._target = folder, target
        self.games: collections.Counter[int] = collections.Counter()
        self.positions: collections.Counter[int] = collections.Counter()
        for index in folder.indices():
            if shard := folder.read(index):
                self._count(index, shard)

    def finish(self, pool: Pool[GamePlayer], progress: Callable[[int], object]) -> int:
        """Play the missing games, and return their number."""
        done = before = sum(len(self._wanted(index)[:count]) for index, count in self.games.items())
        progress(done)
        parts: list[Shard] = []
        for part in pool.in_order(GamePlayer.play, self._jobs(pool)):
            numbers = range(part.game[0], part.game[-1] + 1)
            index = numbers.start // GAMES_PER_SHARD
            parts.append(part)
            if numbers.stop == self._wanted(index).stop:
                self._store(index, parts)
                parts = []
            done += len(numbers)
            progress(done)
        return done - before

    def _wanted(self, index: int) -> range:
        return range(self._target)[index * GAMES_PER_SHARD : (index + 1) * GAMES_PER_SHARD]

    def _jobs(self, pool: Pool[GamePlayer]) -> Iterator[range]:
        for index in range(-(-self._target // GAMES_PER_SHARD)):
            missing = self._wanted(index)[self.games[index] :]
            if missing:
                self._folder.check_engine()
                length = _job_length(pool.threads, self._target - missing.start)
                yield from (missing[first : first + length] for first in range(0, len(missing), length))

    def _store(self, index: int, parts: list[Shard]) -> None:
        earlier = self._folder.read(index) if self.games[index] else None
        shard = joined([earlier, *parts] if earlier else parts)
        self._folder.write(index, shard)
        self._count(index, shard)

    def _count(self, index: int, shard: Shard) -> None:
        self.games[index] = int(shard.game[-1] - shard.game[0]) + 1
        self.positions[index] = len(shard)


def _job_length(workers: int, games_left: int) -> int:
    """More workers get longer jobs, to spare the scheduler, while there are games enough to keep them all busy."""
    return max(_FEWEST_GAMES_PER_JOB, min(workers, games_left // (2 * workers)))
