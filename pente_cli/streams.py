"""The encoding of the standard streams."""

import io
import os
import sys

from pente_cli.i18n import PLAIN_LETTERS


def prepare_streams() -> None:
    """Write plain letters where the encoding lacks a letter, and give Windows' pipes and files UTF-8."""
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and stream.encoding != "utf-8":
                stream.reconfigure(encoding="utf-8")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=PLAIN_LETTERS)
