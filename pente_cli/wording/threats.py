"""The threats on a board, as lines of text and as marks."""

from collections.abc import Callable, Sequence

from pente_cli.i18n import N_, _
from pente_cli.render import Mark, marked
from pente_cli.wording.remarks import span
from pente_core import Player, Point
from pente_core.study import Threat

_MOST_NAMED = 3
_PHRASES = {
    "four": N_("four {stones} (wins at {points})"),
    "three": N_("open three {stones}"),
    "closed_three": N_("closed three {stones}"),
    "capture": N_("can take {stones} at {points}"),
}


def threat_lines(found: Sequence[Threat], side: Player, name: Callable[[Player], str]) -> list[str]:
    """A line for each player, starting with `side`."""
    lines = []
    for player in (side, side.other):
        phrases = [_phrase(threat) for threat in found if threat.player is player]
        if len(phrases) > _MOST_NAMED:
            phrases[_MOST_NAMED:] = [_("{count} more").format(count=len(phrases) - _MOST_NAMED)]
        summary = "; ".join(phrases) or _("no threats")
        lines.append(f"{name(player)}: {summary}.")
    return lines


def threat_marks(found: Sequence[Threat], side: Player) -> dict[Point, Mark]:
    """The stones of every threat, `+` where `side` can carry one out, and `!` where its opponent can."""
    marks: dict[Point, Mark] = {}
    # The most urgent come first, and must not be drawn over.
    for threat in reversed(found):
        marks |= marked(threat.stones, Mark.FOCUS)
        marks |= marked(threat.points, Mark.CHANCE if threat.player is side else Mark.DANGER)
    return marks


def _phrase(threat: Threat) -> str:
    is_fifth_pair = threat.kind == "capture" and threat.wins
    text = _("wins by taking {stones} at {points}") if is_fifth_pair else _(_PHRASES[threat.kind])
    return text.format(stones=span(threat.stones), points=", ".join(map(str, threat.points)))
