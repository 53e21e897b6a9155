"""From a draft to a record: the board's size is settled, and every move is played."""

import contextlib
import functools
import itertools
from typing import NamedTuple

from pente_core.errors import IllegalMoveError, PenteError, quote
from pente_core.records import notation, tag_names
from pente_core.records.draft import Draft, Line, Stones
from pente_core.records.notation import CENTRE, Notation
from pente_core.records.record import Record
from pente_core.records.tree import Node, child_of, end_main_line_at, sgf_nodes_of, without_opening_rule
from pente_core.rules import Board, Player, Point, Rules
from pente_core.rules.options import OPENINGS
from pente_core.rules.point import COLUMNS

_SITE_CENTRE = "K10"
_USUAL_SIZE = Rules().size
_FAR_POINTS = {
    f"{letter}{row}"
    for column, letter in enumerate(COLUMNS, 1)
    for row in range(1, tag_names.SITE_SIZE + 1)
    if max(column, row) > _USUAL_SIZE
}


class Options(NamedTuple):
    """What the caller says about games that do not say it themselves, and an opening rule to apply to all."""

    size: int | None = None
    turn: Player | None = None
    variant: str | None = None
    opening: str | None = None
    columns_with_i: bool = False


class AfterTheEndError(IllegalMoveError):
    """A move that follows the end of the game. `legal_part` is the game without it."""

    legal_part: Record


