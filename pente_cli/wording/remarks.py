"""A finding as a sentence, and as marks on a diagram."""

from collections.abc import Sequence

from pente_cli.i18n import N_, _
from pente_cli.render import Mark, marked
from pente_cli.wording.rounds import listing
from pente_cli.wording.rules import is_keryo
from pente_cli.wording.topics import topic_name
from pente_core import Point, Rules
from pente_core.study import Finding, Lesson, Pattern

# `stones` and `line` are spans such as H8-H9, and `threat` is the line with its name.
# `all` lists the stones one by one, since they may lie on several lines.
# Each sentence names all the stones of its finding, because `stone_marks` marks them all.
_SENTENCES = {
    Pattern.MAKES_FIVE: N_("{move} makes five in a row, {stones}."),
    Pattern.TAKES_FIFTH_PAIR: N_("{move} takes {all}, which completes five pairs."),
    Pattern.BREAKS_FOUR: N_("{move} takes {all}, which breaks the four {line}."),
    Pattern.REOPENS_FOUR: N_("{move} takes {all}, which opens {points} for the four {line}."),
    Pattern.BACKED_FOUR: N_(
        "{move} makes the four {line}, and a block at {first} forms {stones}, which can be taken at {last}."
    ),
    Pattern.THREATENS_FIFTH_PAIR: N_("{move} threatens to complete five pairs by taking {all} at {points}."),
    Pattern.STOPS_FIFTH_PAIR: N_("{move} stops the capture of {all}, which would complete five pairs."),
    Pattern.BREAKS_THREE: N_("{move} takes {all}, which breaks the three {line}."),
    Pattern.OPENS_THREE: N_("{move} takes {all}, which opens the three {line}."),
    Pattern.LINE_AND_PAIR: N_("{move} makes {threat} and also attacks the pair {stones}."),
    Pattern.DIAGONAL_FORK: N_("{move} makes two threats at once: the diagonal {stones} and {line}."),
    Pattern.FORK: N_("{move} makes two threats at once: {stones} and {line}."),
    Pattern.MAKES_OPEN_FOUR: N_("{move} makes the open four {stones}."),
    Pattern.BLOCKS_FOUR: N_("{move} blocks the four {stones}."),
    Pattern.BLOCKS_THREE: N_("{move} blocks the open three {stones}."),
    Pattern.TAKES_DIAGONAL_PAIR: N_("{move} takes the diagonal pair {stones}."),
    Pattern.TAKES_PAIR: N_("{move} takes the pair {stones}."),
    Pattern.EXTENDS_PAIR: N_("{move} protects the pair {stones} with a third stone."),
    Pattern.MAKES_FOUR: N_("{move} makes the four {stones}, which threatens five at {points}."),
    Pattern.MAKES_THREE: N_("{move} makes the open three {stones}."),
    Pattern.ATTACKS_PAIR: N_("{move} threatens to take the pair {stones} at {points}."),
    Pattern.EDGE_PAIR: N_("{move} makes the pair {stones}, which the edge protects on that line."),
    Pattern.MAKES_TWO: N_("{move} builds {stones}, with room for an open three."),
    Pattern.BLOCKS_TWO: N_("{move} keeps {stones} from growing into an open three."),
    Pattern.CENTRAL: N_("{move} stays central, with room for lines in every direction."),
    Pattern.ALLOWS_FIFTH_PAIR: N_("{move} lets {enemy} complete five pairs by taking {all} at {points}."),
    Pattern.LEAVES_DIAGONAL_FOUR: N_("{move} leaves the diagonal four {stones} open at {points}."),
    Pattern.LEAVES_FOUR: N_("{move} leaves the four {stones} open at {points}."),
    Pattern.CAPTURABLE_BLOCK: N_(
        "{move} blocks the four {line} but makes the pair {stones}, which {enemy} takes at {points}."
    ),
    Pattern.POISONED_BLOCK: N_(
        "{move} blocks the three {line} but makes the pair {stones}, which {enemy} takes at {points}."
    ),
    Pattern.LEAVES_DIAGONAL_THREE: N_("{move} leaves the diagonal three {stones} open."),
    Pattern.LEAVES_THREE: N_("{move} leaves the three {stones} open."),
    Pattern.BREAKABLE_LINE: N_("{move} makes {threat}, but {enemy} breaks it by taking {stones} at {points}."),
    Pattern.MAKES_LOOSE_PAIR: N_("{move} exposes the pair {stones}, which {enemy} takes at {points}."),
    Pattern.LEAVES_DIAGONAL_PAIR: N_(
        "{move} leaves the diagonal pair {stones} loose, and {enemy} takes it at {points}."
    ),
    Pattern.LEAVES_LOOSE_PAIR: N_("{move} leaves the pair {stones} loose, and {enemy} takes it at {points}."),
    Pattern.OFF_CENTRE: N_("{move} is too near the edge for so early a move."),
}
# Keryo takes three stones as well as two, and counts them one by one.
_KERYO_SENTENCES = _SENTENCES | {
    Pattern.TAKES_FIFTH_PAIR: N_("{move} takes {all}, which reaches fifteen stones."),
    Pattern.THREATENS_FIFTH_PAIR: N_("{move} threatens to reach fifteen stones by taking {all} at {points}."),
    Pattern.STOPS_FIFTH_PAIR: N_("{move} stops the capture of {all}, which would reach fifteen stones."),
    Pattern.LINE_AND_PAIR: N_("{move} makes {threat} and also attacks {stones}."),
    Pattern.TAKES_DIAGONAL_PAIR: N_("{move} takes {stones} on the diagonal."),
    Pattern.TAKES_PAIR: N_("{move} takes {stones}."),
    Pattern.EXTENDS_PAIR: N_("{move} protects {stones} on that line."),
    Pattern.ATTACKS_PAIR: N_("{move} threatens to take {stones} at {points}."),
    Pattern.ALLOWS_FIFTH_PAIR: N_("{move} lets {enemy} reach fifteen stones by taking {all} at {points}."),
    Pattern.CAPTURABLE_BLOCK: N_(
        "{move} blocks the four {line} but exposes {stones}, which {enemy} takes at {points}."
    ),
    Pattern.POISONED_BLOCK: N_("{move} blocks the three {line} but exposes {stones}, which {enemy} takes at {points}."),
    Pattern.MAKES_LOOSE_PAIR: N_("{move} exposes {stones}, which {enemy} takes at {points}."),
    Pattern.LEAVES_DIAGONAL_PAIR: N_(
        "{move} leaves {stones} loose on the diagonal, and {enemy} takes them at {points}."
    ),
    Pattern.LEAVES_LOOSE_PAIR: N_("{move} leaves {stones} loose, and {enemy} takes them at {points}."),
}
_SUBJECTS = {"played": "{move}", "reply": N_("the reply {move}"), "better": N_("the better move {move}")}


