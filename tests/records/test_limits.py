import io
import random
import zipfile

import pytest

from pente_core import PenteError, records
from pente_core.records import files
from tests.records.samples import PGN, zipped


class Endless(io.RawIOBase):
    """Repeats a pattern for ever, so only a limit can end the reading."""

    def __init__(self, pattern):
        self.pattern = pattern

    def read(self, size):
        return self.pattern * (size // len(self.pattern))


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        (b"K10 ", "a line is longer"),
        (b"[", "a line is longer"),
        (b"(\n", "nested deeper"),
        (b"{" * 50 + b"\n", "a game is longer"),
        (b"[" * 50 + b"\n", "a game is longer"),
        (b" " * 50 + b"\n", "a game is longer"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (random.Random(1).randbytes(999), "not a text file"),
    ],
    ids=range(8),
)
def test_endless_input_is_refused(pattern, message):
    with pytest.raises(PenteError, match=message):
        list(records.read(Endless(pattern), on_error=pytest.fail))


def test_a_zip_entry_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(files, "LARGEST_ZIP_ENTRY_MB", 1)
    with pytest.raises(PenteError, match="unpacks to more than the limit of 1 MB"):
        next(records.read(io.BytesIO(zipped({"games": PGN * 5000}))))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({"game/1": PGN})[:-30], "damaged"),
        (zipped({"game/1": PGN}, zipfile.ZIP_STORED).replace(b"K12", b"K15"), "damaged"),
        (zipped({"game/1": PGN}, zipfile.ZIP_BZIP2), "unpack the zip file first"),
    ],
    ids=["cut short", "checksum", "bzip2"],
)
def test_a_zip_that_cannot_be_read(data, message):
    with pytest.raises(PenteError, match=message):
        list(records.read(io.BytesIO(data)))
