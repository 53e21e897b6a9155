"""Brings the Portuguese catalogues up to date with the source: `python -m tools.catalogue`.

The library and the command each have one. The compiled catalogues are committed, so building needs no Babel.
"""

import importlib
import inspect
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import pente_cli
import pente_core
from pente_cli.i18n import DOMAIN, PORTUGUESE
from pente_cli.main import COMMANDS, main

PACKAGES = LIBRARY, COMMAND = Path(pente_core.__file__).parent, Path(pente_cli.__file__).parent

_ERROR_CLASS = re.compile(r"^class (\w+)\((?:PenteError|IllegalMoveError)\)", re.MULTILINE)
# Entries with this comment are Click's own. They differ between its versions, so they are kept by hand.
_CLICK_COMMENT = "Click"

MessageId = str | tuple[str, ...]


def po_file(package: Path) -> Path:
    return package / "locale" / PORTUGUESE / "LC_MESSAGES" / f"{DOMAIN}.po"


def source_messages(package: Path) -> Iterator[tuple[MessageId, str]]:
    """Every message with the file that it is in: marked text, error templates and the help of commands."""
    sources = {
        path.relative_to(package.parent).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(package.rglob("*.py*"))
        if path.suffix in (".py", ".pyx")
    }
    errors = [name for text in sources.values() for name in _ERROR_CLASS.findall(text)]
    keywords: dict[str, Any] = dict.fromkeys(["_", "N_", "gettext", "PenteError", *errors]) | {"ngettext": (1, 2)}
    for name, text in sources.items():
        for _line, message, _comments, _context in extract("python", io.BytesIO(text.encode()), keywords):
            yield message, name
    if package == LIBRARY:
        return
    yield from ((text, "pente_cli/main.py") for text in _help_texts(main))
    for name in COMMANDS:
        command = getattr(importlib.import_module(f"pente_cli.commands.{name}"), name)
        yield from ((text, f"pente_cli/commands/{name}.py") for text in _help_texts(command))


def _help_texts(command: click.Command) -> Iterator[str]:
    for owner in (command, *command.params):
        for field in ("help", "short_help", "epilog"):
            if text := getattr(owner, field, None):
                yield inspect.cleandoc(text)


def read_catalogue(package: Path) -> Catalog:
    """The catalogue as it stands in the `.po` file."""
    with po_file(package).open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated_catalogue(package: Path) -> Catalog:
    """The catalogue with an entry for each message of the source, and none for those that have gone."""
    catalogue = read_catalogue(package)
    previous = {message.id: message for message in catalogue if message.id}
    for message in previous.values():
        if _CLICK_COMMENT not in message.user_comments:
            catalogue.delete(message.id)
    for message_id, file in source_messages(package):
        old = previous.get(message_id) or Message(message_id)
        flags = ["fuzzy"] if old.fuzzy else []
        catalogue.add(message_id, old.string, [(file, 0)], flags, user_comments=old.user_comments)
    return catalogue


def untranslated(catalogue: Catalog) -> list[Message]:
    """The entries that would be shown in English."""
    entries = (message for message in catalogue if message.id)
    return [entry for entry in entries if entry.fuzzy or not all(forms(entry.string))]


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """The singular and the plural of an entry's text, or its only form."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def update(package: Path) -> None:
    """Rewrite the `.po` file and compile it."""
    catalogue, path = updated_catalogue(package), po_file(package)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    click.echo(f"{path}: {len(untranslated(catalogue))} of {len(catalogue)} messages are not translated")


if __name__ == "__main__":
    for each in PACKAGES:
        update(each)
