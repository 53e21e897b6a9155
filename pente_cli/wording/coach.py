"""What the coach says to the player: hints, and remarks on their own rounds."""

from collections.abc import Sequence

from pente_cli.i18n import _, ngettext
from pente_cli.wording.moments import percent
from pente_cli.wording.remarks import describe, lesson_sentence, span
from pente_cli.wording.rounds import listing
from pente_cli.wording.topics import topic_advice, topic_name
from pente_core import Rules
from pente_core.study import Hint, Moment, Pattern, Threat

_MISTAKES_SHOWN = 3
_EXPECTED_MOVES, _LONGEST_WHOLE_LINE = 4, 10


def hint_text(advice: Hint, rules: Rules, enemy: str) -> str:
    """The danger, the move and its reason, and what it leads to."""
    choice, reason = advice.choice, advice.reason
    danger = _danger(advice.danger, enemy) if advice.danger and choice.win_in != 1 else ""
    if reason and reason.pattern is not Pattern.MAKES_TWO:
        why = describe(reason, rules)
    elif len(choice.line) > 1:
        is_shown_whole = choice.win_in and len(choice.line) <= _LONGEST_WHOLE_LINE
        line = " ".join(map(str, choice.line[1 : None if is_shown_whole else _EXPECTED_MOVES]))
        why = _("Play {move}, and expect {line}.").format(move=choice.move, line=line)
    else:
        why = _("{move} is the engine's choice.").format(move=choice.move)
    return _("Hint: {advice}").format(advice=" ".join(filter(None, [danger, why, _outlook(advice)])))


def _danger(threat: Threat, enemy: str) -> str:
    if threat.wins:
        return _("{enemy} threatens to win at {points}.").format(enemy=enemy, points=listing(threat.points))
    return _("{enemy} has the open three {stones}.").format(enemy=enemy, stones=span(threat.stones))


def _outlook(advice: Hint) -> str:
    win_in = advice.choice.win_in
    if not win_in:
        return _("Your chances look like {percent}%.").format(percent=percent(advice.choice))
    if win_in > 0:
        return ngettext("It wins at once.", "It forces a win in {count} of your moves.", win_in).format(count=win_in)
    return _("Every move loses to the best play, and this one lasts longest.")


def loss_remark(moment: Moment) -> str:
    """Where the player lost a round."""
    review = moment.review
    if moment.lesson:
        reason = lesson_sentence(moment.lesson, Rules(), _("the AI"))
    else:
        reason = _("{best} was better.").format(best=review.best.move)
    where = _("It slipped away at {move}, the round's move {number}.")
    return f"{where.format(number=review.number, move=review.played.move)} {reason}"


def mistakes_table(mistakes: Sequence[tuple[str, int]], rounds: int) -> list[str]:
    """The commonest mistakes of the last rounds, or nothing if there are none."""
    title = ngettext(
        "Your mistakes in the last round:", "Your most common mistakes in the last {count} rounds:", rounds
    )
    rows = [
        f"{count:4}  {topic_name(topic, Rules())}: {topic_advice(topic, Rules())}"
        for topic, count in mistakes[:_MISTAKES_SHOWN]
    ]
    return [title.format(count=rounds), *rows] if rows else []
