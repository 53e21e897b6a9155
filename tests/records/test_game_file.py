import io
import os
import threading
from pathlib import Path

import pytest

from pente_core import PenteError
from pente_core.records import GameFile, Record, RecordError, write
from pente_core.study import analyze_many
from tests.records import samples

GOOD, WRONG = '[Game "Pente"]\n1. K10 L9 2. K11 *\n\n', '[Game "Pente"]\n1. K10 K10 *\n\n'


def zipped(text):
    return samples.zipped({"games.pgn": text})


@pytest.mark.parametrize("pack", [str.encode, zipped])
def test_a_pipe_can_be_counted_and_then_read(pack):
    reading, writing = os.pipe()

    def fill():
        with open(writing, "wb") as pipe:  # noqa: PTH123
            pipe.write(pack((GOOD + WRONG) * 2000))

    threading.Thread(target=fill).start()
    with open(reading, "rb") as pipe, GameFile(pipe) as games:  # noqa: PTH123
        assert len(games) == 4000
        assert [type(game) for game in games] == [Record, RecordError] * 2000
        assert len(games.game(3).board.moves) == 3
        for number, message in ((4, r"game 4.*occupied"), (4001, "the number of games is 4000")):
            with pytest.raises(PenteError, match=message):
                games.game(number)


@pytest.mark.parametrize("pack", [str.encode, zipped])
@pytest.mark.parametrize("is_path", [False, True])
def test_counting_or_picking_inside_a_loop_does_not_move_the_loop(pack, is_path, tmp_path):
    path, rounds = tmp_path / "games.pgn", []
    path.write_bytes(pack("".join(f'[Round "{number}"]\n1. K10 L9 1-0\n\n' for number in range(1000))))
    with GameFile(path if is_path else io.BytesIO(path.read_bytes())) as games:
        for game in games:
            rounds.append(int(game.tags["Round"]))
            if len(rounds) % 400 == 1:
                assert (len(games), games.game(2).tags["Round"]) == (1000, "1")
    assert rounds == list(range(1000))


def test_the_tournament_rule_makes_a_game_that_breaks_it_wrong():
    (error,) = GameFile(io.BytesIO(GOOD.encode()), tournament=True)
    assert "game 1: move 3 (turn 2): under the tournament rule" in str(error)


def test_errors_stream_in_their_turn():
    taken, heard = [], []

    def games():
        for game in GameFile(io.BytesIO((GOOD + WRONG * 500 + GOOD).encode())):
            taken.append(game)
            yield game

    for _ in analyze_many(games(), nodes=10, workers=1, on_error=lambda error: heard.append((error.game, len(taken)))):
        heard.append((len(heard) + 1, len(taken)))
    assert [number for number, _ in heard] == list(range(1, 503))
    assert max(count - number for number, count in heard) < 10


def test_tags_come_for_wrong_games_too():
    games = GameFile(io.BytesIO(f'{WRONG}(;PB[ana];B[jj])\n[White "rui"]\nK10'.encode()))
    assert list(games.tags()) == [{"Game": "Pente"}, {"Player 1 Name": "ana"}, {"Player 1 Name": "rui"}]


@pytest.mark.parametrize("pack", [str.encode, zipped])
def test_a_file_is_closed_by_the_time_that_it_is_written_back(pack, tmp_path, monkeypatch):
    path, streams, errors = tmp_path / "games.pgn", [], []
    path.write_bytes(pack(GOOD + WRONG + GOOD))
    real_open, real_replace = Path.open, Path.replace

    def open_and_remember(self, *arguments, **options):
        streams.append(real_open(self, *arguments, **options))
        return streams[-1]

    def replace_as_windows_does(self, target):
        if not all(stream.closed for stream in streams):
            raise PermissionError(target)
        return real_replace(self, target)

    monkeypatch.setattr(Path, "open", open_and_remember)
    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    with GameFile(path) as games:
        assert (len(games), len(games.game(1).board.moves)) == (3, 3)
        with pytest.raises(RecordError, match="game 2"):
            write(games, path)
        assert write(games, path, on_error=errors.append) == len(games) == 2
    assert [error.game for error in errors] == [2]
