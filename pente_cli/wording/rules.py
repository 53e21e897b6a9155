"""The rules in words: their names, what wins, and how captures are counted."""

from collections.abc import Callable

from pente_cli.i18n import N_, _
from pente_core import Board, Player, Rules

_OPENING_NAMES = {"tournament": N_("tournament rule"), "g": N_("G rule"), "d": N_("D rule"), "swap2": "Swap2"}
_OPENING_TEXTS = {
    "tournament": N_("The first stone goes on the centre, and the third outside the central 5×5 square."),
    "g": N_("The first stone goes on the centre. The third goes outside the marked points round it."),
    "d": N_("One player places four stones, and the other then chooses a colour."),
    "swap2": N_("One player places three stones. The other chooses a colour, or adds two and lets the first choose."),
}


def is_keryo(rules: Rules) -> bool:
    return rules.variant == "keryo"


def rule_names(rules: Rules, translate: Callable[[str], str] = _) -> list[str]:
    """Whatever differs from plain Pente."""
    names = ["Keryo"] if is_keryo(rules) else []
    if rules.opening != "free":
        names.append(translate(_OPENING_NAMES[rules.opening]))
    return names


def opening_text(rules: Rules) -> str:
    return "" if rules.opening == "free" else _(_OPENING_TEXTS[rules.opening])


def capture_goal(rules: Rules) -> str:
    return _("fifteen stones") if is_keryo(rules) else _("five pairs")


def capture_text(rules: Rules) -> str:
    if is_keryo(rules):
        return _(
            "To capture, close both ends of two or three enemy stones: X O O O X takes the three O stones, and their "
            "points are free again. One stone or four are safe, the edge closes nothing, and it is safe to move "
            "in between two enemy stones."
        )
    return _(
        "To capture, close both ends of exactly two enemy stones: X O O X takes the two O stones, and their "
        "points are free again. One stone or three are safe, the edge closes nothing, and it is safe to move "
        "in between two enemy stones."
    )


def stones_per_count(rules: Rules) -> int:
    return 1 if is_keryo(rules) else 2


def counted(rules: Rules) -> str:
    """What the counters count."""
    return _("stones taken") if is_keryo(rules) else _("pairs taken")


def counter(board: Board, player: Player) -> str:
    """`2/5` in pairs, or Keryo's `7/15` in stones."""
    unit = stones_per_count(board.rules)
    return f"{board.captured(player) // unit}/{board.rules.stones_to_win // unit}"
