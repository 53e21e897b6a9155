"""Self-play: a game depends only on the recipe and its own number, and a folder gets the games that it lacks."""

import contextlib
import functools
import hashlib
import json
import os
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import filelock
import numpy as np

from pente_core.engine import Engine, SearchResult
from pente_core.errors import PenteError, checked_callback, checked_path, quote, seed_number, whole_number
from pente_core.learn import shards
from pente_core.learn.shards import Shard
from pente_core.rules import Board, Point, Rules
from pente_core.support.pool import Pool, Worker, worker_count
from pente_core.support.system import whole_file

_MOST_GAMES = 10**9
_MOST_NODES = 10**8
_GAMES_PER_SHARD, _GAMES_PER_JOB = 50, 5
_HASH_MB = 2

_MANIFEST_VERSION = 2
_RULES_OF_VERSION_1 = {"variant": "pente", "opening": "free"}

# Real games start on the centre, and each later stone of such an opening has these chances to stand a step further.
_CENTRE_FIRST_SHARE = 0.35
_MOST_STONES_ROUND_THE_CENTRE = 3
_WIDER_SHARES = (0.4, 0.15)
_MOST_OPENING_STONES = 8
_CLUSTER_RADIUS = 2
_OFF_CENTRE_SHARE = 0.2
# Stray moves lead to the lopsided positions, rich in captures, that people reach and the engine avoids.
_STRAY_SHARE = 0.07
_STRAY_RADIUS = 2

_PROBES = ("G7 H8 F8 H6 H7 J7", "C3 D4 D3 E3 B5 C5 E5 F6")
_PROBE_NODES = 1500


@dataclass(frozen=True)
class SelfPlayTotals:
    """The games, positions and shards now in the folder, and the games that this run played in its `seconds`."""

    games: int
    positions: int
    shards: int
    played: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class _Recipe:
    """All that decides the games. `weights` is a file's SHA-256, and `engine` comes from `fingerprint`."""

    seed: int
    size: int
    nodes: int
    variant: str
    opening: str
    weights: str | None
    engine: str


