"""Reads a game in SGF, as GoGui and as pente.org's database spell it."""

import codecs
import contextlib
import functools
import itertools
import re
from collections.abc import Iterator

from pente_core.errors import PenteError, quote
from pente_core.records import sgf, tag_names
from pente_core.records.builder import Draft, Line, Stones, on_board, size_named
from pente_core.records.text import ZEROS, Lines, zeros_error
from pente_core.records.tree import Properties, nesting_error
from pente_core.rules import Board, Player, Point
from pente_core.rules.point import COLUMNS

# The start of a game in SGF or PGN, which ends a game whose brackets were never closed.
SURE_START = re.compile(r'\(\s*;\s*(?:FF|GM|SZ|CA|AP)\[[^\\\]]{0,80}\]|\[Game "[^\\\]]{0,80}"\]')

_NEXT = re.compile(r"[A-Za-z]+|\S")
_ESCAPED_VALUE = re.compile(r"(?:[^\\\]]|\\.)*+")
# pente.org, whose games have the numbers from 101, does not escape its values.
_SITE_VALUE = re.compile(r".*?(?=\]\s*(?:[A-Z]+\[|[;()\[]|$))|.*")
_CHARSET_OR_NEXT_NODE = re.compile(r"(?<![A-Z])CA\s*\[\s*([\w.:-]{1,40})\s*\]|(?<!\\)\]\s*[;()]|^\s*;[BW]\[", re.ASCII)
# Java's names, which GoGui writes and Python does not know.
_ALIASES = {"windows-31j": "cp932", "x-windows-949": "cp949", "x-windows-950": "cp950", "x-macroman": "mac_roman"}
# Programs on Windows write the wider encoding under the name of the narrower.
_WIDER = {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949", "iso8859-1": "cp1252"}
_STONES = ("AE", "AB", "AW")
_MOST_BRACKETS = 1000


def read_sgf(first_line: str, lines: Lines, draft: Draft) -> str:
    """Fill the draft with the game that starts in this end of the current line. Return what follows it in its last."""
    text, reader = _Text(first_line, lines), _Reader(draft)
    try:
        text.feed(reader)
        reader.finish()
    except _BrokenSgfError as problem:
        draft.note(lines.number, zeros_error() if lines.current == ZEROS else problem)
        # The brackets no longer say where the game ends.
        starts = filter(None, map(SURE_START.search, itertools.chain([text.rest], lines)))
        return next((found.string[found.start() :] for found in starts), "")
    return text.rest


class _BrokenSgfError(PenteError):
    """Text that is not SGF."""


class _Text:
    """The brackets, nodes and properties of one game, taken from lines as they are needed."""

    def __init__(self, text: str, lines: Lines) -> None:
        # Should the first line not decode, the search for another game starts after this one's bracket.
        self._lines, self._line, self._place = lines, text, 1
        self._is_from_the_site = self._has_node = False
        found = filter(None, map(_CHARSET_OR_NEXT_NODE.search, itertools.chain([text], lines.ahead())))
        self._charset = next((each[1] for each in found), None)

    @property
    def rest(self) -> str:
        """What is not read yet of the current line."""
        return self._line[self._place :]

    def feed(self, reader: "_Reader") -> None:
        """Give the reader each bracket and each node, up to the game's last bracket."""
        # No character of any encoding hides a round bracket, so counting them finds the game's start again.
        before = self._lines.current.count("(") - self._line.count("(")
        self._line, self._place = "(" + self._decoded().split("(", before + 1)[-1], 0
        name = ""
        node: Properties | None = None
        while word := self._word():
            if word == "[" and node is not None and name:
                node.setdefault(name, []).append(value := self._value())
                self._is_from_the_site |= name == "GM" and re.fullmatch("1[0-9][0-9]", value) is not None
            elif word.isascii() and word.isalpha() and node is not None:
                # Old files spell names out, and only their capitals count.
                name = word if word.isupper() else "".join(filter(str.isupper, word)) or word.upper()
            elif word in ("(", ")", ";"):
                if node is not None:
                    reader.take(node)
                self._has_node |= word == ";"
                node, name = {} if word == ";" else None, ""
                if word == "(":
                    reader.open()
                elif word == ")" and not reader.close():
                    return
            else:
                raise _BrokenSgfError("{text} has no place in SGF", text=quote(word + self.rest))

    def _word(self) -> str:
        while not (found := _NEXT.search(self._line, self._place)):
            self._advance()
        if found[0] == "[" or (found[0] == "(" and self._has_node):
            self._refuse_another_game(found.start())
        self._place = found.end()
        return found[0]

    def _value(self) -> str:
        pieces = []
        while found := (_SITE_VALUE if self._is_from_the_site else _ESCAPED_VALUE).match(self._line, self._place):
            pieces.append(sgf.with_backslashes(found[0]) if self._is_from_the_site else found[0])
            self._place = found.end() + 1
            if (ending := self._line[found.end() : self._place]) == "]":
                break
            pieces.append(f"{ending}\n")
            self._advance()
            self._refuse_another_game(0)
        return "".join(pieces)

    def _refuse_another_game(self, place: int) -> None:
        if SURE_START.match(self._line, place):
            raise _BrokenSgfError("the SGF ends before its last bracket")

    def _advance(self) -> None:
        self._line, self._place = "", 0
        if next(iter(self._lines), None) in (None, ZEROS):
            raise _BrokenSgfError("the SGF ends before its last bracket")
        self._line = self._decoded()

    def _decoded(self) -> str:
        """The current line in the encoding that `CA` names."""
        line = self._lines.current
        if not self._charset or (line.isascii() and line.isprintable()) or (raw := self._lines.raw) is None:
            return line
        # Editors save a file again as UTF-8, whichever encoding it names.
        is_utf8 = line.encode() == raw
        try:
            encoding = codecs.lookup(_ALIASES.get(self._charset.lower(), self._charset)).name
            encoding = _WIDER.get(encoding, encoding)
            if encoding in ("utf-8", "ascii") or b"(;[]\\".decode(encoding, "replace") != "(;[]\\":
                return line
            # Nearly any bytes are Windows-1252, so a failure to decode cannot show that they are not.
            if encoding == "cp1252":
                return line if is_utf8 else raw.decode(encoding, "replace")
            return raw.decode(encoding)
        except (LookupError, ValueError):
            if is_utf8:
                return line
            name = quote(self._charset)
            raise _BrokenSgfError("this is not in the encoding {name} that CA names", name=name) from None


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._size = draft, tag_names.SITE_SIZE
        draft.size, draft.is_typed = self._size, False
        # The line of each open bracket. Once it has a child, also the line's moves, the set-up nodes, and whether the
        # line was prose, at that point.
        self._brackets: list[tuple[Line, tuple[int, int, bool] | None]] = [(draft.line, None)]
        self._has_passed = False
        self._stones: dict[str, Player] = {}
        self._set_ups = 0
        # The side to move at the start: from `PL`, or else from the first move.
        self._turn: Player | None = None

    def open(self) -> None:
        if len(self._brackets) > _MOST_BRACKETS:
            raise nesting_error(_MOST_BRACKETS)
        line, fork = self._brackets[-1]
        if fork is None:
            # The first child goes on in the same line.
            self._brackets[-1] = line, (len(line.moves), self._set_ups, line.is_prose)
        else:
            index, set_ups, is_prose = fork
            line, self._has_passed = self._draft.branch(line, index), False
            # A line that branches off before the set-up starts from another position than the game does.
            line.is_prose = is_prose or set_ups != self._set_ups
        self._brackets.append((line, None))

    def close(self) -> bool:
        """Return whether a bracket is still open."""
        self._brackets.pop()
        return len(self._brackets) > 1

    def take(self, node: Properties) -> None:
        """A fault in the game is only noted, so that its text is read to the end."""
        try:
            if not self._draft.problem:
                self._take_node(node)
        except PenteError as problem:
            self._draft.problem = problem

    def _take_node(self, node: Properties) -> None:
        line, is_root = self._brackets[-1][0], not self._draft.line.sgf_nodes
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
            self._draft.line.sgf_nodes.append((0, kept))
            kept = {}
        if len(line.moves) > count:
            kept[sgf.THE_MOVE] = []
        if kept:
            line.sgf_nodes.append((len(line.moves), kept))

    def finish(self) -> None:
        """Settle the first position. Our own `Position` tag adds only the captures to a set-up that was edited."""
        draft, tags = self._draft, self._draft.tags
        black, white = ([name for name, owner in self._stones.items() if owner is side] for side in Player)
        if self._stones or self._turn is Player.WHITE:
            draft.start = Stones(black, white, None, self._turn)
        if not (text := tags.pop(tag_names.POSITION, "")):
            return
        with contextlib.suppress(PenteError):
            ours, game = Board.from_position(text), tag_names.game_named(draft.game)
            is_same_variant = not game or game.variant == ours.rules.variant
            has_same_stones = ours.rules.size == self._size and {str(p): ours[p] for p in ours} == self._stones
            if is_same_variant and has_same_stones and self._turn in (None, ours.turn):
                tags[tag_names.POSITION] = text
                return
            tags.pop(tag_names.ASSUMED_TURN, None)
            if draft.start and is_same_variant:
                captured = ours.captured(Player.BLACK), ours.captured(Player.WHITE)
                draft.start = Stones(black, white, captured, self._turn or ours.turn)

    def _take_root(self, node: Properties) -> Properties:
        """Return the properties that are left, without those that are written anew from the record."""
        draft = self._draft
        draft.game = sgf.game_of(node)
        game = tag_names.game_named(draft.game)
        self._size = draft.size = size_named(sgf.simple_text(node, "SZ") or str(self._size))
        node = sgf.with_usual_colours(node)
        draft.tags.update(sgf.tags_of(node, draft.game, self._size))
        draft.result = sgf.result_of(node)
        # A rule that only our own property names must not refuse the moves of another editor.
        draft.may_drop_opening_rule = not game or game.opening == "free"
        return sgf.without(node, "FF", "CA", "SZ", sgf.OURS)

    def _take_set_up(self, node: Properties) -> Properties:
        """Return the properties that are left."""
        emptied, black, white = (set(self._points(node.get(name, []))) for name in _STONES)
        if both := black & white:
            raise PenteError("{point} is given twice", point=min(both))
        self._stones = {name: owner for name, owner in self._stones.items() if name not in emptied}
        self._stones |= dict.fromkeys(black, Player.BLACK) | dict.fromkeys(white, Player.WHITE)
        self._set_ups += bool(emptied or black or white)
        # Beside a move, `PL` names the side that answers it.
        if "PL" in node and node.keys().isdisjoint(sgf.COLOURS.values()):
            self._turn = Player.WHITE if node["PL"][0].strip().upper() in ("W", "2") else Player.BLACK
        return sgf.without(node, *_STONES, "PL")

    def _take_move(self, node: Properties, line: Line) -> None:
        moves = [(player, value.strip()) for player, letter in sgf.COLOURS.items() for value in node.get(letter, ())]
        line.text += [value or "pass" for _, value in moves]
        if node.keys() & _STONES:
            raise PenteError("stones may be set up only before the first move")
        if len(moves) > 1:
            raise PenteError("one node of the SGF holds several moves")
        for player, value in moves:
            if value in ("", "tt") or value.lower() in ("pass", "resign"):
                # Programs for Go end a game this way.
                line.text[-1], self._has_passed = "pass", True
                return
            line.text[-1] = name = _name(value, self._size)
            count = line.before + len(line.moves)
            if self._turn is None and not line.is_prose:
                self._turn = player if self._stones else Player.BLACK
            if self._has_passed or (player is self._turn) != (count % 2 == 0):
                raise PenteError("move {number} is out of turn, and Pente has no passes", number=count + 1)
            line.moves.append(name)

    def _take_remarks(self, node: Properties, line: Line) -> Properties:
        """Take the mark and the comment, and return the properties that we do not use."""
        if kept := sgf.without(node, "B", "W", "C"):
            line.text.append(sgf.spelled(kept))
            for mark, (name, strength) in sgf.MARKS.items():
                if line.moves and name in kept and (not strength or (kept[name] == ["2"]) == (strength == "2")):
                    line.marks[len(line.moves)] = mark
                    kept = sgf.without(kept, *(name for name, _ in sgf.MARKS.values()))
        for comment in map(sgf.text_of, node.get("C", ())):
            line.add_comment(comment)
            line.text.append(comment)
        return kept

    def _points(self, values: list[str]) -> Iterator[str]:
        """Each value is a point, or two corners of a rectangle."""
        for value in values:
            if corners := [
                Point.parse(_name(each.strip(), self._size)) for each in value.strip().split(":")[:2] if each
            ]:
                sides = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
                yield from (str(Point(*place)) for place in itertools.product(*sides))


@functools.lru_cache(maxsize=1024)
def _name(value: str, size: int) -> str:
    """The name of a point in SGF's two letters. The site gives the name itself."""
    if not re.fullmatch("[a-z]{2}", value):
        return value
    column, row = (ord(letter) - ord("a") for letter in value)
    return str(on_board(Point(column, size - 1 - row), value, min(size, len(COLUMNS))))
