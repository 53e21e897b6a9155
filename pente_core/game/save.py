"""Reading the save: its finished rounds, its totals, and an export of them."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from pente_core.errors import PenteError, quote
from pente_core.game.standing import Result
from pente_core.game.storage.cells import board_with_result, count_in, time_in
from pente_core.game.storage.runs import best_finished, standing_of
from pente_core.game.storage.tables import FILE_NAME, SCHEMA
from pente_core.rules import Board
from pente_core.support.database import Database

if TYPE_CHECKING:
    from pente_core.records import Record

_ROUNDS = """SELECT rounds.id, run, number, level, wins, ended, moves, rounds.tournament, result
    FROM rounds LEFT JOIN runs ON runs.id = run WHERE result IS NOT NULL"""
# A reader holds the file's lock for one batch at a time, so a slow one never stalls a game.
_BATCH = 100
_PGN_RESULTS = {"won": "1-0", "lost": "0-1", "resigned": "0-1", "drawn": "1/2-1/2"}


class Round(NamedTuple):
    """A finished round, which the player had as black.

    `number` is its place in its run, `streak` is the rounds won in that whole run, and `ended` is in local time.
    `result` is `won`, `lost`, `resigned` or `drawn`.
    """

    id: int
    run: int
    number: int
    level: int
    streak: int
    result: Result
    ended: datetime
    board: Board

    def record(self) -> "Record":
        """The round with pente.org's tags."""
        from pente_core.records import Record  # Not before, so the game starts without it.

        tags = {
            "Event": f"Streak run {self.run}",
            "Round": str(self.number),
            "Date": f"{self.ended:%m/%d/%Y}",
            "Time": f"{self.ended:%H:%M:%S}",
            "Player 1 Name": "Player",
            "Player 2 Name": f"AI level {self.level}",
            "Player 1 Type": "Human",
            "Player 2 Type": "Computer",
        }
        return Record(self.board, tags, _PGN_RESULTS[self.result])


class Totals(NamedTuple):
    """Counts for one streak. Only finished rounds and runs count, and a resigned round is lost."""

    best: int
    streak: int
    rounds: int
    won: int
    lost: int
    drawn: int
    runs: int


class Save:
    """The rounds that `SavedStreak` has stored in a folder. It needs no closing, and reading creates nothing.

    `on_trouble` hears of a damaged file that was repaired, as an error that is not raised.
    """

    def __init__(
        self, folder: str | os.PathLike[str], on_trouble: Callable[[PenteError], object] | None = None
    ) -> None:
        self._database = Database(Path(folder, FILE_NAME), SCHEMA, on_trouble)

    def rounds(self, *, newest_first: bool = False, lost_only: bool = False) -> Iterator[Round]:
        """The finished rounds of both streaks, read as they are needed. `lost_only` gives those that ended a run."""
        beyond, order, last_id = ("<", "DESC", 2**63 - 1) if newest_first else (">", "ASC", 0)
        results = "AND result IN ('lost', 'resigned')" if lost_only else ""
        while batch := self._rounds(f"{results} AND rounds.id {beyond} ? ORDER BY rounds.id {order}", last_id):
            yield from batch
            last_id = batch[-1].id

    def round(self, id: int) -> Round:
        """The finished round with this `id`."""
        found = self._rounds("AND rounds.id = ?", id) if isinstance(id, int) and 0 < id < 2**63 else []
        if not found:
            raise PenteError("there is no finished round {id}", id=quote(id))
        return found[0]

    def totals(self, *, tournament: bool = False) -> Totals:
        """The best streak, the current one, and the rounds by result."""

        def work(connection: sqlite3.Connection) -> Totals:
            query = "SELECT result, count(*) FROM rounds WHERE tournament = ? GROUP BY result"
            counts = dict(connection.execute(query, (tournament,)))
            won, drawn = counts.get("won", 0), counts.get("drawn", 0)
            lost = counts.get("lost", 0) + counts.get("resigned", 0)
            standing = standing_of(connection, tournament)
            streak = standing.wins if standing else 0
            best = max(best_finished(connection, tournament), streak)
            return Totals(best, streak, won + lost + drawn, won, lost, drawn, lost)

        self._database.check()
        return self._database.read(work)

    def export(self, destination: str | os.PathLike[str] | IO[str]) -> int:
        """Write every finished round as PGN, to a path or an open text file. Return how many there were.

        It raises, and writes nothing, if it finds the save damaged or would replace a fuller export.
        """
        from pente_core.records import write

        repairs = self._database.repairs
        self._database.check()
        count = sum(1 for _ in self.rounds())
        if self._database.repairs and not self._database.is_saving:
            raise PenteError("nothing was exported: copy the damaged save to a folder where it can be repaired")
        if self._database.repairs != repairs:
            raise PenteError("nothing was exported, because the save was damaged: run it again for what is left")
        if isinstance(destination, str | os.PathLike) and os.path.isfile(destination):  # noqa: PTH113 (any text)
            self._refuse_to_replace(Path(destination), count)
        return write((finished.record() for finished in self.rounds()), destination)

    def _refuse_to_replace(self, path: Path, count: int) -> None:
        from pente_core.records import GameFile, Record

        if self._database.path.exists() and path.samefile(self._database.path):
            raise PenteError("{path} is the save itself: export to another file", path=path)
        # An empty or repaired save may have lost rounds that only the earlier export still has.
        if count == 0 or self._database.was_ever_damaged:
            with GameFile(path) as games:
                if sum(isinstance(game, Record) for game in games) > count:
                    raise PenteError("{path} holds more games than the save: export to another file", path=path)

    def _rounds(self, clause: str, value: int) -> list[Round]:
        query = f"{_ROUNDS} {clause} LIMIT {_BATCH}"
        return self._database.read(lambda connection: list(map(_round, connection.execute(query, (value,)))))


def _round(row: Any) -> Round:
    round_id, run, number, level, wins, ended, moves, tournament, result = row
    board = board_with_result(moves, tournament, result)
    return Round(
        round_id, count_in(run), count_in(number), count_in(level), count_in(wins), result, time_in(ended), board
    )
