"""The coach's words. A proof says "forced", and an estimate says "looks" or "about".

The end of a forced win is given as a move number, so that one sentence never counts moves in two ways.
A remark gives no end for a long proof, which no person could follow and a deeper search would often shorten.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from pente_core.engine import SearchResult
from pente_core.errors import PenteError, quote
from pente_core.language import N_, translator
from pente_core.records import Record
from pente_core.rules import Player, Point, Rules
from pente_core.study.advice import Hint, RetryVerdict
from pente_core.study.analysis import Analysis, checked_player
from pente_core.study.choices import RELIABLE_MOVES, Choice, loses_soon, practical_chance, wins, wins_soon
from pente_core.study.ideas import Finding, Threat
from pente_core.study.lessons import Lesson
from pente_core.study.moments import Moment
from pente_core.study.sentences import FINDINGS, KERYO_TOPICS, SHARED, THREATS, TOPICS, VERDICTS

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
        case Lesson(about, finding, after):
            dangers = {"played": finding.points, "reply": (finding.move,), "better": ()}[about]
            # The stones of a line that is yet to be played are not on the board.
            return dict.fromkeys(sorted(marks(finding).keys() - after), _STONE) | dict.fromkeys(dangers, _DANGER)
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
            case Lesson():
                return self._lesson(subject)
            case Finding():
                return self._finding(subject, str(subject.move))
            case Threat():
                return self._threat(subject, brief)
        raise _no_subject(subject)

    def reason(self, moment: Moment) -> str:
        """The one thing to learn from a moment, without its cost."""
        why = self._why(moment)
        return (
            why if _is_of_played(moment) else _joined(self._("{best} was better.").format(best=moment.best.move), why)
        )

    def retry(self, verdict: RetryVerdict, tried: Moment, old: Moment) -> str:
        """The words for what `judge_retry` made of the `old` moment. The best move stays secret until it is matched."""
        first = self._say(VERDICTS[verdict], tried.played, best=tried.best.move, old=old.played.move)
        if verdict in ("best", "good"):
            return _joined(first, self._why(tried) if tried.lesson else "", self._outlook(tried.played))
        if verdict == "better":
            return first
        cost = self._say(_cost(tried), tried.played, tried.number)
        return _joined(first, cost, self._why(tried) if _is_of_played(tried) else "")

    def worth(self, choice: Choice | SearchResult, number: int) -> str:
        """A few words for a table, such as `about 40%`, on a choice for the move with this number."""
        return self._say(_worth(choice), choice, number)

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

    def _say(
        self, text: str, choice: Choice | SearchResult, number: int = 0, moves: Sequence[Point] = (), **others: object
    ) -> str:
        """A sentence on a choice for the move with this number. `moves` follow the end of a proof: `18 (E8 D9 J4)`."""
        win_in = choice.win_in or 0
        last = number + 2 * win_in - 2 if win_in > 0 else number - 2 * win_in - 1
        end = f"{last} ({_first_moves(moves)})" if moves else last
        return self._(text).format(move=choice.move, percent=_percent(choice), end=end, **others)

    def _hint(self, hint: Hint) -> str:
        choice = hint.choice
        plain = N_("Play {move}, and expect {line}.") if choice.line[1:] else N_("{move} is the engine's choice.")
        why = self.explain(hint.reason) if hint.reason else self._say(plain, choice, line=_first_moves(choice.line[1:]))
        # A move that ends the game leaves nothing to fear.
        danger = self.explain(hint.danger) if hint.danger and choice.win_in != 1 else ""
        return _joined(danger, why, self._outlook(choice))

    def _outlook(self, choice: Choice) -> str:
        """Where a move that is as good as any leads."""
        if not (count := choice.win_in):
            return self._say(N_("It leaves chances of about {percent}%."), choice)
        if wins_soon(choice):
            text = self._language.ngettext("It wins at once.", "It forces a win in {count} moves.", count)
            return text.format(count=count)
        if wins(choice):
            return self._("With perfect play it forces a win, but the way is long.")
        if loses_soon(choice):
            return self._("Every move loses to the best play, and this one lasts longest.")
        return self._("Perfect play would beat any move, but the way is long, so play on.")

    def _moment(self, moment: Moment, brief: bool) -> str:
        played, best, number = moment.played, moment.best, moment.number
        if moment.is_note or not moment.kind:
            worths = {"worth": self.worth(played, number), "best_worth": self.worth(best, number)}
            return self._say(_note(moment), played, number, (), best=best.move, **worths)
        cost = self._say(_cost(moment), played, number, () if brief else played.line[1:])
        instead = self._say(_instead(moment), best, number, () if brief else best.line)
        why = self._why(moment, self._("It"))
        return _joined(cost, why, instead) if _is_of_played(moment) else _joined(cost, instead, why)

    def _why(self, moment: Moment, pronoun: str = "") -> str:
        """With no lesson, what is left to show is where the two moves lead."""
        if moment.lesson:
            return self._lesson(moment.lesson, pronoun)
        better, worse = (_first_moves(choice.line[:RELIABLE_MOVES]) for choice in (moment.best, moment.played))
        return self._("The difference shows later: compare {better} with {worse}.").format(better=better, worse=worse)

    def _lesson(self, lesson: Lesson, pronoun: str = "") -> str:
        """`pronoun` stands for a move that was just named."""
        if lesson.after and lesson.about == "reply":
            subject = self._("After {line}, the reply {move}")
        elif lesson.after:
            subject = self._("After {line}, the follow-up {move}")
        elif lesson.about == "reply":
            subject = self._("The reply {move}")
        elif lesson.shared in SHARED:
            subject = self._(SHARED[lesson.shared])
        else:
            subject = pronoun or "{move}"
        return self._finding(lesson.finding, subject.format(line=_first_moves(lesson.after), move=lesson.finding.move))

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


def _worth(choice: Choice | SearchResult) -> str:
    if not choice.win_in:
        return N_("about {percent}%")
    if choice.win_in == 1:
        return N_("wins at once")
    return N_("wins by move {end}") if wins(choice) else N_("loses by move {end}")


def _cost(moment: Moment) -> str:
    """What the move gave away, without a word of the better one."""
    if moment.played.win_in == -1:
        return N_("{move} loses at once.")
    if loses_soon(moment.played):
        return N_("{move} loses: it allows a forced win by move {end}.")
    if moment.kind == "slower_win":
        return N_("{move} still wins, but there was a quicker way.")
    if wins_soon(moment.best):
        return N_("{move} misses a forced win.")
    if moment.played.win_in:
        return N_("{move} is a mistake: it loses to perfect play, and leaves chances of about {percent}%.")
    return N_("{move} looks like a mistake: it leaves chances of about {percent}%.")


def _instead(moment: Moment) -> str:
    """What the best move would have given."""
    best, lesson = moment.best, moment.lesson
    if best.win_in == 1:
        return N_("{move} would have won at once.")
    if wins_soon(best):
        return N_("{move} would have forced a win by move {end}.")
    if wins(best):
        return N_("{move} would have started a long forced win (about {percent}%).")
    if loses_soon(moment.played) and _percent(best) < _POOR_PERCENT:
        return N_("{move} would have kept the game going.")
    if loses_soon(moment.played):
        return N_("{move} would have held (chances about {percent}%).")
    if lesson and (lesson.about, lesson.finding.move) == ("reply", best.move):
        return N_("It was better to play at {move} first (about {percent}%).")
    return N_("{move} was better (about {percent}%).")


def _note(moment: Moment) -> str:
    """The words for a move that is sound, or nearly so."""
    if moment.kind == "losing_move" and moment.played.has_short_proof:
        return N_("{move} allows a forced win, but even the best move, {best}, leaves poor chances.")
    if moment.kind == "missed_win":
        return N_("{best} starts a forced win, but {move} still leaves about {percent}%.")
    if moment.kind:
        return N_("Only a long forced line punishes {move}. The engine prefers {best}.")
    if moment.best.move == moment.played.move:
        return N_("{move} ({worth}) was the best move.")
    return N_("{move} ({worth}). The best move was {best} ({best_worth}).")


def _is_of_played(moment: Moment) -> bool:
    """Whether its reason is about the move played, and so gives nothing away about the best one."""
    return bool(moment.lesson and moment.lesson.about != "better")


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
