from dataclasses import replace

import pytest

from pente_cli.wording.moments import engine_line, moment_text
from pente_cli.wording.sides import Sides
from pente_core import Board, PenteError, Point, SearchResult
from pente_core.engine.scores import proof_score
from pente_core.records import Record
from pente_core.study import Analysis, Choice, MoveReview, analyze, judge_retry, reconcile, turning_point
from pente_core.study.moments import moment_of
from pente_core.study.verdicts import answered_by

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
    review = MoveReview(1, board.turn.other, answered_by(board.moves[0], reply), choice("H8", best))
    return Analysis(Record(board), (review,), (moment_of(review),), (reply,))


@pytest.mark.parametrize(
    ("coach", "engine", "agreed"), [(3, 5, 3), (5, 3, 3), (4, 900.0, 4), (900.0, 4, 4), (16, 6, 6)]
)
def test_the_coach_and_the_engine_give_the_shortest_proof_of_either(coach, engine, agreed):
    analysis = analysis_of_one_move(0.0, coach)
    choices, moment = reconcile(analysis, Board("G7"), [result("J9", engine), result("A1", 0.0)])
    assert ([each.win_in for each in choices], moment.review.played.win_in) == ([agreed, None], -agreed)
    end = f"by move {2 * agreed}"
    assert end in engine_line(choices[0], 2)
    assert end in moment_text(moment, Sides(analysis.record))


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
    assert (shallow.review.played.score, deep.review.played.score) == (-900, -600)
    assert "finds little wrong with G7" in moment_text(mild, Sides(analysis.record))


def test_another_position_keeps_its_lines_and_has_no_moment():
    assert reconcile(analysis_of_one_move(0.0, 3), Board("G8"), [result("J9", 5)]) == ((choice("J9", 5),), None)


def test_a_retry_tells_the_best_move_from_the_same_one_and_a_bad_one():
    before, moment = turning_point(LOST)
    tried = {"best": moment.review.best.move, "same": "A1", "bad": "N13"}
    assert {judge_retry(moment, Board([*before.moves, move]))[0]: move for move in tried.values()} == tried
    with pytest.raises(PenteError, match="must end with move 7"):
        judge_retry(moment, before)


def test_any_move_that_keeps_a_missed_win_is_good():
    moment = analyze(Board("G7 A1 H7 A3 J7 A13 N1"), nodes=2000).moments[-1]
    verdicts = [judge_retry(moment, Board(f"G7 A1 H7 A3 J7 A13 {move}"))[0] for move in ("F7", "K7")]
    assert (moment.review.number, sorted(verdicts)) == (7, ["best", "good"])


def test_a_move_between_the_old_one_and_the_best_is_only_better():
    review = MoveReview(3, Board().turn, choice("A1", -2), choice("J7", 3000.0))
    assert judge_retry(moment_of(review), Board("G7 H8 G6"))[0] == "better"


def test_a_brief_remark_has_no_line_and_no_letter_for_a_side():
    analysis = analyze(Board("G7 H6 H7 J7 G5 G6 J6 F7 F6 G7 H7 E7 H6 G6"), nodes=2000)
    full, brief = (moment_text(analysis.moments[-1], Sides(analysis.record), is_brief=each) for each in (False, True))
    assert ("(G8 G6" in full, "which X takes at G8" in full) == (True, True)
    assert ("(G8 G6" in brief, "which the opponent takes at G8" in brief) == (False, True)
