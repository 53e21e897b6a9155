"""`analyze --out`, which must not replace its own input, and must say whatever it does not write."""

import contextlib
import filecmp
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO

import click

from pente_cli.files import losses_in
from pente_cli.i18n import _, explain, quoted
from pente_core import PenteError, records
from pente_core.records import Record, RecordError


@contextlib.contextmanager
def apart_from(out: str | None, source: str | IO[bytes]) -> Iterator[str | IO[bytes]]:
    """The source to read, once it is known that `out` is not the same file."""
    with contextlib.ExitStack() as stack:
        if out and os.path.isfile(out):  # noqa: PTH113 (Path raises on a name that is too long)
            if isinstance(source, str) and Path(source).is_fifo():
                source = stack.enter_context(Path(source).open("rb"))
            is_same = _is_same_file(source, out)
            if not isinstance(source, str) and not is_same:
                # A pipe does not tell where its bytes come from.
                copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "input")
                with copy.open("wb") as file:
                    shutil.copyfileobj(source, file)
                source, is_same = str(copy), filecmp.cmp(copy, out, shallow=False)
            if is_same:
                raise click.UsageError(_("--out would replace the games that it reads: give another name"))
        yield source


def write_out(games: Iterable[tuple[int, Record]], out: str, warn: Callable[[str], object]) -> bool:
    """Write the games, which come with their numbers. Return whether all of them are in the file."""
    name, numbers, left_out = quoted(out), list[int](), list[int]()

    def checked() -> Iterator[Record]:
        for number, record in games:
            numbers.append(number)
            if lost := losses_in(record, out):
                text = _("Warning: game {number} loses its {properties} in {name}: a name ending in .sgf keeps them")
                warn(text.format(number=number, properties=lost, name=name))
            yield record
        if left_out == numbers:
            # This leaves an older file as it is.
            raise click.ClickException(_("{name} was not written, as there is no game to put in it").format(name=name))

    def on_error(error: RecordError) -> None:
        left_out.append(numbers[error.game - 1])
        reason = error.values["reason"]
        assert isinstance(reason, PenteError)
        text = _("Error: game {number} is left out of {name}: {reason}")
        warn(text.format(number=left_out[-1], name=name, reason=explain(reason)))

    try:
        records.write(checked(), out, on_error=on_error)
    except KeyboardInterrupt:
        warn(_("{name} was not written.").format(name=name))
        raise
    return not left_out


def _is_same_file(source: str | IO[bytes], path: str) -> bool:
    with contextlib.suppress(OSError, ValueError):
        found = Path(source).stat() if isinstance(source, str) else os.fstat(source.fileno())
        return os.path.samestat(found, Path(path).stat())
    return False
