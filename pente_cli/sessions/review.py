"""A move that mattered, played out: how it goes wrong, and what was better."""

from pente_cli.i18n import _
from pente_cli.sessions.playback import Playback, played_out
from pente_cli.sessions.screen import Screen
from pente_cli.wording.moments import moment_heading, reliable_line
from pente_cli.wording.sides import Sides
from pente_cli.wording.text import Look, Text, Tone
from pente_core import Board, Player
from pente_core.study import Moment


def review_of(before: Board, moment: Moment, sides: Sides, look: Look) -> Playback:
    """A move that mattered with its refutation, and then the better move."""
    played, best = moment.review.played, moment.review.best
    start = Screen(moment_heading(moment, sides).rstrip(":"), before, Player.BLACK if sides.level else None)
    refuted = _("{move} loses by force:") if (played.win_in or 0) < 0 else _("After {move}, play could go:")
    better = _("{move} was better, and play could go:")
    if (best.win_in or 0) > 0:
        better = _("{move} would have won by force:")
    screens: list[Screen] = []
    for choice, heading, tone in ((played, refuted, Tone.BAD), (best, better, Tone.GOOD)):
        headed = start._replace(news=[Text(heading.format(move=choice.move), tone)])
        if choice is best:
            screens.append(headed)
        screens += played_out(headed, reliable_line(choice), look)
    return Playback(screens, _("Press Enter to go back"))
