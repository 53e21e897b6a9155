"""Splits lines into games, and hands each line to the reader of its format.

Two rules hold throughout: turn numbers are checked, and nothing that may be a move is dropped in silence.
"""

import collections
import re
from collections.abc import Iterable, Iterator

from pente_core.errors import PenteError, quote
from pente_core.records import forum, headers, sgf_syntax
from pente_core.records.building import Options, is_another_game
from pente_core.records.captions import is_counters
from pente_core.records.diagram import Diagram, header_size
from pente_core.records.draft import Draft
from pente_core.records.escapes import unescaped_tag
from pente_core.records.move_list import MoveList
from pente_core.records.prose import MOVES_OF_A_GAME, Prose, ProseCheck, prose_in
from pente_core.records.record import UNKNOWN, result_named
from pente_core.records.semicolons import Semicolons
from pente_core.records.sgf_reading import read_sgf
from pente_core.records.tag_names import GAME, NAME, ORDER, usual_name
from pente_core.records.text import Lines
from pente_core.records.tokens import Kind, Token, tokens_of

_USUAL_TAG_STARTS = {f"[{name}": name for name in ORDER if name != GAME}
_USUAL_RESULTS = {"1-0", "0-1", "1/2-1/2"}
# Quotes in values are not escaped, so a tag runs to the last quote of its line. That way no value can forge a tag.
_TAG = re.compile(rf'\[({NAME})["“”](.*)["“”]\s{{0,9}}\]')
_SHORTEST_TAG = re.compile(rf'\[({NAME})["“”](.{{0,200}}?)["“”]\s{{0,9}}\]')
_COMMENT_START = re.compile(r"\{|(?<!\S);\s")
_POSITION = re.compile(r"pente/\d")
_SGF_INSIDE = re.compile(r"\(\s*;\s*[A-Z]{1,2}\[")
# Byte order marks, zero-width spaces and the end-of-file mark of DOS.
_INVISIBLE = "\ufeff\u200b\x1a\0 \t"
_MOST_PARTS_ON_A_LINE = 1000


