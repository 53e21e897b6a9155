"""A match: its openings, the referees that play them at once, and when to stop."""

import copy
import itertools
import random
import time
import warnings
from collections.abc import Callable, Iterable, Sequence

from pente_core.arena.checks import LONGEST_SECONDS, number_between
from pente_core.arena.players import Contestant, Seat, seat_of
from pente_core.arena.rating import Sprt
from pente_core.arena.result import ForfeitError, Game, MatchResult, Tally, repetition
from pente_core.engine.question import unfinished_copy
from pente_core.engine.threads import raise_if_cancelled
from pente_core.errors import IllegalMoveError, PenteError, quote, seed_number, whole_number
from pente_core.game.ai.openings import even_openings
from pente_core.rules import Board, Move, Player, Rules
from pente_core.support.pool import MOST_WORKERS, Pool, Worker
from pente_core.support.system import usable_cores

_MOST_GAMES = 1_000_000


def play_match(
    a: Contestant,
    b: Contestant,
    *,
    games: int = 100,
    rules: Rules | None = None,
    seed: int | None = None,
    empty_board: bool = False,
    openings: Iterable[Board] | None = None,
    sprt: Sprt | None = None,
    workers: int | None = None,
    timeout: float = 30.0,
    on_start: Callable[[MatchResult], object] | None = None,
    on_game: Callable[[Game, MatchResult], object] | None = None,
) -> MatchResult:
    """Play A against B, and return the result as A sees it.

    A player is a name (`random`, `level:3`, `engine:nodes=5000`, `gtp:COMMAND`), an `Engine`, which takes a second
    a move, an object with `choose(board)`, or a function from a board to a move. A class, or a function whose
    parameter is named `seed`, makes such an object for each game. A class gets the game's seed if it has a parameter
    `seed`, or needs one argument.

    Each opening is played twice with the colours swapped. They are random ones, or the different positions among
    `openings` in an order that the seed picks. With `empty_board` there is no opening, and A is always black.
    If most games only repeat earlier ones, the match ends in a `PenteError`.

    `workers` games run at once: by default enough to fill the cores, or one if a player is a single object or function.
    An illegal move forfeits the game, as does an outside engine's silence for `timeout` seconds, and the match then
    ends in a `RuntimeWarning`. `on_start` gets the standing before any game, which holds the seed.
    `on_game` gets each game and the standing after it, on the calling thread, even when Ctrl-C ends the match.
    """
    timeout = number_between("timeout", timeout, 0, LONGEST_SECONDS)
    seats = seat_of(a, timeout), seat_of(b, timeout)
    games = whole_number("games", games, 1, _MOST_GAMES)
    workers = default_workers(seats) if workers is None else whole_number("workers", workers, 1, MOST_WORKERS)
    # A new seed is short enough to type again.
    seed = random.SystemRandom().getrandbits(31) if seed is None else seed_number(seed)
    if not isinstance(sprt, Sprt | None):
        raise PenteError("expected an Sprt, not {value}", value=quote(sprt))
    if openings is not None:
        if empty_board:
            raise PenteError("a match cannot have both openings and the empty board")
        openings = _shuffled(openings, rules, seed, games)
        for seat in seats:
            seat.expect(openings)
    elif empty_board:
        if games > 1 and all(seat.is_fixed for seat in seats):
            raise repetition()
        openings = itertools.repeat(Board(rules=rules))
    else:
        openings = even_openings(Board(rules=rules).rules, seed)
    colours = [Player.BLACK] if empty_board else list(Player)
    fixtures = enumerate(((opening, colour) for opening in openings for colour in colours), 1)
    tally = Tally(len(colours), sprt, seed)

    def count(game: Game) -> MatchResult:
        tally.add(game)
        result = tally.result()
        if on_game:
            on_game(game, result)
        return result

    if on_start:
        on_start(tally.result())
    pool = Pool(lambda: _Referee(seats, seed), min(workers, games))
    try:
        with pool:
            # Counting in order keeps the sequential test fair to long games, and blind to the number of workers.
            for game in pool.in_order(_Referee.play, itertools.islice(fixtures, games)):
                if count(game).accepted:
                    break
    except KeyboardInterrupt:
        for game in pool.untaken():
            count(game)
        raise
    result = tally.result()
    if result.forfeits:
        first = result.forfeits[0]
        warnings.warn(
            f"{len(result.forfeits)} of {result.games} games were forfeited, and count as losses. "
            f"In game {first.number}, {'B' if first.points else 'A'} {first.forfeit}",
            RuntimeWarning,
            stacklevel=2,
        )
    return result


def default_workers(seats: Sequence[Seat]) -> int:
    """As many games at once as the cores can hold. One side of a game thinks at a time."""
    if any(seat.is_shared for seat in seats):
        return 1
    return max(1, usable_cores() // max(seat.threads for seat in seats))


def _shuffled(openings: Iterable[Board], rules: Rules | None, seed: int, games: int) -> list[Board]:
    """From the same position or its mirror image, players without randomness would only repeat their games."""
    if isinstance(openings, Board) or not isinstance(openings, Iterable):
        raise PenteError("expected a list of boards, not {value}", value=quote(openings))
    distinct: dict[int, Board] = {}
    for number, board in enumerate(map(unfinished_copy, openings), 1):
        if board.rules != (rules := rules or board.rules):
            raise PenteError("opening {number} has other rules than the match", number=number)
        distinct.setdefault(board.canonical()[0].key(), board)
    if games > (most := 2 * len(distinct)):
        raise PenteError("the different openings are enough for {most} games, not {games}", most=most, games=games)
    boards = list(distinct.values())
    random.Random(seed).shuffle(boards)
    return boards


class _Referee(Worker):
    def __init__(self, seats: Sequence[Seat], seed: int) -> None:
        super().__init__()
        self._seats, self._seed = list(map(copy.copy, seats)), seed
        for seat in self._seats:
            seat.cancel = self.cancel

    def close(self) -> None:
        for seat in self._seats:
            seat.close()

    def play(self, fixture: tuple[int, tuple[Board, Player]]) -> Game:
        """A fixture is the game's number, with its opening and A's colour."""
        number, (opening, colour) = fixture
        board, seconds, moves, error = opening.copy(), [0.0, 0.0], [0, 0], None
        for side, seat in enumerate(self._seats):
            seat.new_game(board, random.Random(f"{self._seed} {number} {side}").getrandbits(63))
        try:
            while not board.outcome:
                raise_if_cancelled(self.cancel)
                seat = self._seats[side := int(board.turn is not colour)]
                seat.catch_up(board)
                started = time.perf_counter()
                move = seat.choose(board.copy())
                seconds[side] += time.perf_counter() - started
                moves[side] += 1
                if move is None:
                    break
                _play_checked(board, move)
        except ForfeitError as failure:
            error = ForfeitError(failure.template, **failure.values)  # Without the frames that it passed through.
            seat.close()
        winner = board.outcome.winner if board.outcome else board.turn.other
        return Game(
            number=number,
            board=board,
            colour=colour,
            points=0.5 if winner is None else float(winner is colour),
            forfeit=None if error is None else str(error),
            error=error,
            seconds=(seconds[0], seconds[1]),
            moves=(moves[0], moves[1]),
        )


def _play_checked(board: Board, move: Move) -> None:
    try:
        board.push(move)
    except IllegalMoveError as error:
        raise ForfeitError("played an illegal move: {reason}", reason=error) from None
