"""Each idea where it holds, and on a near miss. X is to move."""

import pytest

from pente_core import Board, IllegalMoveError, PenteError, Player, Rules
from pente_core.study.ideas import Idea, Pattern, findings, threats
from tests.positions import set_up

# pattern, X's stones, O's stones, move, the finding's "stones/points/line", and what changes in the near miss.
CASES = [
    ("MAKES_LOOSE_PAIR", "H9", "H10", "H8", "H8 H9/H7/", {"black": "H9 H7"}),
    ("LEAVES_LOOSE_PAIR", "H8 H9", "H10", "C3", "H8 H9/H7/", {"white": "H10 H7"}),
    ("ATTACKS_PAIR", "", "H8 H9", "H10", "H8 H9/H7/", {"white": "H7 H8 H9"}),
    ("TAKES_PAIR", "H10", "H8 H9", "H7", "H8 H9//", {"black": "H11"}),
    ("EXTENDS_PAIR", "H8 H9", "H10", "H7", "H8 H9//", {"move": "H6"}),
    ("EDGE_PAIR", "B7", "C7", "A7", "A7 B7//", {"black": "C7", "white": "D7", "move": "B7"}),
    ("BREAKS_FOUR", "F9", "E7 F7 G7 H7 F8", "F6", "F7 F8//E7 F7 G7 H7", {"black": "F10"}),
    ("BREAKS_THREE", "F9", "E7 F7 G7 F8", "F6", "F7 F8//E7 F7 G7", {"black": "F9 D7"}),
    ("BREAKABLE_LINE", "E7 F7 G7 F8", "F9", "H7", "F7 F8/F6/E7 F7 G7 H7", {"black": "E7 F7 G7 F8 F6"}),
    ("BACKED_FOUR", "E7 F7 G7 J9", "D7 J8", "H7", "J7 J8/J7 J6/E7 F7 G7 H7", {"white": "D7 J8 J6"}),
    ("REOPENS_FOUR", "E7 F7 G7 H7 J9", "D7 J7 J8", "J6", "J7 J8/J7/E7 F7 G7 H7", {"black": "F7 G7 H7 J9"}),
    ("CAPTURABLE_BLOCK", "D7 J8", "E7 F7 G7 H7 J9", "J7", "J7 J8/J6/E7 F7 G7 H7", {"black": "D7 J8 J6"}),
    ("POISONED_BLOCK", "H9", "E8 F8 G8 H10", "H8", "H8 H9/H7/E8 F8 G8", {"black": "H9 D8"}),
    ("DIAGONAL_FORK", "E5 F6 E7 F7", "", "G7", "E5 F6 G7//E7 F7 G7", {"white": "D4"}),
    ("TAKES_DIAGONAL_PAIR", "D4", "E5 F6", "G7", "E5 F6//", {"black": "D7", "white": "E7 F7"}),
    ("LEAVES_DIAGONAL_FOUR", "D4", "E5 F6 G7 H8", "C9", "E5 F6 G7 H8/J9/", {"move": "J9"}),
    ("LEAVES_DIAGONAL_THREE", "", "E5 F6 H8", "C9", "E5 F6 H8/G7/", {"black": "C6 C7 C8"}),
    ("LEAVES_DIAGONAL_PAIR", "E5 F6", "D4", "C9", "E5 F6/G7/", {"move": "G7"}),
    ("CENTRAL", "", "G7", "J9", "J9//", {"move": "K9"}),
    ("OFF_CENTRE", "", "G7", "B7", "B7//", {"black": "C1 E1 G1 J1", "white": "C13 E13 G13 J13"}),
    ("TAKES_FIFTH_PAIR", "H10", "H8 H9", "H7", "H8 H9//", {"pairs": (3, 4)}),
    ("THREATENS_FIFTH_PAIR", "", "H8 H9", "H10", "H8 H9/H7/", {"pairs": (3, 4)}),
    ("STOPS_FIFTH_PAIR", "H8 H9", "H10", "H7", "H8 H9/H7/", {"black": "H8 H9 J10 K10"}),
    ("ALLOWS_FIFTH_PAIR", "H9", "H10", "H8", "H8 H9/H7/", {"pairs": (4, 3)}),
    ("LINE_AND_PAIR", "E7 F7", "G8 G9", "G7", "G8 G9/G10/E7 F7 G7", {"white": "G8 G9 D7"}),
    ("OPENS_THREE", "E7 F7 G7 H9", "H7 H8", "H6", "H7 H8//E7 F7 G7", {"white": "H7 H8 D7"}),
    ("MAKES_FIVE", "E7 F7 G7 H7", "", "J7", "E7 F7 G7 H7 J7//", {"move": "K7"}),
    ("FORK", "E7 F7 G8 G9", "", "G7", "G7 G8 G9//E7 F7 G7", {"white": "G10"}),
    ("MAKES_OPEN_FOUR", "E7 F7 G7", "", "H7", "E7 F7 G7 H7/D7 J7/", {"white": "D7"}),
    ("MAKES_FOUR", "E7 F7 G7", "", "J7", "E7 F7 G7 J7/H7/", {"white": "H7"}),
    ("MAKES_THREE", "E7 F7", "", "G7", "E7 F7 G7/D7 H7/", {"white": "C7 J7"}),
    ("BLOCKS_FOUR", "D7", "E7 F7 G7 H7", "J7", "E7 F7 G7 H7//", {"black": ""}),
    ("BLOCKS_THREE", "", "E7 F7 G7", "H7", "E7 F7 G7//", {"move": "J7"}),
    ("MAKES_TWO", "E7", "", "G7", "E7 G7//", {"white": "H7"}),
    ("MAKES_TWOS", "E7 G9", "", "G7", "E7 G9//", {"white": "H7"}),
    ("SPENDS_FOUR", "E7 F7 G7", "D7", "H7", "E7 F7 G7 H7/J7/", {"black": "E7 F7 G7 H8 H9"}),
    ("MAKES_CLOSED_THREE", "E7 F7", "D7", "G7", "E7 F7 G7//", {"white": "D7 J7"}),
    ("BLOCKS_CLOSED_THREE", "D7", "E7 F7 G7", "J7", "E7 F7 G7//", {"move": "K7"}),
    ("TAKES_ROOM", "", "E7", "G7", "E7//", {"black": "F7"}),
    ("CRAMPED", "", "F7 G8", "G7", "F7 G8//", {"white": "F7"}),
    ("BLOCKS_TWO", "", "E7 G7", "F7", "E7 G7//", {"move": "J7"}),
    ("LEAVES_FOUR", "", "E7 F7 G7 H7", "J7", "E7 F7 G7 H7/D7/", {"black": "D7"}),
    ("LEAVES_THREE", "", "E7 F7 G7", "J7", "E7 F7 G7/D7/", {"black": "C7"}),
]


