"""Trains the shipped weights from nothing: `python -m tools.weights FOLDER`."""

import shutil
from pathlib import Path

import click

from pente_cli.failures import one_line_failures
from pente_core.engine.network.weights import SHIPPED_WEIGHTS, pack_weights, read_weights
from tools.hand_set import hand_set_weights
from tools.training_rounds import ROUNDS, train


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Play, train and match in FOLDER, and then replace the shipped weights. The same command resumes."""
    # Each variant starts from the network before it, since they share all but their captures.
    source = folder / "hand-set.bin"
    with one_line_failures():
        folder.mkdir(parents=True, exist_ok=True)
        source.write_bytes(hand_set_weights())
        for variant, shipped in SHIPPED_WEIGHTS.items():
            first = pack_weights(read_weights(source)._replace(variant=variant))
            source = train(folder / variant, click.echo, ROUNDS[variant], first, variant=variant)
            shutil.copyfile(source, shipped)
            click.echo(f"Wrote {shipped}")


if __name__ == "__main__":
    main()
