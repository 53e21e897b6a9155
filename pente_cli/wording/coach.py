"""The library's coach in the player's language, and its points as marks on the board."""

from collections.abc import Callable, Sequence

from pente_cli.i18n import _, language
from pente_cli.render import Mark, marked
from pente_core import Player, Point
from pente_core.study import Coach, Finding, Hint, Lesson, Moment, Threat, marks

_MARKS = {"played": Mark.PLAYED, "better": Mark.BETTER, "stone": Mark.FOCUS, "danger": Mark.DANGER}
_MOST_THREATS = 3


def coach(you: Player | None = None) -> Coach:
    return Coach(language(), you)


def marks_of(subject: Hint | Moment | Lesson | Finding) -> dict[Point, Mark]:
    """For the board before the move."""
    roles = _MARKS | {"better": Mark.CHANCE} if isinstance(subject, Hint) else _MARKS
    return {point: roles[role] for point, role in marks(subject).items()}


def threat_lines(found: Sequence[Threat], side: Player, name: Callable[[Player], str]) -> list[str]:
    """A line for each player, starting with `side`."""
    lines = []
    for player in (side, side.other):
        phrases = [coach().explain(threat, brief=True) for threat in found if threat.player is player]
        if len(phrases) > _MOST_THREATS:
            phrases[_MOST_THREATS:] = [_("{count} more").format(count=len(phrases) - _MOST_THREATS)]
        summary = "; ".join(phrases) or _("no threats")
        lines.append(f"{name(player)}: {summary}.")
    return lines


def threat_marks(found: Sequence[Threat], side: Player) -> dict[Point, Mark]:
    """The stones of every threat, `+` where `side` can carry one out, and `!` where its opponent can."""
    shown: dict[Point, Mark] = {}
    # The most urgent come first, and must not be drawn over.
    for threat in reversed(found):
        shown |= marked(threat.stones, Mark.FOCUS)
        shown |= marked(threat.points, Mark.CHANCE if threat.player is side else Mark.DANGER)
    return shown
