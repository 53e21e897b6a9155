"""An analysis written into its game's tree: remarks as comments, and the better lines as variations."""

from pente_cli.wording.moments import moment_text, reliable_line
from pente_cli.wording.sides import Sides
from pente_core.records import Node, Record
from pente_core.study import Analysis, Choice

_MARKS = {"losing_move": "??", "missed_win": "?", "mistake": "?", "slower_win": "?!"}


def remarked(analysis: Analysis, sides: Sides) -> Record:
    """The analysis's own record. What it held already is kept."""
    nodes = [analysis.record.root, *analysis.record.root.mainline()]
    for moment in analysis.moments:
        node, text = nodes[moment.review.number], moment_text(moment, sides)
        if not (node.mark or moment.is_note):
            node.mark = _MARKS[moment.kind]
        if text not in node.comment:
            node.comment = f"{node.comment} {text}".lstrip()
        _add_line(nodes[moment.review.number - 1], moment.review.best)
    return analysis.record


def _add_line(node: Node, choice: Choice) -> None:
    for move in reliable_line(choice):
        node = node.add(move)
