"""The one way to a record. Every reader fills a `Draft`, whose rules are settled and whose moves are played here."""

import contextlib
import functools
import itertools
import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pente_core.errors import IllegalMoveError, PenteError, quote
from pente_core.records import tag_names, tree
from pente_core.records.record import Record
from pente_core.records.tree import Node
from pente_core.rules import Board, Player, Point, Rules
from pente_core.rules.options import OPENINGS
from pente_core.rules.point import COLUMNS

CENTRE = "0"
_USUAL_SIZE = Rules().size
_rules = functools.lru_cache(maxsize=64)(Rules)
_OFFSET = re.compile(r"(?:([LR])([0-9]{1,2}))?(?:([UD])([0-9]{1,2}))?")
_NAME = re.compile(r"([A-Z])([0-9]{1,2})|([0-9]{1,2})([A-Z])")
# The names of the site's points, each with the size of the smallest board that has it.
POINTS = {f"{letter}{row}": max(column, row) for column, letter in enumerate(COLUMNS, 1) for row in range(1, 20)}


class Options(NamedTuple):
    """What the caller says about games that do not say it themselves, and an opening rule to apply to all."""

    size: int | None
    turn: Player | None
    variant: str | None
    opening: str | None
    columns_with_i: bool


class Stones(NamedTuple):
    """A set-up position. `captured` counts the stones that each side took. What the text does not say is None."""

    black: list[str]
    white: list[str]
    captured: tuple[int, int] | None
    turn: Player | None
    likely_turn: Player = Player.BLACK


class Line:
    """Moves in a row, as words. Comments, marks and SGF's other properties are kept by the number of moves before them.

    A variation replaces the move at its index, or follows the last. If it is prose or cannot be played, its `text`
    becomes a comment.
    """

    def __init__(self, parent: "Line | None" = None, index: int = 0) -> None:
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        # The number of moves that were played before its first.
        self.before: int = parent.before + index if parent else 0
        self.is_prose: bool = parent.is_prose if parent else False
        self.moves: list[str] = []
        self.comments: list[tuple[int, str]] = []
        self.marks: dict[int, str] = {}
        self.sgf_nodes: list[tuple[int, tree.Properties]] = []
        self.variations: list[tuple[int, Line]] = []
        self.text: list[str | Line] = []

    def add_comment(self, text: str) -> None:
        self.comments.append((len(self.moves), text))

    def __str__(self) -> str:
        return f"({' '.join(map(str, self.text))})"


class Draft:
    """A game as its reader found it, before any move is checked on a board."""

    start: Stones | str | None = None
    # The size and the name of the game, where the format and not a tag gives them.
    size: int | None = None
    game = ""
    result = tag_names.UNKNOWN
    # False where the format itself settles what the columns are called.
    is_typed = True
    # Whether moves that break the opening rule are played without it.
    may_drop_opening_rule = False
    # True for text that is nothing like a game.
    is_other_text = False
    # The name of its zip entry.
    entry = ""
    # The game up to its end, once `record_of` has found that its only fault is a move after that end.
    legal_part: Record | None = None

    def __init__(self, options: Options, problem: PenteError | None = None) -> None:
        """`problem` holds the first fault that was found."""
        self.tags: dict[str, str] = {}
        self.options, self.line, self.problem = options, Line(), problem

    @property
    def is_empty(self) -> bool:
        return not (self.tags or self.line.moves or self.start or self.problem or self.size)

    def branch(self, line: Line, index: int) -> Line:
        """Start a variation of one of the draft's lines."""
        variation = Line(line, index)
        if variation.depth <= tree.DEEPEST_NESTING:
            line.variations.append((index, variation))
            line.text.append(variation)
        elif not self.problem:
            self.problem = tree.nesting_error()
        return variation

    def note(self, line_number: int, problem: PenteError) -> None:
        self.problem = self.problem or PenteError("line {line}: {reason}", line=line_number, reason=problem)


