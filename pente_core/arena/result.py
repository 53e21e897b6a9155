"""What a match has shown so far."""

from collections import Counter
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from pente_core.arena.rating import ELO_LIMIT, Sprt, estimate_elo, log_likelihood_ratio
from pente_core.errors import PenteError, printable
from pente_core.records import Record
from pente_core.rules import Board, Player

_LONGEST_TAG = 200
_RESULT_FOR_BLACK = {1.0: "1-0", 0.5: "1/2-1/2", 0.0: "0-1"}


class ForfeitError(PenteError):
    """A player has lost a game by failing. The message says what the player did."""


@dataclass(frozen=True, kw_only=True)
class Game:
    """One game of a match, numbered from 1. `colour` and `points` (1, 0.5 or 0) are A's.

    `forfeit` says what the loser did wrong, if anything, and `error` has the same words for translation.
    `seconds` and `moves` hold the thinking time and the number of moves of A and then of B, without the opening.
    """

    number: int
    board: Board
    colour: Player
    points: float
    forfeit: str | None
    seconds: tuple[float, float]
    moves: tuple[int, int]
    error: PenteError | None = field(default=None, repr=False, compare=False)

    def record(self, a: str = "A", b: str = "B") -> Record:
        """The game with its players' names, ready for `records.write`."""
        is_a_black = self.colour is Player.BLACK
        black, white = (a, b) if is_a_black else (b, a)
        tags = {"Round": str(self.number), "Player 1 Name": black, "Player 2 Name": white}
        if self.forfeit:
            tags["Termination"] = f"forfeit: {self.forfeit}"
        one_line = {name: printable(text[:_LONGEST_TAG], "?") for name, text in tags.items()}
        return Record(self.board, one_line, _RESULT_FOR_BLACK[self.points if is_a_black else 1 - self.points])


@dataclass(frozen=True, kw_only=True)
class MatchResult:
    """The standing of a match, seen from A.

    `score` is A's share of the points, and `elo_interval` holds the true difference 95% of the time.
    `pairs` counts the openings from which A took 0, ½, 1, 1½ and 2 points. `seconds_per_move` is A's
    mean and then B's. With a sequential test, `llr` is its log-likelihood ratio and `accepted` its verdict.
    `elo` is A's lead in logistic Elo, and ±`ELO_LIMIT` stands for no limit. `forfeits` are counted as losses.
    """

    ELO_LIMIT: ClassVar[int] = int(ELO_LIMIT)

    wins: int
    losses: int
    draws: int
    score: float
    elo: float
    elo_interval: tuple[float, float]
    pairs: tuple[int, ...]
    seconds_per_move: tuple[float, float]
    forfeits: tuple[Game, ...] = field(repr=False)
    llr: float | None
    accepted: Literal["H0", "H1"] | None
    seed: int

    @property
    def games(self) -> int:
        """The number of games played."""
        return self.wins + self.losses + self.draws


def repetition() -> PenteError:
    return PenteError("these players repeat their games, so the match would measure nothing: give them openings")


class Tally:
    """Running totals, which cost the same for each game however long the match is."""

    def __init__(self, games_per_opening: int, sprt: Sprt | None, seed: int) -> None:
        self._games_per_opening, self._sprt, self._seed = games_per_opening, sprt, seed
        self._outcomes: Counter[float] = Counter()
        self._samples: Counter[tuple[float, int]] = Counter()
        self._half_played: dict[int, float] = {}
        self._seconds, self._moves = [0.0, 0.0], [0, 0]
        self._forfeits: tuple[Game, ...] = ()
        self._endings: set[tuple[Player, int]] = set()

    def add(self, game: Game) -> None:
        """Count a game. They may come in any order. The same game again is no new evidence, so many are an error."""
        if not game.forfeit:
            self._endings.add((game.colour, game.board.canonical()[0].key()))
            if self._outcomes.total() - len(self._forfeits) >= 2 * len(self._endings):
                raise repetition()
        self._outcomes[game.points] += 1
        for side in (0, 1):
            self._seconds[side] += game.seconds[side]
            self._moves[side] += game.moves[side]
        if game.forfeit:
            self._forfeits += (game,)
        opening = (game.number - 1) // self._games_per_opening
        if self._games_per_opening == 1 or opening in self._half_played:
            self._samples[game.points + self._half_played.pop(opening, 0), self._games_per_opening] += 1
        else:
            self._half_played[opening] = game.points

    def result(self) -> MatchResult:
        """The standing now. The sequential test sees only whole openings."""
        wins, losses, draws = self._outcomes[1], self._outcomes[0], self._outcomes[0.5]
        elo, low, high = estimate_elo(self._samples + Counter((points, 1) for points in self._half_played.values()))
        llr = None
        accepted: Literal["H0", "H1"] | None = None
        if self._sprt:
            llr = log_likelihood_ratio(self._samples, self._sprt)
            if abs(llr) >= self._sprt.bound:
                accepted = "H1" if llr > 0 else "H0"
        return MatchResult(
            wins=wins,
            losses=losses,
            draws=draws,
            score=(wins + draws / 2) / self._outcomes.total() if self._outcomes else 0.5,
            elo=elo,
            elo_interval=(low, high),
            pairs=tuple(self._samples[halves / 2, 2] for halves in range(5)),
            seconds_per_move=(self._pace(0), self._pace(1)),
            forfeits=self._forfeits,
            llr=llr,
            accepted=accepted,
            seed=self._seed,
        )

    def _pace(self, side: int) -> float:
        return self._seconds[side] / max(self._moves[side], 1)
