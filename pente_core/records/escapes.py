"""Any text as a comment: what a format cannot hold is written as `&#NUMBER;`, as in HTML."""

import re
import sys

# Control characters, the other line breaks of Unicode, halves of characters, and the invisible ones that readers drop.
UNSAFE = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\u200b"

_ESCAPE = re.compile(r"&#([0-9]{1,7});")


def escaped(text: str, also: str = "") -> str:
    """`also` is a pattern for more characters to escape."""
    pattern = rf"[{UNSAFE}]|&(?=#)" + (f"|{also}" if also else "")
    return re.sub(pattern, lambda found: f"&#{ord(found[0])};", text)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(code) if (code := int(found[1])) <= sys.maxunicode else found[0], text)
