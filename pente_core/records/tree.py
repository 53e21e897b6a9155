"""A game with its variations. Nothing here recurses, so a tree may be as deep as a game is long."""

import contextlib
from collections.abc import Iterator
from typing import Any

from pente_core.errors import IllegalMoveError, PenteError, quote
from pente_core.records.sgf_syntax import Properties
from pente_core.rules import Board, Move, Player, Point, Rules
from pente_core.rules.replay import board_after, start_of

# In the order of PGN's $1 to $6.
MARKS = ("!", "?", "!!", "??", "!?", "?!")

# A node's number of moves, move, comment, mark and SGF properties. Older pickles lack the last.
_Row = tuple[Any, ...]


class Node:
    """A position in a game's tree, reached by `move` from `parent`. The root has neither.

    `comment` is any text, and `mark` is empty or one of `!`, `?`, `!!`, `??`, `!?` and `?!`.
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
        return list(self._children)

    def mainline(self) -> "Iterator[Node]":
        """The nodes after this one, along the main line from here."""
        self._tree.follow_board()
        return _first_children(self)

    def board(self) -> Board:
        """A new board with the moves up to here. If they break the opening rule, it has no such rule."""
        return self._tree.board_at(self)

    def add(self, move: Move) -> "Node":
        """The child for a legal move. A new one comes last."""
        board = without_opening_rule(self.board())
        board.push(move)
        if all(child._move != board.moves[-1] for child in self._children):
            self.board().push(move)  # A new move must keep the opening rule too.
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
        self._parent._ends_line &= bool(self._parent._children)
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
            node._children, node._ends_line = [], False
            _promote(node)

    def lead_board(self) -> None:
        *_, last = self._root, *_first_children(self._root)
        board = self.board_at(last)
        if board.moves != self._main_line:
            # In place, because the record and its callers hold this very board. Its opening rule may change too.
            self._board.__setstate__(board.__reduce__()[2])  # type: ignore[attr-defined]
            self._main_line = board.moves

    def board_at(self, node: Node) -> Board:
        moves = [each._move for each in _path_to(node) if each._move]
        with contextlib.suppress(IllegalMoveError):
            return board_after(self.start, *moves)
        return board_after(without_opening_rule(self.start), *moves)

    def copy_for(self, board: Board) -> "Tree":
        """The same tree on another board with the same moves."""
        return _tree_from(board, self._rows())

    def __reduce__(self) -> tuple[Any, ...]:
        return _tree_from, (self._board, self._rows())

    def _rows(self) -> list[_Row]:
        return [(depth, node._move, node.comment, node.mark, node._sgf_nodes) for depth, node in each_node(self.root)]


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


def without_opening_rule(board: Board) -> Board:
    """A new board with the same start and moves, on which any empty point can be played."""
    if board.rules.opening == "free":
        return board.copy()
    start = start_of(board)
    black, white = ([point for point in start if start[point] is side] for side in Player)
    captured = [start.captured(side) for side in Player]
    rules = Rules(size=board.rules.size, variant=board.rules.variant)
    return board_after(Board.from_stones(black, white, turn=start.turn, captured=captured, rules=rules), *board.moves)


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


def _first_children(node: Node) -> Iterator[Node]:
    while node._children and not node._ends_line:
        node = node._children[0]
        yield node


def _path_to(node: Node) -> list[Node]:
    path = []
    while node._parent:
        path.append(node)
        node = node._parent
    return path[::-1]


def _promote(node: Node) -> None:
    while parent := node._parent:
        parent._children.sort(key=lambda child: child is not node)
        parent._ends_line = False
        node = parent


def _node_at(tree: Tree, moves: list[Point]) -> Node:
    node = tree.root
    for move in moves:
        node = child_of(node, move)
    return node


def _tree_from(board: Board, rows: list[_Row]) -> Tree:
    tree = Tree(board)
    path = [tree.root]
    *_, last = tree.root, *tree.root.mainline()
    for depth, move, comment, mark, *sgf_nodes in rows:
        if move:
            path[depth:] = [child_of(path[depth - 1], move)]
        path[-1].comment, path[-1].mark = comment, mark
        path[-1]._sgf_nodes = list(*sgf_nodes)
    end_main_line_at(last)
    return tree
