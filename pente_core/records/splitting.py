"""Splits lines into games: each one's tags, and the text of its moves without comments or titles."""

import re
from collections.abc import Iterable, Iterator

from pente_core.errors import PenteError, quote
from pente_core.records.comments import Comments
from pente_core.records.limits import LONGEST_GAME
from pente_core.records.moves import count_moves, is_position
from pente_core.records.record import UNKNOWN, result_named
from pente_core.records.tag_names import GAME, ORDER, usual_name

_USUAL_OPENINGS = {f"[{name}": name for name in ORDER if name != GAME}
# Values are not escaped, so a tag runs to the last quote of its line. That way no value can forge another tag.
_TAG = re.compile(r'\[([^"“”\[\]]{1,100})["“”](.*)["“”]\s{0,9}\]')
_SHORTEST_TAG = re.compile(r'\[([^"“”\[\]]{1,100})["“”](.{0,200}?)["“”]\s{0,9}\]')
_BRACKET = re.compile(r"[{(\[]")
_RESULT = re.compile(r"(?<![\w/–-])(?:1[-–]0|0[-–]1|1/2[-–]1/2|½[-–]½)(?![\w/–-])")
_WORDS_FIRST = re.compile(r"[^\w\[]*(?:[^\W\d]{2,}+(?!\d)|$)")
_WORD = re.compile(r"\b[^\W\d]{3,}+\b")
_NUMBERED = re.compile(r"\s*\d+\.")
# Byte order marks, zero-width spaces and the end-of-file mark of DOS.
_INVISIBLE = "\ufeff\u200b\x1a\0 \t"
_MOST_TAGS_ON_A_LINE = 100


class Draft:
    """A game's text. `problem` is the first fault that was found in it."""

    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.lines: list[str] = []
        self.result = UNKNOWN
        self.problem: PenteError | None = None

    def drop_titles(self) -> None:
        """Drop the lines of words above and below the moves."""
        kept = [index for index, line in enumerate(self.lines) if not _is_title(line)]
        if kept or self.tags:
            self.lines = self.lines[kept[0] : kept[-1] + 1] if kept else []

    def looks_like_a_game(self, *, tags_follow: bool) -> bool:
        """Whether this is more than a title or a footer."""
        if self.tags or any(map(is_position, self.lines)):
            return True
        if not self.lines or (tags_follow and _WORDS_FIRST.match(self.lines[0])):
            return False
        return count_moves(" ".join(self.lines)) >= 2


def split_games(lines: Iterable[str], *, must_hold_games: bool = True) -> Iterator[Draft]:
    """The games in these lines. If there is text but no game, that text counts as one, to be read or refused."""
    found, other_text = False, None
    for draft, tags_follow in _Splitter().split(lines):
        draft.drop_titles()
        if draft.looks_like_a_game(tags_follow=tags_follow):
            found = True
            yield draft
        elif draft.lines or draft.problem:
            other_text = other_text or draft
    if other_text and must_hold_games and not found:
        yield other_text


def _is_title(line: str) -> bool:
    if _WORDS_FIRST.match(line):
        return not is_position(line) and count_moves(line) < 2
    return not _NUMBERED.match(line) and bool(_WORD.search(line)) and not count_moves(line)


class _Splitter:
    """A game ends at its result, or where the tags of the next one begin."""

    def __init__(self) -> None:
        self._draft, self._comments = Draft(), Comments()
        self._ended: list[tuple[Draft, bool]] = []
        self._after_blank_line = False

    def split(self, lines: Iterable[str]) -> Iterator[tuple[Draft, bool]]:
        length = 0
        for line in lines:
            length += len(line) + 1
            if length > LONGEST_GAME:
                raise PenteError("a game is longer than the limit of {limit} characters", limit=LONGEST_GAME)
            # Half of a file from the site is tags like these, so they skip the general path.
            opening, _, rest = line.partition(' "')
            name, draft = _USUAL_OPENINGS.get(opening), self._draft
            if name and rest[-2:] == '"]' and not (name in draft.tags or draft.lines or self._comments.is_open):
                draft.tags[name] = rest[:-2]
                continue
            self._take_line(line)
            if self._ended:
                yield from self._ended
                self._ended, length = [], 0
        self._end(tags_follow=False)
        yield from self._ended

    def _take_line(self, line: str) -> None:
        for taken in range(_MOST_TAGS_ON_A_LINE):
            line = line.strip().strip(_INVISIBLE)
            line = self._take_tag(line, is_shared=taken > 0) if line.startswith("[") else self._take_moves(line)
            if not line:
                return
        self._note(PenteError("{text} is not a tag", text=quote(line)))

    def _take_tag(self, line: str, *, is_shared: bool) -> str:
        """Take the tag that starts a line, and return the rest."""
        tag = None if is_shared else _TAG.fullmatch(line)
        # No game's name has a quote in it, so a `Game` tag can share its line, as in text pasted from a web page.
        if not tag or usual_name(tag[1]) == GAME:
            tag = _SHORTEST_TAG.match(line)
        name = usual_name(tag[1]) if tag else ""
        starts_game = bool(name) and name == next(iter(self._draft.tags), name)
        if self._comments.is_open and not starts_game:
            return self._take_moves(line)
        if not tag or not name:
            if self._draft.lines or not (self._draft.tags or '"' in line):
                return self._take_moves(line)
            self._note(PenteError("{text} is not a tag", text=quote(line)))
            return ""
        follows_empty_game = name in self._draft.tags and (self._after_blank_line or name == GAME)
        if self._draft.lines or self._comments.is_open or follows_empty_game:
            self._end(tags_follow=True)
        # Where even the tag's own spaces are non-breaking, those of the value were plain once.
        self._draft.tags.setdefault(name, tag[2].replace("\xa0", " ") if "\xa0" in tag[1] else tag[2])
        return line[tag.end() :]

    def _take_moves(self, line: str) -> str:
        """Take a line of moves, and return the tags that follow them on it."""
        rest = ""
        if not line:
            self._after_blank_line = bool(self._draft.tags)
        elif self._comments.is_open or _BRACKET.search(line):
            line, rest = self._comments.remove(line)
        result = _RESULT.search(line) if "-" in line or "–" in line else None
        if result and not count_moves(line[result.end() :]) and not is_position(line):
            self._draft.lines.append(line[: result.start()])
            self._draft.result = result_named(result[0])
            self._end(tags_follow=False)
        elif line.strip():
            self._draft.lines.append(line)
        return rest

    def _note(self, problem: PenteError) -> None:
        self._draft.problem = self._draft.problem or problem

    def _end(self, *, tags_follow: bool) -> None:
        if self._comments.is_open:
            self._note(PenteError("a comment or a variation is never closed"))
            self._comments = Comments()
        self._ended.append((self._draft, tags_follow))
        self._draft, self._after_blank_line = Draft(), False
