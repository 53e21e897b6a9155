"""Reads a game in SGF, as GoGui and as pente.org's database spell it."""

import contextlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from pente_core.errors import PenteError, quote
from pente_core.records import sgf_tags, tag_names
from pente_core.records.draft import Draft, Line, Stones
from pente_core.records.sgf_syntax import Properties, SgfText, spelled, text_of
from pente_core.rules import Board, Player, Point
from pente_core.rules.point import COLUMNS

COLOURS = {Player.BLACK: "B", Player.WHITE: "W"}
MARKS = {"!": ("TE", "1"), "!!": ("TE", "2"), "?": ("BM", "1"), "??": ("BM", "2"), "!?": ("IT", ""), "?!": ("DO", "")}
# Among the SGF nodes that are kept for a move, this name marks the one that held the move itself.
THE_MOVE = ""

_MARK_NAMES = {name for name, _ in MARKS.values()}
_STONES = {"AE", "AB", "AW"}
# They are written anew from the record.
_FILE_PROPERTIES = {"FF", "CA", "SZ", sgf_tags.OURS}
_LETTERS = re.compile("[a-z]{2}")
_MOST_BRACKETS = 1000


def read_sgf(text: SgfText, draft: Draft) -> None:
    """Fill the draft. A fault in the game is noted and its text is read to the end, but a fault of syntax raises."""
    reader = _Reader(draft)
    for event in text.events():
        if event == "(":
            reader.open()
        elif event == ")":
            reader.close()
        elif isinstance(event, dict) and not draft.problem:
            try:
                reader.take(event)
            except PenteError as problem:
                draft.problem = problem
    reader.finish()


def _mark_in(node: Properties) -> str:
    for mark, (name, strength) in MARKS.items():
        if name in node and (not strength or (node[name] == ["2"]) == (strength == "2")):
            return mark
    return ""


class _Fork(NamedTuple):
    """Where a bracket's children branch off, with the number of set-up nodes before it and its line's state there."""

    index_in_line: int
    set_ups: int
    is_prose: bool


