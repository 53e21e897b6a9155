"""A place in a game's tree."""

from pente_core import Point
from pente_core.records import Node, Record


class Cursor:
    """It remembers the line that it came back along, so that stepping forward goes the same way."""

    def __init__(self, record: Record) -> None:
        self.line, self.number = _line_from(record.root), 0

    @property
    def node(self) -> Node:
        return self.line[self.number]

    @property
    def is_on_main_line(self) -> bool:
        return all(
            before.children[0] is after
            for before, after in zip(self.line, self.line[1 : self.number + 1], strict=False)
        )

    def tried_moves(self) -> list[Point]:
        """The moves that the tree has from here."""
        return [child.move for child in self.node.children if child.move]

    def go(self, number: int) -> None:
        self.number = min(max(number, 0), len(self.line) - 1)

    def go_to(self, node: Node) -> None:
        before: list[Node] = []
        while parent := (before[-1] if before else node).parent:
            before.append(parent)
        self.line, self.number = [*reversed(before), *_line_from(node)], len(before)

    def leave_side_line(self) -> None:
        """Go back to where it left the main line."""
        while not self.is_on_main_line:
            self.number -= 1
        self.line = _line_from(self.line[0])

    def switch(self, step: int) -> None:
        """Go to the next or the previous of the moves that were tried in place of the last one."""
        if parent := self.node.parent:
            others = parent.children
            self.go_to(others[(others.index(self.node) + step) % len(others)])


def _line_from(node: Node) -> list[Node]:
    """The node, and then the first move from each position."""
    nodes = [node]
    while children := nodes[-1].children:
        nodes.append(children[0])
    return nodes
