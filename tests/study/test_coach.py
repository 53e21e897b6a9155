import random

import pytest

from pente_cli.wording.remarks import describe, lesson_sentence
from pente_cli.wording.topics import topic_advice
from pente_core import Board, Engine, Opponent, PenteError, Player, Point
from pente_core.study import Finding, Lesson, Pattern, analyze, analyze_many, findings, hint
from pente_core.study.coach import before_the_loss, common_mistakes
from tests.positions import set_up
from tests.study.facts import is_true, referee_at

LOST = Board("G5 E5 E7 F6 J5 G7 A1 H8 A13 J9")


def self_play(seed):
    """A game between low levels, with some stray moves, for it to have every kind of slip."""
    board, chance = Board(), random.Random(seed)
    player = Opponent(chance.choice((2, 4, 6, 7)), seed)
    while not board.outcome:
        board.push(chance.choice(board.legal_moves()) if chance.random() < 0.06 else player.choose(board))
    return board


@pytest.fixture(scope="module")
def games():
    return [self_play(seed) for seed in range(120)]


def test_every_finding_is_true_of_the_board(games):
    seen, positions = set(), 0
    for game in games:
        board = Board()
        for move in game.moves:
            for finding in findings(board, move):
                assert is_true(finding, referee_at(board)), (board, finding)
                seen.add(finding.pattern)
            board.push(move)
            positions += 1
    assert positions > 2500
    assert set(Pattern) - seen <= {Pattern.EDGE_PAIR}


def test_every_lesson_is_true_and_a_fault_is_one_that_the_search_punishes(games):
    moments = [(each, moment) for each in analyze_many(games[:60], nodes=1000) for moment in each.moments]
    lessons = [(each, moment) for each, moment in moments if moment.lesson]
    assert len(lessons) > 0.95 * len(moments) > 100
    assert {moment.lesson.about for _, moment in lessons} == {"played", "reply", "better"}
    for analysis, moment in lessons:
        review, (about, finding) = moment.review, (moment.lesson.about, moment.lesson.finding)
        board = analysis.board_before(review.number + (about == "reply"))
        assert is_true(finding, referee_at(board)), (board, finding)
        assert finding.move == (review.best if about == "better" else review.played).line[about == "reply"]
        if about == "better":
            assert all(
                (other.pattern, other.stones) != (finding.pattern, finding.stones)
                for other in findings(board, review.played.move)
            )
        if about == "played" and finding.pattern is not Pattern.OFF_CENTRE:
            assert set(finding.points) & set(review.played.line[1::2])


def test_a_loose_pair_that_cannot_be_taken_in_time_is_not_blamed():
    board = set_up("H9", "H10 C3 D3 E3", turn=Player.BLACK)
    assert Pattern.MAKES_LOOSE_PAIR in {finding.pattern for finding in findings(board, "H8")}
    board.push("H8")
    assert analyze(board).deciding.lesson.finding.pattern is Pattern.LEAVES_THREE


def test_every_pattern_has_its_words():
    pair = Point(0, 0), Point(1, 0)
    for pattern in Pattern:
        finding = Finding(pattern, Point(6, 6), pair, pair, pair)
        assert describe(finding, "O").startswith("G7 ")
        assert ": the reply G7 " in lesson_sentence(Lesson("reply", finding), "O")
        assert topic_advice(pattern.topic)


def test_a_hint_is_the_search_s_move_with_its_reason():
    board = set_up("F9 C6 D6 E6", "E7 F7 G7 H7 F8", turn=Player.BLACK)
    advice = hint(board)
    assert (advice.choice.move, advice.choice.win_in) == (Engine().search(board, nodes=5000).move, 2)
    assert advice.reason.pattern is Pattern.BREAKS_FOUR


def test_a_lost_round_goes_back_to_its_turning_point():
    assert before_the_loss(LOST) == (Board(LOST.moves[:6]), Point.parse("A1"))


def test_mistakes_are_counted_for_one_player():
    assert ("diagonals", 3) in common_mistakes([LOST] * 3, Player.BLACK)
    with pytest.raises(PenteError, match="expected a Player"):
        analyze(LOST, focus="black")
