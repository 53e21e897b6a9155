"""The brackets, nodes and properties of one SGF game, taken from lines as they are needed."""

import codecs
import itertools
import re
from collections.abc import Iterator

from pente_core.errors import PenteError, quote
from pente_core.records.escapes import escaped, pieces_of, unescaped
from pente_core.records.text import DecodedLine, Lines

START = re.compile(r"\(\s*(?:;|$)")
# The start of a game in SGF or PGN, which ends a game whose brackets were never closed.
SURE_START = re.compile(r'\(\s*;\s*(?:FF|GM|SZ|CA|AP)\[[^\\\]]{0,80}\]|\[Game "[^\\\]]{0,80}"\]')

Properties = dict[str, list[str]]
"""A node's values by name, spelled as in a file, with their backslashes."""

_NEXT = re.compile(r"\s*([();\[]|[A-Za-z]+|\S|$)")
_BACKSLASH = re.compile(r"\\\n|\\(.)")
_ESCAPED_VALUE = re.compile(r"(?:[^\\\]]|\\.)*+")
# pente.org, whose games have the numbers from 101, does not escape its values.
_SITE_GAME = re.compile(r"1[0-9][0-9]")
_SITE_VALUE = re.compile(r".*?(?=\]\s*(?:[A-Z]+\[|[;()\[]|$))|.*")
_CHARSET_OR_NEXT_NODE = re.compile(r"(?<![A-Z])CA\s*\[\s*([\w.:-]{1,40})\s*\]|(?<!\\)\]\s*[;()]|^\s*;[BW]\[", re.ASCII)
# Lines are read in these anyway, and editors save a file in one of them whichever it names.
_USUAL_ENCODINGS = {"utf-8", "ascii", "iso8859-1", "cp1252"}
# Java's names, which GoGui writes and Python does not know.
_ALIASES = {"windows-31j": "cp932", "x-windows-949": "cp949", "x-windows-950": "cp950", "x-macroman": "mac_roman"}
# Programs on Windows write the wider encoding under the name of the narrower.
_WIDER_ENCODINGS = {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949"}


def text_of(value: str) -> str:
    """What a value says. A backslash at the end of a line joins it to the next."""
    return unescaped(_BACKSLASH.sub(r"\1", value) if "\\" in value else value)


def value_of(text: str) -> str:
    return "\\\n".join(map(_with_backslashes, pieces_of(escaped(text))))


def spelled(properties: Properties) -> str:
    return "".join(f"{name}[{']['.join(values)}]" for name, values in properties.items())


def _with_backslashes(text: str) -> str:
    # A bracket at the start of a line could be taken for the start of another game.
    return re.sub(r"[\\\]]|^[(\[](?=\s*;|Game)", r"\\\g<0>", text, flags=re.MULTILINE)


class BrokenSgfError(PenteError):
    """Text that is not SGF."""


class SgfText:
    """A game that starts with `text`, which is the end of the current line."""

    def __init__(self, text: str, lines: Lines) -> None:
        self._lines, self._line, self._place = lines, text, 0
        self._is_from_the_site = self._has_node = False
        found = filter(None, map(_CHARSET_OR_NEXT_NODE.search, itertools.chain([text], lines.ahead())))
        self._charset = next((each[1] for each in found), None)

    @property
    def rest(self) -> str:
        """What is not read yet of the current line."""
        return self._line[self._place :]

    def events(self) -> Iterator[str | Properties]:
        """Each `(`, each node's properties and each `)`, up to the game's last bracket."""
        self._decode_first_line()
        depth, name = 0, ""
        node: Properties | None = None
        while True:
            word = self._word()
            if word == "[" and node is not None and name:
                node.setdefault(name, []).append(value := self._value())
                self._is_from_the_site |= name == "GM" and _SITE_GAME.fullmatch(value) is not None
            elif word.isascii() and word.isalpha() and node is not None:
                # Old files spell names out, and only their capitals count.
                name = word if word.isupper() else "".join(filter(str.isupper, word)) or word.upper()
            elif word in ("(", ")", ";"):
                if node is not None:
                    yield node
                self._has_node |= word == ";"
                node, name = {} if word == ";" else None, ""
                if word != ";":
                    depth += 1 if word == "(" else -1
                    yield word
                    if depth == 0:
                        return
            else:
                raise BrokenSgfError("{text} has no place in SGF", text=quote(word + self.rest))

    def skip_to_another_game(self) -> None:
        """In broken SGF the brackets no longer say where the game ends."""
        while not (found := SURE_START.search(self._line, self._place)):
            line = self._lines.take()
            self._line, self._place = line or "", 0
            if line is None:
                return
        self._place = found.start()

    def _word(self) -> str:
        while not (found := _NEXT.match(self._line, self._place)) or not found[1]:
            self._advance()
        if found[1] == "[" or (found[1] == "(" and self._has_node):
            self._refuse_another_game(found.start(1))
        self._place = found.end()
        return found[1]

    def _value(self) -> str:
        pieces = []
        while True:
            found = (_SITE_VALUE if self._is_from_the_site else _ESCAPED_VALUE).match(self._line, self._place)
            assert found
            pieces.append(_with_backslashes(found[0]) if self._is_from_the_site else found[0])
            ending = self._line[found.end() : found.end() + 1]
            if ending == "]":
                self._place = found.end() + 1
                return "".join(pieces)
            pieces.append(f"{ending}\n")
            self._advance()
            self._refuse_another_game(0)

    def _refuse_another_game(self, place: int) -> None:
        if SURE_START.match(self._line, place):
            raise BrokenSgfError("the SGF ends before its last bracket")

    def _advance(self) -> None:
        line = self._lines.take()
        self._line, self._place = "", 0
        if line is None:
            raise BrokenSgfError("the SGF ends before its last bracket")
        self._line = self._decoded(line)

    def _decode_first_line(self) -> None:
        # No character of any encoding hides a round bracket, so counting them finds the game's start again.
        line = self._lines.current
        before = line.count("(") - self._line.count("(")
        self._place = 1  # Should decoding fail, the search for another game starts after this one's bracket.
        self._line, self._place = "(" + self._decoded(line).split("(", before + 1)[-1], 0

    def _decoded(self, line: str) -> str:
        """A line in the encoding that `CA` names."""
        if not self._charset or not (isinstance(line, DecodedLine) or line.isascii()):
            return line
        raw = line.raw if isinstance(line, DecodedLine) else line.encode()
        try:
            encoding = codecs.lookup(_ALIASES.get(self._charset.lower(), self._charset)).name
            if encoding in _USUAL_ENCODINGS or b"(;[]\\".decode(encoding, "replace") != "(;[]\\":
                return line
            return raw.decode(_WIDER_ENCODINGS.get(encoding, encoding))
        except (LookupError, ValueError):
            if line.encode() == raw:
                return line  # It has been saved again as UTF-8.
            raise BrokenSgfError(
                "this is not in the encoding {name} that CA names", name=quote(self._charset)
            ) from None
