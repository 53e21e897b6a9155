import copy
import pickle
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path

import pytest

from pente_core import Board, Engine, IllegalMoveError, Opponent, PenteError, Player, Point, Rules, Streak
from pente_core.game import Save, SavedStreak, StaleError
from tests.positions import drawn_board
from tests.scripted import LOSS, WIN, play_out, script_the_ai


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
    assert [each.losses_known for each in ai.made] == list(range(14))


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


def test_a_restart_brings_the_same_replies_whatever_its_seed(pente_home):
    unbroken = Streak(seed=7)
    SavedStreak(pente_home, seed=7).play("G7")
    unbroken.play("G7")
    for seed in (None, 8, 9):
        assert SavedStreak(pente_home, seed=seed).reply() == unbroken.reply()
        move = unbroken.board.legal_moves()[0]
        unbroken.play(move)
        SavedStreak(pente_home, seed=seed).play(move)


def test_the_ai_learns_its_losses_from_earlier_runs_only_when_it_replies(monkeypatch, pente_home):
    ai = script_the_ai(monkeypatch, WIN[1], LOSS[1], "H8")
    play_out(SavedStreak(pente_home), f"{WIN[0]} {LOSS[0]}")
    with monkeypatch.context() as patch:
        patch.setattr("pente_core.game.SavedStreak._lost_rounds", pytest.fail)
        run = SavedStreak(pente_home)
        run.play("G7")
    run.reply()
    assert (run.wins, run.best) == (0, 1)
    assert Point.parse("A11") in ai.made[-1].losses.recall(Board("J1 A13 K2")).failed_replies


def test_two_terminals_count_a_round_once(monkeypatch, pente_home):
    script_the_ai(monkeypatch, WIN[1])
    first = SavedStreak(pente_home)
    play_out(first, "J1 K2 L3 M4")
    second = SavedStreak(pente_home)
    first.play("N5")
    with pytest.raises(StaleError):
        second.play("N5")
    assert (second.wins, second.board.moves, Save(pente_home).totals().rounds) == (1, (), 1)


def test_the_result_tells_of_the_round_that_the_last_step_ended(monkeypatch):
    script_the_ai(monkeypatch, WIN[1], "H8")
    run = Streak()
    play_out(run, WIN[0])
    assert run.result == "won"
    play_out(run, "G7")
    assert run.result is None
    run.resign()
    assert run.result == "resigned"


def test_overlapping_replies_take_turns(monkeypatch):
    is_thinking, may_answer = threading.Event(), threading.Event()

    def slow_choice(_, board, cancel):
        is_thinking.set()
        may_answer.wait(30)
        return board.legal_moves()[0]

    monkeypatch.setattr(Opponent, "choose", slow_choice)
    run = Streak()
    run.play("G7")
    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(run.reply)
        is_thinking.wait(30)
        second = pool.submit(run.reply)
        may_answer.set()
        assert (first.result(), type(second.exception())) == (Point(0, 0), PenteError)
    assert run.board == Board("G7 A1")


def test_the_ai_s_move_can_be_cancelled_while_it_thinks(monkeypatch):
    cancel, search = threading.Event(), Engine.search

    def endless(engine, board, **options):
        cancel.set()
        return search(engine, board, **{**options, "nodes": 10**12})

    monkeypatch.setattr(Engine, "search", endless)
    monkeypatch.setattr(Streak, "level", 12)
    run = Streak()
    run.play("G7")
    with pytest.raises(CancelledError):
        run.reply(cancel=cancel)
    assert run.board == Board("G7")


@pytest.mark.parametrize(
    "restore", [lambda run: Streak.from_state(run.state()), lambda run: pickle.loads(pickle.dumps(run)), copy.copy]
)
def test_a_run_restored_before_every_step_gives_the_same_replies(restore):
    lost = Board("G7 G6 J7 H6 H7 J6 F7 K7 E7")
    unbroken, restored = (Streak(seed=3, losses=[lost], rules=Rules(size=11)) for _ in range(2))
    while not unbroken.over and unbroken.wins < 12:
        move = Opponent(7, seed=1).choose(unbroken.board)
        restored = restore(restored)
        assert restored.play(move) == unbroken.play(move)
        restored = restore(restored)
        assert restored.reply() == unbroken.reply()
        assert restore(restored).state() == unbroken.state()
    assert (restore(restored).over, restored.last_board) == (True, unbroken.last_board)
    assert restored.wins > 2


def test_losses_from_earlier_runs_change_the_replies():
    def reply(losses):
        run = Streak(seed=7, losses=losses)
        run.play("G7")
        return run.reply()

    usual = reply([])
    assert reply([Board(["G7", usual])]) != usual


def test_the_first_version_of_the_state_still_loads():
    run = Streak.from_state(
        'pente-streak/1 b051b4c5 {"size":13,"variant":"pente","opening":"free","seed":7,"wins":0,"number":1,"'
        'moves":"G7","result":null,"skips_reply":false,"last_board":null,"losses":{"black":["gg hh"],'
        '"white":["hh gg"]}}'
    )
    assert (run.seed, run.wins, run.board) == (7, 0, Board("G7"))
    assert run.reply() not in Board("F6 F8 H6 H8")


def test_damaged_state_is_refused():
    run = Streak(seed=7, losses=[Board("G7 H8")])
    run.play("G7")
    text = run.state()
    for place in range(len("pente-streak/1"), len(text)):
        for damaged in (text[:place], f"{text[:place]}~{text[place + 1 :]}"):
            with pytest.raises(PenteError, match=r"damaged|not the state"):
                Streak.from_state(damaged)
    with pytest.raises(PenteError, match="newer version"):
        Streak.from_state(text.replace("/1", "/2"))


def test_the_second_release_s_text_loads_whole():
    text = Path(__file__).with_name("streak-version-1.txt").read_text()
    run = Streak.from_state(text)
    assert (run.seed, run.wins, run.board, len(run.last_board.moves)) == (5, 1, Board("G7 G5 E9 H6"), 11)
    assert run.state() == text.strip()


@pytest.mark.parametrize("restore", [lambda run: run, lambda run: Streak.from_state(run.state())])
def test_a_new_run_starts_at_level_one_and_the_ai_keeps_its_losses(monkeypatch, restore):
    scripted = script_the_ai(monkeypatch, WIN[1], "H8")
    run = Streak(seed=7)
    play_out(run, WIN[0])
    with pytest.raises(PenteError, match="not over"):
        run.new_run()
    run.resign()
    run = restore(run)
    run.new_run()
    assert (run.wins, run.level, run.over, run.result, run.board, run.seed) == (0, 1, False, None, Board(), 7)
    play_out(run, "G7")
    assert scripted.made[-1].losses_known == 1
    assert repr(run) == "<Streak: streak 0, level 1, move 3>"
