"""Splits lines into games, reads their PGN tags, and hands every other line to the reader of its format."""

import collections
import re
from collections.abc import Iterator
from typing import Any

from pente_core.errors import PenteError, quote
from pente_core.records import boards
from pente_core.records.builder import Draft, Options, is_another_game
from pente_core.records.move_text import HEADING, MOVES_OF_A_GAME, MoveText, Prose, Token, only, tokens_of
from pente_core.records.sgf_reading import SURE_START, read_sgf
from pente_core.records.tag_names import ANY_GAME, GAME, NAME, ORDER, UNKNOWN, result_named, usual_name
from pente_core.records.text import ZEROS, Lines, unescaped_tag, zeros_error

_USUAL_TAG_STARTS = {f"[{name}": name for name in ORDER if name != GAME}
# Quotes in values are not escaped, so a tag runs to the last quote of its line. That way no value can forge a tag.
_TAG = re.compile(rf'\[({NAME})["“”](.*)["“”]\s{{0,9}}\]')
_SHORTEST_TAG = re.compile(rf'\[({NAME})["“”](.{{0,200}}?)["“”]\s{{0,9}}\]')
# A line such as `Game: Keryo-Pente` or `Size: 19`.
_SETTING = re.compile(
    rf"""(?:game\ ?(?:type)?|variante?|rules|regras|jogo)\s*[:=]\s*(?P<game>{ANY_GAME})
    | (?:board\ size|board|size|tamanho|tabuleiro)\s*[:=]\s*(?P<size>[1-9][0-9]?)(?:\s*[x×]\s*(?P=size))?""",
    re.VERBOSE | re.IGNORECASE,
)
_SGF_START, _SGF_INSIDE = re.compile(r"\(\s*(?:;|$)"), re.compile(r"\(\s*;\s*[A-Z]{1,2}\[")
# Byte order marks, zero-width spaces and the end-of-file mark of DOS.
_INVISIBLE = "\ufeff\u200b\x1a\0 \t"
_MOST_PARTS_ON_A_LINE = 1000


