"""The `pente` command group. Each command loads only when it is used, so the game starts quickly."""

import importlib
from pathlib import Path

import click

COMMANDS = sorted(path.stem for path in Path(__file__).with_name("commands").glob("[a-z]*.py"))


class LazyGroup(click.Group):
    """Finds the command `name` as the attribute `name` of the module `pente_cli.commands.name`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"pente_cli.commands.{cmd_name}"), cmd_name)
        return command


@click.group(cls=LazyGroup)
def main() -> None:
    """Pente: five in a row, with captures."""
