"""What a player's own rounds teach: the mistakes that keep coming back, and the wins that were missed.

The rounds are analysed just as `analyze` does it. That takes about a second each, so the results are kept in a file,
which may be deleted at any time.
"""

import contextlib
import functools
import json
import os
import sqlite3
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from pente_core.errors import PenteError
from pente_core.game import Round
from pente_core.rules import Board, Player
from pente_core.study.analysis import Analysis, analyze, analyze_many
from pente_core.study.ideas import Pattern
from pente_core.study.verdicts import wins
from pente_core.support.database import Database
from pente_core.support.schema import Schema

FILE_NAME = "reviews.sqlite3"

_SCHEMA = Schema((("CREATE TABLE reviews (game TEXT PRIMARY KEY, notes TEXT NOT NULL)",),), lambda damaged, fresh: None)
# A change to the lessons raises this, and a change to the engine shows in its analysis of the probe.
_COACH_VERSION = 1
_PROBE, _PROBE_NODES = "G7 H8 F8 H6 H7 J7", 500
_TOPICS = {pattern.topic for pattern in Pattern}


class MissedWin(NamedTuple):
    """After the round's first `moves_before` moves, black could have won in `length` by `line`."""

    moves_before: int
    length: int
    line: str


class Notes(NamedTuple):
    topics: list[str]
    missed_wins: list[MissedWin]


def common_mistakes(
    rounds: Iterable[Round],
    *,
    cache: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> list[tuple[str, int]]:
    """The topics of the lessons that `analyze` draws from the player's moves, with their counts, commonest first.

    `cache` is a folder in which to keep the analyses. `progress` hears how many of the rounds are done.
    """
    notebook, rounds = Notebook(cache), list(rounds)
    notes = [notebook.recall(finished) for finished in rounds]
    new = [index for index, known in enumerate(notes) if known is None]
    analyses = analyze_many((rounds[index].record() for index in new), focus=Player.BLACK)
    with contextlib.closing(analyses):
        for done, (index, analysis) in enumerate(zip(new, analyses, strict=True), len(rounds) - len(new) + 1):
            notes[index] = notebook.write(rounds[index], analysis)
            if progress:
                progress(done)
    return Counter(topic for known in notes if known for topic in known.topics).most_common()


class Notebook:
    """The notes on each round, in a folder's cache. With no folder, or one that fails, nothing is kept."""

    def __init__(self, folder: str | os.PathLike[str] | None) -> None:
        self._database = None if folder is None else Database(Path(folder, FILE_NAME), _SCHEMA, None)

    def notes_on(self, finished: Round) -> Notes:
        return self.recall(finished) or self.write(finished, analyze(finished.record(), focus=Player.BLACK))

    def recall(self, finished: Round) -> Notes | None:
        def work(connection: sqlite3.Connection) -> Notes:
            (text,) = connection.execute("SELECT notes FROM reviews WHERE game = ?", (_key(finished),)).fetchone()
            checksum, _, body = text.partition(" ")
            if int(checksum) != zlib.crc32(body.encode()):
                raise ValueError(text)
            topics, missed = json.loads(body)
            return Notes([topic for topic in topics if topic in _TOPICS], [MissedWin(*each) for each in missed])

        with contextlib.suppress(ValueError, TypeError, AttributeError, OSError):
            return self._database.read(work) if self._database else None
        return None

    def write(self, finished: Round, analysis: Analysis) -> Notes:
        notes = _notes_in(analysis)
        body = json.dumps(notes)
        row = _key(finished), f"{zlib.crc32(body.encode())} {body}"
        with contextlib.suppress(PenteError, OSError):
            if self._database:
                self._database.write(lambda connection: connection.execute("REPLACE INTO reviews VALUES (?, ?)", row))
        return notes


def _notes_in(analysis: Analysis) -> Notes:
    own = (moment for moment in analysis.moments if moment.review.player is Player.BLACK)
    # A win that stays on the board for several turns is one missed win.
    missed = {
        review.best.move: MissedWin(review.number - 1, review.best.win_in or 0, " ".join(map(str, review.best.line)))
        for review in reversed(analysis.moves)
        if review.player is Player.BLACK and wins(review.best) and not wins(review.played)
    }
    return Notes([moment.lesson.finding.pattern.topic for moment in own if moment.lesson], sorted(missed.values()))


def _key(finished: Round) -> str:
    return f"{_coach_mark()} {finished.result} {finished.board!r}"


@functools.cache
def _coach_mark() -> str:
    probe = analyze(Board(_PROBE), nodes=_PROBE_NODES)
    return f"{_COACH_VERSION}-{zlib.crc32(repr(probe.moves).encode()):08x}"
