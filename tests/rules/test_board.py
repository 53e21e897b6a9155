import pickle
import random
import threading

import pytest

from pente_core import Board, IllegalMoveError, Outcome, PenteError, Player, Point, Rules, perft, playouts
from tests.positions import drawn_board, set_up


def points(names):
    return tuple(map(Point.parse, names.split()))


def test_a_capture_takes_exactly_two():
    board = Board("G7 H7 A1 J7")
    assert board.push("K7") == points("H7 J7")
    assert (board.pairs(Player.BLACK), board.pairs(Player.WHITE), board["H7"]) == (1, 0, None)
    assert Board("G7 H7 A1 J7 A3 K7").push("L7") == ()
    assert Board("G7 H7").push("J7") == ()


def test_moving_into_a_flank_is_safe():
    board = Board("G7 H7 K7")
    assert board.push("J7") == ()
    assert board["H7"] is board["J7"] is Player.WHITE


def test_an_undone_stone_does_not_count():
    board = Board("G7 A1 H7 A3 J7 A5 K7")
    board.pop()
    for move in ("L7", "A7", "F7"):
        board.push(move)
    assert board.outcome is None


def test_a_diagonal_may_end_at_the_last_column():
    outcome = Board("J1 A13 K2 A11 L3 A9 M4 A7 N5").outcome
    assert outcome == Outcome(Player.BLACK, "five", points("J1 K2 L3 M4 N5"))


def test_six_in_a_row_is_reported_whole_and_outranks_the_fifth_pair():
    board = set_up("A1 B1 C1 E1 F1 D4", "D2 D3", turn=Player.BLACK, pairs=(4, 0))
    board.push("D1")
    assert board.outcome == Outcome(Player.BLACK, "five", points("A1 B1 C1 D1 E1 F1"))


def test_one_move_can_capture_eight_pairs():
    white = "H7 J7 F7 E7 G8 G9 G6 G5 H8 J9 F6 E5 F8 E9 H6 J5"
    board = set_up("K7 D7 G10 G4 K10 D4 D10 K4", white, turn=Player.BLACK, pairs=(4, 0))
    before = board.copy()
    assert set(board.push("G7")) == set(points(white))
    assert board.pairs(Player.BLACK) == 12
    assert Board.from_position(board.position()).outcome == Outcome(Player.BLACK, "captures")
    board.pop()
    assert board == before


def test_a_full_board_is_a_draw():
    board = drawn_board()
    assert board.outcome == Outcome(None, "full")
    assert board.legal_moves() == []


def test_a_game_can_outlast_the_number_of_points():
    rng, longest = random.Random(3), Board(rules=Rules(size=5))
    for _ in range(300):
        board = Board(rules=Rules(size=5))
        while not board.outcome:
            board.push(rng.choice(board.legal_moves()))
        longest = max(longest, board, key=lambda game: len(game.moves))
    assert len(longest.moves) > 30
    assert pickle.loads(pickle.dumps(longest)).moves == longest.moves


@pytest.mark.parametrize("name", ["g7", "G 7", "7g", "g,7", " G7\n", "7, G"])
def test_spellings_of_a_point(name):
    assert Point.parse(name) == Point(6, 6)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("G7", "G7 is already occupied"),
        ("O7", "O7 is off the board"),
        ("A14", "A14 is off the board"),
        ("A0", "A0 is off the board"),
        ("I5", "skipped"),
        ("", "not a point"),
        ("\x1b[2J", r"'\\x1b\[2J' is not a point"),
        (None, "not a point"),
        (84, "not a point"),
        (Point(-1, 0), "off the board"),
        (Point(0, 10**5000), "off the board"),
        ((1.5, 2), "two whole numbers"),
    ],
    ids=lambda _: "",
)
def test_an_illegal_move_says_why_and_changes_nothing(move, reason):
    board = Board("G7")
    with pytest.raises(IllegalMoveError, match=reason):
        board.push(move)
    assert board == Board("G7")


