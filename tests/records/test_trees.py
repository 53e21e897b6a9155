import copy
import pickle

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sgfmill import sgf

from pente_core import Board, PenteError, Player, Point, Rules, records
from pente_core.records import Record
from pente_core.records.tree import each_node
from tests.positions import random_board
from tests.records.samples import saved, shape

TEXT = "{Start} 1. K10 L9!? {solid} (1... J9? $1 {no} 2. K12 (2. H8) (see below)) (1... A1) 2. K12 1-0"
FORGERIES = '} 2. A1 {\n[Result "0-1"]\r\n]C[x];W[aa] \\ &#10; (:( 1-0 '


def round_trip(record, path):
    records.write([record, record], path)
    first, second = records.read(path)
    assert shape(first) == shape(second)
    return first


def test_comments_marks_and_variations_are_kept():
    root = records.parse(TEXT).root
    main, other, corner = root.children[0].children
    assert (root.comment, main.comment, main.mark, other.comment) == ("Start", "solid", "!?", "no")
    assert [str(node.move) for node in (corner, *other.children)] == ["A1", "K12", "H8"]
    assert other.children[0].comment == "(see below)"
    assert other.children[1].board() == Board("K10 J9 H8", Rules(size=19))


def test_a_variation_that_cannot_be_played_stays_as_a_comment():
    (first,) = records.parse("1. K10 (1. L9 L9) M9").root.children
    assert first.comment == "(1 L9 L9)"


def test_the_board_stays_the_main_line():
    record = Record(Board("G7 H8"))
    first = record.root.children[0]
    assert first.add("h8") is first.children[0]
    first.add("F6").add("E5").promote()
    assert record.board.moves == Board("G7 F6 E5").moves
    first.children[0].remove()
    first.children[0].add("A1")
    assert record.board.moves == Board("G7 H8 A1").moves
    record.board.pop()
    record.board.push("B2")
    assert [str(node.move) for node in record.root.children[0].children[0].children] == ["B2", "A1"]
    with pytest.raises(PenteError, match="occupied"):
        first.add("G7")


@pytest.mark.parametrize(
    "look", [str, Record.as_rated, pickle.dumps, lambda record: saved(record, "a.sgf"), shape], ids=range(5)
)
@pytest.mark.parametrize("text", [TEXT, "(;B[jj]C[a];W[kk]C[b](;)(;B[mj]C[after the end]))"])
def test_reading_a_record_between_pops_and_pushes_changes_nothing(text, look):
    record = records.parse(text)
    before, moves = str(record), record.board.moves
    for _ in moves:
        record.board.pop()
        look(record)
    assert records.parse(str(record)).root.children == []
    for move in moves:
        record.board.push(move)
        look(record)
    assert str(record) == before


def test_a_move_that_was_only_tried_on_the_board_leaves_no_trace():
    record = records.parse(TEXT)
    last = record.board.pop()
    record.board.push("T19")
    assert "2. T19 (2. K12)" in " ".join(str(record).split())
    record.board.pop()
    record.board.push(last)
    assert str(record) == str(records.parse(TEXT))


def test_a_move_added_after_a_pop_takes_the_place_of_the_popped_one():
    record = records.parse("G7 H8 {gone}")
    record.board.pop()
    record.root.children[0].add("A1")
    assert shape(record) == shape(records.parse("G7 A1"))


