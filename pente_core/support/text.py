"""Bytes as text, in whatever encoding a file was saved."""

from pente_core.errors import PenteError


class NotTextError(PenteError):
    """A file that is not the text that was expected, such as a picture or a program."""


def encoding_of(data: bytes) -> str:
    """The name of the codec that reads these bytes."""
    import chardet  # It takes a tenth of a second to load.

    # The code pages of DOS and old Macs would take a few accented names for their own.
    encoding = chardet.detect(data, max_bytes=len(data) or 1, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    if encoding is None:
        raise NotTextError("this is not a text file or a zip file")
    return encoding


def decoded(data: bytes) -> str:
    """The text of a whole file, without its byte order mark."""
    return data.decode(encoding_of(data), "replace")
