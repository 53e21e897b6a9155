"""What the coach says about another try at a move."""

from pente_cli.i18n import _
from pente_cli.wording.coach import outlook
from pente_cli.wording.moments import error_text, percent
from pente_cli.wording.remarks import describe, lesson_sentence
from pente_cli.wording.text import Text, Tone
from pente_core import Board
from pente_core.study import Moment, merits


def retry_greeting(moment: Moment | None) -> str:
    if moment is None:
        return _("This is how that game stood near its end.")
    return _("Here you played {move}. Find a better move.").format(move=moment.review.played.move)


def retry_verdict(verdict: str, tried: Moment, old: Moment, before: Board) -> Text:
    """`verdict` and `tried` are from `judge_retry`. The best move stays secret until the player has done as well."""
    played, best = tried.review.played, tried.review.best
    names = {"move": played.move, "best": best.move, "old": old.review.played.move, "percent": percent(played)}
    if verdict == "best":
        praise = _("Yes! {move} is the best move.").format(**names)
        reasons = [describe(merit, before.rules) for merit in merits(before, played.move)[:1]]
        return Text(" ".join([praise, *reasons, outlook(played)]), Tone.GOOD)
    if verdict == "good":
        text = _("Good! {move} works too, like the coach's {best}.")
        return Text(f"{text.format(**names)} {outlook(played)}", Tone.GOOD)
    again = _("Type undo to try again.")
    if verdict == "better":
        text = _("{move} (about {percent}%) is better than {old}, but there is a stronger move.")
        return Text(f"{text.format(**names)} {again}", Tone.STRONG)
    opening = _("That is the same move as in the game.") if verdict == "same" else _("That is not it.")
    sentences = [opening, error_text(tried, is_brief=True, names_best=False)]
    if tried.lesson and tried.lesson.about != "better":
        sentences.append(lesson_sentence(tried.lesson, before.rules, _("the AI")))
    return Text(" ".join([*sentences, again]), Tone.BAD)
