"""Splits lines into games, and hands each line to the reader of its format.

Two rules hold throughout: turn numbers are checked, and nothing that may be a move is dropped in silence.
"""

import collections
import re
from collections.abc import Iterable, Iterator

from pente_core.errors import PenteError, quote
from pente_core.records import forum, headers, sgf_syntax
from pente_core.records.diagram import Diagram, header_size, is_counters
from pente_core.records.draft import Draft
from pente_core.records.limits import LONGEST_GAME
from pente_core.records.move_list import MoveList
from pente_core.records.prose import Prose, prose_in
from pente_core.records.record import result_named
from pente_core.records.sgf import read_sgf
from pente_core.records.tag_names import GAME, ORDER, usual_name
from pente_core.records.tokens import Kind, Token, tokens_of

_USUAL_OPENINGS = {f"[{name}": name for name in ORDER if name != GAME}
_USUAL_RESULTS = {"1-0", "0-1", "1/2-1/2"}
# Values are not escaped, so a tag runs to the last quote of its line. That way no value can forge another tag.
_TAG = re.compile(r'\[([^"“”\[\]]{1,100})["“”](.*)["“”]\s{0,9}\]')
_SHORTEST_TAG = re.compile(r'\[([^"“”\[\]]{1,100})["“”](.{0,200}?)["“”]\s{0,9}\]')
_POSITION = re.compile(r"pente/\d")
_SGF_INSIDE = re.compile(r"\(\s*;\s*[A-Z]{1,2}\[")
# Byte order marks, zero-width spaces and the end-of-file mark of DOS.
_INVISIBLE = "\ufeff\u200b\x1a\0 \t"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_MOST_PARTS_ON_A_LINE = 1000
# Words with this many moves in them are more than a title.
_MOVES_OF_A_GAME = 3


def split_games(lines: Iterable[str], *, must_hold_games: bool = True) -> Iterator[Draft]:
    """The games in these lines. If there is text but no game, that text counts as one, to be refused."""
    splitter, found = _Splitter(lines), False
    for draft in splitter.split():
        if must_hold_games or draft.tags or draft.size or draft.start or len(draft.line.moves) > 1:
            found = True
            yield draft
    if must_hold_games and not found and splitter.first_words:
        draft = Draft()
        draft.line.moves = splitter.first_words
        yield draft


