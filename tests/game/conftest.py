import pytest

from pente_core.game import Save, SavedStreak
from pente_core.game.save.tables import FILE_NAME


@pytest.fixture
def troubles():
    return []


@pytest.fixture
def save(pente_home, troubles):
    return Save(pente_home, troubles.append)


@pytest.fixture
def path(pente_home):
    return pente_home / FILE_NAME


@pytest.fixture
def resume(pente_home, troubles):
    return lambda **options: SavedStreak(pente_home, troubles.append, **{"seed": 2**64 - 1, **options})


@pytest.fixture
def play(monkeypatch, resume):
    """Plays both sides of these rounds, each in the run that the one before left."""
    replies = []
    monkeypatch.setattr("pente_core.game.ai.opponent.Opponent.choose", lambda *_, **__: replies.pop())

    def play_rounds(*rounds, run=None, **options):
        run = run or resume(**options)
        for moves in rounds:
            if run.over:
                run.new_run()
            for index, move in enumerate(moves.split()):
                replies.append(move)
                run.reply() if index % 2 else run.play(move)
        return run

    return play_rounds
