"""Reading the save: its finished games, its totals, the player's rating, and an export."""

import heapq
import itertools
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, NamedTuple, TypeVar

from pente_core.errors import PenteError, quote
from pente_core.game.finished import LOSSES, FinishedGame, PracticeGame, Round
from pente_core.game.rating import Rating
from pente_core.game.save import tables
from pente_core.language import N_
from pente_core.support.database import OnTrouble, Row

Item = TypeVar("Item")

# A reader holds the file's lock for one batch at a time, so a slow one never stalls a game.
_BATCH = 100
_ROUNDS = "SELECT *, (SELECT wins FROM runs WHERE id = run) FROM rounds WHERE result IS NOT NULL"
_PRACTICE = "SELECT * FROM practice WHERE result IS NOT NULL"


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

    It needs no closing, and reading creates no save. `on_trouble` is as for `SavedStreak`.
    """

    def __init__(self, folder: str | os.PathLike[str], on_trouble: OnTrouble | None = None) -> None:
        self._database = tables.open_database(folder, on_trouble)

    def __repr__(self) -> str:
        return f"Save({str(self._database.path.parent)!r})"

    def rounds(self, *, newest_first: bool = False, lost_only: bool = False) -> Iterator[Round]:
        """The finished rounds of both streaks, read as they are needed. `lost_only` gives those that ended a run."""
        return self._each(_ROUNDS, tables.round_in, newest_first, lost_only)

    def round(self, id: int) -> Round:
        """The finished round with this `id`."""
        return self._one(_ROUNDS, tables.round_in, id, N_("there is no finished round {id}"))

    def practice_games(self, *, newest_first: bool = False, lost_only: bool = False) -> Iterator[PracticeGame]:
        """The practice games but the one under way, read as they are needed. `lost_only` gives those lost to the AI."""
        return self._each(_PRACTICE, tables.practice_in, newest_first, lost_only)

    def practice_game(self, id: int) -> PracticeGame:
        """The finished practice game with this `id`."""
        return self._one(_PRACTICE, tables.practice_in, id, N_("there is no finished practice game {id}"))

    def games(self, *, practice: bool | None = None) -> Iterator[FinishedGame]:
        """The games against the AI, newest first: from practice, from the streaks, or by default from both."""
        rounds = () if practice else self.rounds(newest_first=True)
        others = () if practice is False else self.practice_games(newest_first=True)
        return heapq.merge((game for game in others if game.level), rounds, key=lambda game: game.ended, reverse=True)

    def recent_games(self, count: int, *, practice: bool | None = None) -> list[FinishedGame]:
        """The first `count` of `games()` in which a move was made."""
        return list(itertools.islice((game for game in self.games(practice=practice) if game.board.moves), count))

    def rating(self) -> Rating:
        """The player's rating now. Before a rated game, its `games` is 0."""
        return self._database.read(tables.rating_history)[0].now()

    def ratings(self) -> list[Rating]:
        """The player's rating after each rated game, oldest first."""
        history = self._database.read(tables.rating_history)[0]
        return [history.after(games) for games in range(1, history.games + 1)]

    def totals(self, *, tournament: bool | None = False, practice: bool = False) -> Totals:
        """The best streak, the current one, and the rounds by result.

        With `practice` it counts those games, `best` and `streak` are wins in a row, and a game between two people
        counts only in `rounds`. There `tournament=None` counts the games under any rules together.
        """

        def of_streak(connection: sqlite3.Connection) -> Totals:
            is_tournament = bool(tournament)
            query = "SELECT result FROM rounds WHERE tournament = ? AND result IS NOT NULL"
            results = [result for (result,) in connection.execute(query, (is_tournament,))]
            run = tables.run_under_way(connection, is_tournament)[1]
            return _totals(tables.best_streak(connection, is_tournament), run.wins if run else 0, results, len(results))

        self._database.check()
        if not practice:
            return self._database.read(of_streak)
        games = [game for game in self.practice_games() if game.result != "left"]
        games = [game for game in games if tournament in (None, game.board.rules.tournament)]
        results, best, streak = [game.result for game in games if game.level], 0, 0
        for result in results:
            streak = 0 if result in LOSSES else streak + (result == "won")
            best = max(best, streak)
        return _totals(best, streak, results, len(games))

    def results_by_level(self, *, practice: bool = False) -> dict[int, tuple[int, int]]:
        """For each level that was met, the games won and the games finished: all of them, or those of `practice`."""
        query = """SELECT level, sum(result = 'won'), count(*)
            FROM (SELECT level, result FROM practice UNION ALL SELECT level, result FROM rounds WHERE NOT ?)
            WHERE result != 'left' AND typeof(level) = 'integer' GROUP BY level"""
        rows = self._database.read(lambda connection: connection.execute(query, (practice,)).fetchall())
        return {level: (won, played) for level, won, played in sorted(rows)}

    def export(self, destination: str | os.PathLike[str] | IO[str], *, practice: bool = False) -> int:
        """Write every finished round, or `practice` game, as PGN to a path or an open text file. Return how many.

        It refuses to replace the save itself, or a fuller export with what is left of a damaged or empty save.
        """
        from pente_core.records import GameFile, Record, write

        games = self.practice_games if practice else self.rounds
        self._database.check()
        count = sum(1 for _ in games())
        if isinstance(destination, str | os.PathLike) and os.path.isfile(destination):  # noqa: PTH113 (any text)
            path = Path(destination)
            if self._database.path.exists() and path.samefile(self._database.path):
                raise PenteError("{path} is the save itself: export to another file", path=path)
            if count == 0 or self._database.was_ever_damaged:
                with GameFile(path) as earlier:
                    if sum(isinstance(game, Record) for game in earlier) > count:
                        raise PenteError("{path} holds more games than the save: export to another file", path=path)
        return write((game.record() for game in games()), destination)

    def _select(self, query: str, convert: Callable[[Row], Item]) -> list[Item]:
        return self._database.read(lambda connection: [*map(convert, connection.execute(query))])

    def _each(self, query: str, game_in: Callable[[Row], Item], newest_first: bool, lost_only: bool) -> Iterator[Item]:
        # A game that was resumed may end after one with a higher id.
        order = "ORDER BY ended DESC, id DESC" if newest_first else "ORDER BY id"
        query += f" AND result IN {LOSSES} AND level IS NOT NULL" if lost_only else ""
        ids = self._select(f"SELECT id FROM ({query}) {order}", lambda row: f"{row[0]:d}")
        for start in range(0, len(ids), _BATCH):
            yield from self._select(f"{query} AND id IN ({', '.join(ids[start : start + _BATCH])}) {order}", game_in)

    def _one(self, query: str, game_in: Callable[[Row], Item], id: object, missing: str) -> Item:
        if isinstance(id, int) and 0 < id < 2**63 and (found := self._select(f"{query} AND id = {id:d}", game_in)):
            return found[0]
        raise PenteError(missing, id=quote(id))


def _totals(best: int, streak: int, results: Sequence[str], games: int) -> Totals:
    lost = sum(map(results.count, LOSSES))
    return Totals(best, streak, games, results.count("won"), lost, results.count("drawn"), runs=lost)
