"""The brackets, nodes and properties of one SGF game, taken from lines as they are needed."""

import re
from collections.abc import Callable, Iterator

from pente_core.errors import PenteError, quote

START = re.compile(r"\(\s*(?:;|$)")
# From this number of `GM` on, the file comes from pente.org, which does not escape its values.
_FIRST_SITE_GAME = 101

Properties = dict[str, list[str]]

_NEXT = re.compile(r"\s*([();\[]|[A-Za-z]+|\S|$)")
_ESCAPED_VALUE = re.compile(r"(?:[^\\\]]|\\.)*+")
_SITE_VALUE = re.compile(r".*?(?=\]\s*(?:[A-Z]+\[|[;()\[]|$))|.*")


class BrokenSgfError(PenteError):
    """Text that is not SGF."""


class SgfText:
    """`next_line` returns None at the end of the file."""

    def __init__(self, first_line: str, next_line: Callable[[], str | None]) -> None:
        self._line, self._place, self._next_line = first_line, 0, next_line
        self._is_from_the_site = False

    @property
    def rest(self) -> str:
        """What follows the game in its last line."""
        return self._line[self._place :]

    def events(self) -> Iterator[str | Properties]:
        """Each `(`, each node's properties and each `)`, up to the game's last bracket."""
        depth, name = 0, ""
        node: Properties | None = None
        while True:
            word = self._word()
            if word == "[" and node is not None and name:
                node.setdefault(name, []).append(value := self._value())
                self._is_from_the_site |= name == "GM" and re.fullmatch(r"1[0-9][0-9]", value) is not None
            elif word.isascii() and word.isalpha() and node is not None:
                # Old files spell names out, and only their capitals count.
                name = "".join(filter(str.isupper, word)) or word.upper()
            elif word in ("(", ")", ";"):
                if node is not None:
                    yield node
                node, name = {} if word == ";" else None, ""
                if word != ";":
                    depth += 1 if word == "(" else -1
                    yield word
                    if depth == 0:
                        return
            else:
                raise BrokenSgfError("{text} has no place in SGF", text=quote(word + self.rest))

    def _word(self) -> str:
        while not (found := _NEXT.match(self._line, self._place)) or not found[1]:
            self._advance()
        self._place = found.end()
        return found[1]

    def _value(self) -> str:
        pieces = []
        while True:
            found = (_SITE_VALUE if self._is_from_the_site else _ESCAPED_VALUE).match(self._line, self._place)
            assert found
            pieces.append(found[0] if self._is_from_the_site else re.sub(r"\\(.)", r"\1", found[0]))
            ending = self._line[found.end() : found.end() + 1]
            if ending == "]":
                self._place = found.end() + 1
                return "".join(pieces)
            # A backslash at the end of a line joins it to the next.
            pieces.append("" if ending else "\n")
            self._advance()

    def _advance(self) -> None:
        line = self._next_line()
        self._line, self._place = line or "", 0
        if line is None:
            raise BrokenSgfError("the SGF ends before its last bracket")
