"""Reading the save: its finished games, its totals, the player's rating, and an export."""

import heapq
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from pente_core.errors import PenteError, quote
from pente_core.game.finished import PracticeGame, Round
from pente_core.game.rating import Rating, rating_history
from pente_core.game.storage.cells import board_with_result, count_in, level_in, time_in
from pente_core.game.storage.encounters import encounters
from pente_core.game.storage.practice import practice_in
from pente_core.game.storage.runs import best_finished, run_state_of
from pente_core.game.storage.tables import open_database

Game = TypeVar("Game", Round, PracticeGame)

# A reader holds the file's lock for one batch at a time, so a slow one never stalls a game.
_BATCH = 100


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
    """The games that `SavedStreak` and `SavedPractice` have stored in a folder.

    It needs no closing, and reading creates no save. `on_trouble` hears of a damaged file that was recovered, as an
    error that is not raised.
    """

    def __init__(
        self, folder: str | os.PathLike[str], on_trouble: Callable[[PenteError], object] | None = None
    ) -> None:
        self._database = open_database(folder, on_trouble)

    def __repr__(self) -> str:
        return f"Save({str(self._database.path.parent)!r})"

    def rounds(self, *, newest_first: bool = False, lost_only: bool = False) -> Iterator[Round]:
        """The finished rounds of both streaks, read as they are needed. `lost_only` gives those that ended a run."""
        return _each(self._rounds, newest_first, lost_only)

    def round(self, id: int) -> Round:
        """The finished round with this `id`."""
        if found := _with_id(self._rounds, id):
            return found
        raise PenteError("there is no finished round {id}", id=quote(id))

    def practice_games(self, *, newest_first: bool = False, lost_only: bool = False) -> Iterator[PracticeGame]:
        """The finished practice games, read as they are needed. `lost_only` gives those that the AI won."""
        return _each(self._practice_games, newest_first, lost_only)

    def practice_game(self, id: int) -> PracticeGame:
        """The finished practice game with this `id`."""
        if found := _with_id(self._practice_games, id):
            return found
        raise PenteError("there is no finished practice game {id}", id=quote(id))

    def games(self) -> Iterator[Round | PracticeGame]:
        """The player's finished games against the AI, from the streaks and from practice, newest first."""
        practice = (game for game in self.practice_games(newest_first=True) if game.level)
        return heapq.merge(practice, self.rounds(newest_first=True), key=lambda game: game.ended, reverse=True)

    def rating(self) -> Rating:
        """The player's rating now. Before a rated game, its `games` is 0."""
        return [Rating(), *self.ratings()][-1]

    def ratings(self) -> list[Rating]:
        """The player's rating after each rated game, oldest first."""
        return rating_history(self._database.read(encounters))

    def totals(self, *, tournament: bool = False, practice: bool = False) -> Totals:
        """The best streak, the current one, and the rounds by result. With `practice`, the same of practice games."""

        def work(connection: sqlite3.Connection) -> Totals:
            query = "SELECT result, count(*) FROM rounds WHERE tournament = ? GROUP BY result"
            counts = dict(connection.execute(query, (tournament,)))
            won, drawn = counts.get("won", 0), counts.get("drawn", 0)
            lost = counts.get("lost", 0) + counts.get("resigned", 0)
            run = run_state_of(connection, tournament)
            streak = run.wins if run else 0
            best = max(best_finished(connection, tournament), streak)
            return Totals(best, streak, won + lost + drawn, won, lost, drawn, lost)

        self._database.check()
        if practice:
            return _totals_of([game for game in self.practice_games() if game.board.rules.tournament == tournament])
        return self._database.read(work)

    def export(self, destination: str | os.PathLike[str] | IO[str], *, practice: bool = False) -> int:
        """Write every finished round, or `practice` game, as PGN to a path or an open text file. Return how many.

        It raises, and writes nothing, if it finds the save damaged or would replace a fuller export.
        """
        from pente_core.records import write

        games = self.practice_games if practice else self.rounds
        recoveries = self._database.recoveries
        self._database.check()
        count = sum(1 for _ in games())
        if self._database.recoveries and not self._database.is_saving:
            raise PenteError("nothing was exported: copy the damaged save to a folder where it can be repaired")
        if self._database.recoveries != recoveries:
            raise PenteError("nothing was exported, because the save was damaged: run it again for what is left")
        if isinstance(destination, str | os.PathLike) and os.path.isfile(destination):  # noqa: PTH113 (any text)
            self._refuse_to_replace(Path(destination), count)
        return write((finished.record() for finished in games()), destination)

    def _refuse_to_replace(self, path: Path, count: int) -> None:
        from pente_core.records import GameFile, Record

        if self._database.path.exists() and path.samefile(self._database.path):
            raise PenteError("{path} is the save itself: export to another file", path=path)
        # An empty or recovered save may have lost rounds that only the earlier export still has.
        if count == 0 or self._database.was_ever_damaged:
            with GameFile(path) as games:
                if sum(isinstance(game, Record) for game in games) > count:
                    raise PenteError("{path} holds more games than the save: export to another file", path=path)

    def _rounds(self, clause: str, value: int) -> list[Round]:
        query = f"""SELECT game.id, run, number, level, wins, ended, moves, game.tournament, result
            FROM rounds AS game LEFT JOIN runs ON runs.id = run WHERE result IS NOT NULL {clause}"""
        return self._database.read(lambda connection: list(map(_round, connection.execute(query, (value,)))))

    def _practice_games(self, clause: str, value: int) -> list[PracticeGame]:
        query = f"SELECT result, ended, * FROM practice AS game WHERE result IS NOT NULL {clause}"
        return self._database.read(lambda connection: list(map(_practice_game, connection.execute(query, (value,)))))


def _each(select: Callable[[str, int], list[Game]], newest_first: bool, lost_only: bool) -> Iterator[Game]:
    beyond, order, last_id = ("<", "DESC", 2**63 - 1) if newest_first else (">", "ASC", 0)
    results = "AND result IN ('lost', 'resigned') AND level IS NOT NULL" if lost_only else ""
    while batch := select(f"{results} AND game.id {beyond} ? ORDER BY game.id {order} LIMIT {_BATCH}", last_id):
        yield from batch
        last_id = batch[-1].id


def _with_id(select: Callable[[str, int], list[Game]], id: object) -> Game | None:
    found = select("AND game.id = ?", id) if isinstance(id, int) and 0 < id < 2**63 else []
    return found[0] if found else None


def _round(row: Any) -> Round:
    round_id, run, number, level, wins, ended, moves, tournament, result = row
    board = board_with_result(moves, tournament, result)
    return Round(
        round_id, count_in(run), count_in(number), level_in(level), count_in(wins), result, time_in(ended), board
    )


def _practice_game(row: Any) -> PracticeGame:
    result, ended, game_id = row[:3]
    game = practice_in(row[2:])
    return PracticeGame(
        game_id, game.level, game.colour, result, time_in(ended), game.board, game.given, game.is_helped
    )


def _totals_of(games: Sequence[PracticeGame]) -> Totals:
    results = [game.result for game in games if game.level]
    best = streak = 0
    for result in results:
        if result != "drawn":
            streak = streak + 1 if result == "won" else 0
        best = max(best, streak)
    won, lost, drawn = results.count("won"), results.count("lost"), results.count("drawn")
    return Totals(best, streak, len(games), won, lost, drawn, lost)
