"""A game as the PGN that pente.org reads."""

from pente_core.errors import PenteError
from pente_core.records import tag_names
from pente_core.records.escapes import escaped
from pente_core.records.limits import DEEPEST_NESTING
from pente_core.records.record import Record, has_tree
from pente_core.records.tree import Node, remarks_of

_WIDTH = 80
# A brace would end the comment, a bracket could start a tag, and readers drop the spaces at its ends.
_ESCAPED_IN_COMMENTS = r"[{}\[\n]|^\s|\s$"


def pgn_of(record: Record, tags: dict[str, str]) -> str:
    """A game with all its tags, which are checked already."""
    names = [name for name in tag_names.ORDER if name in tags] + [name for name in tags if name not in tag_names.ORDER]
    if has_tree(record):
        words = [*_comment(record.root), *(_line(record.root.children, 0, 0))]
    else:
        words = [word for count, move in enumerate(record.board.moves) for word in (*_number(count, False), str(move))]
    lines = [""]
    for word in (*words, record.result):
        if lines[-1] and len(lines[-1]) + len(word) >= _WIDTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join([*(f'[{name} "{tags[name]}"]' for name in names), "", *lines, ""])


def _line(choices: list[Node], count: int, depth: int) -> list[str]:
    """The first of these moves with all that follows it, and the others as variations."""
    if depth > DEEPEST_NESTING:
        raise PenteError("brackets are nested deeper than the limit of {limit}", limit=DEEPEST_NESTING)
    words: list[str] = []
    is_interrupted = depth > 0
    while choices:
        main, *others = choices
        words += [*_number(count, is_interrupted), f"{main.move}{remarks_of(main)[1]}", *_comment(main)]
        for other in others:
            variation = _line([other], count, depth + 1)
            variation[0] = f"({variation[0]}"
            variation[-1] = f"{variation[-1]})"
            words += variation
        choices, count, is_interrupted = main.children, count + 1, bool(others or main.comment)
    return words


def _number(count: int, is_interrupted: bool) -> list[str]:
    # The site's reader skips every third word, so each number stands apart.
    if count % 2 == 0:
        return [f"{count // 2 + 1}."]
    return [f"{count // 2 + 1}..."] if is_interrupted else []


def _comment(node: Node) -> list[str]:
    comment, _ = remarks_of(node)
    return [f"{{{escaped(comment, _ESCAPED_IN_COMMENTS)}}}"] if comment else []