def names(*groups):
    return "/".join(" ".join(map(str, group)) for group in groups)


def found(pattern, black, white, move, pairs):
    board = set_up(black, white, turn=Player.BLACK, pairs=pairs)
    return [names(f.stones, f.points, f.line_stones) for f in findings(board, move) if f.pattern is Pattern[pattern]]


@pytest.mark.parametrize(("pattern", "black", "white", "move", "expected", "change"), CASES, ids=[c[0] for c in CASES])
def test_a_pattern_and_its_near_miss(pattern, black, white, move, expected, change):
    position = {"black": black, "white": white, "move": move, "pairs": (4, 4) if "FIFTH" in pattern else (0, 0)}
    assert found(pattern, **position) == [expected]
    assert found(pattern, **position | change) == []


def test_the_cases_cover_every_pattern_and_idea():
    assert {Pattern[case[0]] for case in CASES} == set(Pattern)
    assert {pattern.idea for pattern in Pattern} == {*Idea, None}
    assert len(Idea) == 8


def test_a_double_capture_wins_from_three_pairs():
    found = threats(set_up("D7 G4", "E7 F7 G5 G6", pairs=(3, 0)))
    assert [(names(t.stones, t.points), t.wins) for t in found] == [("E7 F7/G7", True), ("G5 G6/G7", True)]


def test_a_capture_is_not_said_to_build_a_line_that_it_only_opens():
    board = set_up("E7 F7 G7 H9", "H7 H8 J6 K6", turn=Player.BLACK)
    patterns = [finding.pattern for finding in findings(board, "H6")]
    assert patterns[0] is Pattern.OPENS_THREE
    assert Pattern.ATTACKS_PAIR in patterns
    assert not {Pattern.LINE_AND_PAIR, Pattern.MAKES_THREE} & set(patterns)


@pytest.mark.parametrize(("moves", "move"), [("A7 N1 B7 N13 C7 N7", "D7"), ("D7 N1 C7 N13 B7 N7", "A7")])
def test_a_move_that_makes_a_four_is_never_too_near_the_edge(moves, move):
    assert Pattern.OFF_CENTRE not in {finding.pattern for finding in findings(Board(moves), move)}
    assert Pattern.OFF_CENTRE in {finding.pattern for finding in findings(Board(moves), "A1")}


def test_taking_the_fourth_pair_makes_an_old_attack_a_threat_to_win():
    assert found("THREATENS_FIFTH_PAIR", "H10 C3", "H8 H9 D3 E3", "F3", (3, 0)) == ["H8 H9/H7/"]


def test_the_tournament_rule_is_not_held_against_a_move():
    assert findings(Board("D4 C3", Rules(size=7, tournament=True)), "A4") == ()


def test_bad_input():
    with pytest.raises(IllegalMoveError):
        findings(Board("G7"), "G7")
    with pytest.raises(PenteError, match="expected a Board"):
        findings("G7", "H8")


def test_two_stones_of_a_three_are_no_open_two():
    assert found("MAKES_TWO", "H7 K7 G9", "", "G7", (0, 0)) == ["G7 G9//"]
