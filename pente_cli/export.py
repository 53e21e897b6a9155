"""Saved rounds as game records."""

import sys
from pathlib import Path

from pente_cli.home import home_folder
from pente_core import PenteError, records
from pente_core.game.save import FILE_NAME, Round, Store

_RESULTS = {"won": "1-0", "lost": "0-1", "resigned": "0-1", "drawn": "1/2-1/2"}


def export_rounds(store: Store, path: Path) -> int:
    """Write every finished round as PGN, to standard output for `-`. Return how many there were."""
    save = home_folder() / FILE_NAME
    if path.exists() and save.exists() and path.samefile(save):
        raise PenteError("{path} is the save itself: export to another file", path=path)
    return records.write(map(record_of, store.rounds()), sys.stdout if str(path) == "-" else path)


def record_of(finished: Round) -> records.Record:
    """A round with pente.org's tags. They are in English whatever the language."""
    tags = {
        "Event": f"Streak run {finished.run}",
        "Round": str(finished.number),
        "Date": f"{finished.ended:%m/%d/%Y}",
        "Time": f"{finished.ended:%H:%M:%S}",
        "Player 1 Name": "Player",
        "Player 2 Name": f"AI level {finished.level}",
        "Player 1 Type": "Human",
        "Player 2 Type": "Computer",
    }
    return records.Record(finished.board, tags, _RESULTS[finished.result])
