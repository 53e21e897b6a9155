"""Runs commands as a person at a pipe would, and checks that their lines fit the screen."""

from click.testing import CliRunner

from pente_cli.main import main


def pente(*arguments, typed="", **options):
    result = CliRunner(**options).invoke(main, arguments, input=typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert max(map(len, result.output.splitlines())) <= 80 or "--json" in arguments
    return result.output


def typed_into(command, words, *arguments):
    """What is shown before each prompt, and after the last."""
    lines = words.split() if isinstance(words, str) else words
    return pente(command, *arguments, typed="".join(f"{line}\n" for line in lines)).split("> \n")


def refusal(*arguments):
    """The one line with which a command fails."""
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    (line,) = result.output.splitlines()
    assert result.exit_code
    return line
