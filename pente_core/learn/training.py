"""From self-play folders to a weights file, with a checkpoint beside that file to resume from."""

import contextlib
import hashlib
import numbers
import os
import time
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from pente_core.errors import PenteError, checked_path, quote, seed_number
from pente_core.learn.samples import read_samples
from pente_core.learn.trainer import Trainer
from pente_core.support.system import whole_file, write_whole

_CHECKPOINT_VERSION = 1
_CHECKPOINT_SECONDS = 10
_MOST_EPOCHS = 10_000


def train(
    folders: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    out: str | os.PathLike[str],
    *,
    epochs: float = 10,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
) -> int:
    """Train a new network on self-play folders, and write it for `Engine(weights=out)`. Return the positions used.

    `epochs` is the number of passes over the positions. `progress` is called with the steps done and their total.
    After an interruption the same call resumes, and ends with the same file.
    """
    path, seed = checked_path(out), seed_number(seed)
    if isinstance(epochs, bool) or not isinstance(epochs, numbers.Real) or not 0 < epochs <= _MOST_EPOCHS:
        raise PenteError(
            "epochs must be above 0 and at most {most}, not {value}", most=_MOST_EPOCHS, value=quote(epochs)
        )
    if not isinstance(folders, str | os.PathLike | Iterable):
        raise PenteError("expected a path, not {value}", value=quote(folders))
    if not path.absolute().parent.is_dir():
        raise PenteError("there is no folder for {path}", path=path)
    if path.is_dir():
        raise PenteError("{path} is a folder, not a file", path=path)
    samples, variant = read_samples([folders] if isinstance(folders, str | os.PathLike) else folders)
    if not len(samples):
        raise PenteError("there are no self-play positions to train on")

    trainer = Trainer(seed)
    settings = f"{_CHECKPOINT_VERSION} {float(epochs)} {seed} {len(trainer.values)}"
    checkpoint = _Checkpoint(path, f"{settings} {hashlib.sha256(samples.view(np.uint8).data).hexdigest()}")
    checkpoint.restore(trainer)
    # At once, so that a file that cannot be written costs no training.
    checkpoint.save(trainer)

    def after_step(done: int, total: int) -> None:
        if time.monotonic() - checkpoint.saved_at >= _CHECKPOINT_SECONDS:
            checkpoint.save(trainer)
        if progress:
            progress(done, total)

    trainer.fit(samples, epochs, after_step)
    write_whole(path, trainer.weights(variant))
    checkpoint.path.unlink(missing_ok=True)
    return len(samples)


class _Checkpoint:
    """`run` names the format's version, the settings and the data. Any other run's checkpoint is not used."""

    def __init__(self, out: Path, run: str) -> None:
        self.path, self._run, self.saved_at = out.with_name(f"{out.name}.checkpoint"), run, 0.0

    def save(self, trainer: Trainer) -> None:
        with whole_file(self.path) as file:
            np.savez(file, run=self._run, step=trainer.step, memory=np.stack(trainer.memory))
        self.saved_at = time.monotonic()

    def restore(self, trainer: Trainer) -> None:
        damage = OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile
        with contextlib.suppress(*damage), self.path.open("rb") as file, np.lib.npyio.NpzFile(file) as stored:
            if str(stored["run"]) == self._run:
                step, memory = int(stored["step"]), stored["memory"]
                for array, values in zip(trainer.memory, memory, strict=True):
                    array[:] = values
                trainer.step = step
