"""The library's coach in the player's language, and its points as marks on the board."""

from collections.abc import Callable, Sequence

from pente_cli.i18n import _, language, ngettext
from pente_cli.render import Mark, marked
from pente_cli.wording.moments import line_text, percent
from pente_cli.wording.remarks import describe, lesson_sentence, span, stone_marks
from pente_cli.wording.rounds import listing
from pente_core import Player, Point, Rules
from pente_core.study import Choice, Coach, Finding, Hint, Lesson, Moment, Threat, marks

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


def hint_text(advice: Hint, rules: Rules, enemy: str) -> str:
    """The danger, the move and its reason, and what it leads to."""
    choice, danger = advice.choice, _named_danger(advice)
    if advice.reason:
        why = describe(advice.reason, rules)
    elif len(choice.line) > 1:
        why = _("Play {move}, and expect {line}.").format(move=choice.move, line=line_text(choice.line[1:]))
    else:
        why = _("{move} is the engine's choice.").format(move=choice.move)
    sentences = [_danger_text(danger, enemy) if danger else "", why, outlook(choice)]
    return _("Hint: {advice}").format(advice=" ".join(filter(None, sentences)))


def hint_marks(advice: Hint) -> dict[Point, Mark]:
    """The move, and the stones that `hint_text` names."""
    danger = _named_danger(advice)
    found = marked(danger.stones if danger else (), Mark.FOCUS)
    return found | (stone_marks(advice.reason) if advice.reason else {}) | {advice.choice.move: Mark.CHANCE}


def _named_danger(advice: Hint) -> Threat | None:
    """A move that ends the game leaves nothing to fear."""
    return None if advice.choice.win_in == 1 else advice.danger


def _danger_text(threat: Threat, enemy: str) -> str:
    if threat.kind == "capture":
        text = _("{enemy} threatens to win by taking {stones} at {points}.")
    elif threat.kind == "four":
        text = _("{enemy} has the four {stones}, and threatens to win at {points}.")
    else:
        text = _("{enemy} has the open three {stones}.")
    return text.format(enemy=enemy, stones=span(threat.stones), points=listing(threat.points, _("or")))


def outlook(choice: Choice) -> str:
    """Where a move that is as good as any leads."""
    count = choice.win_in
    if not count:
        return _("Your chances are about {percent}%.").format(percent=percent(choice))
    if not choice.has_short_proof:
        if count > 0:
            return _("With perfect play it forces a win, but the way is long.")
        return _("Perfect play would beat any move, but the way is long, so play on.")
    if count > 0:
        return ngettext("It wins at once.", "It forces a win in {count} of your moves.", count).format(count=count)
    return _("Every move loses to the best play, and this one lasts longest.")


def loss_remark(moment: Moment, rules: Rules | None = None) -> str:
    """Where the player lost a game."""
    review = moment.review
    if moment.lesson:
        reason = lesson_sentence(moment.lesson, rules or Rules(), _("the AI"))
    else:
        reason = _("{best} was better.").format(best=review.best.move)
    where = _("It slipped away at {move}, on move {number}.")
    return f"{where.format(number=review.number, move=review.played.move)} {reason}"
