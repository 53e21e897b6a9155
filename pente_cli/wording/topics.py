"""The name of each topic of the coach, and a line of advice about it."""

from pente_cli.i18n import N_, _
from pente_cli.wording.rules import is_keryo
from pente_core import Rules

_TOPICS = {
    "loose_pair": (N_("Loose pair"), N_("look for two stones with an enemy at one end")),
    "safe_pair": (N_("Safe pair"), N_("a third stone or the edge protects a pair")),
    "capture_as_defence": (N_("Capture as defence"), N_("a capture can tear a hole in a line")),
    "capture_backed_threat": (N_("Capture-backed threat"), N_("a block that is captured blocks nothing")),
    "poisoned_block": (N_("Poisoned block"), N_("block where you make no loose pair")),
    "diagonals": (N_("Diagonals"), N_("check both of them before each move")),
    "centre": (N_("Centre"), N_("keep your first stones away from the edge")),
    "two_races": (N_("Two races"), N_("count the pairs as well as the lines")),
    "forks": (N_("Fork"), N_("watch the points where two lines cross")),
    "fours": (N_("Four"), N_("look for fours first, on both sides")),
    "threes": (N_("Open three"), N_("answer it at once, or it becomes an open four")),
    "twos": (N_("Open two"), N_("it is one move from an open three")),
}
_KERYO_TOPICS = _TOPICS | {
    "loose_pair": (N_("Loose stones"), N_("look for two or three stones with an enemy at one end")),
    "safe_pair": (N_("Safe stones"), N_("a fourth stone or the edge protects a row")),
    "poisoned_block": (N_("Poisoned block"), N_("block where you expose no stones")),
    "two_races": (N_("Two races"), N_("count the captures as well as the lines")),
}


def topic_name(topic: str, rules: Rules) -> str:
    return _((_KERYO_TOPICS if is_keryo(rules) else _TOPICS)[topic][0])


def topic_advice(topic: str, rules: Rules) -> str:
    return _((_KERYO_TOPICS if is_keryo(rules) else _TOPICS)[topic][1])
