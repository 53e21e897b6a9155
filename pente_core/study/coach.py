"""The coach's words. A proof says "forced", and an estimate says "looks" or "about".

The end of a forced win is given as a move number, so that one sentence never counts moves in two ways.
A remark gives no end for a long proof, which no person could follow and a deeper search would often shorten.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from pente_core.engine import SearchResult
from pente_core.errors import PenteError, quote
from pente_core.language import translator
from pente_core.records import Record
from pente_core.rules import Player, Point, Rules
from pente_core.study.advice import Hint, RetryVerdict
from pente_core.study.analysis import Analysis, checked_player
from pente_core.study.choices import RELIABLE_MOVES, Choice, loses_soon, practical_chance, wins, wins_soon
from pente_core.study.ideas import Finding, Threat
from pente_core.study.lessons import Lesson
from pente_core.study.moments import Moment
from pente_core.study.sentences import FINDINGS, KERYO_TOPICS, THREATS, TOPICS

Subject = Hint | Moment | Lesson | Finding | Threat
Role = Literal["played", "better", "stone", "danger"]

_STONE: Role = "stone"
_DANGER: Role = "danger"
_POOR_PERCENT = 30
_MOVE_MARKS = {"losing_move": "??", "missed_win": "?", "mistake": "?", "slower_win": "?!"}


def explain(subject: Subject, lang: str = "en", you: Player | None = None) -> str:
    """The coach's words for a `Hint`, `Moment`, `Lesson`, `Finding` or `Threat`, as plain text.

    `lang` is `"en"` or `"pt"`, and `you` is the player whom the words address.
    """
    return Coach(lang, you).explain(subject)


def marks(subject: Subject) -> dict[Point, Role]:
    """The points that `explain` speaks of, each with its role, for a front end to mark on the board.

    They are the move `played`, the `better` move or the hint, each `stone` named, and where the `danger` lies.
    """
    match subject:
        case Hint(choice, reason, danger):
            feared = dict.fromkeys(danger.stones if danger and choice.win_in != 1 else (), _STONE)
            return feared | (marks(reason) if reason else {}) | {choice.move: "better"}
        case Moment(played=played, best=best, lesson=lesson):
            return {**(marks(lesson) if lesson else {}), best.move: "better", played.move: "played"}
        case Lesson(about, finding):
            dangers = {"played": finding.points, "reply": (finding.move,), "better": ()}[about]
            return marks(finding) | dict.fromkeys(dangers, _DANGER)
        case Finding(move=move, points=points):
            return dict.fromkeys(sorted({*subject.stones, *subject.line_stones} - {move, *points}), _STONE)
        case Threat(stones=stones, points=points):
            return dict.fromkeys(stones, _STONE) | dict.fromkeys(points, _DANGER)
    raise _no_subject(subject)


class Coach:
    """All that the coach says, as plain text in the language `lang`, to the player `you` if there is one."""

    def __init__(self, lang: str = "en", you: Player | None = None) -> None:
        self._language, self._you = translator(lang), checked_player(you)
        self._ = self._language.gettext

    def explain(self, subject: Subject, *, brief: bool = False) -> str:
        """As `study.explain`. A `brief` moment has no lines of play, and a `brief` threat is a few words for a list."""
        match subject:
            case Hint():
                return self._hint(subject)
            case Moment():
                return self._moment(subject, brief)
            case Lesson("reply", finding):
                return self._finding(finding, self._("The reply {move}").format(move=finding.move))
            case Lesson(_, finding) | (Finding() as finding):
                return self._finding(finding, str(finding.move))
            case Threat():
                return self._threat(subject, brief)
        raise _no_subject(subject)

    def reason(self, moment: Moment) -> str:
        """The one thing to learn from a moment, without its cost."""
        why, is_of_best = self._why(moment)
        better = self._("{best} was better.").format(best=moment.best.move)
        return _joined(better, why) if is_of_best else why

    def retry(self, verdict: RetryVerdict, tried: Moment, old: Moment) -> str:
        """The words for what `judge_retry` made of the `old` moment. The best move stays secret until it is matched."""
        played, (why, is_of_best) = tried.played, self._why(tried)
        if verdict == "best":
            parts = [self._("Yes! {move} is the best move."), why if tried.lesson else "", self._outlook(played)]
        elif verdict == "good":
            parts = [self._("Good! {move} works too, like the coach's {best}."), self._outlook(played)]
        elif verdict == "better":
            parts = [self._("{move} (about {percent}%) is better than {old}, but there is a stronger move.")]
        else:
            no = self._("That is the same move as in the game.") if verdict == "same" else self._("That is not it.")
            parts = [no, self._cost(tried, brief=True), "" if is_of_best else why]
        names = {"move": played.move, "best": tried.best.move, "old": old.played.move, "percent": _percent(played)}
        return _joined(*parts).format(**names)

    def worth(self, choice: Choice | SearchResult, number: int) -> str:
        """A few words for a table, such as `about 40%`, on a choice for the move with this number."""
        if not choice.win_in:
            return self._("about {percent}%").format(percent=_percent(choice))
        if choice.win_in == 1:
            return self._("wins at once")
        text = self._("wins by move {end}") if wins(choice) else self._("loses by move {end}")
        return text.format(end=_last_move(choice, number))

    def line(self, choice: Choice | SearchResult, number: int) -> str:
        """As `worth`, followed by the first moves of the line."""
        return f"{self.worth(choice, number)}: {_first_moves(choice.line)}"

    def topic(self, topic: str, rules: Rules | None = None) -> tuple[str, str]:
        """The name of a topic, as a `Pattern` or a `MistakeTrend` has it, and a line of advice."""
        topics = KERYO_TOPICS if rules and rules.variant == "keryo" else TOPICS
        if topic not in topics:
            raise PenteError("there is no topic {value}", value=quote(topic))
        return self._(topics[topic][0]), self._(topics[topic][1])

    def annotate(self, analysis: Analysis) -> Record:
        """Add the remarks to the analysis's own record as comments, and the better lines as variations. Return it."""
        nodes = [analysis.record.root, *analysis.record.root.mainline()]
        for moment in analysis.moments:
            node, text = nodes[moment.number], self.explain(moment)
            if moment.kind and not (node.mark or moment.is_note):
                node.mark = _MOVE_MARKS[moment.kind]
            if text not in node.comment:
                node.comment = _joined(node.comment, text)
            node = nodes[moment.number - 1]
            for move in moment.best.reliable_line:
                node = node.add(move)
        return analysis.record

    def _hint(self, hint: Hint) -> str:
        choice = hint.choice
        if hint.reason:
            why = self.explain(hint.reason)
        elif len(choice.line) > 1:
            why = self._("Play {move}, and expect {line}.").format(move=choice.move, line=_first_moves(choice.line[1:]))
        else:
            why = self._("{move} is the engine's choice.").format(move=choice.move)
        # A move that ends the game leaves nothing to fear.
        danger = self.explain(hint.danger) if hint.danger and choice.win_in != 1 else ""
        return _joined(danger, why, self._outlook(choice))

    def _outlook(self, choice: Choice) -> str:
        """Where a move that is as good as any leads."""
        count = choice.win_in
        if not count:
            return self._("It leaves chances of about {percent}%.").format(percent=_percent(choice))
        if wins_soon(choice):
            text = self._language.ngettext("It wins at once.", "It forces a win in {count} moves.", count)
            return text.format(count=count)
        if wins(choice):
            return self._("With perfect play it forces a win, but the way is long.")
        if loses_soon(choice):
            return self._("Every move loses to the best play, and this one lasts longest.")
        return self._("Perfect play would beat any move, but the way is long, so play on.")

    def _moment(self, moment: Moment, brief: bool) -> str:
        if moment.is_note or not moment.kind:
            return self._note(moment)
        cost, instead = self._cost(moment, brief), self._instead(moment, brief)
        why, is_of_best = self._why(moment, self._("It"))
        return _joined(cost, instead, why) if is_of_best else _joined(cost, why, instead)

    def _why(self, moment: Moment, pronoun: str = "") -> tuple[str, bool]:
        """The reason, and whether it is about the best move. `pronoun` stands for a move that was just named."""
        if lesson := moment.lesson:
            is_named = pronoun and lesson.about != "reply"
            return self._finding(lesson.finding, pronoun) if is_named else self.explain(
                lesson
            ), lesson.about == "better"
        if moment.sequel:
            after, finding = moment.sequel
            is_own = finding.player is moment.player
            subject = (
                self._("After {line}, the follow-up {move}") if is_own else self._("After {line}, the reply {move}")
            )
            return self._finding(finding, subject.format(line=_first_moves(after), move=finding.move)), is_own
        is_proved = moment.best.win_in or moment.played.win_in
        return "" if is_proved else self._("No single threat explains it: it is a matter of position."), True

    def _cost(self, moment: Moment, brief: bool) -> str:
        """What the move gave away, without a word of the better one."""
        played = moment.played
        if played.win_in == -1:
            text = self._("{move} loses at once.")
        elif loses_soon(played):
            text = self._("{move} loses: it allows a forced win by move {end}.")
        elif moment.kind == "slower_win":
            text = self._("{move} still wins, but there was a quicker way.")
        elif wins_soon(moment.best):
            text = self._("{move} misses a forced win.")
        elif played.win_in:
            text = self._("{move} is a mistake: it loses to perfect play, and leaves chances of about {percent}%.")
        else:
            text = self._("{move} looks like a mistake: it leaves chances of about {percent}%.")
        end = _end(played, moment.number, () if brief else played.line[1:])
        return text.format(move=played.move, end=end, percent=_percent(played))

    def _instead(self, moment: Moment, brief: bool) -> str:
        best, lesson = moment.best, moment.lesson
        if best.win_in == 1:
            text = self._("{move} would have won at once.")
        elif wins_soon(best):
            text = self._("{move} would have forced a win by move {end}.")
        elif wins(best):
            text = self._("{move} would have started a long forced win (about {percent}%).")
        elif not loses_soon(moment.played) and lesson and (lesson.about, lesson.finding.move) == ("reply", best.move):
            text = self._("It was better to play at {move} first (about {percent}%).")
        elif not loses_soon(moment.played):
            text = self._("{move} was better (about {percent}%).")
        elif _percent(best) < _POOR_PERCENT:
            text = self._("{move} would have kept the game going.")
        else:
            text = self._("{move} would have held (chances about {percent}%).")
        end = _end(best, moment.number, () if brief else best.line)
        return text.format(move=best.move, end=end, percent=_percent(best))

    def _note(self, moment: Moment) -> str:
        """The words for a move that is sound, or nearly so."""
        played, best = moment.played, moment.best
        if moment.kind == "losing_move" and played.has_short_proof:
            text = self._("Note: after {move}, the engine can prove a forced loss.")
        elif moment.kind == "missed_win":
            text = self._("Note: {best} starts a forced win, but {move} still leaves about {percent}%.")
        elif moment.kind:
            text = self._("Note: only a long forced line punishes {move}. The engine prefers {best}.")
        elif best.move == played.move:
            text = self._("{move} ({worth}) was the best move.")
        else:
            text = self._("{move} ({worth}). The best move was {best} ({best_worth}).")
        worth, best_worth = (self.worth(choice, moment.number) for choice in (played, best))
        return text.format(
            move=played.move, best=best.move, percent=_percent(played), worth=worth, best_worth=best_worth
        )

    def _finding(self, finding: Finding, subject: str) -> str:
        """`subject` names the move."""
        points = finding.points or (finding.move,)
        return self._(FINDINGS[finding.pattern.plain]).format(
            move=subject,
            enemy=self._name(finding.player.other, self._("the opponent")),
            goal=self._("fifteen stones") if finding.variant == "keryo" else self._("five pairs"),
            count=len(finding.stones),
            stones=_span(finding.stones),
            line=_span(finding.line_stones),
            one=self._shape(finding.stones),
            other=self._shape(finding.line_stones),
            all=_listing(finding.stones, self._("and")),
            points=_listing(points, self._("or")),
            first=points[0],
            last=points[-1],
        )

    def _threat(self, threat: Threat, brief: bool) -> str:
        kind = "last_capture" if threat.kind == "capture" and threat.wins else threat.kind
        colour = self._("The first player") if threat.player is Player.BLACK else self._("The second player")
        return self._(THREATS[kind][brief]).format(
            player=self._name(threat.player, colour).capitalize(),
            stones=_span(threat.stones),
            all=_listing(threat.stones, self._("and")),
            points=_listing(threat.points, self._("or")),
        )

    def _name(self, player: Player, to_onlookers: str) -> str:
        """No colour is named, because pente.org calls the first player White."""
        if self._you is None:
            return to_onlookers
        return self._("you") if player is self._you else self._("your opponent")

    def _shape(self, stones: Sequence[Point]) -> str:
        text = self._("the open three {stones}") if len(stones) == 3 else self._("the four {stones}")
        return text.format(stones=_span(stones))


