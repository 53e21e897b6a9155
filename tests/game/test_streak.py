import pytest

from pente_core import Board, IllegalMoveError, PenteError, Player, Point, Rules, Streak
from pente_core.game.save import StaleError, Store
from pente_core.game.saved_streak import SavedStreak
from tests.positions import drawn_board
from tests.scripted import LOSS, WIN, play_out, script_the_ai


@pytest.fixture
def store(pente_home):
    return Store(pente_home, pytest.fail)


def test_a_win_brings_a_fresh_board_with_no_pairs_and_the_next_level(monkeypatch):
    script_the_ai(monkeypatch, "H7 J7", WIN[1], "A5")
    run = Streak()
    play_out(run, "G7 A1")
    assert run.play("K7") == (Point.parse("H7"), Point.parse("J7"))
    run.reply()
    assert run.board.pairs(Player.BLACK) == 1
    play_out(run, WIN[0])
    assert (run.wins, run.level, run.over, run.board) == (1, 2, False, Board())
    assert [run.board.pairs(player) for player in Player] == [0, 0]
    assert run.last_board.outcome.winner is Player.BLACK


def test_each_round_has_its_own_seed_and_knows_the_earlier_losses(monkeypatch):
    ai = script_the_ai(monkeypatch, *[WIN[1]] * 14)
    run = Streak(seed=7)
    play_out(run, " ".join([WIN[0]] * 14))
    assert run.wins == 14
    assert [each.level for each in ai.made] == [*range(1, 13), 12, 12]
    assert len({each.seed for each in ai.made}) == 14
    assert [each.losses for each in ai.made] == [[run.last_board] * count for count in range(14)]


@pytest.mark.parametrize("end", [lambda run: play_out(run, LOSS[0]), Streak.resign])
def test_a_loss_ends_the_run(monkeypatch, end):
    script_the_ai(monkeypatch, WIN[1], LOSS[1])
    run = Streak()
    play_out(run, WIN[0])
    end(run)
    assert (run.over, run.wins, run.board) == (True, 1, run.last_board)
    for action in (lambda: run.play("G7"), run.reply, run.resign):
        with pytest.raises(PenteError, match="over"):
            action()


def test_a_full_board_is_played_again(monkeypatch):
    moves = list(map(str, drawn_board().moves))
    script_the_ai(monkeypatch, *moves[1::2])
    run = Streak(rules=Rules(size=5))
    play_out(run, " ".join(moves[::2]))
    assert (run.wins, run.level, run.over, run.board.moves) == (0, 1, False, ())
    assert run.last_board.outcome.ending == "full"


def test_nothing_but_a_legal_move_in_turn_changes_the_run():
    run = Streak(seed=1)
    with pytest.raises(PenteError, match="player's turn"):
        run.reply()
    with pytest.raises(IllegalMoveError):
        run.play("Z99")
    run.play("G7")
    with pytest.raises(IllegalMoveError, match="AI's turn"):
        run.play("H8")
    run.board.pop()
    assert run.board.moves == (Point(6, 6),)


@pytest.mark.parametrize("options", [{"seed": "7"}, {"seed": 1.5}, {"rules": 13}])
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(PenteError):
        Streak(**options)


def test_replies_vary_unless_there_is_a_seed():
    def first_reply(seed):
        run = Streak(seed=seed)
        run.play("G7")
        return run.reply()

    assert len({first_reply(7) for _ in range(5)}) == 1
    assert len({first_reply(None) for _ in range(30)}) > 1


def test_a_restart_brings_the_same_replies_whatever_its_seed(store):
    unbroken = Streak(seed=7)
    SavedStreak(store, seed=7).play("G7")
    unbroken.play("G7")
    for seed in (None, 8, 9):
        assert SavedStreak(store, seed=seed).reply() == unbroken.reply()
        move = unbroken.board.legal_moves()[0]
        unbroken.play(move)
        SavedStreak(store, seed=seed).play(move)


def test_the_ai_learns_its_losses_from_earlier_runs_only_when_it_replies(monkeypatch, store):
    ai = script_the_ai(monkeypatch, WIN[1], LOSS[1], "H8")
    play_out(SavedStreak(store), f"{WIN[0]} {LOSS[0]}")
    (won,) = store.rounds(result="won")
    with monkeypatch.context() as patch:
        patch.setattr("pente_core.game.save._round", pytest.fail)
        run = SavedStreak(store)
        run.play("G7")
    run.reply()
    assert (run.wins, run.best, run.is_record, ai.made[-1].losses) == (0, 1, False, [won.board])


def test_two_terminals_count_a_round_once(monkeypatch, store):
    script_the_ai(monkeypatch, WIN[1])
    first = SavedStreak(store)
    play_out(first, "J1 K2 L3 M4")
    second = SavedStreak(store)
    first.play("N5")
    with pytest.raises(StaleError):
        second.play("N5")
    assert (second.wins, second.board.moves, store.totals().rounds) == (1, (), 1)
