"""Makes the standard streams behave alike on every system."""

import io
import os
import sys
from typing import TextIO

from pente_cli.i18n import PLAIN_LETTERS

_STD_OUTPUT_HANDLE = -11
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


def prepare_streams() -> None:
    if sys.platform == "win32":
        _use_utf8()
        _enable_escape_codes()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=PLAIN_LETTERS)


def is_terminal(stream: TextIO | None) -> bool:
    if not stream or not stream.isatty():
        return False
    # Windows calls NUL a terminal too, but Python opens only a console as something other than a file.
    return sys.platform != "win32" or not isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    def _use_utf8() -> None:
        """Python gives pipes and files the system's code page, which lacks most letters."""
        if os.environ.get("PYTHONIOENCODING"):
            return
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and stream.encoding != "utf-8":
                stream.reconfigure(encoding="utf-8")

    def _enable_escape_codes() -> None:
        """Without this, the classic console prints the codes of colours as text."""
        kernel, mode = ctypes.windll.kernel32, wintypes.DWORD()
        console = wintypes.HANDLE(kernel.GetStdHandle(_STD_OUTPUT_HANDLE))
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
