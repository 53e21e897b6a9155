"""From a draft to a record: the board's size is settled, and every move is played."""

import functools
import re
from typing import NamedTuple

from pente_core.errors import IllegalMoveError, PenteError, quote
from pente_core.records import tag_names
from pente_core.records.draft import Draft, Line, Stones
from pente_core.records.move_list import CENTRE
from pente_core.records.record import Record
from pente_core.records.tree import Node, child_of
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
_OFFSET = re.compile(r"(?:([LR])([0-9]{1,2}))?(?:([UD])([0-9]{1,2}))?")


class Options(NamedTuple):
    """What the caller says about games that do not say it themselves, and an opening rule to apply to all."""

    size: int | None = None
    turn: Player | None = None
    variant: str | None = None
    opening: str | None = None


class AfterTheEndError(IllegalMoveError):
    """A move that follows the end of the game. `legal_part` is the game without it."""

    legal_part: Record


def record_of(draft: Draft, options: Options) -> Record:
    tags, words = draft.tags, draft.line.moves
    game = tag_names.game_named(tags.get(tag_names.GAME) or tags.get(tag_names.GAME_TYPE) or draft.game)
    if draft.problem:
        raise draft.problem
    board, is_from_centre = _first_board(draft, game, options), words[:1] == [CENTRE]
    if options.opening:
        rules = board.rules
        board = board.with_rules(Rules(size=rules.size, variant=rules.variant, opening=options.opening))
    for index, word in enumerate(words):
        try:
            board.push(_from_centre(word, board.rules.size) if is_from_centre else word)
        except PenteError as reason:
            place = {"number": index + 1, "turn": index // 2 + 1, "reason": reason}
            if not board.outcome:
                raise IllegalMoveError("move {number} (turn {turn}): {reason}", **place) from None
            error = AfterTheEndError("move {number} (turn {turn}): {reason}", **place)
            error.legal_part = Record(board, tags, draft.result)
            raise error from None
    record = Record(board, tags, draft.result)
    if draft.line.comments or draft.line.marks or draft.line.variations:
        _grow(record.root, record.root.board(), draft.line, is_from_centre)
    return record


def _first_board(draft: Draft, game: tag_names.SiteGame | None, options: Options) -> Board:
    tags = draft.tags
    if text := draft.start if isinstance(draft.start, str) else tags.get(tag_names.POSITION):
        return Board.from_position(text)
    names = [*draft.start.black, *draft.start.white] if isinstance(draft.start, Stones) else draft.line.moves
    size = draft.size or options.size or (tag_names.SITE_SIZE if tags else _likely_size(names))
    variant, opening = (game.variant, game.opening) if game else (options.variant or "pente", "free")
    if tags.get(tag_names.OPENING_RULE) in OPENINGS:
        opening = tags[tag_names.OPENING_RULE]
    rules = _rules(tags.get(tag_names.SIZE, str(size)), variant, opening)
    if not isinstance(draft.start, Stones):
        return Board((), rules)
    black, white, captured, turn, likely_turn = draft.start
    if not (turn or options.turn):
        tags[tag_names.ASSUMED_TURN] = likely_turn.value
    if captured is None:
        tags[tag_names.ASSUMED_PAIRS] = "0-0"
    turn = turn or options.turn or likely_turn
    return Board.from_stones(black, white, turn=turn, captured=captured or (0, 0), rules=rules)


def _likely_size(words: list[str]) -> int:
    """The board that a list with no size was played on."""
    names = [word.upper() for word in words]
    is_large = names[:1] in ([CENTRE], [_SITE_CENTRE]) or not _FAR_POINTS.isdisjoint(names)
    return tag_names.SITE_SIZE if is_large else _USUAL_SIZE


@functools.lru_cache(maxsize=64)
def _rules(size: str, variant: str, opening: str) -> Rules:
    width, _, height = size.strip().lower().replace("×", "x").partition("x")
    if not (width.isascii() and width.isdigit() and len(width) <= 2 and height in ("", width)):
        raise PenteError("the Size tag must be a number such as 13, not {value}", value=quote(size))
    return Rules(size=int(width), variant=variant, opening=opening)


def _grow(start: Node, board: Board, line: Line, is_from_centre: bool) -> bool:
    """Add a line below a node, whose board this is. Return whether its moves can be played."""
    after = board.copy()
    try:
        for word in line.moves:
            after.push(_from_centre(word, board.rules.size) if is_from_centre else word)
    except PenteError:
        return False
    nodes = [start]
    for move in after.moves[len(board.moves) :]:
        nodes.append(child_of(nodes[-1], move))
    for count, mark in line.marks.items():
        nodes[count].mark = mark
    for count, text in line.comments:
        # What opens a variation is about its first move.
        _add_comment(nodes[count or min(line.depth, 1)], text)
    for index, variation in line.variations:
        is_playable = variation.moves and not variation.is_prose and 0 <= index < len(line.moves)
        if not (is_playable and _grow(nodes[index], nodes[index].board(), variation, is_from_centre)):
            _add_comment(nodes[min(index + 1, len(line.moves))], f"({' '.join(variation.text)})")
    return True


def _add_comment(node: Node, text: str) -> None:
    node.comment = f"{node.comment} {text}" if node.comment else text


def _from_centre(word: str, size: int) -> Point:
    if size % 2 == 0:
        raise PenteError("a board of size {size} has no centre to count from", size=size)
    offset = _OFFSET.fullmatch("" if word == CENTRE else word.upper())
    if offset is None:
        raise PenteError("{text} is not counted from the centre, as 0, R3 and L2U1 are", text=quote(word))
    column = size // 2 + int(offset[2] or 0) * (-1 if offset[1] == "L" else 1)
    row = size // 2 + int(offset[4] or 0) * (-1 if offset[3] == "D" else 1)
    if not (0 <= column < size and 0 <= row < size):
        raise PenteError("{text} is off the {size}×{size} board", text=quote(word), size=size)
    return Point(column, row)