def record_of(draft: Draft, options: Options) -> Record:
    board, fault = _played(draft, options)
    if fault is None:
        return _record(board, draft, options)
    count = len(board.moves)
    if notation.is_in_column_i(draft.line.moves[count]) and _notation(draft, options) is None and draft.is_typed:
        fault = PenteError("there is no column I: if this game has one, use --columns-with-i (columns_with_i=True)")
    kind = AfterTheEndError if board.outcome else IllegalMoveError
    error = kind("move {number} (turn {turn}): {reason}", number=count + 1, turn=count // 2 + 1, reason=fault)
    if isinstance(error, AfterTheEndError):
        error.legal_part = _record(board, draft, options)
    raise error


def is_another_game(moves: list[str], draft: Draft, options: Options) -> bool:
    """Whether these moves start a new game: the draft's is over, or they open as it did and cannot follow it."""
    opens_alike = moves[0].upper() == draft.line.moves[0].upper()
    try:
        board, fault = _played(draft, options)
    except PenteError:
        return opens_alike
    if board.outcome:
        return True
    return opens_alike and (fault or _after(board, moves, _notation(draft, options))[1]) is not None


def _played(draft: Draft, options: Options) -> tuple[Board, PenteError | None]:
    """The board after as much of the main line as can be played, and the reason why no more can."""
    tags = draft.tags
    game = tag_names.game_named(tags.get(tag_names.GAME) or tags.get(tag_names.GAME_TYPE) or draft.game)
    if draft.problem:
        raise draft.problem
    start, words, spelling = _first_board(draft, game, options), draft.line.moves, _notation(draft, options)
    if options.opening:
        rules = start.rules
        start = start.with_rules(Rules(size=rules.size, variant=rules.variant, opening=options.opening))
    board, fault = _after(start, words, spelling)
    if fault and draft.may_drop_opening_rule and not options.opening and not board.outcome:
        return _after(without_opening_rule(start), words, spelling)
    return board, fault


def _after(start: Board, words: list[str], spelling: Notation | None) -> tuple[Board, PenteError | None]:
    board = start.copy()
    push = board.push
    try:
        for move in (spelling(word, board.rules.size) for word in words) if spelling else words:
            push(move)
    except PenteError as fault:
        return board, fault
    return board, None


def _notation(draft: Draft, options: Options) -> Notation | None:
    if draft.line.moves[:1] == [CENTRE]:
        return notation.from_centre
    return notation.with_column_i if options.columns_with_i and draft.is_typed else None


def _first_board(draft: Draft, game: tag_names.SiteGame | None, options: Options) -> Board:
    tags = draft.tags
    if text := draft.start if isinstance(draft.start, str) else tags.get(tag_names.POSITION):
        return Board.from_position(text)
    size = draft.size or options.size or (tag_names.SITE_SIZE if tags else _likely_size(draft.line.moves, options))
    variant, opening = (game.variant, game.opening) if game else (options.variant or "pente", "free")
    if tags.get(tag_names.OPENING_RULE) in OPENINGS:
        opening = tags[tag_names.OPENING_RULE]
    rules = _rules(tags.get(tag_names.SIZE, str(size)), variant, "free" if draft.may_drop_opening_rule else opening)
    if draft.may_drop_opening_rule:
        with contextlib.suppress(PenteError):  # Some rules need an odd size.
            rules = Rules(size=rules.size, variant=variant, opening=opening)
    if not isinstance(draft.start, Stones):
        return Board((), rules)
    black, white, captured, turn, likely_turn = draft.start
    if not (turn or options.turn):
        tags[tag_names.ASSUMED_TURN] = likely_turn.value
    if captured is None:
        tags[tag_names.ASSUMED_PAIRS] = "0-0"
    turn = turn or options.turn or likely_turn
    return Board.from_stones(black, white, turn=turn, captured=captured or (0, 0), rules=rules)


def _likely_size(words: list[str], options: Options) -> int:
    """The board that a list with no size was played on."""
    names = [word.upper() for word in words]
    if options.columns_with_i:
        names = [str(notation.point_with_column_i(name) or name) for name in names]
    is_large = names[:1] in ([CENTRE], [_SITE_CENTRE]) or not _FAR_POINTS.isdisjoint(names)
    return tag_names.SITE_SIZE if is_large else _USUAL_SIZE


@functools.lru_cache(maxsize=64)
def _rules(size: str, variant: str, opening: str) -> Rules:
    width, _, height = size.strip().lower().replace("×", "x").partition("x")
    if not (width.isascii() and width.isdigit() and len(width) <= 2 and height in ("", width)):
        raise PenteError("the Size tag must be a number such as 13, not {value}", value=quote(size))
    return Rules(size=int(width), variant=variant, opening=opening)


def _record(board: Board, draft: Draft, options: Options) -> Record:
    """The record of a board with all the draft's moves, or all up to the end of the game."""
    record, line = Record(board, draft.tags, draft.result), draft.line
    if line.comments or line.marks or line.variations or line.sgf_nodes or len(line.moves) > len(board.moves):
        nodes = [record.root, *record.root.mainline()]
        _annotate(nodes, line, _notation(draft, options))
        if extra := line.moves[len(board.moves) :]:
            _add_comment(nodes[-1], f"({' '.join(extra)})")
        end_main_line_at(nodes[-1])
    return record


def _annotate(nodes: list[Node], line: Line, spelling: Notation | None) -> None:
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
        sgf_nodes_of(nodes[min(count or first, last)]).append(properties)
    for index, variation in line.variations:
        if not (index <= last and _add_variation(nodes[index], variation, spelling)):
            _add_comment(nodes[min(index + 1, last)], variation.as_comment())


def _add_variation(start: Node, line: Line, spelling: Notation | None) -> bool:
    """Return whether it can be played. It may break the opening rule."""
    before = without_opening_rule(start.board())
    after, fault = _after(before, line.moves, spelling)
    legal_moves = after.moves[len(before.moves) :]
    if legal_moves and not fault and not line.is_prose:
        _annotate(_nodes_after(start, legal_moves), line, spelling)
        return True
    # The lines that leave this one before its fault can still be played.
    for index, branch in line.variations:
        if index <= len(legal_moves) and branch.moves and not branch.is_prose:
            _add_variation(_nodes_after(start, legal_moves[:index])[-1], branch, spelling)
    return False


def _nodes_after(start: Node, moves: tuple[Point, ...]) -> list[Node]:
    return list(itertools.accumulate(moves, child_of, initial=start))


def _add_comment(node: Node, text: str) -> None:
    node.comment = f"{node.comment} {text}" if node.comment else text
