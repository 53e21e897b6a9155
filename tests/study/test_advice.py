import threading
from concurrent.futures import CancelledError
from dataclasses import replace

import pytest

from pente_core import Board, Engine, PenteError, Point, SearchResult
from pente_core.engine.scores import proof_score
from pente_core.records import Record
from pente_core.study import (
    Analysis,
    Choice,
    Coach,
    Moment,
    analyze,
    explain,
    hint,
    judge_retry,
    reconcile,
    turning_point,
)
from pente_core.study.choices import answered_by, choice_of

# Black ignores the open three E5-G7.
LOST = Board("G5 E5 E7 F6 H9 G7 A1 H8 A13 J9")


def result(move, worth, nodes=10**6):
    """A whole number is a proof, and anything else an estimate in points."""
    win_in, point = worth if isinstance(worth, int) else None, Point.parse(move)
    return SearchResult(point, (point,), proof_score(win_in) if win_in else int(worth), 9, nodes, 1.0, win_in)


def choice(move, worth):
    found = result(move, worth)
    return Choice(found.move, found.score, found.win_in, found.line)


def analysis_of_one_move(best, reply):
    """G7 was played in place of H8, and J9 is its best answer."""
    board, reply = Board("G7"), choice("J9", reply)
    review = Moment(1, board.turn.other, answered_by(board.moves[0], reply), choice("H8", best))
    return Analysis(Record(board), (review,), (review,), (reply,))


@pytest.mark.parametrize(
    ("coach", "engine", "agreed"), [(3, 5, 3), (5, 3, 3), (4, 900.0, 4), (900.0, 4, 4), (16, 6, 6)]
)
def test_the_coach_and_the_engine_give_the_shortest_proof_of_either(coach, engine, agreed):
    analysis = analysis_of_one_move(0.0, coach)
    choices, moment = reconcile(analysis, Board("G7"), [result("J9", engine), result("A1", 0.0)])
    assert ([each.win_in for each in choices], moment.played.win_in) == ([agreed, None], -agreed)
    end = f"by move {2 * agreed}"
    assert end in Coach().line(choices[0], 2)
    assert end in explain(moment)


def test_a_win_that_only_the_coach_knows_heads_the_lines():
    choices, _ = reconcile(analysis_of_one_move(0.0, 8), Board("G7"), [result("K9", 16), result("A1", 0.0)])
    assert [(str(each.move), each.win_in) for each in choices] == [("J9", 8), ("K9", 16)]


def test_no_line_is_an_estimate_where_every_move_is_known_to_lose():
    analysis = replace(analysis_of_one_move(0.0, 900.0), moments=(), candidates=(choice("J9", -7),))
    choices, _ = reconcile(analysis, Board("G7"), [result("K9", -500.0), result("J9", -2)])
    assert [each.win_in for each in choices] == [-7, -2]


def test_the_remark_follows_the_engine_s_estimate_once_that_is_deep_enough():
    analysis = analysis_of_one_move(0.0, 900.0)
    shallow, deep, mild = (
        reconcile(analysis, Board("G7"), [result("J9", score, nodes)])[1]
        for score, nodes in ((600.0, 100), (600.0, 10**6), (0.0, 10**6))
    )
    assert (shallow.played.score, deep.played.score) == (-900, -600)
    assert (mild.kind, mild.lesson) == (None, None)
    assert explain(mild) == "G7 (about 50%). The best move was H8 (about 50%)."


def test_another_position_keeps_its_lines_and_has_no_moment():
    assert reconcile(analysis_of_one_move(0.0, 3), Board("G8"), [result("J9", 5)]) == ((choice("J9", 5),), None)


def test_a_retry_tells_the_best_move_from_the_same_one_and_a_bad_one():
    before, moment = turning_point(LOST)
    tried = {"best": moment.best.move, "same": "A1", "bad": "N13"}
    assert {judge_retry(moment, Board([*before.moves, move]))[0]: move for move in tried.values()} == tried
    with pytest.raises(PenteError, match="must end with move 7"):
        judge_retry(moment, before)


def test_any_move_that_keeps_a_missed_win_is_good():
    moment = analyze(Board("G7 A1 H7 A3 J7 A13 N1"), nodes=2000).moments[-1]
    verdicts = [judge_retry(moment, Board(f"G7 A1 H7 A3 J7 A13 {move}"))[0] for move in ("F7", "K7")]
    assert (moment.number, sorted(verdicts)) == (7, ["best", "good"])


def test_a_move_between_the_old_one_and_the_best_is_only_better():
    review = Moment(3, Board().turn, choice("A1", -2), choice("J7", 3000.0))
    assert judge_retry(review, Board("G7 H8 G6"))[0] == "better"


def test_the_words_on_a_retry_keep_the_best_move_secret_until_it_is_found():
    before, moment = turning_point(LOST)
    best = str(moment.best.move)
    same, bad, found = (
        Coach().retry(*judge_retry(moment, Board([*before.moves, move])), moment) for move in ("A1", "N13", best)
    )
    assert all("does not stop the open three E5-G7" in text and best not in text for text in (same, bad))
    assert found.startswith(f"Yes! {best} is the best move. {best} blocks the open three E5-G7.")


@pytest.mark.parametrize("board", [Board("G7"), Board("G7 H8")])
def test_a_hint_searches_no_more_than_its_nodes_and_can_be_cancelled(board):
    assert hint(board, nodes=500).choice == choice_of(Engine().search(board, nodes=500))
    cancel = threading.Event()
    cancel.set()
    for start in (board, Board()):
        with pytest.raises(CancelledError):
            hint(start, nodes=10**10, cancel=cancel)
    with pytest.raises(PenteError, match="nodes must be"):
        hint(board, nodes=0)
