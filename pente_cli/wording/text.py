"""What words depend on, and how they stand out."""

import enum
from typing import NamedTuple

from pente_cli.i18n import _
from pente_cli.render import STONES
from pente_core import Player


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
        """What a side is called: by its colour, or by its letter where stones are letters."""
        if not self.has_round_stones:
            return STONES[player]
        return _("Black") if player is Player.BLACK else _("White")
