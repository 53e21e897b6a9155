import asyncio
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pente_core import Board, PenteError, Player, Rules
from pente_core.arena import gtp_client, play_match, players
from tests.arena.outside import PENTE, assert_all_gone, faulty

pytestmark = pytest.mark.filterwarnings("ignore:.*were forfeited")


def test_our_engine_plays_the_same_games_over_gtp():
    def moves(player):
        games = []
        rules = Rules(size=9, tournament=True)
        play_match(player, "level:2", games=4, rules=rules, seed=3, workers=1, on_game=lambda g, _: games.append(g))
        return [game.board.moves for game in games]

    command = [*PENTE, "gtp", "--nodes=500", "--hash-mb=1", "--tournament"]
    assert moves(f"gtp:{shlex.join(command)}") == moves("engine:nodes=500,hash_mb=1")


def test_our_engine_gets_a_set_up_position_over_gtp():
    def moves(player):
        games = []
        play_match(player, "level:2", games=6, openings=openings, seed=3, on_game=lambda g, _: games.append(g))
        return [(game.board.moves, game.forfeit) for game in games]

    openings = [Board.from_stones("G7 H7 J7", "A1", turn=Player.WHITE) for _ in range(2)] + [Board("G7")]
    openings[0].push("F7")
    command = [*PENTE, "gtp", "--nodes=500", "--hash-mb=1"]
    assert moves(f"gtp:{shlex.join(command)}") == moves("engine:nodes=500,hash_mb=1")


@pytest.mark.parametrize(("captured", "reason"), [((0, 0), "lacks the command gogui-setup"), ((2, 0), "with captures")])
def test_a_position_that_an_engine_cannot_be_told_refuses_the_match(captured, reason, tmp_path):
    openings = [Board("G7"), Board.from_stones("G7 H7", "A1", turn=Player.WHITE, captured=captured)]
    with pytest.raises(PenteError, match=reason):
        play_match(faulty("resign", tmp_path), "random", games=4, openings=openings, on_game=pytest.fail)


@pytest.mark.filterwarnings("error")
def test_a_match_can_be_played_on_any_thread_and_inside_an_event_loop(tmp_path):
    async def in_a_loop():
        return play_match("random", faulty("resign", tmp_path), games=2).wins

    with ThreadPoolExecutor() as thread:
        assert asyncio.run(in_a_loop()) == thread.submit(asyncio.run, in_a_loop()).result() == 2
    assert_all_gone(tmp_path)


@pytest.fixture
def quick_to_kill(monkeypatch):
    monkeypatch.setattr(gtp_client, "_QUIT_SECONDS", 0.05)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("die", "ended with status 1"),
        ("occupied", "illegal move"),
        ("pass", "illegal move"),
        ("refuse", "refused 'play black"),
        ("chatter", "not a GTP reply"),
        ("long line", "more than 65536 bytes"),
        ("long reply", "more than 1000 lines"),
    ],
)
def test_a_faulty_engine_forfeits_and_is_started_again(fault, reason, tmp_path, quick_to_kill):
    result = play_match("level:1", faulty(fault, tmp_path), games=2, workers=1, seed=1)
    assert result.wins == len(result.forfeits) == 2
    assert all(reason in game.forfeit and game.forfeit.isprintable() for game in result.forfeits)
    assert all(str(game.error) == game.forfeit != game.error.translated("pt") for game in result.forfeits)
    assert len(list(tmp_path.glob("*.pid"))) == 4
    assert_all_gone(tmp_path)


def test_an_engine_that_hangs_forfeits(tmp_path):
    result = play_match(faulty("hang", tmp_path), "level:1", games=1, empty_board=True, timeout=0.2)
    assert [game.forfeit for game in result.forfeits] == ["did not answer 'genmove black' within 0.2 s"]
    assert result.losses == 1
    assert_all_gone(tmp_path)


def test_resigning_is_a_plain_loss_and_an_engine_that_ignores_quit_is_ended(tmp_path, quick_to_kill):
    result = play_match(faulty("resign", tmp_path), "level:1", games=2, workers=1)
    assert (result.losses, result.forfeits) == (2, ())
    assert_all_gone(tmp_path)


def test_an_engine_that_never_speaks_cannot_start(tmp_path, monkeypatch):
    monkeypatch.setattr(players, "_SHORTEST_START_SECONDS", 0.1)
    with pytest.raises(PenteError, match="cannot start: it did not answer"):
        play_match("level:1", faulty("mute", tmp_path), games=1, timeout=0.1)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (["no-such-engine"], "[Ff]ile"),
        ([sys.executable, "-S", "-c", "pass"], "ended with status 0"),
        ([sys.executable, "-S", "-c", "raise SystemExit('no tables')"], "after writing 'no tables'"),
        ([sys.executable, "-S", "-c", "input(); print('? unacceptable size\\n')"], "refused 'boardsize 13'"),
    ],
)
def test_an_engine_that_cannot_start_is_an_error(command, reason):
    with pytest.raises(PenteError, match=f"cannot start: .*{reason}"):
        play_match("level:1", f"gtp:{shlex.join(command)}", games=2)


def test_no_shell_sees_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = shlex.join([sys.executable, "-S", "-c", "import sys; sys.exit(' '.join(sys.argv[1:]))"])
    with pytest.raises(PenteError) as error:
        play_match("level:1", f"gtp:{program} $HOME > made ; touch `also` #1", games=1)
    assert "$HOME > made ; touch `also` #1" in str(error.value)
    assert not list(tmp_path.iterdir())
