"""A match: the fixtures, the referees that play them at once, and when to stop."""

import itertools
import random
import warnings
from collections.abc import Callable, Iterable, Iterator

from pente_core.arena.checks import LONGEST_SECONDS, number_between
from pente_core.arena.players import Contestant, Entrant, enter
from pente_core.arena.rating import Sprt
from pente_core.arena.referee import Fixture, Referee
from pente_core.arena.result import Game, MatchResult, Tally
from pente_core.engine.question import unfinished_copy
from pente_core.errors import PenteError, quote, seed_number, whole_number
from pente_core.game.openings import even_openings
from pente_core.rules import Board, Player, Rules
from pente_core.support.pool import MOST_WORKERS, Pool
from pente_core.support.system import usable_cores

MOST_GAMES = 1_000_000
DEFAULT_TIMEOUT = 30.0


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
    timeout: float = DEFAULT_TIMEOUT,
    on_start: Callable[[MatchResult], object] | None = None,
    on_game: Callable[[Game, MatchResult], object] | None = None,
) -> MatchResult:
    """Play A against B, and return the result as A sees it.

    A player is a name (`level:3`, `engine:nodes=5000`, `gtp:COMMAND`), an object with `choose(board)`,
    a function that makes such an object from each game's `seed`, a function from a `board` to a move, or an `Engine`,
    which takes a second a move.

    Each opening is played twice with the colours swapped. They are random ones, or the given `openings` in an order
    that the seed picks. With `empty_board` there is no opening, and A is always black.

    `workers` games run at once, by default enough to fill the cores. An outside engine forfeits after
    `timeout` seconds without a reply. `on_start` gets the standing before any game, which holds the seed.
    `on_game` gets each game and the standing after it, on the calling thread.
    Before KeyboardInterrupt leaves this function, `on_game` has seen every finished game.
    A match with a forfeit ends in a `RuntimeWarning`.
    """
    timeout = number_between("timeout", timeout, 0, LONGEST_SECONDS)
    entrants = enter(a, timeout), enter(b, timeout)
    games = whole_number("games", games, 1, MOST_GAMES)
    workers = default_workers(entrants) if workers is None else whole_number("workers", workers, 1, MOST_WORKERS)
    seed = new_seed() if seed is None else seed_number(seed)
    if not isinstance(sprt, Sprt | None):
        raise PenteError("expected an Sprt, not {value}", value=quote(sprt))
    if empty_board and openings is not None:
        raise PenteError("a match cannot have both openings and the empty board")
    if empty_board:
        fixtures: Iterator[Fixture] = (
            Fixture(number, Board(rules=rules), Player.BLACK) for number in itertools.count(1)
        )
    elif openings is None:
        fixtures = _from_both_sides(even_openings(Board(rules=rules).rules, seed))
    else:
        fixtures = _from_both_sides(_shuffled(openings, rules, seed, games))
    tally = Tally(1 if empty_board else 2, sprt, seed)

    def count(game: Game) -> MatchResult:
        tally.add(game)
        result = tally.result()
        if on_game:
            on_game(game, result)
        return result

    if on_start:
        on_start(tally.result())
    pool = Pool(lambda: Referee(entrants, seed), min(workers, games))
    try:
        with pool:
            # Counting in order keeps the sequential test fair to long games, and blind to the number of workers.
            for game in pool.in_order(Referee.play, itertools.islice(fixtures, games)):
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


def new_seed() -> int:
    """A seed that is short enough to type again."""
    return random.SystemRandom().getrandbits(31)


def default_workers(entrants: tuple[Entrant, Entrant]) -> int:
    """As many games at once as the cores can hold. One side of a game thinks at a time."""
    if any(entrant.is_shared for entrant in entrants):
        return 1
    return max(1, usable_cores() // max(entrant.threads for entrant in entrants))


def _shuffled(openings: Iterable[Board], rules: Rules | None, seed: int, games: int) -> list[Board]:
    if isinstance(openings, Board) or not isinstance(openings, Iterable):
        raise PenteError("expected a list of boards, not {value}", value=quote(openings))
    boards = list(map(unfinished_copy, openings))
    # Two players without randomness would only repeat their games, and the interval would be too narrow.
    if games > 2 * len(boards):
        raise PenteError("these openings are enough for {most} games, not {games}", most=2 * len(boards), games=games)
    for number, board in enumerate(boards, 1):
        if board.rules != (rules or boards[0].rules):
            raise PenteError("opening {number} has other rules than the match", number=number)
    random.Random(seed).shuffle(boards)
    return boards


def _from_both_sides(openings: Iterable[Board]) -> Iterator[Fixture]:
    sides = ((opening, colour) for opening in openings for colour in Player)
    return (Fixture(number, opening, colour) for number, (opening, colour) in enumerate(sides, 1))
