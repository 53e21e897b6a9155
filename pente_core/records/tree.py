"""A game with its variations. Nothing here recurses, so a tree may be as deep as a game is long."""

from collections.abc import Iterator
from typing import Any

from pente_core.errors import PenteError, quote
from pente_core.rules import Board, Point
from pente_core.rules.replay import start_of

# In the order of PGN's $1 to $6.
MARKS = ("!", "?", "!!", "??", "!?", "?!")

_Row = tuple[int, Point | None, str, str]


class Node:
    """A position in a game's tree, reached by `move` from `parent`. The root has neither.

    `comment` is any text, and `mark` is empty or one of `!`, `?`, `!!`, `??`, `!?` and `?!`.
    """

    def __init__(self, tree: Any, parent: "Node | None", move: Point | None) -> None:
        self._tree: Tree = tree
        self._parent, self._move = parent, move
        self._children: list[Node] = []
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
        """The moves from here. The first is the main line."""
        return list(self._children)

    def board(self) -> Board:
        """A new board with the moves up to here."""
        board = self._tree.start.copy()
        for node in _path_to(self):
            board.push(node._move or "")
        return board

    def add(self, move: Point | str) -> "Node":
        """The child for a legal move. A new one comes last."""
        board = self.board()
        board.push(move)
        self._tree.follow_board()
        child = child_of(self, board.moves[-1])
        self._tree.lead_board()
        return child

    def promote(self) -> None:
        """Make the line through this node the main line."""
        self._tree.follow_board()
        _promote(self)
        self._tree.lead_board()

    def remove(self) -> None:
        """Take this move out of the tree, with all that follows it."""
        if self._parent is None:
            raise PenteError("the first position cannot be removed")
        self._tree.follow_board()
        self._parent._children = [child for child in self._parent._children if child is not self]
        self._tree.lead_board()

    def __reduce__(self) -> tuple[Any, ...]:
        return _node_at, (self._tree, [node._move for node in _path_to(self)])

    def __repr__(self) -> str:
        return f"<Node {' '.join(str(node._move) for node in _path_to(self)) or 'root'}>"


class Tree:
    """Keeps a record's board and its main line the same, whichever of the two is changed."""

    def __init__(self, board: Board) -> None:
        self._board, self.start = board, start_of(board)
        self._root = Node(self, None, None)
        self._main_line: tuple[Point, ...] = ()

    @property
    def root(self) -> Node:
        self.follow_board()
        return self._root

    def follow_board(self) -> None:
        if self._board.moves != self._main_line:
            self._main_line, node = self._board.moves, self._root
            for move in self._main_line:
                node = child_of(node, move)
            node._children = []
            _promote(node)

    def lead_board(self) -> None:
        moves, node = [], self._root
        while node._children:
            node = node._children[0]
            moves.append(node._move or Point(0, 0))
        if tuple(moves) != self._main_line:
            for _ in self._board.moves:
                self._board.pop()
            for move in moves:
                self._board.push(move)
            self._main_line = self._board.moves

    def copy_for(self, board: Board) -> "Tree":
        """The same tree on another board with the same moves. Variations that its rules forbid are left out."""
        return _tree_from(board, self._rows())

    def __reduce__(self) -> tuple[Any, ...]:
        return _tree_from, (self._board, self._rows())

    def _rows(self) -> list[_Row]:
        return [(depth, node._move, node.comment, node.mark) for depth, node in each_node(self.root)]


def child_of(node: Node, move: Point) -> Node:
    """As `Node.add`, for a move that is known to be legal and that leaves the main line as it is."""
    for child in node._children:
        if child._move == move:
            return child
    node._children.append(Node(node._tree, node, move))
    return node._children[-1]


def each_node(root: Node) -> Iterator[tuple[int, Node]]:
    """Every node with its number of moves, each before its children."""
    waiting = [(0, root)]
    while waiting:
        depth, node = waiting.pop()
        yield depth, node
        waiting += [(depth + 1, child) for child in reversed(node._children)]


def remarks_of(node: Node) -> tuple[str, str]:
    """A node's comment and mark, checked for writing."""
    if not isinstance(node.comment, str):
        raise PenteError("a comment must be text, not {value}", value=quote(node.comment))
    if node.mark not in ("", *MARKS):
        raise PenteError("a mark is one of {marks}, not {value}", marks=" ".join(MARKS), value=quote(node.mark))
    return node.comment, node.mark


def _path_to(node: Node) -> list[Node]:
    path = []
    while node._parent:
        path.append(node)
        node = node._parent
    return path[::-1]


def _promote(node: Node) -> None:
    while parent := node._parent:
        parent._children.sort(key=lambda child: child is not node)
        node = parent


def _node_at(tree: Tree, moves: list[Point]) -> Node:
    node = tree.root
    for move in moves:
        node = child_of(node, move)
    return node


def _tree_from(board: Board, rows: list[_Row]) -> Tree:
    tree = Tree(board)
    path, walker = [tree.root], tree.start.copy()
    for depth, move, comment, mark in rows:
        if move:
            if depth > len(path):
                continue
            while len(path) > depth:
                path.pop()
                walker.pop()
            if walker.rules.opening != "free" and move not in walker.legal_moves():
                continue
            walker.push(move)
            path.append(child_of(path[-1], move))
        path[-1].comment, path[-1].mark = comment, mark
    return tree
