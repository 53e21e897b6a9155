"""What a player's own games teach: the mistakes that keep coming back, and the wins that were missed.

The games are analysed just as `analyze` does it. That takes about a second each, so the results are kept in a cache.
"""

import contextlib
import functools
import itertools
import json
import math
import os
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from pente_core.game import PracticeGame, Round
from pente_core.rules import Board, Player
from pente_core.rules.replay import start_of
from pente_core.study.analysis import Analysis, analyze, analyze_many
from pente_core.study.ideas import Pattern
from pente_core.study.review_cache import ReviewCache
from pente_core.study.verdicts import wins

# A change to the lessons raises this, and a change to the engine shows in its analysis of the probe.
_COACH_VERSION = 2
_PROBE, _PROBE_NODES = "G7 H8 F8 H6 H7 J7", 500
_TOPICS = {pattern.topic for pattern in Pattern}
_FEWEST_COMPARED = 2
# In standard deviations. Luck alone gives more about one time in eight.
_CLEAR_DIFFERENCE = 1.5


class MissedWin(NamedTuple):
    """After the game's first `moves_before` moves, the player could have won in `length` by `line`."""

    moves_before: int
    length: int
    line: str


class Notes(NamedTuple):
    topics: list[str]
    missed_wins: list[MissedWin]


class MistakeTrend(NamedTuple):
    """A topic's `total` in some games, and its count in the `earlier` and the `later` half of them.

    `direction` is `steady` where luck could explain the difference, and None with fewer than four games.
    """

    topic: str
    total: int
    earlier: int
    later: int
    direction: Literal["rarer", "steady", "commoner"] | None


def common_mistakes(
    rounds: Iterable[Round | PracticeGame],
    *,
    cache: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> list[tuple[str, int]]:
    """The topics of the lessons that `analyze` draws from the player's moves, with their counts, commonest first.

    `cache` is a folder in which to keep the analyses. `progress` hears how many of the rounds are done.
    """
    reports = itertools.count()

    def report(done: int, _total: int) -> None:
        # The first report comes before any work, and is left out.
        if next(reports) and progress:
            progress(done)

    return [(each.topic, each.total) for each in mistake_trends(rounds, cache=cache, progress=report)]


def mistake_trends(
    games: Iterable[Round | PracticeGame],
    *,
    cache: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[MistakeTrend]:
    """As `common_mistakes`, with whether each is getting rarer. Give the games newest first.

    `progress` hears how many of the games are done, and their number: once at the start, and after each.
    """
    notes = Notebook(cache).notes_on_each(list(games), progress or (lambda _done, _total: None))
    # Of an odd number, the middle game is in neither half.
    half = len(notes) // 2
    later, earlier = _counted(notes[:half]), _counted(notes[len(notes) - half :])
    return [
        MistakeTrend(topic, total, earlier[topic], later[topic], _direction(earlier[topic], later[topic], half))
        for topic, total in _counted(notes).most_common()
    ]


class Notebook:
    """The notes on each game, in a folder's cache. With no folder, or one that fails, nothing is kept."""

    def __init__(self, folder: str | os.PathLike[str] | None) -> None:
        self._cache = None if folder is None else ReviewCache(Path(folder))

    def notes_on(self, game: Round | PracticeGame) -> Notes:
        return self._recall(game) or self._write(game, analyze(game.record(), focus=game.colour))

    def notes_on_each(
        self, games: Sequence[Round | PracticeGame], progress: Callable[[int, int], object]
    ) -> list[Notes]:
        """The games that are not in the cache are analysed on all cores."""
        notes = {index: known for index, game in enumerate(games) if (known := self._recall(game))}
        progress(len(notes), len(games))
        for colour in Player:
            new = [index for index, game in enumerate(games) if index not in notes and game.colour is colour]
            with contextlib.closing(analyze_many((games[index].record() for index in new), focus=colour)) as analyses:
                for index, analysis in zip(new, analyses, strict=True):
                    notes[index] = self._write(games[index], analysis)
                    progress(len(notes), len(games))
        return [notes[index] for index in range(len(games))]

    def _recall(self, game: Round | PracticeGame) -> Notes | None:
        text = self._cache.get(_key(game)) if self._cache else None
        if text is None:
            return None
        topics, missed = json.loads(text)
        return Notes([topic for topic in topics if topic in _TOPICS], [MissedWin(*each) for each in missed])

    def _write(self, game: Round | PracticeGame, analysis: Analysis) -> Notes:
        notes = _notes_in(analysis, game)
        if self._cache:
            self._cache.put(_key(game), json.dumps(notes))
        return notes


def _counted(notes: Iterable[Notes]) -> Counter[str]:
    return Counter(topic for each in notes for topic in each.topics)


def _direction(earlier: int, later: int, games_in_each: int) -> Literal["rarer", "steady", "commoner"] | None:
    if games_in_each < _FEWEST_COMPARED:
        return None
    # For two counts of the same rate, the standard deviation of the difference is the root of their sum.
    if abs(later - earlier) <= _CLEAR_DIFFERENCE * math.sqrt(earlier + later):
        return "steady"
    return "rarer" if later < earlier else "commoner"


def _notes_in(analysis: Analysis, game: Round | PracticeGame) -> Notes:
    own = {each.number: each for each in analysis.moves if each.player is game.colour and each.number > game.given}
    # A win that stays on the board for several turns is one missed win.
    missed = {
        review.best.move: MissedWin(review.number - 1, review.best.win_in or 0, " ".join(map(str, review.best.line)))
        for review in reversed(own.values())
        if wins(review.best) and not wins(review.played)
    }
    lessons = (moment.lesson for moment in analysis.moments if moment.review.number in own)
    return Notes([lesson.finding.pattern.topic for lesson in lessons if lesson], sorted(missed.values()))


def _key(game: Round | PracticeGame) -> str:
    if isinstance(game, Round):
        return f"{_coach_mark()} {game.result} {game.board!r}"
    moves = " ".join(map(str, game.board.moves))
    return f"{_coach_mark()} {game.colour.value} {game.given} {start_of(game.board).position()} {moves}"


@functools.cache
def _coach_mark() -> str:
    probe = analyze(Board(_PROBE), nodes=_PROBE_NODES)
    return f"{_COACH_VERSION}-{zlib.crc32(repr(probe.moves).encode()):08x}"
