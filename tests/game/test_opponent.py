import pytest

from benchmarks.novice import Novice
from pente_core import Board, Engine, IllegalMoveError, Opponent, PenteError, Player, Point, Rules
from pente_core.arena import play_match
from pente_core.rules.point import SYMMETRIES
from tests.positions import drawn_board, random_board, set_up

LEVELS = range(1, 13)


def play(black, white):
    board = Board()
    while not board.outcome:
        board.push((black if board.turn is Player.BLACK else white).choose(board))
    return board


def a_win_against(level):
    games = ((seed, play(Opponent(min(level + 2, 10), seed), Opponent(level, seed))) for seed in range(50))
    return next((seed, board) for seed, board in games if board.outcome.winner is Player.BLACK)


def wins_again(moves, opponent):
    board = Board()
    for move in moves:
        try:
            board.push(move)
        except IllegalMoveError:
            return False
        if board.outcome:
            return True
        board.push(opponent.choose(board))
    return False


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("black", "white", "pairs", "answers"),
    [
        ("E7 F7 G7 H7", "C2 D3 E4 F5", (0, 0), {"B1", "G6"}),
        ("E7 F7 G7 H7 C3 C4", "C2", (0, 4), {"C5"}),
        ("E5 F6 G7 H8", "D4", (0, 0), {"J9"}),
        ("E7 F7 G7 H7 F8", "F9", (0, 0), {"F6"}),
        ("D7 G4", "E7 F7 G5 G6", (3, 0), {"G7"}),
    ],
    ids=["five", "fifth pair", "block", "capture", "double capture"],
)
def test_every_level_takes_a_win_and_stops_a_loss_in_one(level, black, white, pairs, answers):
    for seed in range(3):
        assert str(Opponent(level, seed).choose(set_up(black, white, pairs=pairs))) in answers


@pytest.mark.parametrize("level", LEVELS)
def test_a_lost_game_still_gets_a_block(level):
    assert str(Opponent(level, 1).choose(set_up("E7 F7 G7 H7", "A1"))) in {"D7", "J7"}


@pytest.mark.parametrize("level", range(1, 11))
def test_the_move_depends_on_the_seed_and_the_board_and_not_on_earlier_calls(level):
    opponent, boards = Opponent(level, 5), [random_board(seed, 13, 9) for seed in range(3)]
    assert [opponent.choose(board) for board in boards] == [Opponent(level, 5).choose(board) for board in boards]
    assert len({Opponent(level, seed).choose(Board("G7")) for seed in range(12)}) > 3


@pytest.mark.parametrize("level", range(7, 12))
def test_first_replies_differ_by_more_than_a_mirror(level):
    replies = [Opponent(level, seed).choose(Board("G7")) for seed in range(12)]
    assert len({(column - 6) ** 2 + (row - 6) ** 2 for column, row in replies}) > 1


def test_with_no_seed_the_replies_vary():
    assert len({Opponent(1).choose(Board("G7")) for _ in range(40)}) > 1


@pytest.mark.parametrize("level", range(1, 7))
def test_low_levels_stay_near_the_stones(level):
    for seed in range(4):
        moves = play(Novice(seed), Opponent(level, seed)).moves
        for index in range(1, len(moves), 2):
            (column, row), earlier = moves[index], moves[:index]
            assert min(max(abs(column - x), abs(row - y)) for x, y in earlier) <= 3


def test_a_novice_beats_level_one_and_not_level_six():
    wins = [play_match(Novice, f"level:{level}", games=40, seed=1, empty_board=True).wins for level in (1, 6)]
    assert wins[0] >= 24
    assert wins[1] <= 4


@pytest.mark.parametrize("level", [1, 2, 4, 6, 8])
def test_a_line_that_won_never_wins_again_in_any_form(level):
    seed, lost = a_win_against(level)
    line = lost.moves[::2]
    assert wins_again(line, Opponent(level, seed))
    forms = [
        [Point(x + across, y + up) for x, y in (move.transform(symmetry, 13) for move in line)]
        for symmetry in SYMMETRIES
        for across, up in ((0, 0), (1, 0), (-1, 1))
    ]
    assert not any(wins_again(form, Opponent(level, seed, losses=[lost])) for form in forms)


def test_it_does_not_repeat_a_reply_that_lost():
    seed, lost = a_win_against(7)
    assert Opponent(7, seed, losses=[lost]).choose(Board(lost.moves[:1])) != lost.moves[1]


@pytest.mark.parametrize("level", [1, 5, 9])
def test_it_plays_any_rules_to_the_end(level):
    for rules in (Rules(size=5), Rules(size=7, tournament=True)):
        board, opponent = Board(rules=rules), Opponent(level, 1)
        while not board.outcome:
            board.push(opponent.choose(board))
        assert len(board.moves) >= 9


def test_a_full_board_has_no_move():
    for choose in (Opponent().choose, Engine().search):
        with pytest.raises(PenteError, match="game is over"):
            choose(drawn_board())


@pytest.mark.parametrize("options", [{"level": 0}, {"level": 13}, {"seed": "x"}, {"losses": 5}, {"losses": ["G7"]}])
def test_bad_options_are_refused(options):
    with pytest.raises(PenteError):
        Opponent(**options).choose(Board("G7"))
