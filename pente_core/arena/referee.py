"""A referee runs the games between two seats."""

import random
import time
from typing import NamedTuple

from pente_core.arena.players import Entrant
from pente_core.arena.result import Game
from pente_core.arena.seats import ForfeitError
from pente_core.engine.threads import raise_if_cancelled
from pente_core.errors import IllegalMoveError
from pente_core.rules import Board, Move, Player
from pente_core.support.pool import Worker


class Fixture(NamedTuple):
    """A game to be played. `colour` is A's."""

    number: int
    opening: Board
    colour: Player


class Referee(Worker):
    """Holds a seat for each player, and plays one fixture after another."""

    def __init__(self, entrants: tuple[Entrant, Entrant], seed: int) -> None:
        super().__init__()
        self._seats, self._seed = [entrant.new_seat() for entrant in entrants], seed

    def stop(self) -> None:
        super().stop()
        for seat in self._seats:
            seat.interrupt()

    def close(self) -> None:
        for seat in self._seats:
            seat.close()

    def play(self, fixture: Fixture) -> Game:
        board = fixture.opening.copy()
        for side, seat in enumerate(self._seats):
            seat.new_game(board.rules, random.Random(f"{self._seed} {fixture.number} {side}").getrandbits(63))
        seconds, moves = [0.0, 0.0], [0, 0]
        forfeit = None
        try:
            while not board.outcome:
                raise_if_cancelled(self.cancel)
                side = int(board.turn is not fixture.colour)
                self._seats[side].catch_up(board)
                started = time.perf_counter()
                move = self._seats[side].choose(board.copy())
                seconds[side] += time.perf_counter() - started
                moves[side] += 1
                if move is None:
                    break
                _play_checked(board, move)
        except ForfeitError as error:
            forfeit = str(error)
            self._seats[side].close()
        # An engine that we killed has not forfeited.
        raise_if_cancelled(self.cancel)
        winner = board.outcome.winner if board.outcome else board.turn.other
        return Game(
            number=fixture.number,
            board=board,
            colour=fixture.colour,
            points=0.5 if winner is None else float(winner is fixture.colour),
            forfeit=forfeit,
            seconds=(seconds[0], seconds[1]),
            moves=(moves[0], moves[1]),
        )


def _play_checked(board: Board, move: Move) -> None:
    try:
        board.push(move)
    except IllegalMoveError as error:
        raise ForfeitError(f"played an illegal move: {error}") from None