class Splitter:
    """Gives the drafts in blocks of text or bytes.

    A game ends at its result, or where its numbers or another game start. Text with no game in it gives one draft,
    with its first words in place of moves.
    """

    def __init__(self, blocks: Iterator[Any], options: Options) -> None:
        self._lines, self._options = Lines(blocks), options
        self._ended: list[Draft] = []
        # The last lines of prose, which may be a diagram's captions.
        self._recent: collections.deque[str] = collections.deque(maxlen=3)
        self._first_text = ""
        self._has_found = self._is_after_blank_line = self._has_a_game_a_line = False
        self._is_between_games = True
        self._begin()

    def __iter__(self) -> Iterator[Draft]:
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
        if not (self._is_between_games and self._draft.is_empty):
            self._end(is_another_game_next=False)
        yield from self._ended
        if self._first_text and not self._has_found:
            self._draft.line.moves, self._draft.is_other_text = self._first_text.split(), True
            yield self._draft

    def _begin(self) -> None:
        self._draft = Draft(self._options)
        self._moves = MoveText(self._draft, self._lines)
        self._diagram: boards.Diagram | None = None
        self._is_in_tags = self._has_blank_line_after_tags = False

    def _end(self, *, is_another_game_next: bool = True) -> None:
        self._moves.finish(is_another_game_next=is_another_game_next)
        if self._diagram:
            self._diagram.finish()
        if not self._draft.is_empty:
            self._ended.append(self._draft)
            self._has_found = True
        self._begin()

    def _end_with(self, result: str) -> None:
        self._draft.result = result_named(result)
        self._is_between_games, self._has_a_game_a_line = True, False
        self._end(is_another_game_next=False)

    def _take_line(self, line: str) -> None:
        text = line.strip().strip(_INVISIBLE)
        if line == ZEROS and not self._draft.is_empty:
            # The rest of this game is lost, and its last move may be cut short.
            self._draft.problem = zeros_error()
            self._end()
        if self._diagram and self._diagram.take(line, self._lines.number):
            return
        if not text:
            self._is_after_blank_line, self._has_blank_line_after_tags = True, bool(self._draft.tags)
            return
        if text[0] == "%" and not self._moves.is_in_comment:
            return  # PGN leaves such a line to other programs.
        self._first_text = self._first_text or text
        for taken in range(_MOST_PARTS_ON_A_LINE):
            line = self._take_tag(text, is_shared=taken > 0) if text[0] == "[" else self._take_other(line, text)
            self._is_after_blank_line = False
            if not (text := line.strip().strip(_INVISIBLE)):
                return
        self._draft.note(self._lines.number, PenteError("{text} is not a tag", text=quote(line)))

    def _take_tag(self, line: str, *, is_shared: bool) -> str:
        """Take the tag that starts a line, and return the rest."""
        tag = None if is_shared else _TAG.fullmatch(line)
        # The site and we start a game with `Game`, which has no quote in it. So a first line can hold several tags.
        if not tag or not self._is_in_tags or usual_name(tag[1]) == GAME:
            tag = _SHORTEST_TAG.match(line) or tag
        name, draft = usual_name(unescaped_tag(tag[1])) if tag else "", self._draft
        starts_game = bool(name) and name in (GAME, next(iter(draft.tags), name))
        if not starts_game and self._moves.is_open:
            return self._take_other(line, line)
        if not tag or not name:
            if draft.line.moves or boards.FORUM_BOARD.search(line) or not (draft.tags or '"' in line):
                return self._take_other(line, line)
            draft.note(self._lines.number, PenteError("{text} is not a tag", text=quote(line)))
            return ""
        follows_empty_game = name in draft.tags and (self._has_blank_line_after_tags or name == GAME)
        is_broken = draft.problem or self._moves.suspect or self._moves.interruption
        follows_broken_game = name == GAME and self._is_after_blank_line and is_broken
        has_ended_already = self._is_between_games and draft.is_empty
        if not (self._is_in_tags or has_ended_already) or follows_empty_game or follows_broken_game:
            self._end()
        # A web page that made the name's spaces non-breaking has done the same to the value's.
        value = tag[2].replace("\xa0", " ") if "\xa0" in tag[1] else tag[2]
        self._draft.tags.setdefault(name, unescaped_tag(value))
        self._is_in_tags = True
        return line[tag.end() :]

    def _take_other(self, line: str, text: str) -> str:
        """Take a line that is no tag, and return the part of it that belongs to the next game."""
        self._is_between_games = False
        if self._moves.is_open:
            if not SURE_START.match(text):
                line = self._moves.go_on_with_comment(line)
                return self._take_moves(line, self._moves.tokens_in(line))
            self._end()
        if self._draft.line.moves and not (self._draft.tags or self._draft.start or self._moves.last_number):
            self._end_if_another_list(line)
        if text == UNKNOWN:
            self._is_in_tags = False  # It is all that a game with no moves has after its tags.
        words = text.split()
        has_result = words[-1] in ("1-0", "0-1", "1/2-1/2")
        if self._moves.take_plain(words[:-1] if has_result else words):
            self._is_in_tags = False
            if has_result:
                self._end_with(words[-1])
            return ""
        if (rest := self._take_whole_game(text)) is not None:
            return rest
        if self._take_start(text):
            return ""
        if boards.COUNTERS.fullmatch(text):
            self._take_prose(Prose(text, self._lines.number))
            return ""
        prose, tokens = self._moves.prose_and_tokens(line, text)
        if prose:
            self._take_prose(prose)
        return self._take_moves(line, tokens)

    def _end_if_another_list(self, line: str) -> None:
        """Lists with no tags, numbers or results may stand one to a line. Only their moves show where one ends."""
        tokens, draft = tokens_of(line), self._draft
        moves = [name for token in only(tokens, "move") for name in self._moves.names_in(token.text)]
        if not moves or tokens[0].kind != "move":
            return
        is_one_line = len(self._moves.rows) == 1
        if (is_one_line and self._has_a_game_a_line) or (
            len(moves) >= MOVES_OF_A_GAME and is_another_game(moves, draft)
        ):
            self._end()
            self._draft.game, self._draft.size = draft.game, draft.size
            self._has_a_game_a_line = is_one_line

    def _take_whole_game(self, text: str) -> str | None:
        """Take a board of the forum or an SGF game, if the line has one, and return what follows it."""
        has_begun = self._draft.tags or self._draft.line.moves
        sgf = (None if has_begun else _SGF_START.match(text)) or _SGF_INSIDE.search(text)
        found = min(filter(None, (boards.FORUM_BOARD.search(text), sgf)), key=re.Match.start, default=None)
        if not found or re.search(r"\{|(?<!\S);\s", before := text[: found.start()]):
            return None  # There is none, or it stands in a comment.
        if before := re.sub(r"\S*$", "", before) if found[0].startswith("/") else before:
            self._take_line(before)  # Without the start of a link.
        self._end()
        rest = text[found.end() :]
        if found is sgf:
            rest = read_sgf(text[found.start() :], self._lines, self._draft)
        else:
            try:
                boards.read_forum_board(found, self._draft)
            except PenteError as problem:
                self._draft.note(self._lines.number, problem)
        self._end()
        return rest

    def _take_start(self, text: str) -> bool:
        """Take a setting, a position's text or a diagram's header, and return whether the line is one."""
        setting, header = _SETTING.fullmatch(text), boards.COLUMN_LETTERS.match(text)
        if not (setting or header or re.match(r"pente/\d", text)):
            return False
        if self._draft.line.moves or (not setting and (self._draft.start or self._diagram)):
            self._end()
        draft = self._draft
        if setting:
            draft.game, draft.size = setting["game"] or draft.game, int(setting["size"] or 0) or draft.size
            return True
        self._is_in_tags, self._moves.interruption, self._moves.suspect = False, None, None
        if header:
            self._diagram = boards.Diagram(draft, header, self._lines.number, list(self._recent))
        else:
            draft.start = text
        return True

    def _take_prose(self, prose: Prose) -> None:
        self._recent.append(prose.text)
        has_moves = bool(self._draft.line.moves)
        if self._diagram and not has_moves and prose.moves < MOVES_OF_A_GAME * 2:
            self._diagram.text.append(prose.text)
            # Advice below a board names moves that were never played.
            self._moves.interruption = self._moves.interruption or prose
        elif has_moves and prose.result:
            self._end_with(prose.result)
        elif has_moves and HEADING.match(prose.text):
            self._end()
        else:
            self._moves.take_prose(prose, is_after_blank_line=self._is_after_blank_line)

    def _take_moves(self, line: str, tokens: list[Token]) -> str:
        """Take tokens up to the end of the line or of the game, and return the rest of the line."""
        start = 0
        for index, token in enumerate(tokens):
            if token.kind not in ("result", "tags") and token[:2] != ("number", "1"):
                continue
            self._take_row(tokens[start:index])
            start, after = index, tokens[index + 1 :]
            if self._moves.is_open:
                continue
            if token.kind == "tags":
                return token.text
            if token.kind == "result":
                # A comment that ends the line of the result belongs to the last move.
                if all(each.kind == "line_comment" or each.text.endswith("}") for each in after):
                    self._take_row(after)
                self._end_with(token.text)
                return line[token.end :] if only(after, "move", "tags") else ""
            if len(self._draft.line.moves) > 1 and any(each.kind == "move" for each in after):
                self._end()  # The numbers start again.
        self._take_row(tokens[start:])
        return ""

    def _take_row(self, tokens: list[Token]) -> None:
        self._is_in_tags &= all(token.kind == "line_comment" for token in tokens)
        self._moves.take_row(tokens)
