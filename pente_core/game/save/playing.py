"""The streak and the practice game that keep themselves in the save as they are played."""

import os
import sqlite3
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from pente_core.errors import PenteError, quote
from pente_core.game.ai.levels import TOP_LEVEL
from pente_core.game.ai.memory import Memory
from pente_core.game.finished import LOSSES, Result
from pente_core.game.practice import OPENING_STONES, Practice, is_lost
from pente_core.game.rating import Rating, opposition_from
from pente_core.game.save import tables
from pente_core.game.streak import RunState, Streak, moves_text
from pente_core.rules import Board, Player, Rules
from pente_core.rules.replay import board_at, start_of
from pente_core.support.database import OnTrouble, Row

if TYPE_CHECKING:
    from pente_core.game.ai.opponent import Opponent

_Cells = dict[str, object]


class StaleError(PenteError):
    """A `PenteError` for a move in a run that another process has moved on. It is not saved, and the run catches up."""


class SavedStreak(Streak):
    """A `Streak` that resumes the run under way in a folder, or starts one, and saves each move before it counts.

    The free game and the `tournament` one each have their own run and their own best. A run keeps the seed that it
    began with. If another process has moved it on, a move raises `StaleError` and this object catches up.
    `on_trouble` hears of a save that was restored or is read-only, as an error that is not raised, and play goes on.

    `best_before` is the longest streak of any earlier run, and `is_resumed` says whether the run was found in the save.
    `is_first_top_win` says whether the last move beat the top level for the first time in this streak's history.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        on_trouble: OnTrouble | None = None,
        *,
        seed: int | None = None,
        tournament: bool = False,
    ) -> None:
        self._database, self._tournament = tables.open_database(folder, on_trouble), tournament
        self.is_first_top_win, self._wins_read = False, 0
        super().__init__(seed=seed, rules=Rules(tournament=tournament))

    @property
    def best(self) -> int:
        """The longest streak of any run, this one included."""
        return max(self.best_before, self.wins)

    @property
    def is_saving(self) -> bool:
        """Whether moves reach the disk."""
        return self._database.is_saving

    def run_ratings(self) -> tuple[Rating, Rating]:
        """The rating before this run's first rated round, and the rating now."""
        history, runs = self._database.read(tables.rating_history)
        first = runs.index(self._run_id) if self._run_id and self._run_id in runs else history.games
        return history.after(first), history.now()

    def _start(self, run: RunState | None = None) -> None:
        """Take up the run that the save holds, or else a new one."""

        def work(connection: sqlite3.Connection) -> tuple[int | None, RunState | None, int, int]:
            run_id, run = tables.run_under_way(connection, self._tournament)
            best = tables.best_streak(connection, self._tournament, other_than=run_id)
            return run_id, run, best, tables.last_finished(connection, self._tournament)

        self._run_id, run, self.best_before, self._last_finished = self._database.write(work)
        self.is_resumed = run is not None
        super()._start(run)

    def _record(self, board: Board, result: Result | None) -> None:
        def work(connection: sqlite3.Connection) -> tuple[int, int, bool] | None:
            run, saved = self._run, tables.run_under_way(connection, self._tournament)[1]
            # A save that was deleted or restored during play may lack the run or its last moves, and takes them now.
            has_other_moves = saved and saved != run._replace(moves=run.moves[: len(saved.moves)])
            if has_other_moves or tables.last_finished(connection, self._tournament) > self._last_finished:
                return None
            run_id, is_first = save_step(connection, run, board, result, self.level), False
            if result == "won" and self.level == TOP_LEVEL:
                name = "top tournament" if self._tournament else "top"
                is_first = connection.execute("INSERT OR IGNORE INTO milestones VALUES (NULL, ?)", (name,)).rowcount > 0
            return run_id, tables.last_finished(connection, self._tournament), is_first

        if not (written := self._database.write(work)):
            self._start()
            raise StaleError("the game has moved on in another terminal")
        self._run_id, self._last_finished, self.is_first_top_win = written
        if result:
            self._database.back_up()

    def _lost_rounds(self) -> Memory:
        def work(connection: sqlite3.Connection) -> list[Board]:
            query = "SELECT moves FROM rounds WHERE result = 'won' AND tournament = ? ORDER BY id LIMIT -1 OFFSET ?"
            rows = connection.execute(query, (self._tournament, self._wins_read))
            return [tables.board_in(moves, self._tournament, "won") for (moves,) in rows]

        # Only one round is ever open, so these are the same from its first move to its last.
        self._memory.add(new := self._database.read(work))
        self._wins_read += len(new)
        return self._memory


