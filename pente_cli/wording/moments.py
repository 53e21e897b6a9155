"""Moves in words. A proof says "forced". An estimate says "looks" or "about"."""

from collections.abc import Sequence

from pente_cli.i18n import _, ngettext
from pente_cli.wording.sides import Sides
from pente_core import Point
from pente_core.study import Choice, Moment
from pente_core.study.moments import HOPELESS

_LONGEST_LINE = 9


def moment_heading(moment: Moment, sides: Sides) -> str:
    review = moment.review
    # pente.org numbers pairs of moves.
    is_numbered_by_turn = sides.level is None and sides.record.tags
    text = _("Move {number} (turn {turn}), {player}:") if is_numbered_by_turn else _("Move {number}, {player}:")
    return text.format(number=review.number, turn=(review.number + 1) // 2, player=sides.name(review.player))


def moment_sentences(moment: Moment) -> list[str]:
    played, best = moment.review.played, moment.review.best
    count = abs((played if moment.kind == "losing_move" else best).win_in or 0)
    if moment.kind == "losing_move":
        text = ngettext(
            "{move} loses at once to {line}.", "{move} loses: it allows a forced win in {count} ({line}).", count
        )
        return [text.format(move=played.move, count=count, line=line_text(played.line[1:])), _instead(best)]
    if moment.kind == "missed_win":
        text = ngettext(
            "{move} misses an immediate win at {line}.", "{move} misses a forced win in {count} ({line}).", count
        )
    elif moment.kind == "slower_win":
        text = ngettext(
            "{move} still wins, but {line} wins at once.",
            "{move} still wins, but there is a quicker forced win in {count} ({line}).",
            count,
        )
    else:
        text = _(
            "{move} looks like a mistake: it leaves winning chances of about {after}%, against {before}% after {best}."
        )
        return [text.format(move=played.move, best=best.move, before=percent(best), after=percent(played))]
    return [text.format(move=played.move, count=count, line=line_text(best.line))]


def worth(choice: Choice) -> str:
    """A few words for a table."""
    if not choice.win_in:
        return _("about {percent}%").format(percent=percent(choice))
    text = _("forced win in {count}") if choice.win_in > 0 else _("forced loss in {count}")
    return text.format(count=abs(choice.win_in))


def percent(choice: Choice) -> int:
    """An estimate never reads as a certainty."""
    return min(max(round(100 * choice.chance), 1), 99)


def line_text(line: Sequence[Point], most: int = _LONGEST_LINE) -> str:
    return " ".join(map(str, line[:most])) + (" ..." if len(line) > most else "")


def _instead(best: Choice) -> str:
    if best.win_in:
        text = ngettext(
            "{move} would have won at once.", "{move} would have forced a win in {count} ({line}).", best.win_in
        )
    elif best.chance < HOPELESS:
        text = _("{move} would have held for now, but it already looked bad (about {percent}%).")
    else:
        text = _("{move} would have held (chances about {percent}%).")
    return text.format(move=best.move, count=best.win_in, line=line_text(best.line), percent=percent(best))