def span(stones: Sequence[Point]) -> str:
    """`E7-H7`, for stones in order on one line."""
    return f"{stones[0]}-{stones[-1]}" if stones else ""


def describe(finding: Finding, rules: Rules, enemy: str = "", subject: str = "") -> str:
    """`enemy` names the side that punishes a fault, and `subject` stands in for the move's name."""
    points = finding.points or (finding.move,)
    return _((_KERYO_SENTENCES if is_keryo(rules) else _SENTENCES)[finding.pattern]).format(
        move=subject or finding.move,
        enemy=enemy,
        stones=span(finding.stones),
        line=span(finding.line_stones),
        threat=_line_name(finding.line_stones),
        all=listing(finding.stones),
        points=listing(points),
        first=points[0],
        last=points[-1],
    )


def _line_name(stones: Sequence[Point]) -> str:
    text = _("the open three {stones}") if len(stones) == 3 else _("the four {stones}")
    return text.format(stones=span(stones))


def lesson_sentence(lesson: Lesson, rules: Rules, enemy: str) -> str:
    """`Loose pair: H8 exposes the pair H8-H9, which the AI takes at H7.`"""
    subject = _(_SUBJECTS[lesson.about]).format(move=lesson.finding.move)
    return f"{topic_name(lesson.finding.pattern.topic, rules)}: {describe(lesson.finding, rules, enemy, subject)}"


def stone_marks(finding: Finding) -> dict[Point, Mark]:
    """Braces round the stones of a finding, other than the move itself."""
    return marked({*finding.stones, *finding.line_stones} - {finding.move}, Mark.FOCUS)
