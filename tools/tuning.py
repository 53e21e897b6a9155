"""Tunes the search's parameters together by SPSA: `python -m tools.tuning FOLDER`.

It builds a copy of the engine whose parameters are variables. Each step plays one opening twice, between two random
changes of all of them, and moves toward the winner. Copy the values that it prints to `parameters.pxd`.
"""

import ctypes
import json
import math
import os
import random
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import click

# Each parameter's least value, and the size of a trial change.
TUNED = {
    "LEAF_FOURS_NODES": (2, 8),
    "THREAT_FOURS_NODES": (4, 20),
    "FUTILITY_MARGIN": (-100, 40),
    "FUTILITY_PER_PLY": (10, 30),
    "REDUCTION_PER_LOGIT": (8, 14),
    "RANK_DIVISOR": (10, 9),
    "REDUCTION_PER_DEFICIT": (-20, 20),
    "REDUCTION_ALLOWANCE": (-20, 3),
    "ROOT_REDUCTION": (16, 14),
    "PRUNING_DEPTH": (0, 4),
    "EXTENSION_PER_LOGIT": (0, 14),
    "UNKNOWN_REDUCTION": (0, 5),
    "ANSWER_COST": (-6, 3),
    "LEAST_BONUS": (0, 4),
    "MAX_HISTORY": (48, 50),
    "FIRST_WINDOW": (8, 15),
    "SOLVER_PERCENT": (4, 6),
}
_PARAMETERS = Path("pente_core/engine/search/parameters.pxd")
_SIZES = (13, 13, 19)
_FIRST_RATE = 0.012
# Games are limited by nodes, so a setting pays for slower nodes at what a doubling is worth in two games.
_POINTS_PER_DOUBLING = 0.15
_STEPS_BETWEEN_SAVES = 100

Values = dict[str, float]


def build(folder: Path) -> Values:
    """Compile the copy, unless it is there, and return the values that it starts from."""
    text = _PARAMETERS.read_text()
    values = {name: float(value) for name, value in re.findall(r"(\w+) = (-?\d+)", text) if name in TUNED}
    if not (folder / "values.so").exists():
        # setup.py runs a script of tools/.
        for name in ("pente_core", "tools"):
            shutil.copytree(name, folder / name, ignore=shutil.ignore_patterns("*.so"), dirs_exist_ok=True)
        for name in ("setup.py", "README.md"):
            shutil.copy(name, folder)
        declarations = "".join(f'    int {name} "pente_tuned[{index}]"\n' for index, name in enumerate(TUNED))
        (folder / _PARAMETERS).write_text(
            re.sub(rf"    ({'|'.join(TUNED)}) = .*\n", "", text)
            + f'cdef extern from *:\n    "extern int pente_tuned[];"\n{declarations}'
        )
        (folder / "values.c").write_text(f"int pente_tuned[{len(TUNED)}];")
        subprocess.run([sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"], cwd=folder, check=True)
        subprocess.run(["cc", "-shared", "-fPIC", "-o", "values.so", "values.c"], cwd=folder, check=True)
    return values


class Arena:
    """Plays the copy against itself. Its parameters are set before each move."""

    def __init__(self, folder: Path, nodes: int, seed: int) -> None:
        library = ctypes.CDLL(str(folder.absolute() / "values.so"), os.RTLD_GLOBAL)
        self._variables: Any = (ctypes.c_int * len(TUNED)).in_dll(library, "pente_tuned")
        self._nodes = nodes
        sys.path.insert(0, str(folder))
        from pente_core import Engine, Rules
        from tools.even_openings import stock_for

        self._engines = Engine(hash_mb=4), Engine(hash_mb=4)
        self._openings, self._rng = {size: stock_for(Rules(size=size)) for size in _SIZES}, random.Random(seed)

    def lead(self, settings: tuple[list[int], list[int]], size: int) -> float:
        """The first setting's wins less the second's, in two games, and less what its speed costs."""
        self._variables[:] = settings[0]
        opening, wins, seconds, nodes = self._rng.choice(self._openings[size]), 0, [0.0, 0.0], [0, 0]
        for first in (0, 1):
            board, side = opening.copy(), first
            for engine in self._engines:
                engine.clear()
            while not board.outcome:
                self._variables[:] = settings[side]
                started, result = time.thread_time(), self._engines[side].search(board, nodes=self._nodes)
                seconds[side] += time.thread_time() - started
                nodes[side] += result.nodes
                if result.win_in:
                    wins += 1 if (result.win_in > 0) == (side == 0) else -1
                    break
                board.push(result.move)
                side ^= 1
        return wins - 2 * _POINTS_PER_DOUBLING * math.log2(seconds[0] / nodes[0] * nodes[1] / seconds[1])


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--steps", default=10_000, show_default=True)
@click.option("--nodes", default=10_000, show_default=True)
def main(folder: Path, steps: int, nodes: int) -> None:
    """Tune in FOLDER. The same command resumes."""
    values, state = build(folder), folder / "state.json"
    done, values = json.loads(state.read_text()) if state.exists() else (0, values)
    arena, rng = Arena(folder, nodes, seed=1000 + done), random.Random(done)
    for step in range(done + 1, steps + 1):
        changes = {name: rng.choice((-size, size)) for name, (_, size) in TUNED.items()}
        plus, minus = (
            [max(math.floor(values[name] + sign * changes[name] + rng.random()), TUNED[name][0]) for name in TUNED]
            for sign in (1, -1)
        )
        pull = arena.lead((plus, minus), _SIZES[step % len(_SIZES)]) * _FIRST_RATE * (1 - 0.8 * step / steps)
        values = {name: max(values[name] + pull * changes[name], TUNED[name][0]) for name in TUNED}
        if step % _STEPS_BETWEEN_SAVES == 0:
            state.with_suffix(".new").write_text(json.dumps([step, values]))
            state.with_suffix(".new").replace(state)
    for name, value in values.items():
        click.echo(f"{name} = {round(value)}")


if __name__ == "__main__":
    main()