def save_step(connection: sqlite3.Connection, before: RunState, board: Board, result: Result | None, level: int) -> int:
    """Record a move or a resignation, and return the run's id."""
    tournament, open_round = board.rules.tournament, "INSERT INTO rounds (run, number, tournament) VALUES (?, ?, ?)"
    run_id = tables.run_under_way(connection, tournament)[0]
    if run_id is None:
        cells = str(before.seed), _now(), before.wins, tournament
        run_id = connection.execute("INSERT INTO runs VALUES (NULL, ?, ?, ?, ?)", cells).lastrowid or 0
        connection.execute(open_round, (run_id, before.number, tournament))
    changed = connection.execute(
        "UPDATE rounds SET moves = ?, result = ?, level = ?, ended = ? WHERE run = ? AND number = ?",
        (moves_text(board), result, level, result and _now(), run_id, before.number),
    )
    if changed.rowcount != 1:
        raise LookupError("a damaged index hides the round")
    if result and result not in LOSSES:
        after = before.after(board, result)
        connection.execute("UPDATE runs SET wins = ? WHERE id = ?", (after.wins, run_id))
        connection.execute(open_round, (run_id, after.number, tournament))
    return run_id


class SavedPractice(Practice):
    """A `Practice` against a level, or between two people, that `save()` keeps in a folder.

    A game from the empty board is rated unless it `is_helped`. `on_trouble` is as for `SavedStreak`.
    """

    # The game's row, what was last written to it, and whether `restart()` has left a game open in the save.
    _id: int | None = None
    _saved: _Cells | None = None
    _has_left_game = False

    def __init__(
        self,
        folder: str | os.PathLike[str],
        on_trouble: OnTrouble | None = None,
        *,
        start: Board,
        opponent: "Opponent | None",
        colour: Player = Player.BLACK,
    ) -> None:
        super().__init__(start, opponent, colour)
        if opponent is not None and not hasattr(opponent, "_seed"):
            raise PenteError("a saved game needs an Opponent, not {value}", value=quote(opponent))
        self._database = tables.open_database(folder, on_trouble)

    @staticmethod
    def resume(folder: str | os.PathLike[str], on_trouble: OnTrouble | None = None) -> "SavedPractice | None":
        """The unfinished game in a folder, if there is one. The AI gives the replies that it would have given."""

        def work(connection: sqlite3.Connection) -> SavedPractice | None:
            if not (rows := _unfinished(connection)):
                return None
            from pente_core.game.ai.opponent import Opponent  # Not before, so the game starts without the engine.

            found, seed, swap, is_conceded = tables.resumable_in(rows[-1])
            board, opponent = found.board, Opponent(found.level)._for_game(seed) if found.level else None
            game = SavedPractice(folder, start=board_at(board, found.given), opponent=opponent, colour=found.colour)
            game.board, game._swap, game._is_helped, game.is_conceded = board, swap, found.is_helped, is_conceded
            game._database, game._id, game._saved = database, found.id, game._cells()
            return game

        database = tables.open_database(folder, on_trouble)
        return database.read(work)

    @property
    def is_saved(self) -> bool:
        """Whether the game, as it stands, is on the disk."""
        return self._database.is_saving and self._saved is not None and self._saved == self._cells()

    @property
    def can_be_rated(self) -> bool:
        """Whether its rules, its start and the help so far let the game count for the rating."""
        is_measured = self.level and not self._given and opposition_from(start_of(self.board), self.colour)
        return bool(is_measured and (self.is_conceded or not self.is_helped))

    def save(self) -> Rating | None:
        """Keep the game as it stands, once the person has made a move. Return the new rating, if this moved it.

        A folder holds one game under way. One that gives way to this is kept as `left`, or as `resigned` if it was
        already lost. A finished game is kept for good.
        """
        cells, saved = self._cells(), self._saved or {}
        if (cells == self._saved and not self._has_left_game) or saved.get("result"):
            return None

        def work(connection: sqlite3.Connection) -> tuple[int | None, _Cells | None, int | None]:
            query = "SELECT id, moves, helped, result, conceded FROM practice WHERE id = ? AND seed = ?"
            own = connection.execute(query, (self._id, saved.get("seed"))).fetchone()
            game_id, moves, helped, result, conceded = own or (None, "", False, None, None)
            new = cells and cells | {"helped": cells["helped"] or bool(helped)}
            if result not in (None, "left") or (moves and not f"{saved['moves']} ".startswith(f"{moves} ")):
                # Another terminal has ended this game or played on. That stands, and this goes on as an unrated copy.
                game_id, conceded, new = None, None, cells and cells | {"helped": True, "conceded": False}
            others = [row for row in _unfinished(connection) if row[0] != game_id and (new or self._has_left_game)]
            ends_game = others or (new and (new["result"] or (new["conceded"] and not conceded)))
            rated = tables.rating_history(connection)[0].games if ends_game else None
            for row in others:
                _leave(connection, row)
            return _replace_game(connection, game_id, new, conceded), new, rated

        self._id, self._saved, rated_before = self._database.write(work)
        self._has_left_game = False
        if self._saved:
            self._is_helped, self.is_conceded = bool(self._saved["helped"]), bool(self._saved["conceded"])
        if rated_before is None:
            return None
        self._database.back_up()
        rating = self._database.read(tables.rating_history)[0].now()
        return rating if rating.games > rated_before else None

    def _begin(self, *, is_helped: bool = False) -> None:
        super()._begin(is_helped=is_helped)
        self._has_left_game |= bool(self._saved and not self._saved["result"])
        self._id = self._saved = None

    def _cells(self) -> _Cells | None:
        """The game's row but for its id and times, or None if the person has not done anything yet."""
        played = len(self.board.moves) - self._given
        # A single move that leaves the person to play was the AI's, and so is an opening that awaits their choice.
        is_own = self.opponent is None or self.stones_to_place or self.board.turn is not self.colour
        has_moved = played > 1 or (played == 1 and is_own)
        is_first_choice = self.choices and self._swap.stones == OPENING_STONES[self.board.rules.opening]
        if (is_first_choice or not has_moved) and not self.is_conceded:
            return None
        return {
            "position": start_of(self.board).position(),
            "moves": moves_text(self.board),
            "given": self._given,
            "colour": self.colour.value,
            "level": self.level,
            "helped": self._is_helped,
            "result": self.result,
            "seed": str(self.opponent._seed if self.opponent else 0),
            "swap": "{:d} {:d} {:d}".format(*self._swap),
            "conceded": self.is_conceded,
        }


def _unfinished(connection: sqlite3.Connection) -> list[Row]:
    return connection.execute("SELECT * FROM practice WHERE result IS NULL ORDER BY id").fetchall()


def _leave(connection: sqlite3.Connection, row: Row) -> None:
    game = tables.practice_in(row)
    result = "resigned" if is_lost(game.board, game.colour, game.level) else "left"
    connection.execute("UPDATE practice SET result = ?, ended = ? WHERE id = ?", (result, _now(), game.id))


def _replace_game(
    connection: sqlite3.Connection, game_id: int | None, cells: _Cells | None, conceded: str | None
) -> int | None:
    """Write a game's row, or with no cells remove it, and return its id. The time of a concession never changes."""
    connection.execute("DELETE FROM practice WHERE id = ?", (game_id,))
    if not cells:
        return None
    conceded = conceded or (_now() if cells["conceded"] else None)
    row = cells | {"id": game_id, "ended": cells["result"] and _now(), "conceded": conceded}
    statement = f"INSERT INTO practice ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return connection.execute(statement, [*row.values()]).lastrowid


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
