import errno
import importlib.metadata
import sys
import types

import click
import pytest
from click.testing import CliRunner

from pente_cli import main as main_module
from pente_cli.main import COMMANDS, main
from pente_core import PenteError


@pytest.fixture
def fail_with(monkeypatch):
    def run(error):
        @click.command()
        def broken():
            raise error

        monkeypatch.setitem(sys.modules, "pente_cli.commands.broken", types.SimpleNamespace(broken=broken))
        monkeypatch.setattr(main_module, "COMMANDS", ["broken"])
        return CliRunner().invoke(main, ["broken"], catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("error", "line"),
    [
        (PenteError("move {number}: {reason}", number=2, reason=PenteError("no")), "move 2: no"),
        (PenteError("{name} is bad", name="{a}\n\x1b[2J"), "{a} ?[2J is bad"),
        (FileNotFoundError(errno.ENOENT, "No such file or directory", "a.pgn"), "a.pgn: No such file or directory"),
        (OSError(errno.ENOSPC, "No space left on device"), "No space left on device"),
        (MemoryError(), "there is not enough memory"),
        (click.ClickException("two\nlines"), "two lines"),
    ],
)
def test_a_failure_is_one_line(fail_with, error, line):
    result = fail_with(error)
    assert (result.exit_code, result.output) == (1, f"Error: {line}\n")


@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt(), 130), (BrokenPipeError(), 1)])
def test_ctrl_c_and_a_closed_pipe_are_quiet(fail_with, error, status):
    result = fail_with(error)
    assert (result.exit_code, result.output.strip()) == (status, "")


def test_a_command_chooses_its_exit_status(fail_with):
    assert fail_with(click.exceptions.Exit(3)).exit_code == 3


@pytest.mark.parametrize("arguments", [["nonsense"], ["--nonsense"], ["--lang", "nonsense"], ["nonsense" * 9999]])
def test_a_usage_error_is_one_line(arguments):
    result = CliRunner().invoke(main, arguments)
    (line,) = result.output.splitlines()
    assert result.exit_code == 2
    assert "nonsense" in line
    assert line.endswith("(see 'pente --help')")
    assert len(line) < 1100


def test_version():
    assert CliRunner().invoke(main, ["--version"]).output == f"pente {importlib.metadata.version('pente-core')}\n"


def test_no_command_shows_the_help():
    result = CliRunner().invoke(main, [])
    assert (result.exit_code, result.output) == (0, CliRunner().invoke(main, ["--help"]).output)


def test_the_help_keeps_the_players_commands_apart_from_the_engine_tools():
    players, tools = CliRunner().invoke(main, ["--help"]).output.split("For players:\n")[1].split("\nEngine tools:\n")
    for_players, for_engines = ([line.split()[0] for line in group.splitlines()] for group in (players, tools))
    assert for_players[:2] == ["play", "learn"]
    assert for_engines == ["bench", "gtp", "match", "prove", "selfplay", "train"]
    assert sorted(for_players + for_engines) == COMMANDS


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_has_an_example(command):
    usage, rest = CliRunner().invoke(main, [*command.split(), "--help"]).output.split("\n", 1)
    assert usage.startswith("Usage: pente")
    assert f"pente {command}" in rest