@pytest.mark.parametrize("name", ["games.pgn", "GAMES.SGF"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(
    comment=st.text(st.characters() | st.sampled_from(FORGERIES)) | st.just(FORGERIES),
    tag=st.text('a]\\"=&#é', max_size=9),
)
def test_any_comment_comes_back_and_forges_nothing(tmp_path, name, comment, tag):
    record = records.parse(TEXT)
    record.tags.update({"Player 1 Name": tag, "a=b": tag})
    for _, node in each_node(record.root):
        node.comment = comment
    again = round_trip(record, tmp_path / name)
    assert (shape(again), again.result, again.board) == (shape(record), "1-0", record.board)
    assert again.tags == {"Game": "Pente", "Result": "1-0", **record.tags}


@pytest.mark.parametrize("name", ["games.pgn", "games.sgf"])
def test_set_ups_and_the_deepest_trees_survive(tmp_path, name):
    set_up = Record(Board.from_stones("A1", "B2 C3", turn=Player.WHITE, captured=(2, 0), rules=Rules(size=9)))
    set_up.root.add("D4").add("E5")
    deep = Record(random_board(1, 19, 400))
    assert len(deep.board.moves) > 300
    for _, node in list(each_node(deep.root))[:-1]:
        node.add(node.board().legal_moves()[-1])
    for record in (set_up, deep):
        for again in (round_trip(record, tmp_path / name), pickle.loads(pickle.dumps(record)), copy.deepcopy(record)):
            assert (shape(again), again.board) == (shape(record), record.board)


def test_variations_nested_beyond_the_limit_are_refused(tmp_path):
    record = Record(Board(rules=Rules(size=19)))
    node = record.root
    for move in random_board(1, 19, 120).moves:
        node.add(next(point for point in node.board().legal_moves() if point != move))
        node = node.add(move)
    for name in ("deep.pgn", "deep.sgf"):
        with pytest.raises(PenteError, match="nested deeper"):
            records.write(record, tmp_path / name)


def test_sgfmill_reads_our_sgf_and_we_read_what_it_writes(tmp_path):
    record = records.parse(TEXT)
    record.tags["Player 1 Name"] = "a]b"
    record.root.comment = "two\nlines ] \\"
    records.write(record, tmp_path / "ours.sgf")
    game = sgf.Sgf_game.from_bytes((tmp_path / "ours.sgf").read_bytes())
    moves = [Point(*node.get_move()[1][::-1]) for node in game.get_main_sequence()[1:]]
    assert (tuple(moves), game.get_winner(), game.get_player_name("b")) == (record.board.moves, "b", "a]b")
    assert (game.root.get("C"), len(game.root[0])) == (record.root.comment, 3)
    (tmp_path / "theirs").write_bytes(game.serialise())
    assert shape(next(records.read(tmp_path / "theirs"))) == shape(record)


@pytest.mark.parametrize("number", [101, 102, 151])
def test_the_site_s_sgf_gives_the_first_player_s_name_and_win(number):
    record = records.parse(f"(;GM[{number}]SZ[19]PW[first]PB[second]WR[1700]RE[W](;B[K10]TE[1];W[L9]BM[1]))")
    assert (record.name(Player.BLACK), record.tags["Player 1 Rating"], record.result) == ("first", "1700", "1-0")
    assert [node.mark for _, node in each_node(record.root)] == ["", "!", "?"]


RATED = '[Game "Pente"]\n[Rated "Y"]\n1. K10 L9 2. N10 (2. K11 {mine} M9) M8 0-1'


@pytest.mark.parametrize("name", ["games.pgn", "games.sgf"])
def test_a_line_against_the_opening_rule_is_kept(tmp_path, name):
    record = round_trip(records.parse(RATED).as_rated(), tmp_path / name)
    fork = list(record.root.mainline())[1]
    main, against = fork.children
    assert shape(record) == shape(records.parse(RATED))
    assert [node.board().rules.opening for node in (main, against)] == ["tournament", "free"]
    with pytest.raises(PenteError, match="tournament rule"):
        fork.add("K12")
    fork.add("K11").add("A1").promote()
    assert record.board == Board("K10 L9 K11 A1", Rules(size=19))
    assert shape(round_trip(record, tmp_path / name)) == shape(record)
    main.promote()
    assert record.board == Board("K10 L9 N10 M8", Rules(size=19, tournament=True))


@pytest.mark.parametrize("name", ["games.pgn", "games.sgf"])
def test_a_finished_board_overrules_the_result(tmp_path, name):
    record = records.parse('[Result "1-0"]\nA1 A13 B1 B13 C1 C13 D1 D13 E1 (G7 E13)')
    fork = list(record.root.mainline())[-2]
    assert (record.result, record.overruled_result) == ("1-0", None)
    fork.children[1].promote()
    assert (record.result, record.winner, record.as_rated().overruled_result) == ("0-1", Player.WHITE, "1-0")
    again = round_trip(record, tmp_path / name)
    assert (again.result, again.tags["Result"], again.overruled_result) == ("0-1", "0-1", None)
    wrong = records.parse("A1 A13 B1 B13 C1 C13 D1 D13 E1 0-1")
    assert (wrong.result, wrong.overruled_result) == ("1-0", "0-1")


def test_a_result_that_came_from_the_board_goes_with_the_last_move():
    record = Record(Board("A1 A13 B1 B13 C1 C13 D1 D13 E1"))
    assert record.result == "1-0"
    list(record.root.mainline())[-1].remove()
    assert record.result == "*"


def test_a_record_as_a_python_user_sees_it():
    record = records.parse(f'[White "ana"]\n{TEXT}')
    assert [str(node.move) for node in record.root.mainline()] == ["K10", "L9", "K12"]
    assert [str(node.move) for node in record.root.children[0].children[1].mainline()] == ["K12"]
    assert shape(records.parse(str(record))) == shape(record)
    assert repr(record) == "<Record ana - ?, 3 moves, 1-0>"
    assert record._repr_svg_() == record.board.svg()


def test_a_numbered_remark_with_no_mark_stays_as_a_comment():
    first, second = records.parse("1. K10 $14 L9 $1 $18").root.mainline()
    assert (first.mark, first.comment, second.mark, second.comment) == ("", "$14", "!", "$18")
