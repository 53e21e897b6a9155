"""A finding as a sentence, and as marks on a diagram."""

from collections.abc import Sequence

from pente_cli.i18n import N_, _, language
from pente_cli.render import Mark, marked
from pente_cli.wording.topics import topic_name
from pente_core import Point, Rules
from pente_core.study import Coach, Finding, Lesson

_SUBJECTS = {"played": "{move}", "reply": N_("the reply {move}"), "better": N_("the better move {move}")}


def span(stones: Sequence[Point]) -> str:
    """`E7-H7`, for stones in order on one line."""
    return f"{stones[0]}-{stones[-1]}" if stones else ""


def describe(finding: Finding, rules: Rules, enemy: str = "", subject: str = "") -> str:
    """`enemy` names the side that punishes a fault, and `subject` stands in for the move's name."""
    return Coach(language()).explain(finding).replace(str(finding.move), subject or str(finding.move), 1)


def lesson_sentence(lesson: Lesson, rules: Rules, enemy: str) -> str:
    """`Loose pair: H8 exposes the pair H8-H9, which the AI takes at H7.`"""
    subject = _(_SUBJECTS[lesson.about]).format(move=lesson.finding.move)
    return f"{topic_name(lesson.finding.pattern.topic, rules)}: {describe(lesson.finding, rules, enemy, subject)}"


def stone_marks(finding: Finding) -> dict[Point, Mark]:
    """Braces round the stones of a finding, other than the move itself."""
    return marked({*finding.stones, *finding.line_stones} - {finding.move}, Mark.FOCUS)
