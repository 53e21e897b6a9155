"""A game as the PGN that pente.org reads."""

from pente_core.records.tag_names import ORDER, RESULT, result_named
from pente_core.records.text import CONTINUED, UNSAFE, UNSAFE_IN_TAGS, escaped, pieces_of
from pente_core.records.tree import DEEPEST_NESTING, Node, nesting_error, remarks_of
from pente_core.rules import Point

_WIDTH = 80
# A brace would end the comment, a bracket could start a tag, and readers drop the spaces at its ends.
_UNSAFE_IN_COMMENTS = UNSAFE + r"|[{}\[\n]|^\s|\s$"


def pgn_of(tags: dict[str, str], moves: tuple[Point, ...], root: Node | None) -> str:
    """`root` is that of the game's tree, if it has one."""
    names = [name for name in ORDER if name in tags] + [name for name in tags if name not in ORDER]
    header = [escaped(f'[{name} "{tags[name]}"]', UNSAFE_IN_TAGS) for name in names]
    if root is None:
        words = [word for count, move in enumerate(moves) for word in (*_number(count, False), str(move))]
    else:
        nodes = [root, *root.mainline()]
        words = _comment(root) + _line(nodes[1:], 0, 0)
        # A side line that goes on after the end is written as a variation that repeats the last move.
        repeat = [*_number(len(moves) - 1, True), str(moves[-1])] if moves else []
        words += [word for child in nodes[-1].children for word in _variation(child, len(moves), repeat, 1)]
    lines = [""]
    for word in (*words, result_named(tags[RESULT])):
        if lines[-1] and len(lines[-1]) + len(word) >= _WIDTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join([*header, "", *lines, ""])


def _line(nodes: list[Node], count: int, depth: int) -> list[str]:
    """These moves, each with the variations that replace it. `count` moves come before them."""
    words: list[str] = []
    is_interrupted = depth > 0
    for index, node in enumerate(nodes):
        words += [*_number(count + index, is_interrupted), f"{node.move}{remarks_of(node)[1]}", *_comment(node)]
        is_own_variation = depth > 0 and index == 0
        others = node.parent.children[1:] if node.parent and not is_own_variation else []
        words += [word for other in others for word in _variation(other, count + index, [], depth + 1)]
        is_interrupted = bool(others or node.comment)
    return words


def _variation(first: Node, count: int, lead: list[str], depth: int) -> list[str]:
    if depth > DEEPEST_NESTING:
        raise nesting_error()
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
    pieces = [escaped(piece, _UNSAFE_IN_COMMENTS) for piece in pieces_of(remarks_of(node)[0])]
    return ["{" + f"{CONTINUED}\n".join(pieces) + "}"] if pieces else []