def record_of(draft: Draft) -> Record:
    board, fault = _played(draft)
    if fault is None:
        return _record(board, draft)
    if board.outcome:
        draft.legal_part = _record(board, draft)
    count = len(board.moves)
    word = draft.line.moves[count].upper()
    if "I" in word and _NAME.fullmatch(word) and draft.is_typed and not _notation(draft):
        fault = PenteError("there is no column I: if this game has one, use --columns-with-i (columns_with_i=True)")
    raise IllegalMoveError("move {number} (turn {turn}): {reason}", number=count + 1, turn=count // 2 + 1, reason=fault)


def is_another_game(moves: list[str], draft: Draft) -> bool:
    """Whether these moves start a new game: the draft's is over, or they open as it did and cannot follow it."""
    opens_alike = moves[0].upper() == draft.line.moves[0].upper()
    try:
        board, fault = _played(draft)
    except PenteError:
        return opens_alike
    return bool(board.outcome or (opens_alike and (fault or _after(board, moves, draft)[1])))


@functools.lru_cache(maxsize=64)
def size_named(text: str) -> int:
    """A board's size, as in `13`, `13x13` or SGF's `13:13`."""
    if not (size := re.fullmatch(r"([0-9]{1,2})(?:[xX×:]\1?)?", text.strip())):
        raise PenteError("the Size tag must be a number such as 13, not {value}", value=quote(text))
    return int(size[1])


def _played(draft: Draft) -> tuple[Board, PenteError | None]:
    """The board after as much of the main line as can be played, and the reason why no more can."""
    tags, words, options = draft.tags, draft.line.moves, draft.options
    game = tag_names.game_in(tags, draft.game)
    if draft.problem:
        raise draft.problem
    variant = game.variant if game else options.variant or "pente"
    opening, may_drop = tags.get(tag_names.OPENING_RULE, ""), draft.may_drop_opening_rule
    if opening not in OPENINGS:
        opening = tag_names.usual_opening(game or tag_names.PENTE, tags)
        # The `Rated` tag alone must not refuse a game: people set it in their own files too.
        may_drop |= opening == "tournament"
    if options.opening:
        start = _first_board(draft, variant, "free")
        return _after(start.with_rules(replace(start.rules, opening=options.opening)), words, draft)
    if not may_drop:
        return _after(_first_board(draft, variant, opening), words, draft)
    with contextlib.suppress(PenteError):  # Some rules need an odd size.
        board, fault = _after(_first_board(draft, variant, opening), words, draft)
        if board.outcome or not fault:
            return board, fault
    return _after(tree.without_opening_rule(_first_board(draft, variant, "free")), words, draft)


def _after(board: Board, words: list[str], draft: Draft) -> tuple[Board, PenteError | None]:
    """Play on this board up to the first fault."""
    push, notation = board.push, _notation(draft)
    try:
        for move in (notation(word, board.rules.size) for word in words) if notation else words:
            push(move)
    except PenteError as fault:
        return board, fault
    return board, None


def _first_board(draft: Draft, variant: str, opening: str) -> Board:
    tags, options = draft.tags, draft.options
    if text := draft.start if isinstance(draft.start, str) else tags.get(tag_names.POSITION):
        return Board.from_position(text)
    size = draft.size or options.size or (tag_names.SITE_SIZE if tags else _likely_size(draft))
    size = size_named(tags[tag_names.SIZE]) if tag_names.SIZE in tags else size
    rules = _rules(size=size, variant=variant, opening=opening)
    if not isinstance(draft.start, Stones):
        return Board((), rules)
    black, white, captured, turn, likely_turn = draft.start
    if not (turn or options.turn):
        tags[tag_names.ASSUMED_TURN] = likely_turn.value
    if captured is None:
        tags[tag_names.ASSUMED_PAIRS] = "0-0"
    turn = turn or options.turn or likely_turn
    return Board.from_stones(black, white, turn=turn, captured=captured or (0, 0), rules=rules)


def _likely_size(draft: Draft) -> int:
    """The board that a list with no size was played on."""
    names = [word.upper() for word in draft.line.moves]
    if draft.options.columns_with_i:
        names = [str(_point_with_column_i(name) or name) for name in names]
    is_large = names[:1] in ([CENTRE], ["K10"]) or any(POINTS.get(name, 0) > _USUAL_SIZE for name in names)
    return tag_names.SITE_SIZE if is_large else _USUAL_SIZE


def _notation(draft: Draft) -> Callable[[str, int], Point | str] | None:
    """What turns a word into a move on a board of some size, unless the words are our own names."""
    if draft.line.moves[:1] == [CENTRE]:
        return _from_centre
    return _with_column_i if draft.options.columns_with_i and draft.is_typed else None


def _from_centre(word: str, size: int) -> Point:
    if size % 2 == 0:
        raise PenteError("a board of size {size} has no centre to count from", size=size)
    if not (offset := _OFFSET.fullmatch("" if word == CENTRE else word.upper())):
        raise PenteError("{text} is not counted from the centre, as 0, R3 and L2U1 are", text=quote(word))
    right = -int(offset[2]) if offset[1] == "L" else int(offset[2] or 0)
    up = -int(offset[4]) if offset[3] == "D" else int(offset[4] or 0)
    return on_board(Point(size // 2 + right, size // 2 + up), word, size)


def _with_column_i(word: str, size: int) -> Point | str:
    """A word that names no point is left for the board to refuse."""
    return on_board(point, word, size) if (point := _point_with_column_i(word)) else word


def _point_with_column_i(word: str) -> Point | None:
    name = _NAME.fullmatch(word.upper())
    return Point(ord(name[1] or name[4]) - ord("A"), int(name[2] or name[3]) - 1) if name else None


def on_board(point: Point, word: str, size: int) -> Point:
    """The point that a word names, checked."""
    if not (0 <= point.column < size and 0 <= point.row < size):
        raise PenteError("{text} is off the {size}×{size} board", text=quote(word), size=size)
    return point


def _record(board: Board, draft: Draft) -> Record:
    """The record of a board with all the draft's moves, or all up to the end of the game."""
    record, line = Record(board, draft.tags, draft.result), draft.line
    extra = line.moves[len(board.moves) :] if board.outcome else []
    if line.comments or line.marks or line.variations or line.sgf_nodes or extra:
        nodes = [record.root, *record.root.mainline()]
        _annotate(nodes, line, draft)
        if extra:
            _add_comment(nodes[-1], f"({' '.join(extra)})")
        tree.end_main_line_at(nodes[-1])
    return record


def _annotate(nodes: list[Node], line: Line, draft: Draft) -> None:
    """Give a line's remarks and variations to its nodes, the first of which is the one before its moves."""
    last = len(nodes) - 1
    # What opens a variation is about its first move.
    first = min(line.depth, 1)
    for count, mark in line.marks.items():
        if count <= last:
            nodes[count].mark = mark
    for count, text in line.comments:
        _add_comment(nodes[min(count or first, last)], text)
    for count, properties in line.sgf_nodes:
        tree.sgf_nodes_of(nodes[min(count or first, last)]).append(properties)
    for index, variation in line.variations:
        if not (index <= last and _add_variation(nodes[index], variation, draft)):
            _add_comment(nodes[min(index + 1, last)], str(variation))


def _add_variation(start: Node, line: Line, draft: Draft) -> bool:
    """Return whether it can be played. It may break the opening rule."""
    before = tree.without_opening_rule(start.board())
    after, fault = _after(before.copy(), line.moves, draft)
    legal_moves = after.moves[len(before.moves) :]
    if legal_moves and not fault and not line.is_prose:
        _annotate(list(itertools.accumulate(legal_moves, tree.child_of, initial=start)), line, draft)
        return True
    # The lines that leave this one before its fault can still be played.
    for index, branch in line.variations:
        if index <= len(legal_moves) and branch.moves and not branch.is_prose:
            _add_variation(functools.reduce(tree.child_of, legal_moves[:index], start), branch, draft)
    return False


def _add_comment(node: Node, text: str) -> None:
    node.comment = f"{node.comment} {text}" if node.comment else text