class _Splitter:
    """A game ends at its result, where its numbers start again, or where a game of any format begins."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines, self._line_number, self._length = iter(lines), 0, 0
        self._ended: list[Draft] = []
        self._recent: collections.deque[str] = collections.deque(maxlen=3)
        self.first_words: list[str] = []
        self._is_after_blank_line = False
        self._begin()

    def split(self) -> Iterator[Draft]:
        while (line := self._next_line()) is not None:
            # Half of a file from the site is tags like these, so they skip the general path.
            opening, _, rest = line.partition(' "')
            name, draft = _USUAL_OPENINGS.get(opening), self._draft
            if name and rest[-2:] == '"]' and self._is_in_tags and name not in draft.tags:
                draft.tags[name] = rest[:-2]
                continue
            self._take_line(line)
            if self._ended:
                yield from self._ended
                self._ended, self._length = [], 0
        self._end(is_another_game_next=False)
        yield from self._ended

    def _begin(self) -> None:
        self._draft = Draft()
        self._moves = MoveList(self._draft)
        self._diagram: Diagram | None = None
        self._is_in_tags = self._has_blank_line_after_tags = False
        # The words since the last move, if any, and of those the first that hold something like a move.
        self._interruption: tuple[int, Prose] | None = None
        self._doubt: tuple[int, Prose, bool] | None = None

    def _next_line(self) -> str | None:
        line = next(self._lines, None)
        self._line_number += line is not None
        self._length += len(line or "") + 1
        if self._length > LONGEST_GAME:
            raise PenteError("a game is longer than the limit of {limit} characters", limit=LONGEST_GAME)
        return _COLOUR_CODE.sub("", line) if line and "\x1b" in line else line

    def _take_line(self, line: str) -> None:
        if self._diagram and not self._diagram.has_all_rows and self._diagram.take_row(line, self._line_number):
            return
        if not line.strip().strip(_INVISIBLE):
            self._is_after_blank_line, self._has_blank_line_after_tags = True, bool(self._draft.tags)
            return
        for taken in range(_MOST_PARTS_ON_A_LINE):
            text = line.strip().strip(_INVISIBLE)
            line = self._take_tag(text, is_shared=taken > 0) if text.startswith("[") else self._take_other(line, text)
            self._is_after_blank_line = False
            if not line.strip():
                return
        self._draft.note(self._line_number, PenteError("{text} is not a tag", text=quote(line)))

    def _take_tag(self, line: str, *, is_shared: bool) -> str:
        """Take the tag that starts a line, and return the rest."""
        tag = None if is_shared else _TAG.fullmatch(line)
        # No game's name has a quote in it, so a `Game` tag can share its line, as in text pasted from a web page.
        if not tag or usual_name(tag[1]) == GAME:
            tag = _SHORTEST_TAG.match(line)
        name, draft = usual_name(tag[1]) if tag else "", self._draft
        starts_game = bool(name) and name == next(iter(draft.tags), name)
        if self._moves.is_open and not starts_game:
            return self._take_other(line, line)
        if not tag or not name:
            if draft.line.moves or forum.BOARD.search(line) or not (draft.tags or '"' in line):
                return self._take_other(line, line)
            draft.note(self._line_number, PenteError("{text} is not a tag", text=quote(line)))
            return ""
        follows_empty_game = name in draft.tags and (self._has_blank_line_after_tags or name == GAME)
        if not self._is_in_tags or follows_empty_game:
            self._end(is_another_game_next=True)
        # Where even the tag's own spaces are non-breaking, those of the value were plain once.
        self._draft.tags.setdefault(name, tag[2].replace("\xa0", " ") if "\xa0" in tag[1] else tag[2])
        self._is_in_tags = True
        return line[tag.end() :]

    def _take_other(self, line: str, text: str) -> str:
        """Take a line that is no tag, and return the part of it that belongs to the next game."""
        if self._moves.is_open:
            return self._take_moves(line := self._moves.go_on_with_comment(line), tokens_of(line))
        words = text.split()
        has_result = words[-1] in _USUAL_RESULTS
        if not (self._interruption or self._doubt) and self._moves.take_plain(words[:-1] if has_result else words):
            self._is_in_tags = False
            if has_result:
                self._finish_with(words[-1])
            return ""
        if (rest := self._take_other_format(text)) is not None:
            return rest
        tokens = self._moves.without_notes(tokens_of(line))
        if not self._draft.line.moves and not any(token.kind is Kind.MOVE for token in tokens):
            self._take_header(line)
        prose, tokens = prose_in(text, tokens, is_first=not self._draft.line.moves)
        if prose:
            self._take_prose(prose)
        return self._take_moves(line, tokens)

    def _take_header(self, line: str) -> None:
        try:
            self._moves.expect_columns(headers.move_columns(line))
        except PenteError as problem:
            self._draft.note(self._line_number, problem)

    def _take_other_format(self, text: str) -> str | None:
        """Take a board of the forum, an SGF game, a position's text or a diagram's header, if the line has one."""
        board = forum.BOARD.search(text) if "board" in text.lower() else None
        sgf = _SGF_INSIDE.search(text) or (sgf_syntax.START.match(text) if not self._has_begun() else None)
        if found := board or sgf:
            if "{" in text[: found.start()]:
                return None
            # A link's host is no prose.
            if (
                before := re.sub(r"\S*$", "", text[: found.start()])
                if text[found.start()] == "/"
                else text[: found.start()]
            ):
                self._take_line(before)
            self._end(is_another_game_next=True)
            if not board:
                return self._take_sgf(text[found.start() :])
            self._ended.append(forum.forum_draft(board, self._line_number))
            return text[board.end() :]
        if headers.is_setting(text):
            if self._draft.line.moves:
                self._end(is_another_game_next=True)
            headers.take_setting(text, self._draft)
            return ""
        if is_counters(text):
            self._take_prose(Prose(text, [], 0, "", is_heading=False))
            return ""
        if not _POSITION.match(text) and not header_size(text):
            return None
        if self._draft.line.moves or self._draft.start or self._diagram:
            self._end(is_another_game_next=True)
        self._is_in_tags, self._interruption, self._doubt = False, None, None
        if header_size(text):
            self._diagram = Diagram(self._draft, text, self._line_number, list(self._recent))
        else:
            self._draft.start = text
        return ""

    def _has_begun(self) -> bool:
        return bool(self._draft.tags or self._draft.line.moves)

    def _take_sgf(self, first_line: str) -> str:
        text = sgf_syntax.SgfText(first_line, self._next_line)
        try:
            read_sgf(text, self._draft)
        except sgf_syntax.BrokenSgfError as problem:
            # What follows a broken bracket cannot be told from a game, so the file ends here.
            raise PenteError("line {line}: {reason}", line=self._line_number, reason=problem) from None
        self._end(is_another_game_next=False)
        return text.rest

    def _take_prose(self, prose: Prose) -> None:
        self._recent.append(prose.text)
        self.first_words = self.first_words or prose.words
        has_moves = bool(self._draft.line.moves)
        if self._diagram and not has_moves and prose.moves < _MOVES_OF_A_GAME * 2:
            self._diagram.take_text(prose.text)
            # Advice below a board names moves that were never played.
            self._interruption = self._interruption or (self._line_number, prose)
        elif prose.result and has_moves:
            self._finish_with(prose.result)
        elif prose.is_heading and has_moves:
            self._end(is_another_game_next=True)
        elif prose.moves and (self._doubt is None or prose.moves > self._doubt[1].moves):
            self._doubt = self._line_number, prose, self._is_after_blank_line or not has_moves
        elif has_moves:
            self._interruption = self._interruption or (self._line_number, prose)

    def _take_moves(self, line: str, tokens: list[Token]) -> str:
        """Take tokens up to the end of the line or of the game, and return the rest of the line."""
        start = 0
        for index, token in enumerate(tokens):
            if token.kind not in (Kind.RESULT, Kind.TAGS, Kind.NUMBER):
                continue
            if token.kind is not Kind.NUMBER or token.text == "1":
                self._take_row(tokens[start:index])
                start = index
            if self._moves.is_open:
                continue
            if token.kind is Kind.TAGS:
                return token.text
            if token.kind is Kind.RESULT:
                self._finish_with(token.text)
                return line[token.end :] if any(each.kind in (Kind.MOVE, Kind.TAGS) for each in tokens[index:]) else ""
            if self._moves.starts_again(token) and any(each.kind is Kind.MOVE for each in tokens[index:]):
                self._end(is_another_game_next=True)
        self._take_row(tokens[start:])
        return ""

    def _take_row(self, tokens: list[Token]) -> None:
        first_move = next((index for index, token in enumerate(tokens) if token.kind is Kind.MOVE), None)
        if first_move is not None and not self._moves.is_open:
            # A number vouches that the words before it took no move with them, and began no other game.
            if self._moves.is_numbered or any(token.kind is Kind.NUMBER for token in tokens[:first_move]):
                self._settle_doubt(is_title=not self._draft.line.moves, is_vouched=bool(self._draft.line.moves))
            elif unclear := self._doubt or self._interruption:
                self._note_unclear(*unclear[:2])
            self._interruption = self._doubt = None
        self._is_in_tags &= not tokens
        self._moves.take_row(tokens, self._line_number)

    def _settle_doubt(self, *, is_title: bool, is_vouched: bool = False) -> None:
        if self._doubt and not is_vouched and (not is_title or self._doubt[1].moves >= _MOVES_OF_A_GAME):
            self._note_unclear(*self._doubt[:2])

    def _note_unclear(self, line_number: int, prose: Prose) -> None:
        text = quote(prose.text)
        if prose.moves:
            problem = PenteError("{text} may hold moves: write them alone, or put it in braces", text=text)
        else:
            problem = PenteError("{text} may start another game: number the moves, or put it in braces", text=text)
        self._draft.note(line_number, problem)

    def _finish_with(self, result: str) -> None:
        self._draft.result = result_named(result)
        self._settle_doubt(is_title=not self._draft.line.moves)
        self._doubt = None
        self._end(is_another_game_next=False)

    def _end(self, *, is_another_game_next: bool) -> None:
        has_moves = bool(self._draft.line.moves)
        stands_apart = self._doubt is not None and self._doubt[2]
        self._settle_doubt(is_title=not has_moves or (stands_apart and is_another_game_next))
        self._moves.finish(self._line_number)
        if self._diagram:
            self._diagram.finish()
        if not self._draft.is_empty:
            self._ended.append(self._draft)
        self._begin()
