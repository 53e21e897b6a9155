import itertools
import threading
from concurrent.futures import CancelledError

import pytest

from pente_core import Board, PenteError, Player, Point, Rules
from pente_core.records import Record
from pente_core.study import analyze, analyze_many, analyze_position
from tests.positions import drawn_board, random_board, set_up

# White ignores an open three on move 6. Black could make five on move 9, and waits until move 11.
OPEN_THREE = "G7 A1 H7 N1 J7 A13 K7 N13 C3 A7 L7"
FEW = 300


@pytest.fixture(scope="module")
def open_three():
    return analyze(Board(OPEN_THREE), nodes=20_000)


def test_short_wins_are_found_at_their_length(open_three):
    assert [review.best.win_in for review in open_three.moves[6:]] == [2, -1, 1, -1, 1]
    assert [review.played.win_in for review in open_three.moves[5:]] == [-2, 2, -1, 2, -1, 1]
    assert (open_three.moves[8].number, open_three.moves[8].player) == (9, Player.BLACK)
    assert open_three.candidates == ()


def test_a_slower_win_is_not_called_missed(open_three):
    assert [moment.kind for moment in open_three.moments if moment.number == 9] == ["slower_win"]
    assert open_three.deciding.player is Player.WHITE


def test_a_move_that_loses_and_the_only_one_that_holds():
    board = set_up("E7 F7 G7 H7", "D7 A1 A3 N1")
    for move in ("N13", "J7"):
        board.push(move)
    moment = analyze(board, nodes=2000).deciding
    assert (moment.kind, moment.number, moment.best.move) == ("losing_move", 1, Point.parse("J7"))


@pytest.mark.parametrize(
    ("rated", "third_move", "is_tournament"), [("Y", "N10", True), ("N", "N10", False), ("Y", "M10", False)]
)
def test_a_rated_game_that_keeps_the_tournament_rule_gets_advice_that_keeps_it(rated, third_move, is_tournament):
    game = Record(Board(["K10", "L9", third_move], Rules(size=19)), {"Rated": rated})
    for analysis in (analyze(game, nodes=2000), *analyze_many([game], nodes=2000)):
        assert analysis.record.board.rules.tournament == is_tournament
        assert (max(abs(place - 9) for place in analysis.moves[2].best.move) > 2) == is_tournament
    assert not game.board.rules.tournament


def test_a_missed_win():
    board = set_up("E7 F7 G7 H7", "D7 G9 H9 F10 G5", turn=Player.BLACK)
    for move in ("A13", "J7"):
        board.push(move)
    moment = analyze(board, nodes=2000).moments[0]
    assert moment.kind in ("missed_win", "losing_move")
    assert (moment.number, moment.best.line) == (1, (Point.parse("J7"),))


@pytest.mark.parametrize("seed", range(4))
def test_every_line_is_legal_and_every_proof_ends_in_its_win(seed):
    analysis = analyze(random_board(seed, 7, 30), nodes=1000)
    proofs = 0
    for review in analysis.moves:
        assert review.drop >= 0
        for choice in (review.best, review.played):
            board = analysis.board_before(review.number)
            for move in choice.line:
                board.push(move)
            assert choice.line[0] == choice.move
            if choice.win_in and choice.win_in > 0:
                proofs += 1
                assert board.outcome.winner is review.player
                assert len(choice.line) <= 2 * choice.win_in - 1
    assert proofs


def test_a_position_gets_its_best_moves():
    candidates = analyze(set_up("E7 F7 G7 H7 F8", "D7 F9"), nodes=2000).candidates
    assert {str(choice.move) for choice in candidates[:2]} == {"J7", "F6"}
    assert [choice.win_in == -1 for choice in candidates] == [False, False, True]


def test_a_draw_and_a_board_with_one_point_left():
    board = drawn_board()
    assert analyze(board, nodes=FEW).moves[-1].played.chance == 0.5
    last = board.pop()
    assert [choice.move for choice in analyze(board, nodes=FEW).candidates] == [last]


def test_an_empty_board_has_one_candidate():
    assert [str(choice.move) for choice in analyze(Board(), nodes=FEW).candidates] == ["G7"]


def test_the_callers_board_is_left_alone():
    board = Board("G7 H8")
    analysis = analyze(Record(board), nodes=FEW)
    board.push("A1")
    assert analysis.record.board == analysis.board_before(3) == Board("G7 H8")


def test_many_games_come_in_order_and_do_not_depend_on_the_workers():
    boards = [random_board(seed, 9, 20 - 2 * seed) for seed in range(9)]
    assert list(analyze_many(boards, nodes=FEW, workers=2)) == [analyze(board, nodes=FEW) for board in boards]


def test_each_game_may_have_a_focus_of_its_own():
    games = [Record(Board(OPEN_THREE), {"Side": side}) for side in ("black", "white")]
    analyses = analyze_many(games, nodes=FEW, focus=lambda record: Player(record.tags["Side"]))
    assert [each.moments for each in analyses] == [analyze(games[0], nodes=FEW, focus=side).moments for side in Player]


def test_an_analysis_can_be_cancelled():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(CancelledError):
        analyze(Board("G7"), nodes=10**10, cancel=cancel)


def test_an_analysis_prints_in_a_line_or_two(open_three):
    assert repr(open_three).startswith("<Analysis of 11 moves; moments: ")
    assert max(len(repr(each)) for each in (open_three, *open_three.moments)) < 160
    assert repr(open_three.moves[-1].best) == "<Choice L7, win_in=1, line L7>"


def test_the_games_before_a_wrong_one_are_delivered():
    analyses = analyze_many([Board("G7"), "H8"], nodes=FEW)
    assert len(next(analyses).moves) == 1
    with pytest.raises(PenteError, match="expected a Board"):
        next(analyses)


def test_closing_stops_endless_work():
    threads = threading.active_count()
    games = itertools.chain([set_up("A1 A2 A3 A4 A5")], itertools.repeat(Board("G7")))
    analyses = analyze_many(games, nodes=10**10, workers=2)
    assert next(analyses).moves == ()
    analyses.close()
    assert threading.active_count() == threads


@pytest.mark.parametrize(
    "call",
    [
        lambda: analyze("G7"),
        lambda: analyze(Board(), nodes=0),
        lambda: analyze_many(None),
        lambda: analyze_many([], workers=0),
        lambda: analyze(Board(), nodes=FEW).board_before(2),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(PenteError):
        call()


def test_progress_must_be_a_function():
    with pytest.raises(PenteError, match="progress"):
        analyze_position(Board("G7"), nodes=10, progress=3)
