"""The text of a game file: its lines, their limits, and `&#NUMBER;` for a character that a format cannot hold."""

import codecs
import io
import itertools
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from pente_core.errors import PenteError
from pente_core.support.text import NotTextError, encoding_of

# A real game has about 500 characters, in lines of 80.
LONGEST_LINE, LONGEST_GAME = 100_000, 1_000_000
# A power cut can leave zero bytes in place of text. Each run of them is given as this line.
ZEROS = "\0\0"
# Readers join the lines of a PGN comment with a space. This ends a line that must be joined without one.
CONTINUED = "&#;"

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
# In East Asian code pages, the second byte of a character may look like a sign.
_WORD = re.compile("(?:[A-Za-z0-9]|[^\0-\x7f][0-~]?)++")
# chardet has no option to favour a language, and takes a lone "é" for Greek. A few Portuguese words tip such a tie.
_FAVOURED = "de do da que"
# Control characters, the other line breaks of Unicode and halves of characters, but not tab, LF and CR.
CONTROLS = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]"
UNSAFE_IN_TAGS = rf"{CONTROLS}|&(?=#)"
# Readers also turn tabs into spaces, and drop the invisible characters.
UNSAFE = rf"{UNSAFE_IN_TAGS}|[\t\r\ufeff\u200b]"
_ESCAPE = re.compile(r"&#([0-9]{1,7});")


class Lines:
    """The numbered lines in blocks of text or bytes, without a terminal's colour codes, read in bounded memory.

    `length` counts the characters of the current game.
    """

    def __init__(self, blocks: Iterator[Any]) -> None:
        head = next(blocks, "")
        blocks = itertools.chain([head], blocks)
        wide = isinstance(head, bytes) and wide_encoding(head)
        self._keeps_bytes = wide is None
        if isinstance(head, bytes):
            # Bytes that are not UTF-8 are kept until their line is taken, because people join files of both kinds.
            blocks = codecs.iterdecode(blocks, wide or "utf-8", "replace" if wide else "surrogateescape")
        (self._source,) = itertools.tee(_split(blocks), 1)
        self._counted = self._count()
        self._code_page = self._as_saved = self.current = ""
        self.number = self.length = 0

    def __iter__(self) -> Iterator[str]:
        return self._counted

    @property
    def raw(self) -> bytes | None:
        """The bytes of the current line, where they are known, for a format that names its own encoding."""
        if self.current.isascii():
            return self.current.encode()
        return _bytes_of(self._as_saved) if self._keeps_bytes else None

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
            if not line.isascii():
                self._as_saved = line
                line = self._in_code_page(line) if self._keeps_bytes and _NOT_UTF8.search(line) else line
            self.current = line
            yield line

    def _in_code_page(self, line: str) -> str:
        if not self._code_page:
            # Tags and moves would drown a few foreign words, and words in UTF-8 would mislead chardet.
            words = dict.fromkeys(_WORD.findall(" ".join([line, *self.ahead()])))
            self._code_page = encoding_of(_bytes_of(" ".join([_FAVOURED, *filter(_NOT_UTF8.search, words), ""])))
        return _bytes_of(line).decode(self._code_page, "replace")


def wide_encoding(head: bytes) -> str | None:
    """The encoding of a file that starts so, if that is UTF-16 or UTF-32. Binary data raises `NotTextError`."""
    if b"\0" not in head:
        return None
    if not (text := re.sub(rb"\0{8,}", b"", head).rstrip(b"\0")):
        raise zeros_error()
    # Only those two and binary data have single zero bytes. A few whole characters tell which it is.
    encoding = encoding_of((text + bytes(-len(text) % 4))[:256]).lower() if b"\0" in text else ""
    return encoding if encoding.startswith(("utf-16", "utf-32")) else None


def zeros_error() -> PenteError:
    return NotTextError("there are zero bytes in place of text, as after a power cut")


def _bytes_of(line: str) -> bytes:
    return line.encode(errors="surrogateescape")


def _split(blocks: Iterable[str]) -> Iterator[str]:
    """Split text at CRLF, LF and CR, and at nothing else."""
    rest, line_ends = "", io.IncrementalNewlineDecoder(None, translate=True)
    for block in map(line_ends.decode, blocks):
        text = re.sub("\0\0+", f"\n{ZEROS}\n", rest + block) if "\0" in block else rest + block
        lines = (_COLOUR_CODE.sub("", text) if "\x1b" in text else text).split("\n")
        if len(text) > LONGEST_LINE and max(map(len, lines)) > LONGEST_LINE:
            raise PenteError("a line is longer than the limit of {limit} characters", limit=LONGEST_LINE)
        rest = lines.pop()
        yield from lines
    yield rest


def escaped(text: str, unsafe: str) -> str:
    """`unsafe` is the pattern of the characters to escape."""
    return re.sub(unsafe, lambda found: f"&#{ord(found[0])};", text)


def unescaped(text: str) -> str:
    return "".join(_ESCAPE.sub(_character, piece) for piece in text.split(f"{CONTINUED} ")) if "&#" in text else text


def unescaped_tag(value: str) -> str:
    """Only what we escape in a tag is undone, because pente.org and our first releases escape nothing there."""

    def undone(found: re.Match[str]) -> str:
        character = _character(found)
        return character if re.match(UNSAFE_IN_TAGS, character + value[found.end() : found.end() + 1]) else found[0]

    return _ESCAPE.sub(undone, value) if "&#" in value else value


def pieces_of(text: str) -> list[str]:
    """A text in parts that each fit on a line, however they are escaped."""
    longest = LONGEST_LINE // 10
    return [text[start : start + longest] for start in range(0, len(text), longest)]


def _character(found: re.Match[str]) -> str:
    return chr(code) if (code := int(found[1])) <= sys.maxunicode else found[0]
