"""A game with its variations. Nothing here recurses, so a tree may be as deep as a game is long."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

from pente_core.errors import IllegalMoveError, PenteError, quote
from pente_core.rules import Board, Move, Player, Point, Rules
from pente_core.rules.replay import board_after, start_of

# In the order of PGN's $1 to $6.
MARKS = ("!", "?", "!!", "??", "!?", "?!")
DEEPEST_NESTING = 100

Properties = dict[str, list[str]]
"""The values of an SGF node by name, spelled as in a file, with their backslashes."""


class Node:
    """A position in a game's tree, reached by `move` from `parent`. The root has neither.

    `comment` is any text, and `mark` is empty or one of `!`, `?`, `!!`, `??`, `!?` and `?!`. Both can be set.
    """

    def __init__(self, tree: Any, parent: "Node | None", move: Point | None) -> None:
        self._tree: Tree = tree
        self._parent, self._move = parent, move
        self._children: list[Node] = []
        # The main line stops here, so all the children are side lines.
        self._ends_line = False
        self._sgf_nodes: list[Properties] = []
        self.comment = self.mark = ""

    @property
    def move(self) -> Point | None:
        """The move that led here."""
        return self._move

    @property
    def parent(self) -> "Node | None":
        """The position before that move."""
        return self._parent

    @property
    def children(self) -> "list[Node]":
        """The moves from here. The first is the main line, unless that ends here."""
        return [] if self is self._tree.popped_to else list(self._children)

    def mainline(self) -> "Iterator[Node]":
        """The nodes after this one, along the main line from here."""
        self._tree.follow_board()
        return _first_children(self)

    def board(self) -> Board:
        """A new board with the moves up to here. If they break the opening rule, it has no such rule."""
        with contextlib.suppress(IllegalMoveError):
            return board_after(self._tree.start, *_moves_to(self))
        return board_after(without_opening_rule(self._tree.start), *_moves_to(self))

    def add(self, move: Move) -> "Node":
        """The child for a legal move. A new one comes last, and must keep the opening rule."""
        point = board_after(without_opening_rule(self.board()), move).moves[-1]
        with self._tree.editing():
            if all(child._move != point for child in self.children):
                self.board().push(point)
            if self is self._tree.popped_to:
                self._children, self._tree.popped_to = [], None
            return child_of(self, point)

    def promote(self) -> None:
        """Make the line through this node the main line."""
        with self._tree.editing():
            _promote(self)

    def remove(self) -> None:
        """Take this move out of the tree, with all that follows it."""
        if self._parent is None:
            raise PenteError("the first position cannot be removed")
        with self._tree.editing():
            self._parent._children = [child for child in self._parent._children if child is not self]
            self._parent._ends_line &= bool(self._parent._children)

    def __reduce__(self) -> tuple[Any, ...]:
        return _node_at, (self._tree, _moves_to(self))

    def __repr__(self) -> str:
        return f"<Node {' '.join(map(str, _moves_to(self))) or 'root'}>"


class Tree:
    """Keeps a record's board and its main line the same, whichever of the two is changed."""

    def __init__(self, board: Board, rows: list[tuple[Any, ...]] | None = None) -> None:
        """`rows` are those of a tree to copy."""
        self._board, self.start = board, start_of(board)
        self._root = Node(self, None, None)
        self._main_line: tuple[Point, ...] | None = None
        # The node that the board was taken back to. Its children are hidden and not removed, as it may go on again.
        self.popped_to: Node | None = None
        path = [self._root]
        for depth, move, *fields in rows or ():
            if move:
                path[depth:] = [child_of(path[depth - 1], move)]
            path[-1].comment, path[-1].mark, path[-1]._ends_line, path[-1]._sgf_nodes = fields

    @property
    def root(self) -> Node:
        self.follow_board()
        return self._root

    def root_to_read(self) -> Node:
        """The root, or that of a copy if the board has moved. A line that was only tried on it leaves no trace."""
        return self._root if self._board.moves == self._main_line else Tree(self._board, self.rows()).root

    def follow_board(self) -> None:
        if self._board.moves != self._main_line:
            self._main_line = self._board.moves
            last = functools.reduce(child_of, self._main_line, self._root)
            self.popped_to = last if last._children and not last._ends_line else None
            _promote(last)

    @contextlib.contextmanager
    def editing(self) -> Iterator[None]:
        """Change the tree in this block, and the board will follow."""
        self.follow_board()
        yield
        *_, last = self._root, *_first_children(self._root)
        if (board := last.board()).moves != self._main_line:
            # In place, because the record and its callers hold this very board. Its opening rule may change too.
            self._board.__setstate__(board.__reduce__()[2])  # type: ignore[attr-defined]
            self._main_line = board.moves

    def rows(self) -> list[tuple[Any, ...]]:
        nodes = each_node(self._root, lambda node: node._children)
        return [(depth, node._move, node.comment, node.mark, node._ends_line, node._sgf_nodes) for depth, node in nodes]

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, (self._board, self.rows())


def child_of(node: Node, move: Point) -> Node:
    """As `Node.add`, for a move that is known to be legal and that leaves the main line as it is."""
    for child in node._children:
        if child._move == move:
            return child
    node._children.append(Node(node._tree, node, move))
    return node._children[-1]


def end_main_line_at(node: Node) -> None:
    """Keep the main line from running on into the side lines that `child_of` added after its last node."""
    node._ends_line = bool(node._children)


def sgf_nodes_of(node: Node) -> list[Properties]:
    """The SGF nodes that stand for this one, with the properties that only SGF can hold. The list is the node's own."""
    return node._sgf_nodes


def each_node(
    root: Node, children_of: Callable[[Node], list[Node]] = lambda node: node.children
) -> Iterator[tuple[int, Node]]:
    """Every node with its number of moves, each before its children."""
    waiting = [(0, root)]
    while waiting:
        depth, node = waiting.pop()
        yield depth, node
        waiting += [(depth + 1, child) for child in reversed(children_of(node))]


def remarks_of(node: Node) -> tuple[str, str]:
    """A node's comment and mark, checked for writing."""
    if not isinstance(node.comment, str):
        raise PenteError("a comment must be text, not {value}", value=quote(node.comment))
    if node.mark not in ("", *MARKS):
        raise PenteError("a mark is one of {marks}, not {value}", marks=" ".join(MARKS), value=quote(node.mark))
    return node.comment, node.mark


def nesting_error(limit: int = DEEPEST_NESTING) -> PenteError:
    return PenteError("brackets are nested deeper than the limit of {limit}", limit=limit)


def without_opening_rule(board: Board) -> Board:
    """A new board with the same start and moves, on which any empty point can be played."""
    if board.rules.opening == "free":
        return board.copy()
    start = start_of(board)
    black, white = ([point for point in start if start[point] is side] for side in Player)
    captured = [start.captured(side) for side in Player]
    rules = Rules(size=board.rules.size, variant=board.rules.variant)
    return board_after(Board.from_stones(black, white, turn=start.turn, captured=captured, rules=rules), *board.moves)


def _first_children(node: Node) -> Iterator[Node]:
    while node.children and not node._ends_line:
        node = node._children[0]
        yield node


def _moves_to(node: Node) -> list[Point]:
    moves = []
    while node._parent and node._move:
        moves.append(node._move)
        node = node._parent
    return moves[::-1]


def _promote(node: Node) -> None:
    while parent := node._parent:
        parent._children.sort(key=lambda child: child is not node)
        parent._ends_line = False
        node = parent


def _node_at(tree: Tree, moves: list[Point]) -> Node:
    return functools.reduce(child_of, moves, tree.root)
