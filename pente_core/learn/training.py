"""From folders of games to a weights file, with a checkpoint beside that file to resume from."""

import hashlib
import math
import numbers
import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pente_core.engine.network.weights import Weights, read_weights
from pente_core.errors import PenteError, checked_callback, checked_path, quote, seed_number
from pente_core.learn.checkpoint import Checkpoint
from pente_core.learn.model import real_arrays
from pente_core.learn.samples import Dataset, Samples, read_dataset
from pente_core.learn.trainer import Trainer
from pente_core.support.system import write_whole

_CHECKPOINT_SECONDS = 10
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
    folders: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    out: str | os.PathLike[str],
    *,
    epochs: float = 10,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
    start: str | os.PathLike[str] | None = None,
    report: Callable[[TrainingReport], object] | None = None,
) -> int:
    """Train a network on folders of shards, and write it for `Engine(weights=out)`. Return the positions learned.

    `epochs` is the number of passes over the positions. `start` is a weights file to go on from.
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
    dataset = _checked_dataset(folders, weights)
    trainer = Trainer(seed, real_arrays(weights) if weights else None)
    settings = f"{float(epochs)} {seed} {len(trainer.values)}"
    checkpoint = Checkpoint(path.with_name(f"{path.name}.checkpoint"))

    learned, held_out = dataset.samples[~dataset.is_held_out], dataset.samples[dataset.is_held_out]
    # An earlier release held nothing out, and a run that it began goes on with all its positions.
    if not len(learned) or checkpoint.is_of(_run_name(settings, dataset.samples, weights)):
        learned, held_out = dataset.samples, held_out[:0]
    with_a_four, variant, run = (
        dataset.given - len(dataset.samples),
        dataset.variant,
        _run_name(settings, learned, weights),
    )
    del dataset
    trainer.revive(learned)
    checkpoint.restore(run, trainer)
    # At once, so that a file that cannot be written costs no training.
    checkpoint.save(run, trainer)

    def measure(share_done: float) -> None:
        losses = vars(trainer.measure(held_out)) if report and len(held_out) else {}
        counts = {"learned": len(learned), "held_out": len(held_out), "with_a_four": with_a_four}
        tell(TrainingReport(**counts, epochs=epochs * share_done, is_restarted=checkpoint.was_damaged, **losses))

    def after_step(done: int, total: int) -> None:
        if time.monotonic() - checkpoint.saved_at >= _CHECKPOINT_SECONDS:
            checkpoint.save(run, trainer)
        tell_progress(done, total)
        if _REPORTS * done // total > _REPORTS * (done - 1) // total:
            measure(done / total)

    measure(trainer.step / trainer.steps_for(learned, epochs))
    trainer.fit(learned, epochs, after_step)
    write_whole(path, trainer.weights(variant))
    checkpoint.delete()
    return len(learned)


def _checked_out(out: str | os.PathLike[str]) -> Path:
    path = checked_path(out)
    if not path.absolute().parent.is_dir():
        raise PenteError("there is no folder for {path}", path=path)
    if path.is_dir():
        raise PenteError("{path} is a folder, not a file", path=path)
    return path


def _checked_dataset(
    folders: str | os.PathLike[str] | Iterable[str | os.PathLike[str]], start: Weights | None
) -> Dataset:
    if not isinstance(folders, str | os.PathLike | Iterable):
        raise PenteError("expected a path, not {value}", value=quote(folders))
    dataset = read_dataset([folders] if isinstance(folders, str | os.PathLike) else folders)
    if not len(dataset.samples):
        raise PenteError("there are no self-play positions to train on")
    if start and start.variant != dataset.variant:
        raise PenteError(
            "these weights are for {own}, not {other}", own=start.variant.title(), other=dataset.variant.title()
        )
    return dataset


def _run_name(settings: str, samples: Samples, start: Weights | None) -> str:
    digest = hashlib.sha256(samples.view(np.uint8).data)
    digest.update(b"".join(start.arrays) if start else b"")
    return f"{settings} {digest.hexdigest()}"
