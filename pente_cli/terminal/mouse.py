"""Reads a terminal's mouse reports. prompt_toolkit's own reader raises on those that are not in its tables."""

import re

from prompt_toolkit.data_structures import Point as Place
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

# xterm's SGR encoding starts with `<`, and urxvt's does not.
_NUMBERS = re.compile(r"\x1b\[(<?)([0-9]{1,4});([0-9]{1,4});([0-9]{1,4})([Mm])")
# The oldest encoding has a byte for each number. Bytes above 127 arrive as surrogates, unless they happen to be UTF-8.
_BYTES = re.compile(r"\x1b\[M([ -\x7f\udc80-\udcff]{3})")
_OFFSET = 32
_SHIFT_ALT_CTRL, _MOTION = 4 | 8 | 16, 32
_LEFT, _RELEASE = 0, 3
_WHEEL = {64: MouseEventType.SCROLL_UP, 65: MouseEventType.SCROLL_DOWN}


def mouse_event(report: str) -> MouseEvent | None:
    """What a report means, or None if it makes no sense."""
    if numbers := _NUMBERS.fullmatch(report):
        code, x, y = map(int, numbers.group(2, 3, 4))
        if not numbers[1]:
            code -= _OFFSET
    elif old := _BYTES.fullmatch(report):
        code, x, y = (byte - _OFFSET for byte in old[1].encode(errors="surrogateescape"))
    else:
        return None
    code &= ~_SHIFT_ALT_CTRL
    if code in _WHEEL:
        kind = _WHEEL[code]
    elif code & _MOTION:
        kind = MouseEventType.MOUSE_MOVE
    elif code == _RELEASE or (numbers and numbers[5] == "m"):
        kind = MouseEventType.MOUSE_UP
    else:
        kind = MouseEventType.MOUSE_DOWN
    return MouseEvent(
        Place(x - 1, y - 1), kind, MouseButton.LEFT if code == _LEFT else MouseButton.UNKNOWN, frozenset()
    )
