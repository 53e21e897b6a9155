"""A stream as lines of text, whatever its encoding and line ends, in bounded memory."""

import codecs
import itertools
from collections.abc import Iterable, Iterator

from pente_core.errors import PenteError
from pente_core.records.limits import LONGEST_LINE

BLOCK = 16_384

# UTF-32's mark begins like UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Escape is left out, because text that was copied from a terminal can be full of it.
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\v\f\r\x1b"))
# About one byte in ten of compressed data is a control character.
_MOST_CONTROLS = 0.03


class NotTextError(PenteError):
    """A picture, a program or other binary data."""


def decoded_lines(blocks: Iterator[bytes]) -> Iterator[str]:
    """The lines of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    head = next(blocks, b"")
    blocks = itertools.chain([head], blocks)
    if encoding := _wide_encoding(head):
        return lines_of(codecs.iterdecode(blocks, encoding, "replace"))
    if len(head) - len(head.translate(None, _CONTROLS)) > max(2, _MOST_CONTROLS * len(head)):
        raise NotTextError("this is not a text file or a zip file")
    # Each line is decoded by itself, because a collection of games can mix encodings.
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


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0:200:2], head[1:200:2]
    for letters, zeros, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
        if 0 not in letters and 2 * zeros.count(0) > len(zeros):
            return encoding
    return None


def _decoded(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
