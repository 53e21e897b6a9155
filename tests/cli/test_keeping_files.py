"""The study board and its `save` lose nothing in silence."""

import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_cli.render import Look
from pente_cli.sessions.driver import Driver
from pente_cli.sessions.study.game import OpenGame
from pente_cli.sessions.study.session import StudyBoard
from pente_cli.wording.rules import Sides
from pente_core import Board, records
from pente_core.records import Record
from tests.cli.typist import typed_into

pytestmark = pytest.mark.usefixtures("quick_study")

MARKED_SGF = "(;FF[4]SZ[13];B[gg]TR[aa];W[hh])"


def words(screen):
    return " ".join(screen.split())


def study(moves):
    driver = Driver(StudyBoard(OpenGame(Sides(Record(Board(moves)))), Look()))
    driver.take("engine")
    return driver


@pytest.fixture
def saved(tmp_path):
    """A study board that has saved its game once, and the file."""
    driver, path = study("G7"), tmp_path / "game.pgn"
    assert driver.take(f"save {path}").startswith("Saved as")
    driver.take("H8")
    return driver, path


def boards(path):
    return [record.board for record in records.read(path)]


@pytest.mark.parametrize(
    ("typed", "kept"), [("\ud83d\ude00", "😀"), ("😀", "😀"), ("a\udcff", "a\ufffd")], ids=range(3)
)
def test_a_comment_keeps_an_emoji_in_halves_and_marks_a_byte_that_is_no_text(saved, typed, kept):
    driver, path = saved
    driver.take(f"comment {typed}")
    driver.take("save")
    assert [*next(records.read(path)).root.mainline()][-1].comment == kept


def test_a_second_save_replaces_its_own_file_with_no_question(saved):
    driver, path = saved
    assert driver.take("save").startswith("Saved as")
    assert boards(path) == [Board("G7 H8")]


def test_a_second_save_keeps_games_that_were_added_meanwhile(saved):
    driver, path = saved
    records.write(Board("A1"), path, append=True)
    assert "holds 2 games" in driver.take("save")
    assert boards(path) == [Board("G7"), Board("A1")]


def test_a_second_save_asks_about_another_editors_changes(saved):
    driver, path = saved
    records.write(Board("A1"), path)
    driver.take("save")
    assert "has changed since you saved it" in driver.view().screen.paragraphs()[0].words
    records.write(Board("B2"), path, append=True)
    assert "has just changed" in driver.take("yes")
    assert boards(path) == [Board("A1"), Board("B2")]


def test_save_asks_before_pgn_loses_what_only_sgf_holds(tmp_path, pente_home):
    pgn, sgf = tmp_path / "a.pgn", tmp_path / "a.sgf"
    result = CliRunner().invoke(main, ["study", "--moves", MARKED_SGF], input=f"engine\nA1\nsave {pgn}\nno\n")
    assert "PGN cannot hold this game's TR." in words(result.output)
    assert not pgn.exists()
    (spare,) = (pente_home / "studies").iterdir()
    assert "TR[aa]" in spare.read_text()
    typed_into("study", ["engine", f"save {sgf}", f"save {pgn}", "yes"], "--moves", MARKED_SGF)
    assert ("TR[aa]" in sgf.read_text(), boards(pgn)) == (True, [Board("G7 H6")])


def test_a_promoted_line_that_the_other_side_wins_changes_the_result(tmp_path):
    path = tmp_path / "a.pgn"
    lines = ["engine", "go 8", "N13", "A5", "promote", f"save {path}"]
    shown = typed_into("study", lines, "--moves", "G7 A1 H7 A2 J7 A3 K7 A4 L7 1-0")
    assert "The result is now 0-1 and not 1-0" in words(shown[5])
    assert "1-0" not in path.read_text()


def test_a_line_against_the_opening_rule_is_shown_as_such():
    shown = typed_into("study", ["engine", "go 2", "K11"], "--moves", '[Rated "Y"]\n1. K10 L9 2. N10 (2. K11 {why})')
    assert ["Against the opening rule" in screen for screen in shown[2:4]] == [False, True]


def spares(home):
    return [game for path in sorted((home / "studies").iterdir()) for game in records.read(path)]


def test_a_save_onto_the_spare_copy_stays_whatever_follows(saved, pente_home, tmp_path):
    driver, _path = saved
    (spare,) = (pente_home / "studies").iterdir()
    driver.take(f"save {spare}")
    assert driver.take("yes").startswith("Saved as")
    assert (boards(spare), driver.farewell()) == ([Board("G7 H8")], [])
    driver.take("A1")
    assert {len(game.board.moves) for game in spares(pente_home)} == {2, 3}
    driver.take(f"save {tmp_path / 'other.pgn'}")
    assert (list(spare.parent.iterdir()), boards(spare)) == ([spare], [Board("G7 H8")])


def test_save_refuses_the_save_and_a_protected_file(saved, pente_home):
    driver, path = saved
    path.chmod(0o444)
    assert "write-protected" in driver.take("save")
    assert "saved progress" in driver.take(f"save {pente_home / 'streak.sqlite3'}")
    assert (boards(path), len(spares(pente_home))) == ([Board("G7")], 1)


def test_save_asks_about_a_file_that_holds_no_game(saved):
    driver, path = saved
    path.with_name("notes").write_bytes(b"\0\1 shopping")
    driver.take(f"save {path.with_name('notes')}")
    assert "exists. Replace it?" in driver.view().screen.paragraphs()[0].words


@pytest.mark.parametrize(("last", "stones"), [("B2", [3]), ("done", [2]), ("cancel", [])])
def test_stones_that_are_set_up_are_on_the_disk_at_once(pente_home, last, stones):
    driver = study("G7")
    for line in ("setup", "A1", last):
        driver.take(line)
    assert [len(list(game.board)) for game in spares(pente_home)] == stones
    assert driver.farewell()[1:] == [str(path) for path in (pente_home / "studies").iterdir()]


def test_a_long_comment_is_saved_whole(tmp_path):
    comment = " ".join(f"word{number}" for number in range(2000))
    typed_into("study", ["engine", f"comment {comment}", f"save {tmp_path / 'a.pgn'}"], "--moves", "G7")
    assert next(records.read(tmp_path / "a.pgn")).root.children[0].comment == comment


def test_changes_that_no_file_can_keep_are_printed(pente_home):
    pente_home.write_text("not a folder")
    shown = typed_into("study", ["engine", "comment mine"], "--moves", "G7")
    assert "here they are" in shown[-1]
    assert "G7 {mine}" in shown[-1]


@pytest.mark.parametrize("command", ["analyze --nodes 100", "study", "practice", "prove --seconds 0.01", "explore"])
def test_columns_with_i_goes_wherever_turn_does(command, tmp_path):
    (tmp_path / "i.txt").write_text("G7 I8")
    arguments = [*command.split(), *([str(tmp_path / "i.txt")] if command == "explore" else []), "--moves", "G7 I8"]
    refused, read = (CliRunner().invoke(main, [*arguments, *more]).output for more in ([], ["--columns-with-i"]))
    assert "--columns-with-i" in refused
    assert "column I" not in read
    assert "No such option" not in read
