"""Reading the rows of a damaged SQLite file, without trusting its header, its schema or its trees.

SQLite still does the decoding: each row is shown to it as the only row of a sound database.
"""

import contextlib
import sqlite3
import struct
from collections.abc import Iterator
from typing import Any

_PAGE = 4096
# From SQLite's file format: the kind of page that holds a table's rows, and the header of such a page.
_LEAF, _HEADER = 13, struct.Struct(">BHHHB")
_MOST_COLUMNS = 16


def readable_rows(contents: bytes) -> Iterator[tuple[Any, ...]]:
    """The rows of every table whose first column is its `INTEGER PRIMARY KEY`.

    Nothing says which table a row is from, so the tables of a format must differ in their number of columns.
    """
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.text_factory = lambda data: data.decode(errors="replace")
        # No format stores a blob, so this default marks the columns that a row lacks.
        columns = ", ".join(f"c{number} DEFAULT x''" for number in range(_MOST_COLUMNS))
        connection.executescript(f"PRAGMA page_size = {_PAGE}; CREATE TABLE any_row ({columns})")
        first_page = connection.serialize()[:_PAGE]
        for page in _pages_of_one_row(contents):
            with contextlib.suppress(sqlite3.DatabaseError, MemoryError):
                connection.deserialize(first_page + page)
                for row_id, key, *cells in connection.execute("SELECT rowid, * FROM any_row").fetchall():
                    while cells and cells[-1] == b"":
                        cells.pop()
                    if key is None:
                        yield row_id, *cells


def _pages_of_one_row(contents: bytes) -> Iterator[bytes]:
    """For each row, a copy of its page that lists no other. One bad row then hides none of its neighbours."""
    for start in range(_PAGE, len(contents), _PAGE):
        page = contents[start : start + _PAGE].ljust(_PAGE, b"\0")
        kind, _, count, _, _ = _HEADER.unpack_from(page)
        if kind == _LEAF:
            for (offset,) in struct.iter_unpack(">H", page[_HEADER.size :][: 2 * count]):
                header = _HEADER.pack(_LEAF, 0, 1, offset, 0) + offset.to_bytes(2)
                yield header + page[len(header) :]
