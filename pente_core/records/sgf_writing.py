"""A game as SGF, with the properties that it was read with."""

from pente_core.errors import PenteError
from pente_core.records import sgf_tags, tag_names
from pente_core.records.escapes import without_controls
from pente_core.records.limits import DEEPEST_NESTING
from pente_core.records.record import Record, has_tree
from pente_core.records.sgf_reading import COLOURS, MARKS, THE_MOVE
from pente_core.records.sgf_syntax import Properties, spelled, value_of
from pente_core.records.tree import Node, each_node, remarks_of, sgf_nodes_of
from pente_core.records.written_tags import written_tags
from pente_core.rules import Board, Player, Point

# Text, or a node with the side that made its move and the number of variations that it lies in.
_Part = str | tuple[Node, Player, int]


def sgf_of(record: Record) -> str:
    tags, start, size = written_tags(record), record.root.board(), record.board.rules.size
    *_, last = record.root, *record.root.mainline()
    kept, *later = sgf_nodes_of(record.root) or [{}]
    root = sgf_tags.root_of(tags, kept)
    if tag_names.POSITION in tags:
        root |= _set_up(start)
    root |= _remarks(record.root)
    lines = [f"(;FF[4]CA[UTF-8]SZ[{size}]", *(spelled({name: values}) for name, values in root.items())]
    lines += [f";{spelled(node)}" for node in later]

    waiting: list[_Part] = [")", *_children(record.root, start.turn, 0, last)]
    while waiting:
        if isinstance(part := waiting.pop(), str):
            lines.append(part)
        else:
            node, player, depth = part
            lines += _nodes(node, {COLOURS[player]: [_letters(node.move or Point(0, 0), size)]})
            waiting += _children(node, player.other, depth, last)
    return without_controls("\n".join([*lines, ""]))


def properties_only_in_sgf(record: Record) -> list[str]:
    """The names of the properties that a game was read with and that no other format holds."""
    if not has_tree(record):
        return []
    root = next(iter(sgf_nodes_of(record.root)), {})
    others = (each for _, node in each_node(record.root) for each in sgf_nodes_of(node) if each is not root)
    return sorted(sgf_tags.beyond_tags(root).union(*others) - {THE_MOVE})


def _set_up(start: Board) -> Properties:
    stones = {
        f"A{letter}": [_letters(point, start.rules.size) for point in start if start[point] is player]
        for player, letter in COLOURS.items()
    }
    return {name: points for name, points in stones.items() if points} | {"PL": [COLOURS[start.turn]]}


def _nodes(node: Node, move: Properties) -> list[str]:
    """The node with the move, among those without one that stood before and after it."""
    kept = sgf_nodes_of(node) or [{THE_MOVE: []}]
    own = next(each for each in kept if THE_MOVE in each)
    nodes = [move | each | _remarks(node) if each is own else each for each in kept]
    texts = (spelled({name: values for name, values in each.items() if name != THE_MOVE}) for each in nodes)
    return [f";{text}" for text in texts if text]


def _children(node: Node, mover: Player, depth: int, last: Node) -> list[_Part]:
    """In the order for a stack. `last` is the end of the main line."""
    if depth > DEEPEST_NESTING:
        raise PenteError("brackets are nested deeper than the limit of {limit}", limit=DEEPEST_NESTING)
    children = node.children
    if len(children) == 1 and node is not last:
        return [(children[0], mover, depth)]
    parts: list[_Part] = []
    if children and node is last:
        # An empty first child ends the main line, so that the others stay side lines.
        parts.append("(;)")
    for child in children:
        parts += ["(", (child, mover, depth + 1 if parts else depth), ")"]
    return parts[::-1]


def _remarks(node: Node) -> Properties:
    comment, mark = remarks_of(node)
    remarks = {}
    if mark and node.move:
        name, strength = MARKS[mark]
        remarks[name] = [strength]
    if comment:
        remarks["C"] = [value_of(comment)]
    return remarks


def _letters(point: Point, size: int) -> str:
    return chr(ord("a") + point.column) + chr(ord("a") + size - 1 - point.row)