def split_games(lines: Iterable[str], options: Options, *, must_hold_games: bool = True) -> Iterator[Draft]:
    """The games in these lines. Text with no game in it gives one draft, whose first word is then refused as a move."""
    splitter, found = _Splitter(lines, options), False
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

    def __init__(self, lines: Iterable[str], options: Options) -> None:
        self._lines, self._options = Lines(lines), options
        self._ended: list[Draft] = []
        self._recent: collections.deque[str] = collections.deque(maxlen=3)
        self.first_words: list[str] = []
        self._is_after_blank_line = self._is_after_result = self._has_a_game_a_line = False
        self._begin()

    def split(self) -> Iterator[Draft]:
        for line in self._lines:
            # A fast path for the usual tags, which make up half of a file from the site.
            start, _, rest = line.partition(' "')
            name, draft = _USUAL_TAG_STARTS.get(start), self._draft
            if name and rest[-2:] == '"]' and self._is_in_tags and name not in draft.tags and "&" not in rest:
                draft.tags[name] = rest[:-2]
                continue
            self._take_line(line)
            if self._ended:
                yield from self._ended
                self._ended, self._lines.length = [], 0
        self._end(is_another_game_next=False)
        yield from self._ended

    def _begin(self) -> None:
        self._draft = Draft()
        self._moves, self._prose_check = MoveList(self._draft), ProseCheck(self._draft)
        self._semicolons = Semicolons(self._draft)
        self._diagram: Diagram | None = None
        self._is_in_tags = self._has_blank_line_after_tags = False

    def _take_line(self, line: str) -> None:
        if self._diagram and not self._diagram.has_all_rows and self._diagram.take_row(line, self._lines.number):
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
        self._draft.note(self._lines.number, PenteError("{text} is not a tag", text=quote(line)))

    def _take_tag(self, line: str, *, is_shared: bool) -> str:
        """Take the tag that starts a line, and return the rest."""
        tag = None if is_shared else _TAG.fullmatch(line)
        # No game's name has a quote in it, so a `Game` tag can share its line, as in text pasted from a web page.
        if not tag or usual_name(tag[1]) == GAME:
            tag = _SHORTEST_TAG.match(line)
        name, draft = usual_name(unescaped_tag(tag[1])) if tag else "", self._draft
        starts_game = bool(name) and name in (GAME, next(iter(draft.tags), name))
        if self._moves.is_open and not starts_game:
            return self._take_other(line, line)
        if not tag or not name:
            if draft.line.moves or forum.BOARD.search(line) or not (draft.tags or '"' in line):
                return self._take_other(line, line)
            draft.note(self._lines.number, PenteError("{text} is not a tag", text=quote(line)))
            return ""
        follows_empty_game = name in draft.tags and (self._has_blank_line_after_tags or name == GAME)
        is_broken = draft.problem or not self._prose_check.is_clear
        follows_broken_game = name == GAME and self._is_after_blank_line and is_broken
        has_ended_already = self._is_after_result and draft.is_empty
        if not (self._is_in_tags or has_ended_already) or follows_empty_game or follows_broken_game:
            self._end(is_another_game_next=True)
        # A web page that made the name's spaces non-breaking has done the same to the value's.
        value = tag[2].replace("\xa0", " ") if "\xa0" in tag[1] else tag[2]
        self._draft.tags.setdefault(name, unescaped_tag(value))
        self._is_in_tags = True
        return line[tag.end() :]

    def _take_other(self, line: str, text: str) -> str:
        """Take a line that is no tag, and return the part of it that belongs to the next game."""
        self._is_after_result = False
        if self._moves.is_open:
            if not sgf_syntax.SURE_START.match(text):
                line = self._moves.go_on_with_comment(line)
                return self._take_moves(line, self._tokens_of(line))
            self._end(is_another_game_next=True)
        if self._draft.line.moves and not (self._draft.tags or self._draft.start or self._moves.has_numbers):
            self._end_if_another_list(line)
        if text == UNKNOWN:
            self._is_in_tags = False  # It is all that a game with no moves has after its tags.
        words = text.split()
        has_result = words[-1] in _USUAL_RESULTS
        if self._prose_check.is_clear and self._moves.take_plain(words[:-1] if has_result else words):
            self._is_in_tags = False
            if has_result:
                self._finish_with(words[-1])
            return ""
        if (rest := self._take_other_format(text)) is not None:
            return rest
        tokens = self._moves.without_notes(self._tokens_of(line))
        if not self._draft.line.moves and not any(token.kind is Kind.MOVE for token in tokens):
            self._take_header(line)
        prose, tokens = prose_in(text, tokens, is_first=not self._draft.line.moves)
        if prose:
            self._take_prose(prose)
        return self._take_moves(line, tokens)

    def _tokens_of(self, line: str) -> list[Token]:
        return self._semicolons.tokens_of(line, has_numbers=self._moves.has_numbers)

    def _end_if_another_list(self, line: str) -> None:
        """Lists with no tags, numbers or results may stand one to a line. Only their moves show where one ends."""
        tokens, draft = tokens_of(line), self._draft
        moves = [name for token in tokens if token.kind is Kind.MOVE for name in self._moves.names_in(token.text)]
        if not moves or tokens[0].kind is not Kind.MOVE:
            return
        is_one_line = self._moves.rows == 1
        if (is_one_line and self._has_a_game_a_line) or (
            len(moves) >= MOVES_OF_A_GAME and is_another_game(moves, draft, self._options)
        ):
            self._end(is_another_game_next=True)
            self._draft.game, self._draft.size = draft.game, draft.size
            self._has_a_game_a_line = is_one_line

    def _take_header(self, line: str) -> None:
        try:
            self._moves.expect_columns(headers.move_columns(line))
        except PenteError as problem:
            self._draft.note(self._lines.number, problem)

    def _take_other_format(self, text: str) -> str | None:
        """Take a board of the forum, an SGF game, a position's text or a diagram's header, if the line has one."""
        board = forum.BOARD.search(text)
        sgf = (None if self._has_begun() else sgf_syntax.START.match(text)) or _SGF_INSIDE.search(text)
        if found := min(filter(None, (board, sgf)), key=lambda each: each.start(), default=None):
            before = text[: found.start()]
            if _COMMENT_START.search(before):
                return None
            if found[0].startswith("/"):
                before = re.sub(r"\S*$", "", before)  # The start of the link.
            if before:
                self._take_line(before)
            self._end(is_another_game_next=True)
            if found is sgf:
                return self._take_sgf(text[found.start() :])
            self._ended.append(forum.forum_draft(found, self._lines.number))
            return text[found.end() :]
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
        self._is_in_tags = False
        self._prose_check.clear()
        if header_size(text):
            self._diagram = Diagram(self._draft, text, self._lines.number, list(self._recent))
        else:
            self._draft.start = text
        return ""

    def _has_begun(self) -> bool:
        return bool(self._draft.tags or self._draft.line.moves)

    def _take_sgf(self, first_line: str) -> str:
        text = sgf_syntax.SgfText(first_line, self._lines)
        try:
            read_sgf(text, self._draft)
        except sgf_syntax.BrokenSgfError as problem:
            self._draft.note(self._lines.number, problem)
            text.skip_to_another_game()
        self._end(is_another_game_next=False)
        return text.rest

    def _take_prose(self, prose: Prose) -> None:
        self._recent.append(prose.text)
        self.first_words = self.first_words or prose.words
        has_moves = bool(self._draft.line.moves)
        if self._diagram and not has_moves and prose.moves < MOVES_OF_A_GAME * 2:
            self._diagram.take_text(prose.text)
            # Advice below a board names moves that were never played.
            self._prose_check.interrupt(prose, self._lines.number)
        elif prose.result and has_moves:
            self._finish_with(prose.result)
        elif prose.is_heading and has_moves:
            self._end(is_another_game_next=True)
        else:
            self._prose_check.take(prose, self._lines.number, is_after_blank_line=self._is_after_blank_line)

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
                self._take_last_comment(tokens[index + 1 :])
                self._finish_with(token.text)
                return line[token.end :] if any(each.kind in (Kind.MOVE, Kind.TAGS) for each in tokens[index:]) else ""
            if self._moves.starts_again(token) and any(each.kind is Kind.MOVE for each in tokens[index:]):
                self._end(is_another_game_next=True)
        self._take_row(tokens[start:])
        return ""

    def _take_last_comment(self, after_result: list[Token]) -> None:
        """A comment that ends the line of the result belongs to the last move."""
        if all(token.kind is Kind.LINE_COMMENT or token.text.endswith("}") for token in after_result):
            self._take_row(after_result)

    def _take_row(self, tokens: list[Token]) -> None:
        first_move = next((index for index, token in enumerate(tokens) if token.kind is Kind.MOVE), None)
        if first_move is not None and not self._moves.is_open:
            has_number = any(token.kind is Kind.NUMBER for token in tokens[:first_move])
            self._prose_check.before_move(is_numbered=has_number or self._moves.is_numbered)
        self._is_in_tags &= all(token.kind is Kind.LINE_COMMENT for token in tokens)
        self._moves.take_row(tokens, self._lines.number)

    def _finish_with(self, result: str) -> None:
        self._draft.result = result_named(result)
        self._is_after_result, self._has_a_game_a_line = True, False
        self._end(is_another_game_next=False)

    def _end(self, *, is_another_game_next: bool) -> None:
        self._prose_check.finish(is_another_game_next=is_another_game_next)
        self._moves.finish(self._lines.number)
        if self._diagram:
            self._diagram.finish()
        if not self._draft.is_empty:
            self._ended.append(self._draft)
        self._begin()
