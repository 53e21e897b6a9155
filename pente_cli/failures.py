"""How a command ends when something goes wrong: one line on standard error, and never a traceback."""

import contextlib
import errno
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator

import click

from pente_cli.i18n import N_, _, displayable, explain, printable
from pente_core import PenteError

_INTERRUPTED = 130
_LONGEST_MESSAGE = 1000

# The system words these in English, whatever the language.
SYSTEM_REASONS = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("No space left on device"),
    N_("Read-only file system"),
    N_("Input/output error"),
    N_("Invalid argument"),
    N_("The file is open in a program, or is read-only"),
)

_recent: deque[str] = deque(maxlen=3)
_holders: list[Callable[[str], None]] = []


def warn(message: str) -> None:
    """Write one line to standard error. Users' text in it cannot break the line or send escape codes."""
    line = " ".join(message.split())
    if len(line) > _LONGEST_MESSAGE:
        line = f"{line[: _LONGEST_MESSAGE // 2]}...{line[-_LONGEST_MESSAGE // 2 :]}"
    line = displayable(printable(line))
    _recent.append(line)
    (_holders[-1] if _holders else _write)(line)


@contextlib.contextmanager
def held_warnings() -> Iterator[deque[str]]:
    """Write no warning until the block ends, and give the recent ones to a screen that covers the terminal."""
    held: list[str] = []
    _holders.append(held.append)
    try:
        yield _recent
    finally:
        _holders.pop()
        for line in held:
            _write(line)


@contextlib.contextmanager
def quiet_dask() -> Iterator[None]:
    """Dask logs a traceback for failures that reach the user as one line anyway."""
    import logging  # The streak starts without it.

    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _write(line: str) -> None:
    with contextlib.suppress(OSError):
        click.echo(line, err=True)


@contextlib.contextmanager
def one_line_failures() -> Iterator[None]:
    """Turn bad input and failures of the system into a message and an exit status."""
    try:
        yield
        if sys.stdout:
            sys.stdout.flush()
    except (KeyboardInterrupt, click.Abort) as error:
        if isinstance(error.__cause__, EOFError):
            _fail(_("the input ended too soon"))
        sys.exit(_INTERRUPTED)
    except click.ClickException as error:
        _fail(_usage_problem(error), error.exit_code)
    except PenteError as error:
        _fail(explain(error))
    except OSError as error:
        if _is_broken_pipe(error):
            sys.exit(1)
        reason = _(error.strerror or str(error) or type(error).__name__)
        _fail(reason if error.filename is None else f"{error.filename}: {reason}")
    except MemoryError:
        _fail(_("there is not enough memory"))
    finally:
        _drop_unwritable_output()


def _is_broken_pipe(error: OSError) -> bool:
    # Windows calls a write to a closed pipe an invalid argument.
    is_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return is_on_windows or isinstance(error, BrokenPipeError)


def _fail(reason: str, status: int = 1) -> None:
    warn(_("Error: {message}").format(message=reason))
    sys.exit(status)


def _usage_problem(error: click.ClickException) -> str:
    if isinstance(error, click.UsageError) and error.ctx:
        advice = _("(see '{command} --help')").format(command=error.ctx.command_path)
        return f"{error.format_message()} {advice}"
    return error.format_message()


def _drop_unwritable_output() -> None:
    """Python flushes standard output as it exits, and would report the same failure again."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
