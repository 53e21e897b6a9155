"""Check that real games survive a write and a read unchanged.

Each row of the file is a 19×19 game: its result, its ending, both pair counts, and then the moves.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from pente_core import Board, Rules, records


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=Path, required=True, help="the file of games")
    rows = [line.split() for line in parser.parse_args().games.read_text().splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        records.write((records.Record(Board(row[4:], Rules(size=19)), result=row[0]) for row in rows), path)
        unchanged = sum(
            (record.result, record.board.rules.size, list(map(str, record.board.moves))) == (row[0], 19, row[4:])
            for row, record in zip(rows, records.read(path), strict=True)
        )
    print(f"{unchanged} of {len(rows)} games are unchanged")
    return unchanged != len(rows)


if __name__ == "__main__":
    sys.exit(main())
