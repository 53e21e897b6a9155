"""A referee runs the games between two seats, on a thread of its own."""

import random
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from pente_core.arena.players import Entrant
from pente_core.arena.result import Game
from pente_core.arena.seats import ForfeitError, Seat
from pente_core.errors import IllegalMoveError
from pente_core.rules import Board, Player, Point


class Fixture(NamedTuple):
    """A game to be played. `colour` is A's."""

    number: int
    opening: Board
    colour: Player


class Referee(threading.Thread):
    """Plays fixtures until there are no more. `report` gets each game, or the error that ended the work."""

    def __init__(
        self,
        entrants: tuple[Entrant, Entrant],
        seed: int,
        next_fixture: Callable[[], Fixture | None],
        report: Callable[[Game | BaseException], None],
    ) -> None:
        super().__init__(daemon=True)
        self._entrants, self._seed, self._next_fixture, self._report = entrants, seed, next_fixture, report
        self._seats: list[Seat] = []
        self._is_interrupted = False

    def run(self) -> None:
        try:
            while not self._is_interrupted and (fixture := self._next_fixture()):
                self._seats += (entrant.new_seat() for entrant in self._entrants[len(self._seats) :])
                game = self._play(fixture)
                # A move that was cut short, or an engine that was killed, says nothing about the players.
                if not self._is_interrupted:
                    self._report(game)
        except BaseException as error:
            self._report(error)
        finally:
            for seat in self._seats:
                seat.close()

    def abandon(self) -> None:
        """From another thread: drop the game in progress. Repeat it until the thread has ended."""
        self._is_interrupted = True
        for seat in self._seats:
            seat.interrupt()

    def _play(self, fixture: Fixture) -> Game:
        board = fixture.opening.copy()
        for side, seat in enumerate(self._seats):
            seat.new_game(board.rules, random.Random(f"{self._seed} {fixture.number} {side}").getrandbits(63))
        seconds, moves = [0.0, 0.0], [0, 0]
        forfeit = None
        try:
            while not board.outcome and not self._is_interrupted:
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


def _play_checked(board: Board, move: Point | str) -> None:
    try:
        board.push(move)
    except IllegalMoveError as error:
        raise ForfeitError(f"played an illegal move: {error}") from None
