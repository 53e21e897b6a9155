"""What words depend on, how they stand out, and the room that they take."""

import enum
import re
import textwrap
import unicodedata
from typing import NamedTuple

from pente_cli.i18n import _
from pente_cli.render import STONES
from pente_core import Player

_SPACE_BETWEEN_STONES = re.compile(r"(?<=\b[XO]) (?=[XO]\b)")
_NO_BREAK_SPACE = "\xa0"


class Tone(enum.Enum):
    PLAIN = enum.auto()
    STRONG = enum.auto()
    GOOD = enum.auto()
    BAD = enum.auto()
    RECORD = enum.auto()


class Text(NamedTuple):
    words: str
    tone: Tone = Tone.PLAIN


class Look(NamedTuple):
    """Where the words are read. A person can be asked questions at a terminal, but a script on a pipe cannot."""

    is_terminal: bool = False
    has_mouse: bool = False
    has_round_stones: bool = False

    def name(self, player: Player) -> str:
        """A side in a sentence: `Black`, or `X` where the stones are letters.

        Portuguese has `pretas` or `pretas (X)`, so its sentences supply the article and a plural verb.
        """
        if self.has_round_stones:
            return _("Black") if player is Player.BLACK else _("White")
        return _("X") if player is Player.BLACK else _("O")

    def label(self, player: Player) -> str:
        """A side on its own, as beside a counter."""
        return self.name(player).capitalize() if self.has_round_stones else STONES[player]


def width_of(text: str) -> int:
    """The columns that text without colours takes on a terminal: `王` takes two, and a combining accent none."""
    return len(text) if text.isascii() else sum(map(_letter_width, text))


def cut(text: str, columns: int) -> str:
    """The text, or its start and `...` if it is wider than this."""
    if width_of(text) <= columns:
        return text
    text = text[:columns]
    while text and width_of(text) > columns - 3:
        text = text[:-1]
    return f"{text}..."[:columns]


def padded(text: str, columns: int) -> str:
    """The text at exactly this width."""
    text = cut(text, columns)
    return text + " " * (columns - width_of(text))


def wrap_text(text: str, columns: int, indent: str = "") -> list[str]:
    """Lines of at most this width. `indent` goes before all but the first. A row such as `X O O X` stays whole."""
    text = _SPACE_BETWEEN_STONES.sub(_NO_BREAK_SPACE, text)
    # textwrap counts characters, so each wide one gets a filler. A break between the two needs a spare column.
    filled = "".join(f"{letter}\0" if width_of(letter) == 2 else letter for letter in text)
    room = columns if filled == text else columns - 1
    lines = textwrap.wrap(filled, max(room, len(indent) + 1), subsequent_indent=indent, break_on_hyphens=False)
    return [line.replace("\0", "").replace(_NO_BREAK_SPACE, " ") for line in lines if line.strip("\0 ")]


def _letter_width(letter: str) -> int:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1
