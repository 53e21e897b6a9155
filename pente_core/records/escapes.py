"""Any text in any format: a character that the format cannot hold is written as `&#NUMBER;`, as in HTML."""

import re
import sys

from pente_core.records.limits import LONGEST_LINE

# Readers join the lines of a PGN comment with a space. This ends a line that must be joined without one.
CONTINUED = "&#;"

_LONGEST_PIECE = LONGEST_LINE // 10
# Control characters, the other line breaks of Unicode and halves of characters, but not tab, LF and CR.
_CONTROLS = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff"
# Readers also turn tabs into spaces, and drop the invisible characters.
_UNSAFE = rf"[{_CONTROLS}\t\r\ufeff\u200b]|&(?=#)"
_UNSAFE_IN_TAGS = re.compile(rf"[{_CONTROLS}]|&(?=#)")
_ESCAPE = re.compile(r"&#([0-9]{1,7});")


def escaped(text: str, also: str = "") -> str:
    """`also` is a pattern for more characters to escape."""
    return re.sub(f"{_UNSAFE}|{also}" if also else _UNSAFE, _escape, text)


def unescaped(text: str) -> str:
    if "&#" not in text:
        return text
    return "".join(_ESCAPE.sub(_character, piece) for piece in text.split(f"{CONTINUED} "))


def pieces_of(text: str) -> list[str]:
    """A text in parts that each fit on a line, however they are escaped."""
    return [text[start : start + _LONGEST_PIECE] for start in range(0, len(text), _LONGEST_PIECE)]


def without_controls(text: str) -> str:
    return re.sub(f"[{_CONTROLS}]", _escape, text)


def escaped_tag(value: str) -> str:
    return _UNSAFE_IN_TAGS.sub(_escape, value)


def unescaped_tag(value: str) -> str:
    """Only what `escaped_tag` writes is undone, because pente.org and our earlier releases escape nothing in tags."""

    def undone(found: re.Match[str]) -> str:
        character = _character(found)
        return character if _UNSAFE_IN_TAGS.match(character + value[found.end() : found.end() + 1]) else found[0]

    return _ESCAPE.sub(undone, value) if "&#" in value else value


def _escape(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def _character(found: re.Match[str]) -> str:
    return chr(code) if (code := int(found[1])) <= sys.maxunicode else found[0]
