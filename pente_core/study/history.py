"""What many games teach: the mistakes that keep coming back, and the wins that were missed."""

import contextlib
import functools
import json
import math
import os
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import mode
from typing import Literal, NamedTuple

from pente_core.errors import checked_callback
from pente_core.game import FinishedGame
from pente_core.rules import Board, Player, Rules
from pente_core.rules.replay import start_of
from pente_core.study.analysis import Analysis, analyze, analyze_many
from pente_core.study.choices import wins
from pente_core.study.position_index import key_of
from pente_core.study.review_cache import ReviewCache

# A change to the lessons raises this, and a change to the engine shows in its analysis of the probe.
_COACH_VERSION = 4
_PROBE, _PROBE_NODES = "G7 H8 F8 H6 H7 J7", 500
_FEWEST_COMPARED = 2
# In standard deviations. Luck alone gives more about one time in eight.
_CLEAR_DIFFERENCE = 1.5
_OPENING_MOVES = 3


class MistakeTrend(NamedTuple):
    """A topic's `total` in some games, and its count in the `earlier` and the `later` half of them.

    The `topic` is a `Lesson.mistake`. `direction` is `steady` where luck could explain the difference, and None with
    fewer than four games.
    """

    topic: str
    total: int
    earlier: int
    later: int
    direction: Literal["rarer", "steady", "commoner"] | None


