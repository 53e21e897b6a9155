"""An AI that plays the moves that a test gives it."""

from typing import ClassVar

from pente_core import Board, Opponent, Point
from pente_core.game.save.playing import save_step
from pente_core.game.save.tables import open_database, run_under_way
from pente_core.game.streak import RunState

# Black's moves and the AI's, for rounds with a known end.
WIN = "J1 K2 L3 M4 N5", "A13 A11 A9 A7"
WIN_BY_PAIRS = (
    "A1 A3 A5 A7 A9 N13 D1 D3 D5 D7 N11 N9 N7 N5 D9",
    "B1 C1 B3 C3 B5 C5 B7 C7 B9 C9 G13 G11 G9 G7",
)
LOSS = "A13 A11 A9 A7 A5", "J1 K2 L3 M4 N5"


def script_the_ai(monkeypatch, *scripts):
    """Returns the class that stands in for `Opponent`. Its `made` lists the instances."""
    moves = iter(" ".join(scripts).split())

    class Scripted:
        made: ClassVar = []

        def __init__(self, level, seed, losses, hash_mb):
            self.level, self.seed, self.losses = level, seed, losses
            self.losses_known = len(losses.as_text()["black"])
            self.made.append(self)

        def choose(self, board, cancel):
            return Point.parse(next(moves))

    # Only the streak gets it. The public name would keep whichever class it first loaded.
    monkeypatch.setattr("pente_core.Opponent", Opponent)
    monkeypatch.setattr("pente_core.game.ai.opponent.Opponent", Scripted)
    return Scripted


def play_out(run, moves):
    """Play each of black's moves, and the reply."""
    for move in moves.split():
        run.play(move)
        run.reply()


def store_round(folder, moves, result, level=1):
    """Put a finished round in the save."""
    database = open_database(folder, None)
    database.write(lambda db: save_step(db, run_under_way(db, False)[1] or RunState(1), Board(moves), result, level))
