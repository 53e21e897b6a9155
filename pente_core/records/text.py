"""A stream as lines of text, whatever its encoding and line ends, in bounded memory."""

import codecs
import collections
import functools
import itertools
import math
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pente_core.errors import PenteError
from pente_core.records.limits import LONGEST_GAME, LONGEST_LINE

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatches

BLOCK = 16_384

_WIDE_ENCODINGS = ("utf_16", "utf_32", "utf_16_le", "utf_16_be")
# In order of preference. Latin-1 takes the five bytes that Windows-1252 leaves undefined.
_LINE_ENCODINGS = ("utf_8", "cp1252", "latin_1")
# A block can end between the two halves of a UTF-16 character, which must not count against UTF-16.
_WITHOUT_SURROGATES = bytes.maketrans(bytes(range(0xD8, 0xE0)), b"N" * 8)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


class NotTextError(PenteError):
    """A picture, a program or other binary data."""


class DecodedLine(str):
    """A line beyond ASCII, with its bytes, for a format that names its own encoding."""

    raw: bytes


class Lines:
    """Numbered lines, without a terminal's colour codes. `length` counts the characters of the current game."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._ahead: collections.deque[str] = collections.deque()
        self.current, self.number, self.length = "", 0, 0

    def take(self) -> str | None:
        """The next line, or None at the end."""
        line = self._ahead.popleft() if self._ahead else next(self._lines, None)
        if line is not None:
            self.number += 1
            self.length += len(line) + 1
            if self.length > LONGEST_GAME:
                raise PenteError("a game is longer than the limit of {limit} characters", limit=LONGEST_GAME)
            self.current = line = _COLOUR_CODE.sub("", line) if "\x1b" in line else line
        return line

    def ahead(self) -> Iterator[str]:
        """The lines to come, up to the length of a game. They can still be taken."""
        yield from self._ahead
        length = sum(len(line) + 1 for line in self._ahead)
        while length < LONGEST_GAME and (line := next(self._lines, None)) is not None:
            self._ahead.append(line)
            length += len(line) + 1
            yield line


def decoded_lines(blocks: Iterator[bytes]) -> Iterator[str]:
    """The lines of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    head = next(blocks, b"")
    blocks = itertools.chain([head], blocks)
    # Zero bytes come with UTF-16, UTF-32 and binary data. Without them, lines can be split before they are decoded.
    if b"\0" in head:
        sample = head[: len(head) // 4 * 4].translate(_WITHOUT_SURROGATES)
        match = _readings(sample, (*_WIDE_ENCODINGS, "latin_1"), most_noise=1).best()
        if match is None:
            raise NotTextError("this is not a text file or a zip file")
        if match.encoding in _WIDE_ENCODINGS:
            return lines_of(codecs.iterdecode(blocks, match.encoding, "replace"))
    lines = lines_of(block.decode("latin-1") for block in blocks)
    return (line if line.isascii() else _decoded(line.encode("latin-1")) for line in lines)


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    """Split text at CRLF, LF and CR, and at nothing else."""
    rest = ""
    for block in blocks:
        text = rest + block
        # The LF of a CRLF may be in the next block.
        held = "\r" if text.endswith("\r") else ""
        lines = text.removesuffix(held).replace("\r\n", "\n").replace("\r", "\n").split("\n")
        if len(text) > LONGEST_LINE and max(map(len, lines)) > LONGEST_LINE:
            raise PenteError("a line is longer than the limit of {limit} characters", limit=LONGEST_LINE)
        rest = lines.pop() + held
        yield from lines
    yield rest.removesuffix("\r")


@functools.lru_cache(maxsize=512)
def _decoded(raw: bytes) -> DecodedLine:
    """One line at a time, because people join files of different encodings. The cache is for players' names."""
    matches = _readings(raw.removeprefix(codecs.BOM_UTF8), _LINE_ENCODINGS, most_noise=math.inf)
    line = DecodedLine(min(matches, key=lambda match: _LINE_ENCODINGS.index(match.encoding)))
    line.raw = raw
    return line


def _readings(raw: bytes, encodings: tuple[str, ...], most_noise: float) -> "CharsetMatches":
    import charset_normalizer  # It is slow to load, and ASCII files do not need it.

    return charset_normalizer.from_bytes(
        raw, cp_isolation=list(encodings), threshold=most_noise, preemptive_behaviour=False
    )
