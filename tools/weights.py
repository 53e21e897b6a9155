"""Trains the shipped weights from nothing: `python -m tools.weights FOLDER`."""

import shutil
from pathlib import Path

import click

from pente_cli.failures import one_line_failures
from pente_core.engine.network.weights import SHIPPED_WEIGHTS
from tools.training_rounds import train


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Play, train and match in FOLDER, and then replace the shipped weights. The same command resumes."""
    for variant, shipped in SHIPPED_WEIGHTS.items():
        with one_line_failures():
            shutil.copyfile(train(folder / variant, click.echo, variant=variant), shipped)
        click.echo(f"Wrote {shipped}")


if __name__ == "__main__":
    main()
