"""Small games in the site's layout."""

import io
import zipfile

from pente_core import records
from pente_core.records.tree import each_node

MOVES = "K10 L9 K11 L8 K12 L7 K13 M8 K14"
TAGS = {
    "Game": "Pente",
    "Site": "Pente.org",
    "Event": "Turn-based Game",
    "Date": "06/08/2006",
    "Player 1 Name": "first é",
    "Player 2 Name": "second",
    "Player 1 Rating": "1600",
    "Result": "1-0",
}
HEADER = "".join(f'[{name} "{value}"]\n' for name, value in TAGS.items())
PGN = HEADER + "\n1. K10 L9 2. K11 L8 3. K12 L7 4. K13 M8 5. K14 1-0\n"


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


def names(board):
    return " ".join(map(str, board.moves))


def shape(record):
    return [(depth, node.move, node.comment, node.mark) for depth, node in each_node(record.root)]


def saved(games, name):
    """The bytes of a file with this name."""
    stream = io.StringIO()
    stream.name = name
    records.write(games, stream)
    return stream.getvalue().encode()


def read_all(data):
    return list(records.read(io.BytesIO(data)))
