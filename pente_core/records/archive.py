"""The entries of a zip file that may hold games."""

import contextlib
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

from pente_core.errors import PenteError
from pente_core.records.limits import LARGEST_ZIP_ENTRY_MB
from pente_core.records.text import BLOCK

_ENCRYPTED = 1
# Python unpacks bzip2 and LZMA without a bound on the memory that one read takes.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def entries(stream: IO[bytes]) -> Iterator[tuple[str, Iterator[bytes]]]:
    """Each entry's name and its blocks, which must be read before the next entry is taken."""
    with _damage_refused():
        archive = zipfile.ZipFile(stream)
    with archive:
        for entry in archive.infolist():
            *folders, name = entry.filename.replace("\\", "/").split("/")
            if name and not name.startswith(".") and "__MACOSX" not in folders:
                yield entry.filename, _blocks(archive, entry)


def must_hold_games(name: str) -> bool:
    """Whether an entry's name promises games. Other entries may be anything, like the site's `player/<id>`."""
    return name.lower().endswith(".pgn") or name.lower().split("/")[-2:-1] == ["game"]


def _blocks(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    # A false size is harmless: zipfile stops there, and the checksum fails.
    if entry.file_size > LARGEST_ZIP_ENTRY_MB * 10**6:
        raise PenteError("this zip entry unpacks to more than the limit of {limit} MB", limit=LARGEST_ZIP_ENTRY_MB)
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in _BOUNDED_METHODS:
        raise PenteError("this zip entry has a password or an unusual compression: unpack the zip file first")
    with _damage_refused(), archive.open(entry) as stream:
        while block := stream.read(BLOCK):
            yield block


@contextlib.contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    # A wrong offset shows as a failed seek, and a wrong name as a failure to decode.
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError):
        raise PenteError("the zip file is damaged") from None