def _no_subject(value: object) -> PenteError:
    return PenteError("expected a Hint, Moment, Lesson, Finding or Threat, not {value}", value=quote(value))


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _span(stones: Sequence[Point]) -> str:
    """`E7-H7`, for stones in order on one line."""
    return f"{stones[0]}-{stones[-1]}" if stones else ""


def _listing(points: Iterable[Point], joint: str) -> str:
    """`H7, J7 and K7`."""
    *others, last = map(str, points)
    return f"{', '.join(others)} {joint} {last}" if others else last


def _first_moves(line: Sequence[Point]) -> str:
    """One move more takes no more room than the dots."""
    return " ".join(map(str, line if len(line) <= RELIABLE_MOVES + 1 else [*line[:RELIABLE_MOVES], "..."]))


def _percent(choice: Choice | SearchResult) -> int:
    """How often people win from there. It never reads as a certainty."""
    return min(max(round(100 * practical_chance(choice)), 1), 99)


def _last_move(proof: Choice | SearchResult, number: int) -> int:
    """The latest move with which a proved game can end."""
    win_in = proof.win_in or 0
    return number + 2 * win_in - 2 if win_in > 0 else number - 2 * win_in - 1


def _end(proof: Choice, number: int, line: Sequence[Point]) -> str:
    """`18 (E8 D9 J4)`."""
    last = _last_move(proof, number)
    return f"{last} ({_first_moves(line)})" if line else str(last)