@pytest.mark.parametrize(
    ("moves", "reason"),
    [("A1", "move 1: .* centre, G7"), ("G7 A1 J9", "move 3: .* outside E5-J9")],
)
def test_the_tournament_rule_says_what_it_wants(moves, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        Board(moves, Rules(tournament=True))


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: Rules(size=4), "size must be a whole number from 5 to 19"),
        (lambda: Rules(size=13.0), "size must be"),
        (lambda: Rules(size=8, tournament=True), "odd size"),
        (lambda: Rules(tournament="no"), "True or False"),
        (lambda: Board(5), "moves must be"),
        (lambda: Board("", 13), "expected Rules"),
        (lambda: Board().pop(), "no move to take back"),
        (lambda: Board().pairs("black"), "expected a Player"),
        (lambda: Board()["T19"], "off the board"),
        (lambda: Board("A1 B1 A2 B2 A3 B3 A4 B4 A5 B5"), "move 10: .* the game is over"),
        (lambda: Board().__setstate__(("pente/1", 3)), "damaged"),
        (lambda: perft(None, 1), "expected a Board"),
        (lambda: perft(Board(), -1), "depth must be"),
        (lambda: playouts(Board(), seed="x"), "seed must be"),
    ],
)
def test_bad_values_are_refused(call, reason):
    with pytest.raises(PenteError, match=reason):
        call()


def test_rules_that_skipped_their_checks_are_refused():
    rules = Rules()
    object.__setattr__(rules, "size", 500)
    with pytest.raises(PenteError, match="size must be"):
        Board(rules=rules)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not a position"),
        (b"pente/1", "not a position"),
        ("pente/3 anything", "format 3"),
        ("pente/1 5 standard 5/5/5/5 0-0 black", "5 rows of 5 points"),
        ("pente/1 5 standard 5/5/5/5/04 0-0 black", "5 rows of 5 points"),
        ("pente/1 5 standard 5/5/5/5/5 13-0 white", "26 captured stones"),
        ("pente/1 5 standard 5/5/5/5/XXXXX 0-0 black", "already won"),
        ("pente/1 5 standard 5/5/5/5/5 5-5 black", "already won"),
    ],
)
def test_bad_position_text_is_refused(text, reason):
    with pytest.raises(PenteError, match=reason):
        Board.from_position(text)


def test_position_text_of_format_1_opens():
    board = Board.from_position("pente/1 7 tournament 7/7/7/3X2X/7/7/O6 1-0 white")
    assert (board.rules, board.turn) == (Rules(size=7, tournament=True), Player.WHITE)
    assert [board[name] for name in ("D4", "G4", "A1")] == [Player.BLACK, Player.BLACK, Player.WHITE]
    assert (board.pairs(Player.BLACK), len(board.legal_moves())) == (1, 46)


def test_equality_ignores_the_order_of_moves():
    assert Board("G7 A1 H8") == Board("H8 A1 G7")
    assert Board("G7") != Board("G7", Rules(size=15))


def test_views_of_a_board():
    board = Board("A1 C2", Rules(size=5))
    assert str(board).splitlines()[-2:] == [" 2 . . O . .", " 1 X . . . ."]
    assert board.to_numpy()[:2].tolist() == [[1, 0, 0, 0, 0], [0, 0, -1, 0, 0]]
    assert repr(board) == "Board('A1 C2', Rules(size=5, variant='pente', opening='free'))"


def test_errors_survive_a_pickle():
    with pytest.raises(IllegalMoveError) as caught:
        Board("G7 {x}")
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (str(twin), twin.template) == (str(caught.value), caught.value.template)


def test_two_threads_cannot_corrupt_one_board():
    board = Board(rules=Rules(size=7))

    def meddle(seed):
        rng = random.Random(seed)
        for _ in range(20_000):
            try:
                board.push(Point(rng.randrange(7), rng.randrange(7)))
            except IllegalMoveError:
                if board.moves:
                    board.pop()

    threads = [threading.Thread(target=meddle, args=(seed,)) for seed in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert board == Board(board.moves, board.rules)


def test_an_unknown_colour_is_bad_input():
    with pytest.raises(PenteError, match="not 'red'"):
        Player("red")
