"""Takes `{comments}` and `(variations)` out of the moves, a line at a time."""

import re

from pente_core.errors import PenteError
from pente_core.records.limits import DEEPEST_NESTING

_BRACKET = re.compile(r"[{}()\[]")
_TAG_START = re.compile(r'\[\w[\w\s]{0,40}["“]')


class Comments:
    """Remembers the comment and the variations that are open at the end of a line."""

    def __init__(self) -> None:
        self.is_open = False
        self._in_braces = False
        self._depth = 0

    def remove(self, line: str) -> tuple[str, str]:
        """The line's moves, and the rest of it if a tag follows them, as when two files were joined."""
        kept: list[str] = []
        start = 0
        for bracket in _BRACKET.finditer(line):
            if self._in_braces:
                self._in_braces = bracket[0] != "}"
            elif bracket[0] == "[":
                if not self.is_open and bracket.start() and _TAG_START.match(line, bracket.start()):
                    return " ".join([*kept, line[start : bracket.start()]]), line[bracket.start() :]
                continue
            elif self.is_open or bracket[0] in "{(":
                if not self.is_open:
                    kept.append(line[start : bracket.start()])
                self._follow(bracket[0])
            else:
                continue
            self.is_open = self._in_braces or self._depth > 0
            start = bracket.end()
        return " ".join(kept if self.is_open else [*kept, line[start:]]), ""

    def _follow(self, bracket: str) -> None:
        self._in_braces = bracket == "{"
        self._depth += (bracket == "(") - (bracket == ")")
        if self._depth > DEEPEST_NESTING:
            raise PenteError("brackets are nested deeper than the limit of {limit}", limit=DEEPEST_NESTING)
