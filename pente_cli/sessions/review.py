"""Looking back at a round: where it was lost, and another try from there."""

from pente_cli.i18n import _
from pente_cli.render import Mark
from pente_cli.sessions.playback import Playback, played_out
from pente_cli.sessions.screen import Screen
from pente_cli.wording.coach import loss_remark
from pente_cli.wording.text import Look, Text, Tone
from pente_core import Board, Player
from pente_core.study import Moment

# Where nothing is proved, only the start of a line is reliable.
_RELIABLE_MOVES = 4


def review_of(final: Board, before: Board, moment: Moment | None, look: Look) -> Playback:
    """The move that lost and its refutation, and then the better move. With no such move, the whole round."""
    title, leave = _("Where it was lost"), _("Press Enter to go back")
    if moment is None:
        news = [_("No single move stands out as an error. This is the whole round.")]
        start = Screen(title, Board(rules=final.rules), Player.BLACK, news)
        return Playback([start, *played_out(start, final.moves, look)], leave, waits=True)

    played, best = moment.review.played, moment.review.best
    marks = {played.move: Mark.DANGER, best.move: Mark.CHANCE}
    legend = {Mark.DANGER: _("you played {move}").format(move=played.move), Mark.CHANCE: _("a better move")}
    start = Screen(title, before, Player.BLACK, [loss_remark(moment)], marks, legend)
    refuted = _("{move} loses by force:") if (played.win_in or 0) < 0 else _("After {move}, play could go:")
    better = _("{move} would have won by force:") if best.win_in else _("{move} was better, and play could go:")
    screens = [start]
    for choice, heading, tone in ((played, refuted, Tone.BAD), (best, better, Tone.GOOD)):
        headed = start._replace(news=[Text(heading.format(move=choice.move), tone)])
        screens += [headed] if choice is best else []
        screens += played_out(headed, choice.line if choice.win_in else choice.line[:_RELIABLE_MOVES], look)
    return Playback(screens, leave, waits=True)


def retry_greeting(moment: Moment | None) -> str:
    if moment is None:
        return _("This is how that round stood near its end.")
    return _("Here you played {move}. Find a better move.").format(move=moment.review.played.move)
