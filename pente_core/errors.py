"""The errors that bad input raises, and the checks that every layer shares."""

import operator
import os
import reprlib
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec

Arguments = ParamSpec("Arguments")


class PenteError(ValueError):
    """A `ValueError` for bad input. The message is one line that names the cause.

    The error keeps the message's `template` and its `values` apart.
    """

    def __init__(self, template: str = "", /, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        self.template = template
        self.values = values

    def translated(self, lang: str) -> str:
        """The message in English (`"en"`) or Portuguese (`"pt"`)."""
        from pente_core.language import translator  # It raises this error.

        catalogue = translator(lang)
        # gettext gives the catalogue's header for an empty message.
        template = self.template and catalogue.gettext(self.template)
        nested = {name: value.translated(lang) for name, value in self.values.items() if isinstance(value, PenteError)}
        return template.format(**self.values | nested) if self.values else template


class IllegalMoveError(PenteError):
    """A `PenteError` for a move that cannot be played. The board is left as it was."""


_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = _SHORT.maxlong = 40


def quote(value: object) -> str:
    """Show a caller's value in a message: short, on one line, and with control characters escaped."""
    try:
        text = _SHORT.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        text = type(value).__name__
    return printable(text, " ")


def printable(text: str, substitute: str) -> str:
    return "".join(letter if letter.isprintable() else substitute for letter in text)


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    """Return the value as an int, or raise if it is not a whole number in the range."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        number = None
    if number is None or not lowest <= number <= highest:
        raise PenteError(
            "{name} must be a whole number from {lowest} to {highest}, not {value}",
            name=name,
            lowest=lowest,
            highest=highest,
            value=quote(value),
        )
    return number


def checked_path(path: object) -> Path:
    """A caller's path, refused if it is empty or could not name a file."""
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or not text or "\0" in text:
        raise PenteError("expected a path, not {value}", value=quote(path))
    return Path(text)


def checked_callback(name: str, callback: Callable[Arguments, object] | None) -> Callable[Arguments, object]:
    """A caller's function, or one that does nothing in place of None."""
    if callback is not None and not callable(callback):
        raise PenteError("{name} must be a function, not {value}", name=name, value=quote(callback))
    return callback or (lambda *_, **__: None)


def seed_number(seed: object) -> int:
    """Check a random seed, and fold it into 64 bits."""
    try:
        return operator.index(seed) % 2**64  # type: ignore[arg-type]
    except TypeError:
        raise PenteError("a seed must be a whole number, not {value}", value=quote(seed)) from None
