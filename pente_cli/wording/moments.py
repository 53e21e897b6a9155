"""Moves in words. A proof says "forced". An estimate says "looks" or "about".

The end of a forced win is given as a move number, so that one sentence never counts moves in two ways.
"""

from collections.abc import Sequence

from pente_cli.i18n import _, ngettext
from pente_cli.wording.remarks import lesson_sentence
from pente_cli.wording.sides import Sides
from pente_core import Point, SearchResult
from pente_core.study import Choice, Moment, practical_chance

# Where nothing is proved only the start of a line is reliable, and a reader can follow no more without a board.
_FIRST_MOVES = 4
_POOR_CHANCE = 0.2


def moment_heading(moment: Moment, sides: Sides) -> str:
    review = moment.review
    # pente.org numbers pairs of moves.
    is_numbered_by_turn = sides.level is None and sides.record.tags
    text = _("Move {number} (turn {turn}), {player}:") if is_numbered_by_turn else _("Move {number}, {player}:")
    return text.format(number=review.number, turn=(review.number + 1) // 2, player=sides.name(review.player))


def moment_text(moment: Moment, sides: Sides) -> str:
    """What went wrong and why, and then what would have held."""
    sentences = _sentences(moment)
    if moment.lesson:
        place = len(sentences) if moment.lesson.about == "better" else 1
        sentences.insert(
            place, lesson_sentence(moment.lesson, sides.record.board.rules, sides.as_enemy(moment.review.player.other))
        )
    return " ".join(sentences)


def _sentences(moment: Moment) -> list[str]:
    played, best, number = moment.review.played, moment.review.best, moment.review.number
    proof = played if moment.kind == "losing_move" else best
    count = abs(proof.win_in or 0)
    if moment.kind == "losing_move":
        text = ngettext(
            "{move} loses at once to {line}.", "{move} loses: it allows a forced win by move {end} ({line}).", count
        )
        line = line_text(played.line[1:])
        return [text.format(move=played.move, end=_last_move(played, number), line=line), _instead(best, number)]
    if moment.kind == "missed_win":
        text = ngettext(
            "{move} misses an immediate win at {line}.", "{move} misses a forced win by move {end} ({line}).", count
        )
    elif moment.kind == "slower_win":
        text = ngettext(
            "{move} still wins, but {line} wins at once.",
            "{move} still wins, but there is a quicker forced win, by move {end} ({line}).",
            count,
        )
    else:
        text = _(
            "{move} looks like a mistake: it leaves winning chances of about {after}%, against {before}% after {best}."
        )
        sentences = [text.format(move=played.move, best=best.move, before=percent(best), after=percent(played))]
        if not moment.lesson and len(best.line) > 1:
            sentences.append(_("Play could then go {line}.").format(line=" ".join(map(str, best.line[:_FIRST_MOVES]))))
        return sentences
    return [text.format(move=played.move, end=_last_move(best, number), line=line_text(best.line))]


def worth(choice: Choice | SearchResult, number: int) -> str:
    """A few words for a table, about a choice for the move with this number."""
    if not choice.win_in:
        return _("about {percent}%").format(percent=percent(choice))
    if choice.win_in == 1:
        return _("wins at once")
    text = _("wins by move {end}") if choice.win_in > 0 else _("loses by move {end}")
    return text.format(end=_last_move(choice, number))


def _last_move(proof: Choice | SearchResult, number: int) -> int:
    """The latest move with which a proved game can end."""
    win_in = proof.win_in or 0
    return number + 2 * win_in - 2 if win_in > 0 else number - 2 * win_in - 1


def percent(choice: Choice | SearchResult) -> int:
    """How often people win from there. It never reads as a certainty."""
    return min(max(round(100 * practical_chance(choice)), 1), 99)


def line_text(line: Sequence[Point], most: int = _FIRST_MOVES) -> str:
    """The first few moves. One move more takes no more room than the dots."""
    shown = line if len(line) <= most + 1 else [*line[:most], "..."]
    return " ".join(map(str, shown))


def reliable_line(choice: Choice | SearchResult) -> tuple[Point, ...]:
    """The whole line of a proof, and otherwise its start."""
    return choice.line if choice.win_in else choice.line[:_FIRST_MOVES]


def _instead(best: Choice, number: int) -> str:
    if best.win_in:
        text = ngettext(
            "{move} would have won at once.", "{move} would have forced a win by move {end} ({line}).", best.win_in
        )
    elif best.chance < _POOR_CHANCE:
        text = _("{move} would have held for now, but it already looked bad (about {percent}%).")
    else:
        text = _("{move} would have held (chances about {percent}%).")
    return text.format(move=best.move, end=_last_move(best, number), line=line_text(best.line), percent=percent(best))
