"""A game as the PGN that pente.org reads."""

from pente_core.errors import PenteError
from pente_core.records import tag_names
from pente_core.records.escapes import CONTINUED, escaped, escaped_tag, pieces_of
from pente_core.records.limits import DEEPEST_NESTING
from pente_core.records.record import Record, has_tree
from pente_core.records.tree import Node, remarks_of
from pente_core.records.written_tags import written_tags

_WIDTH = 80
# A brace would end the comment, a bracket could start a tag, and readers drop the spaces at its ends.
_ESCAPED_IN_COMMENTS = r"[{}\[\n]|^\s|\s$"


def pgn_of(record: Record) -> str:
    tags = written_tags(record)
    names = [name for name in tag_names.ORDER if name in tags] + [name for name in tags if name not in tag_names.ORDER]
    header = [f'[{escaped_tag(name)} "{escaped_tag(tags[name])}"]' for name in names]
    lines = [""]
    for word in (*_moves(record), record.result):
        if lines[-1] and len(lines[-1]) + len(word) >= _WIDTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join([*header, "", *lines, ""])


def _moves(record: Record) -> list[str]:
    moves = record.board.moves
    if not has_tree(record):
        return [word for count, move in enumerate(moves) for word in (*_number(count, False), str(move))]
    nodes = [record.root, *record.root.mainline()]
    words = _comment(record.root) + _line(nodes[1:], 0, 0)
    # A side line that goes on after the end is written as a variation that repeats the last move.
    repeat = [*_number(len(moves) - 1, True), str(moves[-1])] if moves else []
    for child in nodes[-1].children:
        words += _variation(child, len(moves), repeat, 1)
    return words


def _line(nodes: list[Node], count: int, depth: int) -> list[str]:
    """These moves, each with the variations that replace it. `count` moves come before them."""
    words: list[str] = []
    is_interrupted = depth > 0
    for index, node in enumerate(nodes):
        words += [*_number(count + index, is_interrupted), f"{node.move}{remarks_of(node)[1]}", *_comment(node)]
        is_own_variation = depth > 0 and index == 0
        others = node.parent.children[1:] if node.parent and not is_own_variation else []
        for other in others:
            words += _variation(other, count + index, [], depth + 1)
        is_interrupted = bool(others or node.comment)
    return words


def _variation(first: Node, count: int, lead: list[str], depth: int) -> list[str]:
    if depth > DEEPEST_NESTING:
        raise PenteError("brackets are nested deeper than the limit of {limit}", limit=DEEPEST_NESTING)
    nodes = [first]
    while children := nodes[-1].children:
        nodes.append(children[0])
    words = lead + _line(nodes, count, depth)
    words[0] = f"({words[0]}"
    words[-1] = f"{words[-1]})"
    return words


def _number(count: int, is_interrupted: bool) -> list[str]:
    # The site's reader skips every third word, so each number stands apart.
    if count % 2 == 0:
        return [f"{count // 2 + 1}."]
    return [f"{count // 2 + 1}..."] if is_interrupted else []


def _comment(node: Node) -> list[str]:
    comment, _ = remarks_of(node)
    pieces = (escaped(piece, _ESCAPED_IN_COMMENTS) for piece in pieces_of(comment))
    return ["{" + f"{CONTINUED}\n".join(pieces) + "}"] if comment else []
