"""The lines of the Go Text Protocol, version 2, as both ends read them."""

import codecs

LONGEST_LINE = 65_536

_CONTROLS = dict.fromkeys((*range(32), 127)) | {ord("\t"): " "}


def clean(line: bytes) -> str:
    """A line without its ending or control characters, and with spaces for tabs."""
    # Windows editors and PowerShell start a script with a byte order mark.
    return line.removeprefix(codecs.BOM_UTF8).decode("ascii", "replace").translate(_CONTROLS)


def is_cut_short(line: bytes) -> bool:
    """Whether `readline(LONGEST_LINE)` stopped at its limit."""
    return len(line) >= LONGEST_LINE and not line.endswith(b"\n")
