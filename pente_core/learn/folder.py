"""A self-play folder: its manifest, its lock, and shards that are either whole or absent."""

import contextlib
import dataclasses
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from pente_core.errors import PenteError, quote
from pente_core.learn.games import Recipe
from pente_core.learn.shards import NewerFormatError, Shard, read_shard, shard_bytes, shard_paths, too_new
from pente_core.support.system import whole_file

GAMES_PER_SHARD = 50

# Version 2 adds `variant` and `opening`. Free Pente is still written as version 1, which every release reads.
_VERSION = 2
_RULES_OF_VERSION_1 = {"variant": "pente", "opening": "free"}
_LONGEST_MANIFEST = 10_000


class Folder:
    """The shards of one recipe. Shard `index` holds the games from `index * GAMES_PER_SHARD` on."""

    def __init__(self, path: Path, recipe: Recipe) -> None:
        self._path, self._recipe = path, recipe
        self._manifest = path / "manifest.json"
        self._has_same_engine = True

    @contextlib.contextmanager
    def claimed(self) -> Iterator[None]:
        """Create the folder or check its recipe, and keep other writers out."""
        import filelock  # It is slow to load, and only self-play needs it.

        if self._path.exists() and not self._path.is_dir():
            raise PenteError("{path} is a file, not a folder", path=self._path)
        self._path.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(self._path / ".lock").acquire(blocking=False)
        except filelock.Timeout:
            raise PenteError("another self-play run is writing to {path}", path=self._path) from None
        with lock:
            if self._manifest.exists():
                self._check_manifest()
            elif self.indices():
                raise PenteError("{path} has shards but no manifest.json: choose another folder", path=self._path)
            else:
                settings = {"version": _VERSION, **dataclasses.asdict(self._recipe)}
                if _RULES_OF_VERSION_1.items() <= settings.items():
                    settings = {key: settings[key] for key in settings if key not in _RULES_OF_VERSION_1} | {
                        "version": 1
                    }
                self._replace(self._manifest, json.dumps(settings, indent=2).encode() + b"\n")
            yield

    def indices(self) -> list[int]:
        """The shards that have a file."""
        return list(shard_paths(self._path))

    def read(self, index: int) -> Shard | None:
        """A shard, or None if it is missing or damaged and so has to be played again."""
        try:
            shard = read_shard(self._shard_path(index))
        except NewerFormatError:
            raise
        except (FileNotFoundError, PenteError):
            return None
        games = np.unique(shard.game).tolist()
        expected = range(index * GAMES_PER_SHARD, (index + 1) * GAMES_PER_SHARD)
        return shard if shard.size == self._recipe.size and games == list(expected[: len(games)]) else None

    def write(self, index: int, shard: Shard) -> None:
        """Store a shard, in place of any shorter one."""
        self._replace(self._shard_path(index), shard_bytes(shard))

    def _shard_path(self, index: int) -> Path:
        return self._path / f"shard-{index:08}.npz"

    def _replace(self, path: Path, content: bytes) -> None:
        # The lock allows one name for every draft, so the next write clears what a killed run left.
        draft = self._path / ".draft"
        draft.unlink(missing_ok=True)
        with whole_file(path, draft) as file:
            file.write(content)

    def _check_manifest(self) -> None:
        with self._manifest.open("rb") as file:
            try:
                stored = json.loads(file.read(_LONGEST_MANIFEST))
            except (ValueError, RecursionError):
                stored = None
        wanted = dataclasses.asdict(self._recipe)
        version = stored.get("version") if isinstance(stored, dict) else None
        if isinstance(version, int) and version > _VERSION:
            raise too_new(self._manifest, version)
        if version == 1:
            stored |= _RULES_OF_VERSION_1
        if version not in (1, _VERSION) or not wanted.keys() <= stored.keys():
            raise PenteError("{path} is not a self-play manifest, or is damaged", path=self._manifest)
        for name in ("seed", "size", "nodes", *_RULES_OF_VERSION_1):
            if stored[name] != wanted[name]:
                raise PenteError(
                    "{path} was started with {name} {stored}, not {wanted}: use that value or another folder",
                    path=self._path,
                    name=name,
                    stored=quote(stored[name]),
                    wanted=wanted[name],
                )
        if stored["weights"] != wanted["weights"]:
            raise PenteError("{path} was started with other weights: use those or another folder", path=self._path)
        self._has_same_engine = stored["engine"] == wanted["engine"]

    def check_engine(self) -> None:
        """Before adding games. A finished folder needs no engine, so it opens under any."""
        if not self._has_same_engine:
            raise PenteError(
                "{path} was started by a version of the engine that plays differently: choose another folder",
                path=self._path,
            )
