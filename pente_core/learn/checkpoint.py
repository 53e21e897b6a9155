"""A trainer's state on the disk, from which a killed run goes on."""

import io
import time
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from pente_core.learn.shards import ZIP_DAMAGE
from pente_core.learn.trainer import Trainer
from pente_core.support.system import whole_file

_VERSION = 1


class Checkpoint:
    """A `run` names the settings and the data. The checkpoint of any other run is not used."""

    def __init__(self, path: Path) -> None:
        self._path, self.saved_at, self.was_damaged = path, 0.0, False
        self._stored: dict[str, Any] = {}
        if path.is_file():
            try:
                self._stored = _arrays(path.read_bytes())
            except ZIP_DAMAGE:
                self.was_damaged = True

    def is_of(self, run: str) -> bool:
        return str(self._stored.get("run")) == f"{_VERSION} {run}"

    def restore(self, run: str, trainer: Trainer) -> None:
        if self.is_of(run):
            for array, values in zip(trainer.memory, self._stored["memory"], strict=True):
                array[:] = values
            trainer.step = int(self._stored["step"])

    def save(self, run: str, trainer: Trainer) -> None:
        with whole_file(self._path) as file:
            np.savez(file, run=f"{_VERSION} {run}", step=trainer.step, memory=np.stack(trainer.memory))
        self.saved_at = time.monotonic()

    def delete(self) -> None:
        self._path.unlink(missing_ok=True)


def _arrays(content: bytes) -> dict[str, Any]:
    # Each member is read whole, so that its checksum is tested before NumPy parses any of it.
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: np.load(io.BytesIO(archive.read(f"{name}.npy"))) for name in ("run", "step", "memory")}