def mistake_trends(
    games: Iterable[FinishedGame],
    *,
    cache: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[MistakeTrend]:
    """The player's mistakes in saved games, the commonest first. Give the games newest first.

    Each game is analysed as by `analyze`, in about a second, so `cache` names a folder in which to keep the results.
    `progress` hears how many of the games are done, and their number: once at the start, and after each.
    """
    topics = [notes.topics for notes in Notebook(cache).notes_on_each(list(games), progress)]
    # Of an odd number, the middle game is in neither half.
    half = len(topics) // 2
    later, earlier = _counted(topics[:half]), _counted(topics[len(topics) - half :])
    return [
        MistakeTrend(topic, total, earlier[topic], later[topic], _direction(earlier[topic], later[topic], half))
        for topic, total in _counted(topics).most_common()
    ]


def common_mistakes(
    rounds: Iterable[FinishedGame],
    *,
    cache: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> list[tuple[str, int]]:
    """Just the topics and totals of `mistake_trends`. `progress` hears how many of the rounds are done."""
    report = checked_callback("progress", progress)
    return [trend[:2] for trend in mistake_trends(rounds, cache=cache, progress=lambda done, _total: report(done))]


def _counted(topics: Iterable[list[str]]) -> Counter[str]:
    return Counter(topic for each in topics for topic in each)


def _direction(earlier: int, later: int, games_in_each: int) -> Literal["rarer", "steady", "commoner"] | None:
    if games_in_each < _FEWEST_COMPARED:
        return None
    # For two counts of the same rate, the standard deviation of the difference is the root of their sum.
    if abs(later - earlier) <= _CLEAR_DIFFERENCE * math.sqrt(earlier + later):
        return "steady"
    return "rarer" if later < earlier else "commoner"


def _mistakes(analysis: Analysis, side: Player | None, after: int = 0) -> list[str]:
    own = (each for each in analysis.moments if side in (None, each.player) and each.number > after)
    return [moment.lesson.mistake for moment in own if moment.lesson]


class MissedWin(NamedTuple):
    """After the game's first `moves_before` moves, the player could have won in `length` by `line`."""

    moves_before: int
    length: int
    line: str


class Notes(NamedTuple):
    topics: list[str]
    missed_wins: list[MissedWin]


class Notebook:
    """The notes on each game, in a folder's cache. With no folder, or one that fails, nothing is kept."""

    def __init__(self, folder: str | os.PathLike[str] | None) -> None:
        self._cache = None if folder is None else ReviewCache(Path(folder))

    def notes_on(self, game: FinishedGame) -> Notes:
        return self.notes_on_each([game], None)[0]

    def notes_on_each(
        self, games: Sequence[FinishedGame], progress: Callable[[int, int], object] | None
    ) -> list[Notes]:
        """The games that are not in the cache are analysed on all cores."""
        report = checked_callback("progress", progress)
        notes = {index: known for index, game in enumerate(games) if (known := self._recall(game))}
        report(len(notes), len(games))
        for colour in Player:
            new = [index for index, game in enumerate(games) if index not in notes and game.colour is colour]
            with contextlib.closing(analyze_many((games[index].record() for index in new), focus=colour)) as analyses:
                for index, analysis in zip(new, analyses, strict=True):
                    notes[index] = _notes_in(analysis, games[index])
                    if self._cache:
                        self._cache.put(_key(games[index]), json.dumps(notes[index]))
                    report(len(notes), len(games))
        return [notes[index] for index in range(len(games))]

    def _recall(self, game: FinishedGame) -> Notes | None:
        if not (text := self._cache and self._cache.get(_key(game))):
            return None
        topics, missed = json.loads(text)
        return Notes(topics, [MissedWin(*each) for each in missed])


def _notes_in(analysis: Analysis, game: FinishedGame) -> Notes:
    # A win that stays on the board for several turns is one missed win.
    missed = {
        move.best.move: MissedWin(move.number - 1, move.best.win_in or 0, " ".join(map(str, move.best.line)))
        for move in reversed(analysis.moves[game.given :])
        if move.player is game.colour and wins(move.best) and not wins(move.played)
    }
    return Notes(_mistakes(analysis, game.colour, game.given), sorted(missed.values()))


def _key(game: FinishedGame) -> str:
    moves = " ".join(map(str, game.board.moves))
    return f"{_coach_mark()} {game.result} {game.colour.value} {game.given} {start_of(game.board).position()} {moves}"


@functools.cache
def _coach_mark() -> str:
    probe = json.dumps(analyze(Board(_PROBE), nodes=_PROBE_NODES).to_dict())
    return f"{_COACH_VERSION}-{zlib.crc32(probe.encode()):08x}"


class _Game(NamedTuple):
    """`side` is that of the summary's player, if it has one, and `topics` has one for each mistake."""

    number: int
    opening: Board
    side: Player | None
    winner: Player | None
    topics: list[str]


class Tally(NamedTuple):
    """Some of a summary's games, by their numbers, with the player's results and each kind of mistake in them."""

    games: list[int]
    won: int
    lost: int
    mistakes: Counter[str]


class Summary:
    """What many analyses have in common. With a `player`, it counts only the mistakes of the person of that name.

    `name` is that name as the games spell it, and `rules` are Keryo's if any game was of Keryo. `len` counts the games.
    """

    def __init__(self, player: str | None = None) -> None:
        self.player, self.name, self.rules = player, "", Rules()
        self._games: list[_Game] = []

    def __len__(self) -> int:
        return len(self._games)

    def add(self, analysis: Analysis, number: int) -> None:
        """Count one more game, which is known by this number."""
        record = analysis.record
        side = None if self.player is None else record.side_of(self.player)
        self.name = self.name or (record.name(side) if side else "")
        if record.board.rules.variant == "keryo":
            self.rules = record.board.rules
        opening = analysis.board_before(min(_OPENING_MOVES, len(analysis.moves)) + 1)
        self._games.append(_Game(number, opening, side, record.winner, _mistakes(analysis, side)))

    def tally(self, mistake: str | None = None) -> Tally:
        """The numbers of all `games`, or of those with this mistake, how many were `won` and `lost`, and `mistakes`."""
        return _tally([game for game in self._games if mistake is None or mistake in game.topics])

    def openings(self) -> dict[tuple[str, Player | None], Tally]:
        """A tally for each first three moves and side of the player, with the most mistakes first.

        Mirror images count as one opening, and a game from a set-up position has none.
        """
        groups = defaultdict(list)
        for game in self._games:
            if len(game.opening.moves) == _OPENING_MOVES and not any(start_of(game.opening)):
                groups[key_of(game.opening), game.side].append(game)
        # Each is named as it was most often played.
        tallies = [
            ((" ".join(map(str, mode(game.opening.moves for game in games))), side), _tally(games))
            for (_key, side), games in groups.items()
        ]
        return dict(sorted(tallies, key=lambda each: (-each[1].mistakes.total(), -len(each[1].games))))


def _tally(games: Sequence[_Game]) -> Tally:
    results = Counter(game.winner is game.side for game in games if game.winner and game.side)
    mistakes = _counted(game.topics for game in games)
    return Tally([game.number for game in games], results[True], results[False], mistakes)
