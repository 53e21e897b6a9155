"""Moves in words. A proof says "forced". An estimate says "looks" or "about".

The end of a forced win is given as a move number, so that one sentence never counts moves in two ways.
A remark gives no end for a long proof, which no person could follow and a deeper search would often shorten.
"""

from collections.abc import Sequence

from pente_cli.i18n import _, ngettext
from pente_core import Point, SearchResult
from pente_core.study import Choice, Moment, practical_chance

# Where nothing is proved only the start of a line is reliable, and a reader can follow no more without a board.
_FIRST_MOVES = 4
_POOR_PERCENT = 30


def error_text(moment: Moment, *, is_brief: bool, names_best: bool = True) -> str:
    """What the move cost, in one sentence."""
    played, best, number = moment.review.played, moment.review.best, moment.review.number
    if _is_short_loss(played):
        text = ngettext(
            "{move} loses at once to {reply}.",
            "{move} loses: it allows a forced win by move {end}.",
            -(played.win_in or 0),
        )
        end = _end(played, number, () if is_brief else played.line[1:])
        return text.format(move=played.move, reply=line_text(played.line[1:2]), end=end)
    if not _is_short_win(best):
        if played.win_in:
            text = _("{move} is a mistake: it leaves chances of about {percent}% (a long forced loss).")
        else:
            text = _("{move} looks like a mistake: it leaves chances of about {percent}%.")
        return text.format(move=played.move, percent=percent(played))
    count = best.win_in or 0
    if not names_best:
        text = _("{move} misses a quicker win.") if moment.kind == "slower_win" else _("{move} misses a forced win.")
    elif moment.kind == "slower_win":
        text = ngettext(
            "{move} still wins, but {best} wins at once.", "{move} still wins, but {best} wins by move {end}.", count
        )
    else:
        text = ngettext(
            "{move} misses an immediate win at {best}.", "{move} misses {best}, a forced win by move {end}.", count
        )
    return text.format(move=played.move, best=best.move, end=_end(best, number, () if is_brief else best.line))


def _instead(moment: Moment, *, is_brief: bool) -> str:
    played, best = moment.review.played, moment.review.best
    if _is_short_win(best):
        if not _is_short_loss(played):
            return _("Now it is a long forced loss.") if moment.kind == "losing_move" else ""
        text = ngettext(
            "{move} would have won at once.", "{move} would have forced a win by move {end}.", best.win_in or 0
        )
    elif (best.win_in or 0) > 0:
        text = _("{move} would have started a long forced win (about {percent}%).")
    elif not _is_short_loss(played):
        text = _("{move} was better (about {percent}%).")
    elif percent(best) < _POOR_PERCENT:
        text = _("{move} would have kept the game going.")
    else:
        text = _("{move} would have held (chances about {percent}%).")
    end = _end(best, moment.review.number, () if is_brief else best.line)
    return text.format(move=best.move, end=end, percent=percent(best))


def _note(moment: Moment) -> str:
    played, best = moment.review.played, moment.review.best
    if moment.kind == "losing_move" and played.has_short_proof:
        text = _("Note: after {move}, the engine can prove a forced loss.")
    elif moment.kind == "losing_move":
        text = _("Note: only a long forced line punishes {move}. The engine prefers {best}.")
    elif moment.kind == "missed_win":
        text = _("Note: {best} starts a forced win, but {move} still leaves about {percent}%.")
    else:
        text = _("Note: a deeper search finds little wrong with {move}.")
    return text.format(move=played.move, best=best.move, percent=percent(played))


def _is_short_win(choice: Choice) -> bool:
    return choice.has_short_proof and choice.score > 0


def _is_short_loss(choice: Choice) -> bool:
    return choice.has_short_proof and choice.score < 0


def _end(proof: Choice, number: int, line: Sequence[Point]) -> str:
    """`18 (E8 D9 J4)`."""
    last = _last_move(proof, number)
    return f"{last} ({line_text(line)})" if line else str(last)


def engine_line(choice: Choice | SearchResult, number: int) -> str:
    """A line of the live engine, for the move with this number."""
    if not choice.win_in:
        return f"{worth(choice, number)}: {line_text(choice.line)}"
    text = _("forced win by move {end}") if choice.win_in > 0 else _("forced loss by move {end}")
    return f"{text.format(end=_last_move(choice, number))}: {line_text(choice.line)}"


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
