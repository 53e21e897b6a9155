import random

import pytest

from pente_core import Board, PenteError, Rules
from pente_core.records import Record
from pente_core.study import Explorer


def game(moves, result="0-1", **tags):
    board = moves if isinstance(moves, Board) else Board(moves)
    return Record(board, {"Player 1 Name": "ana", **tags}, result)


def names(moves):
    return " ".join(map(str, moves))


@pytest.mark.parametrize("rules", [Rules(size=19), Rules(variant="keryo")])
@pytest.mark.parametrize(
    "ask", [Explorer.moves, Explorer.games, lambda explorer, board: explorer.weak_openings(board=board)]
)
def test_a_board_of_another_kind_is_an_error(rules, ask):
    with pytest.raises(PenteError, match="most are Pente on 13×13"):
        ask(Explorer([Board("G7")]), Board(rules=rules))
    assert ask(Explorer([]), Board(rules=rules)) == []


def test_a_rarer_size_or_another_opening_rule_can_be_asked_about():
    explorer = Explorer([Board("G7"), Board("G7"), Board("K10", Rules(size=19))])
    assert [branch.games for branch in explorer.moves(Board(rules=Rules(size=19, tournament=True)))] == [1]


@pytest.mark.parametrize("seed", range(6))
def test_a_weak_opening_is_named_as_the_moves_are_however_the_board_is_turned(seed):
    rng = random.Random(seed)
    lines = [Board("G7 H8 K7 F8 E6"), Board("G7 G8 K7 H9"), Board("G7 H8 G10")]
    explorer = Explorer((game(line.transform(rng.randrange(8))) for line in lines * 3), player="Ana")
    for start in (Board(), Board("G7 H8").transform(rng.randrange(8))):
        weak = explorer.weak_openings(board=start)
        assert weak
        for end, lost, games in weak:
            board = start.copy()
            assert end.moves[: len(start.moves)] == start.moves
            for move in end.moves[len(start.moves) :]:
                (branch,) = (each for each in explorer.moves(board) if each.move == move)
                board.push(move)
            assert (branch.lost, branch.games) == (lost, games)
    assert explorer.weak_openings() == explorer.weak_openings(board=Board())


def test_a_preferred_move_is_named_in_place_of_its_mirror_images():
    explorer = Explorer([Board("G7 H8"), Board("G7 F8"), Board("G7 G8")])
    assert names(branch.move for branch in explorer.moves(Board("G7"))) == "F6 G6"
    assert names(branch.move for branch in explorer.moves(Board("G7"), prefer="G7 A1 H6")) == "H6 G6"


def test_a_finished_board_counts_and_not_a_result_that_contradicts_it():
    explorer = Explorer([game("G7 A1 H7 A3 J7 A5 K7 A7 L7", "0-1")], player="ana")
    assert (explorer.moves(Board())[0][1:], explorer.games()[0].result) == ((1, 1, 0, 1, 0), "1-0")


def test_ratings_go_by_the_number_in_the_file():
    explorer = Explorer([PenteError(), game("G7", **{"Player 2 Rating": "1855"})])
    assert (explorer.ratings(2), repr(explorer)) == ((None, 1855), "<Explorer: 1 game>")
    for missing in (1, 3):
        with pytest.raises(PenteError, match=f"game {missing} is not among"):
            explorer.ratings(missing)


def test_the_opening_rule_is_the_commonest_in_the_commonest_kind_of_game():
    rated, keryo = Rules(opening="tournament"), Rules(variant="keryo")
    explorer = Explorer(Board("G7", rules) for rules in (Rules(), keryo, keryo, rated, rated))
    assert (explorer.rules, explorer.opening, Explorer([]).opening) == (Rules(), "tournament", "free")