class _Bracket(NamedTuple):
    """An open bracket: its line, the number of moves before that line, and its fork once it has a child."""

    line: Line
    before: int
    fork: _Fork | None = None


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._size = draft, tag_names.SITE_SIZE
        draft.size, draft.is_typed = self._size, False
        self._brackets = [_Bracket(draft.line, 0)]
        self._is_root, self._has_passed = True, False
        self._stones: dict[str, Player] = {}
        self._set_ups = 0
        # The side to move at the start: from `PL`, or else from the first move.
        self._turn: Player | None = None

    def open(self) -> None:
        if len(self._brackets) > _MOST_BRACKETS:
            raise PenteError("brackets are nested deeper than the limit of {limit}", limit=_MOST_BRACKETS)
        line, before, fork = self._brackets[-1]
        if fork is None:
            # The first child goes on in the same line.
            self._brackets[-1] = _Bracket(line, before, _Fork(len(line.moves), self._set_ups, line.is_prose))
            self._brackets.append(_Bracket(line, before))
        else:
            variation, self._has_passed = self._draft.branch(line, fork.index_in_line), False
            # A line that branches off before the set-up starts from another position than the game does.
            variation.is_prose = fork.is_prose or fork.set_ups != self._set_ups
            self._brackets.append(_Bracket(variation, before + fork.index_in_line))

    def close(self) -> None:
        line, parent = self._brackets.pop().line, self._brackets[-1].line
        if line is not parent:
            self._draft.close(line, parent)

    def take(self, node: Properties) -> None:
        line, is_root, self._is_root = self._brackets[-1].line, self._is_root, False
        if is_root:
            node = self._take_root(node)
        if not line.depth and not line.moves:
            node = self._take_set_up(node)
        count = len(line.moves)
        try:
            self._take_move(node, line)
        except PenteError:
            if not line.depth:
                raise
            line.is_prose = True
        kept = self._take_remarks(node, line)
        if is_root:
            line.sgf_nodes.append((0, kept))
            kept = {}
        if len(line.moves) > count:
            kept[THE_MOVE] = []
        if kept:
            line.sgf_nodes.append((len(line.moves), kept))

    def finish(self) -> None:
        """Settle the first position. Our own `Position` tag adds only the captures to a set-up that was edited."""
        draft, tags = self._draft, self._draft.tags
        black, white = ([name for name, owner in self._stones.items() if owner is side] for side in Player)
        is_set_up = bool(self._stones) or self._turn is Player.WHITE
        if is_set_up:
            draft.start = Stones(black, white, None, self._turn)
        if not (text := tags.pop(tag_names.POSITION, "")):
            return
        with contextlib.suppress(PenteError):
            ours = Board.from_position(text)
            game = tag_names.game_named(draft.game)
            has_same_rules = ours.rules.size == self._size and (not game or game.variant == ours.rules.variant)
            has_same_stones = {str(point): ours[point] for point in ours} == self._stones
            if has_same_rules and has_same_stones and self._turn in (None, ours.turn):
                tags[tag_names.POSITION] = text
                return
            tags.pop(tag_names.ASSUMED_TURN, None)
            if is_set_up and (not game or game.variant == ours.rules.variant):
                captured = ours.captured(Player.BLACK), ours.captured(Player.WHITE)
                draft.start = Stones(black, white, captured, self._turn or ours.turn)

    def _take_root(self, node: Properties) -> Properties:
        """Return the properties that are left."""
        draft = self._draft
        draft.game = sgf_tags.game_of(node)
        game = tag_names.game_named(draft.game)
        size = sgf_tags.simple_text(node, "SZ") or str(self._size)
        width, _, height = size.partition(":")
        if not re.fullmatch("[0-9]{1,2}", width) or height not in ("", width):
            raise PenteError("the Size tag must be a number such as 13, not {value}", value=quote(size))
        self._size = draft.size = int(width)
        node = sgf_tags.with_usual_colours(node)
        draft.tags.update(sgf_tags.tags_of(node, draft.game))
        draft.result = sgf_tags.result_of(node)
        # A rule that only our own property names must not refuse the moves of another editor.
        draft.may_drop_opening_rule = not game or game.opening == "free"
        return {name: values for name, values in node.items() if name not in _FILE_PROPERTIES}

    def _take_set_up(self, node: Properties) -> Properties:
        """Return the properties that are left."""
        emptied, black, white = (set(self._points(node.get(name, []))) for name in ("AE", "AB", "AW"))
        if both := black & white:
            raise PenteError("{point} is given twice", point=min(both))
        self._stones = {name: owner for name, owner in self._stones.items() if name not in emptied}
        self._stones |= dict.fromkeys(black, Player.BLACK) | dict.fromkeys(white, Player.WHITE)
        if emptied or black or white:
            self._set_ups += 1
        # Beside a move, `PL` names the side that answers it.
        if "PL" in node and node.keys().isdisjoint(COLOURS.values()):
            self._turn = Player.WHITE if node["PL"][0].strip().upper() in ("W", "2") else Player.BLACK
        return {name: values for name, values in node.items() if name not in (*_STONES, "PL")}

    def _take_move(self, node: Properties, line: Line) -> None:
        moves = [(player, value.strip()) for player, letter in COLOURS.items() for value in node.get(letter, ())]
        words = len(line.text)
        line.text += [value or "pass" for _, value in moves]
        if node.keys() & _STONES:
            raise PenteError("stones may be set up only before the first move")
        if len(moves) > 1:
            raise PenteError("one node of the SGF holds several moves")
        for player, value in moves:
            if value in ("", "tt") or value.lower() in ("pass", "resign"):
                # Programs for Go end a game this way.
                line.text[words], self._has_passed = "pass", True
                return
            line.text[words] = self._name(value)
            count = self._brackets[-1].before + len(line.moves)
            if self._turn is None and not line.is_prose:
                self._turn = player if self._stones else Player.BLACK
            if self._has_passed or (player is self._turn) != (count % 2 == 0):
                raise PenteError("move {number} is out of turn, and Pente has no passes", number=count + 1)
            line.moves.append(line.text[words])

    def _take_remarks(self, node: Properties, line: Line) -> Properties:
        """Take the mark and the comment, and return the properties that we do not use."""
        kept = {name: values for name, values in node.items() if name not in ("B", "W", "C")}
        if kept:
            line.text.append(spelled(kept))
            if line.moves and (mark := _mark_in(kept)):
                line.marks[len(line.moves)] = mark
                kept = {name: values for name, values in kept.items() if name not in _MARK_NAMES}
        for comment in map(text_of, node.get("C", ())):
            line.add_comment(comment)
            line.text.append(comment)
        return kept

    def _name(self, value: str) -> str:
        if not _LETTERS.fullmatch(value):
            return value
        column, row = ord(value[0]) - ord("a"), ord(value[1]) - ord("a")
        if max(column, row) >= min(self._size, len(COLUMNS)):
            raise PenteError("{text} is off the {size}×{size} board", text=quote(value), size=self._size)
        return f"{COLUMNS[column]}{self._size - row}"

    def _points(self, values: list[str]) -> Iterator[str]:
        """Each value is a point, or two corners of a rectangle."""
        for value in filter(str.strip, values):
            corners = [Point.parse(self._name(corner.strip())) for corner in value.split(":")[:2] if corner]
            columns, rows = ([corner[axis] for corner in corners] for axis in (0, 1))
            for column in range(min(columns, default=0), max(columns, default=-1) + 1):
                yield from (str(Point(column, row)) for row in range(min(rows), max(rows) + 1))
