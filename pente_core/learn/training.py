"""From folders of games to a weights file, with a checkpoint beside that file to resume from."""

import hashlib
import math
import numbers
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pente_core.engine.network.weights import read_weights
from pente_core.errors import PenteError, checked_callback, checked_path, quote, seed_number
from pente_core.learn.model import real_arrays
from pente_core.learn.samples import Folders, Samples, read_dataset
from pente_core.learn.shards import checked_version, read_arrays
from pente_core.learn.trainer import FULL_BATCH, Trainer
from pente_core.support.system import whole_file, write_whole

_CHECKPOINT_VERSION, _CHECKPOINT_SECONDS = 2, 10
_MOST_EPOCHS = 10_000
_REPORTS = 10


@dataclass(frozen=True, kw_only=True)
class TrainingReport:
    """Where the positions went, and how the network does on the held-out ones after `epochs` passes over the others.

    `value_loss` is the mean divergence of its chance from the target, and `policy_loss` the mean cross-entropy of the
    best move, which was its favourite in the share `best_found`. With no position held out, the three are NaN.
    `is_restarted` says that the checkpoint was damaged, so this run began again.
    """

    learned: int
    held_out: int
    with_a_four: int
    epochs: float
    value_loss: float = math.nan
    policy_loss: float = math.nan
    best_found: float = math.nan
    is_restarted: bool = False


def train(
    folders: Folders,
    out: str | os.PathLike[str],
    *,
    epochs: float = 10,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
    start: str | os.PathLike[str] | None = None,
    report: Callable[[TrainingReport], object] | None = None,
) -> int:
    """Train a network on folders of shards, and write it for `Engine(weights=out)`. Return the positions learned.

    `epochs` is the number of passes over the positions. `start` is a weights file to go on from, at a lower rate.
    `progress` is called with the steps done and their total, and `report` at the start and after each tenth of them.
    After an interruption the same call resumes, and ends with the same file.
    """
    path, seed = _checked_out(out), seed_number(seed)
    tell_progress, tell = checked_callback("progress", progress), checked_callback("report", report)
    if isinstance(epochs, bool) or not isinstance(epochs, numbers.Real) or not 0 < epochs <= _MOST_EPOCHS:
        raise PenteError(
            "epochs must be above 0 and at most {most}, not {value}", most=_MOST_EPOCHS, value=quote(epochs)
        )
    weights = None if start is None else read_weights(start)
    variant, given, samples, is_held_out = read_dataset(folders)
    if weights and weights.variant != variant:
        raise PenteError("these weights are for {own}, not {other}", own=weights.variant.title(), other=variant.title())
    trainer = Trainer(seed, real_arrays(weights) if weights else None)
    checkpoint = Checkpoint(path.with_name(f"{path.name}.checkpoint"))

    def name_of(learned: Samples) -> str:
        digest = hashlib.sha256(learned.view(np.uint8).data)
        digest.update(b"".join(weights.arrays) if weights else b"")
        return f"{float(epochs)} {seed} {len(trainer.values)} {digest.hexdigest()}"

    # The second release held nothing out, and a run that it began goes on with all its positions.
    if is_held_out.all() or (checkpoint.run and checkpoint.run == name_of(samples)):
        is_held_out[:] = False
    learned, held_out, with_a_four = samples[~is_held_out], samples[is_held_out], given - len(samples)
    del samples
    trainer.revive(learned)
    trainer.plan(learned, epochs)
    checkpoint.begin(name_of(learned), trainer)

    def measure(share_done: float) -> None:
        losses = trainer.measure(held_out)._asdict() if report and len(held_out) else {}
        counts = {"learned": len(learned), "held_out": len(held_out), "with_a_four": with_a_four}
        tell(TrainingReport(**counts, epochs=epochs * share_done, is_restarted=checkpoint.was_damaged, **losses))

    def after_step(done: int, total: int) -> None:
        if time.monotonic() - checkpoint.saved_at >= _CHECKPOINT_SECONDS:
            checkpoint.save(trainer)
        tell_progress(done, total)
        if _REPORTS * done // total > _REPORTS * (done - 1) // total:
            measure(done / total)

    measure(trainer.step / trainer.steps_for(learned, epochs))
    trainer.fit(learned, epochs, after_step)
    write_whole(path, trainer.weights(variant))
    checkpoint.path.unlink(missing_ok=True)
    return len(learned)


class Checkpoint:
    """A trainer's state on the disk, from which a killed run goes on. `run` names its settings and its data."""

    def __init__(self, path: Path) -> None:
        self.path, self._stored = path, read_arrays(path) if path.is_file() else {}
        version, _, self.run = str(self._stored.get("run", "")).partition(" ")
        checked_version(path, int(version) if version.isdecimal() else 0, _CHECKPOINT_VERSION)
        # Version 1 has no `batch`.
        if version == "1":
            self._stored["batch"] = FULL_BATCH
        self.was_damaged = path.is_file() and not self._stored.keys() >= {"run", "step", "batch", "memory"}

    def begin(self, run: str, trainer: Trainer) -> None:
        """Restore the trainer if this is the stored run. Then save, so that a bad path costs no training."""
        if run == self.run and not self.was_damaged:
            for array, values in zip(trainer.memory, self._stored["memory"], strict=True):
                array[:] = values
            trainer.step, trainer.batch = int(self._stored["step"]), int(self._stored["batch"])
        self.run = run
        self.save(trainer)

    def save(self, trainer: Trainer) -> None:
        with whole_file(self.path) as file:
            run = f"{_CHECKPOINT_VERSION} {self.run}"
            np.savez(file, run=run, step=trainer.step, batch=trainer.batch, memory=np.stack(trainer.memory))
        self.saved_at = time.monotonic()


def _checked_out(out: str | os.PathLike[str]) -> Path:
    path = checked_path(out)
    if not path.absolute().parent.is_dir():
        raise PenteError("there is no folder for {path}", path=path)
    if path.is_dir():
        raise PenteError("{path} is a folder, not a file", path=path)
    return path
