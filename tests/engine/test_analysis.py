import gc
import itertools
import os
import threading
from dataclasses import replace

import pytest

from pente_core import Board, Engine, PenteError, Rules
from pente_core.engine.speed import bench_boards
from tests.engine.brute_force import loses_within, move_wins_within
from tests.engine.test_proofs import crowded_boards

OPEN = Board("G7 F6 F5 H7 J5 F8 H6 F9")


def best_lines(board, **options):
    return Engine().analysis(board, **options).wait()


def positions_after(board, results):
    return {Board([*board.moves, result.move], board.rules).canonical()[0].key() for result in results}


@pytest.mark.parametrize("limit", [{"nodes": 30_000}, {"depth": 6}, {"nodes": 50_000, "win_within": 6}])
def test_one_line_is_exactly_a_search(limit):
    for board in bench_boards():
        (line,) = best_lines(board, **limit)
        assert replace(line, seconds=0) == replace(Engine().search(board, **limit), seconds=0)


def test_every_update_is_deeper_and_in_order_of_score():
    for board in bench_boards():
        with Engine().analysis(board, lines=3, depth=7) as analysis:
            updates = list(analysis)
        assert [results[0].depth for results in updates] == list(range(1, 8))
        assert updates[-1] == analysis.wait()
        for results in updates:
            assert len(positions_after(board, results)) == 3
            assert all(better.score >= worse.score for better, worse in itertools.pairwise(results))
            assert all(Board([*board.moves, *result.line], board.rules).moves for result in results)


def test_three_lines_cost_at_most_two_and_a_half_times_one():
    one, three = (sum(best_lines(board, lines=lines, depth=9)[0].nodes for board in bench_boards()) for lines in (1, 3))
    assert one < three <= 2.5 * one


@pytest.mark.parametrize(("moves", "count"), [("K10", 54), ("", 55)])
def test_mirror_images_count_as_one_move(moves, count):
    board = Board(moves, Rules(size=19))
    results = best_lines(board, lines=361, nodes=5000)
    assert len(results) == len(positions_after(board, results)) == count


def test_the_proofs_of_every_line_agree_with_brute_force():
    claims = set()
    for board in crowded_boards(150):
        results = best_lines(board, lines=4, nodes=40_000)
        assert [result.score for result in results] == sorted((result.score for result in results), reverse=True)
        for rank, result in enumerate(results):
            claims.add((rank > 0, result.win_in))
            if result.win_in in (2, 3):
                assert move_wins_within(board, result.move, result.win_in), board
            elif result.win_in is None:
                assert not move_wins_within(board, result.move, 2), board
            if rank == 0 and result.win_in in (-1, -2):
                assert loses_within(board, -result.win_in), board
    assert {(True, 2), (True, 3), (True, -1), (True, -2), (True, None)} <= claims


def test_a_win_in_one_leads_and_the_other_lines_are_still_searched():
    first, second = best_lines(Board("A1 N13 B1 N11 C1 N9 D1 N7"), lines=2, depth=3)
    assert (str(first.move), first.win_in, first.chance) == ("E1", 1, 1.0)
    assert second.win_in != 1


def test_moves_restrict_the_lines():
    assert {str(result.move) for result in best_lines(OPEN, lines=3, depth=3, moves="A1,G5")} == {"A1", "G5"}


def test_an_early_stop_is_never_lost():
    engine = Engine()
    for stop in itertools.islice(itertools.cycle([lambda analysis: analysis.stop(), lambda _: engine.stop()]), 200):
        analysis = engine.analysis(OPEN, lines=3)
        stop(analysis)
        assert len(analysis.wait(30)) == 3


def test_a_late_stop_does_not_reach_the_next_search():
    engine = Engine()
    old = engine.analysis(OPEN, depth=1)
    old.wait()
    with engine.analysis(OPEN, depth=8) as new:
        old.stop()
        assert new.wait()[0].depth == 8


def test_with_no_limit_it_runs_until_another_thread_stops_it():
    engine = Engine(2)
    with engine.analysis(OPEN, lines=2) as analysis:
        next(analysis)
        with pytest.raises(TimeoutError):
            analysis.wait(0.01)
        with pytest.raises(PenteError, match="busy"):
            engine.search(OPEN, nodes=1)
        threading.Thread(target=analysis.stop).start()
        assert 0 < list(analysis)[-1][0].chance < 1
    assert engine.search(OPEN, nodes=1)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_cannot_wait_for_its_parents_search():
    with Engine().analysis(OPEN) as analysis:
        if (child := os.fork()) == 0:
            try:
                analysis.wait(30)
            except BaseException as error:
                os._exit(7 if isinstance(error, PenteError) else 1)
            os._exit(0)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7


def test_leaving_the_block_frees_the_engine():
    engine = Engine()
    with pytest.raises(ZeroDivisionError), engine.analysis(OPEN):
        _ = 1 / 0
    assert engine.search(OPEN, nodes=1)


def test_a_forgotten_analysis_stops():
    before = set(threading.enumerate())
    analysis = Engine().analysis(OPEN)
    (thread,) = set(threading.enumerate()) - before
    del analysis
    gc.collect()
    thread.join(30)
    assert not thread.is_alive()


@pytest.mark.parametrize("options", [{"lines": 0}, {"lines": "3"}, {"seconds": 0}, {"moves": "G7"}])
def test_bad_options_raise_at_once_and_leave_the_engine_free(options):
    engine = Engine()
    with pytest.raises(PenteError):
        engine.analysis(OPEN, **options)
    assert engine.search(OPEN, nodes=1)


def test_a_refused_thread_leaves_the_engine_free(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    engine = Engine(2)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(PenteError, match="refused"):
        engine.analysis(OPEN)
    assert engine.search(OPEN, nodes=100)


def test_the_network_can_be_asked_without_a_search():
    engine = Engine()
    policy = engine.policy(OPEN)
    assert sorted(policy) == sorted(OPEN.legal_moves())
    assert sum(policy.values()) == pytest.approx(1)
    assert list(policy.values()) == sorted(policy.values(), reverse=True)
    assert engine.evaluate(Board("G7")) < 0 < engine.evaluate(Board("G7 A1"))
    assert engine.search(OPEN, nodes=1).move == next(iter(policy))


def test_an_engine_starts_no_more_threads_than_there_are_cores(monkeypatch):
    started, start = [], threading.Thread.start
    monkeypatch.setattr("pente_core.engine.engine.usable_cores", lambda: 2)
    monkeypatch.setattr(threading.Thread, "start", lambda thread: (started.append(thread), start(thread)))
    Engine(8).search(OPEN, nodes=1000)
    assert len(started) == 1
