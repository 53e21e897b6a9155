"""A stream as lines of text, whatever its encoding and line ends, in bounded memory."""

import codecs
import functools
import itertools
import math
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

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
        (self._source,) = itertools.tee(lines, 1)
        self._counted = self._count()
        self.current, self.number, self.length = "", 0, 0

    def __iter__(self) -> Iterator[str]:
        return self._counted

    def take(self) -> str | None:
        """The next line, or None at the end."""
        return next(self._counted, None)

    def ahead(self) -> Iterator[str]:
        """The lines to come, up to the length of a game. They can still be taken."""
        length = 0
        for line in itertools.tee(self._source)[1]:
            yield line
            if (length := length + len(line) + 1) > LONGEST_GAME:
                return

    def _count(self) -> Iterator[str]:
        for line in self._source:
            self.number += 1
            self.length += len(line) + 1
            if self.length > LONGEST_GAME:
                raise PenteError("a game is longer than the limit of {limit} characters", limit=LONGEST_GAME)
            self.current = _COLOUR_CODE.sub("", line) if "\x1b" in line else line
            yield self.current


def decoded_lines(blocks: Iterator[bytes]) -> Iterator[str]:
    """The lines of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    head = next(blocks, b"")
    blocks = itertools.chain([head], blocks)
    # Zero bytes come with UTF-16, UTF-32 and binary data. Without them, lines can be split before they are decoded.
    if b"\0" in head:
        sample = head[: len(head) // 4 * 4].translate(_WITHOUT_SURROGATES)
        match = _readings(sample, (*_WIDE_ENCODINGS, "latin_1"), threshold=1).best()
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
    # A line is too short to be judged by how natural it looks, so every encoding that fits is wanted.
    matches = _readings(raw.removeprefix(codecs.BOM_UTF8), _LINE_ENCODINGS, threshold=math.inf, steps=1, chunk_size=1)
    line = DecodedLine(min(matches, key=lambda match: _LINE_ENCODINGS.index(match.encoding)))
    line.raw = raw
    return line


def _readings(raw: bytes, encodings: tuple[str, ...], **options: Any) -> "CharsetMatches":
    import charset_normalizer  # It is slow to load, and ASCII files do not need it.

    return charset_normalizer.from_bytes(raw, cp_isolation=list(encodings), preemptive_behaviour=False, **options)
