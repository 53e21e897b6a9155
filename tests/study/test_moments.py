import pytest

from pente_core import Player, Point
from pente_core.study import Choice, Moment, explain
from pente_core.study.choices import answered_by, proof
from pente_core.study.moments import key_moments

LINE = (Point(0, 0),)


def choice(worth):
    """A whole number is a proof, and anything else an estimate in points."""
    return proof(worth, LINE) if isinstance(worth, int) else Choice(LINE[0], int(worth), None, LINE)


def moments(*moves, winner=Player.BLACK):
    reviews = [
        Moment(number, Player.BLACK if number % 2 else Player.WHITE, choice(played), choice(best))
        for number, best, played in moves
    ]
    return [(moment.number, moment.kind, moment.deciding) for moment in key_moments(reviews, winner)]


@pytest.mark.parametrize(
    ("best", "played", "kind"),
    [
        (0.0, -3, "losing_move"),
        (2, -1, "losing_move"),
        (4, 900.0, "missed_win"),
        (1, 4, "slower_win"),
        (200.0, -200.0, "mistake"),
        (-12, -2, "mistake"),
        (-12, -5, None),
        (700.0, 200.0, None),
        (2000.0, 100.0, "mistake"),
        (5, 7, None),
        (-5, -1, None),
        (100.0, -100.0, None),
        (2500.0, 900.0, None),
    ],
)
def test_kinds(best, played, kind):
    assert [found for _, found, _ in moments((1, best, played))] == ([kind] if kind else [])


def test_the_losers_last_error_decides():
    assert moments((4, 0.0, -2), (5, 2, 0.0), (8, -50.0, -4)) == [
        (4, "losing_move", False),
        (5, "missed_win", False),
        (8, "losing_move", True),
    ]


def test_a_game_turns_where_a_person_lost_it_and_not_where_the_proof_begins():
    assert moments((4, 0.0, -1500.0), (8, -2000.0, -8)) == [(4, "mistake", True), (8, "losing_move", False)]
    assert moments((4, 0.0, -20), (12, -14, -2)) == [(4, "losing_move", False), (12, "mistake", True)]


def test_a_slip_that_the_opponent_gave_back_does_not_decide():
    assert moments((4, 2, -1500.0), (6, 1000.0, -600.0), (8, -600.0, -12))[1] == (6, "mistake", True)


@pytest.mark.parametrize(
    ("best", "played", "is_note"),
    [(0.0, -20, True), (-2000.0, -7, True), (15, 1500.0, True), (0.0, -7, False), (2, -20, False), (3, 3000.0, False)],
)
def test_a_fault_that_only_a_long_line_punishes_is_a_note(best, played, is_note):
    assert Moment(1, Player.BLACK, choice(played), choice(best)).is_note is is_note


def test_one_note_is_enough():
    assert moments((2, 0.0, -20), (4, -2000.0, -15), (6, 0.0, -2)) == [
        (2, "losing_move", False),
        (6, "losing_move", True),
    ]


def test_with_no_winner_the_largest_drop_decides():
    assert moments((1, 0.0, -600.0), (2, 600.0, 0.0), (3, 300.0, -600.0), winner=None)[-1] == (3, "mistake", True)


def test_only_a_few_are_kept_and_the_move_that_lost_is_among_them():
    kept = moments(*[(number, 2, 0.0) for number in range(1, 20, 2)], (20, -900.0, -3))
    assert (len(kept), kept[-1]) == (5, (20, "losing_move", True))


@pytest.mark.parametrize(("reply", "win_in", "score"), [(2, -2, -29996), (-2, 3, 29995), (70.0, None, -70)])
def test_a_reply_gives_the_worth_of_the_move_before_it(reply, win_in, score):
    assert answered_by(Point(1, 1), choice(reply)) == Choice(Point(1, 1), score, win_in, (Point(1, 1), *LINE))


def test_a_note_on_a_quick_loss_says_why_it_mattered_little():
    moment = Moment(1, Player.BLACK, choice(-5), choice(-2500.0))
    assert explain(moment) == "A1 allows a forced win, but even the best move, A1, leaves poor chances."