def self_play(
    out: str | os.PathLike[str],
    *,
    games: int,
    seed: int = 0,
    size: int | None = None,
    rules: Rules | None = None,
    nodes: int = 5000,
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
    engine = Engine(hash_mb=_HASH_MB, weights=weights)
    content = None if weights is None else checked_path(weights).read_bytes()
    recipe = _Recipe(
        seed=seed_number(seed),
        size=rules.size,
        variant=rules.variant,
        opening=str(rules.opening),
        nodes=whole_number("nodes", nodes, 1, _MOST_NODES),
        weights=None if content is None else hashlib.sha256(content).hexdigest(),
        engine=fingerprint(engine, rules.variant),
    )
    with Pool(functools.partial(_GamePlayer, recipe, content), threads, scheduler) as pool, _locked(path):
        folder = _Folder(path, recipe)
        played = folder.fill(games, pool, report)
    totals = folder.games.total(), folder.positions.total(), len(folder.games)
    return SelfPlayTotals(*totals, played, time.monotonic() - started)


def fingerprint(engine: Engine, variant: str) -> str:
    """A digest of two short searches, which tells apart builds that would play different games."""
    engine.clear()
    results = [engine.search(Board(moves, Rules(variant=variant)), nodes=_PROBE_NODES) for moves in _PROBES]
    text = " ".join(f"{result.score} {result.depth} {' '.join(map(str, result.line))}" for result in results)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class _GamePlayer(Worker):
    """Plays games by their numbers. It is given the content of the weights file, which a cluster cannot read."""

    def __init__(self, recipe: _Recipe, weights: bytes | None) -> None:
        super().__init__()
        self._recipe, self._rules = recipe, Rules(size=recipe.size, variant=recipe.variant, opening=recipe.opening)
        if weights is None:
            self._engine = Engine(hash_mb=_HASH_MB)
        else:
            with tempfile.TemporaryDirectory(prefix="pente-") as folder:
                (path := Path(folder, "weights.bin")).write_bytes(weights)
                self._engine = Engine(hash_mb=_HASH_MB, weights=path)
        if fingerprint(self._engine, recipe.variant) != recipe.engine:
            raise PenteError("a Dask worker's engine plays differently: install the same pente-core on every machine")

    def play(self, numbers: range) -> Shard:
        return shards.joined([self._play_game(number) for number in numbers])

    def _play_game(self, number: int) -> Shard:
        rng = random.Random(f"{self._recipe.seed} {number}")
        board = opening(self._rules, rng)
        self._engine.clear()
        found: list[SearchResult] = []
        while not board.outcome:
            found.append(best := self._engine.search(board, nodes=self._recipe.nodes, cancel=self.cancel))
            strays = best.win_in is None and rng.random() < _STRAY_SHARE
            board.push(_point_near(board, list(board), _STRAY_RADIUS, rng) if strays else best.move)
        return shards.shard_of_game(board, number, [best.move for best in found], [best.score for best in found])


def opening(rules: Rules, rng: random.Random) -> Board:
    """A few random stones, too few to end the game: round a first move on the centre, or in a cluster anywhere."""
    board, size = Board((), rules), rules.size
    if rng.random() < _CENTRE_FIRST_SHARE or len(board.legal_moves()) == 1:
        board.push(rules.centre)
        for _ in range(1 + _below(_MOST_STONES_ROUND_THE_CENTRE, rng)):
            radius = _CLUSTER_RADIUS + sum(rng.random() < share for share in _WIDER_SHARES)
            board.push(_point_near(board, [rules.centre], radius, rng))
        return board
    middle, spread = size // 2, size // 6
    span = range(size) if rng.random() < _OFF_CENTRE_SHARE else range(middle - spread, middle + spread + 1)
    centre = Point(span[_below(len(span), rng)], span[_below(len(span), rng)])
    for _ in range(1 + _below(_MOST_OPENING_STONES, rng)):
        board.push(_point_near(board, [centre], _CLUSTER_RADIUS, rng))
    return board


def _point_near(board: Board, centres: Sequence[Point], radius: int, rng: random.Random) -> Point:
    """A legal move within this many steps of a centre, or further if the opening rule forbids all of those."""
    steps = range(-radius, radius + 1)
    near = {(column + across, row + up) for column, row in centres for across in steps for up in steps}
    points = [point for point in board.legal_moves() if point in near]
    return points[_below(len(points), rng)] if points else _point_near(board, centres, radius + 1, rng)


def _below(limit: int, rng: random.Random) -> int:
    # Of the methods of Random, only random() is promised to give the same numbers in every Python.
    return int(rng.random() * limit)


def _locked(folder: Path) -> contextlib.AbstractContextManager[object]:
    try:
        return filelock.FileLock(shards.made_folder(folder) / ".lock").acquire(blocking=False)
    except filelock.Timeout:
        raise PenteError("another self-play run is writing to {path}", path=folder) from None


class _Folder:
    """The shards of one recipe, each whole or absent. `games` and `positions` count them by the shard's index."""

    def __init__(self, path: Path, recipe: _Recipe) -> None:
        self._path, self._recipe, self._engine = path, recipe, recipe.engine
        manifest, files = path / "manifest.json", shards.shard_paths(path)
        if manifest.exists():
            self._engine = self._checked_manifest(manifest)["engine"]
        elif files:
            raise PenteError("{path} has shards but no manifest.json: choose another folder", path=path)
        else:
            self._write(manifest, json.dumps({"version": _MANIFEST_VERSION, **vars(recipe)}, indent=2).encode() + b"\n")
        self.games, self.positions = Counter[int](), Counter[int]()
        for index, file in files.items():
            try:
                self._count(index, shards.read_shard(file))
            except shards.NewerFormatError:
                raise
            except PenteError:
                continue  # A damaged shard is played again.

    def fill(self, target: int, pool: Pool[_GamePlayer], progress: Callable[[int], object]) -> int:
        """Play the missing games, and return their number."""
        done = before = sum(len(_numbers(index, target)[:count]) for index, count in self.games.items())
        progress(done)
        # A finished folder needs no engine, so it opens under any.
        if done < target and self._engine != self._recipe.engine:
            raise PenteError(
                "{path} was started by a version of the engine that plays differently: choose another folder",
                path=self._path,
            )
        parts: list[Shard] = []
        for part in pool.in_order(_GamePlayer.play, self._jobs(target)):
            first, last = int(part.game[0]), int(part.game[-1])
            parts.append(part)
            if last == _numbers(index := first // _GAMES_PER_SHARD, target)[-1]:
                file = self._path / f"shard-{index:08}.npz"
                shard, parts = shards.joined([shards.read_shard(file), *parts] if self.games[index] else parts), []
                self._write(file, shards.shard_bytes(shard))
                self._count(index, shard)
            progress(done := done + last + 1 - first)
        return done - before

    def _jobs(self, target: int) -> Iterator[range]:
        for index in range(-(-target // _GAMES_PER_SHARD)):
            missing = _numbers(index, target)[self.games[index] :]
            yield from (missing[first : first + _GAMES_PER_JOB] for first in range(0, len(missing), _GAMES_PER_JOB))

    def _count(self, index: int, shard: Shard) -> None:
        """A shard with other games than its name says is left out, and so played again."""
        games = np.unique(shard.game).tolist()
        if shard.size == self._recipe.size and games == list(_numbers(index, _MOST_GAMES)[: len(games)]):
            self.games[index], self.positions[index] = len(games), len(shard)

    def _write(self, path: Path, content: bytes) -> None:
        # The lock allows one name for every draft, so the next write clears what a killed run left.
        (draft := self._path / ".draft").unlink(missing_ok=True)
        with whole_file(path, draft) as file:
            file.write(content)

    def _checked_manifest(self, path: Path) -> dict[str, str]:
        try:
            stored = json.loads(path.read_bytes())
            if shards.checked_version(path, stored["version"], _MANIFEST_VERSION) == 1:
                stored |= _RULES_OF_VERSION_1
            settings = {name: stored[name] for name in vars(self._recipe)}
        except shards.NewerFormatError:
            raise
        except (ValueError, TypeError, KeyError, RecursionError):
            raise PenteError("{path} is not a self-play manifest, or is damaged", path=path) from None
        for name in ("seed", "size", "nodes", "variant", "opening"):
            if settings[name] != (wanted := getattr(self._recipe, name)):
                raise PenteError(
                    "{path} was started with {name} {stored}, not {wanted}: use that value or another folder",
                    path=self._path,
                    name=name,
                    stored=quote(settings[name]),
                    wanted=wanted,
                )
        if settings["weights"] != self._recipe.weights:
            raise PenteError("{path} was started with other weights: use those or another folder", path=self._path)
        return settings


def _numbers(index: int, target: int) -> range:
    """The games that belong in a shard."""
    return range(target)[index * _GAMES_PER_SHARD : (index + 1) * _GAMES_PER_SHARD]
