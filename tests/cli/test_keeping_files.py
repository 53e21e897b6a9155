"""`save` and `analyze --out` lose nothing in silence."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_cli.sessions.driver import Driver
from pente_cli.sessions.study.session import StudySession
from pente_cli.wording.text import Look
from pente_core import Board, records
from pente_core.records import Record
from tests.cli.typist import typed_into

pytestmark = pytest.mark.usefixtures("quick_study")

ANALYZE = [sys.executable, "-m", "pente_cli", "analyze", "--nodes", "100"]
MARKED_SGF = "(;FF[4]SZ[13];B[gg]TR[aa];W[hh])"


def words(screen):
    return " ".join(screen.split())


def analyze(*arguments, **options):
    return CliRunner().invoke(main, ["analyze", "--nodes", "100", *map(str, arguments)], **options)


@pytest.fixture
def saved(tmp_path):
    """A study board that has saved its game once, and the file."""
    driver, path = Driver(StudySession(Record(Board("G7")), Look())), tmp_path / "game.pgn"
    driver.take("engine")
    assert driver.take(f"save {path}").startswith("Saved as")
    driver.take("H8")
    return driver, path


def boards(path):
    return [record.board for record in records.read(path)]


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
    driver.take("yes")
    assert "has just changed" in driver.view().screen.paragraphs()[0].words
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


@pytest.fixture
def three(tmp_path):
    records.write([Board("G7"), Board("G7 H8"), Board("G7 G8")], tmp_path / "m.pgn")
    return tmp_path / "m.pgn"


def test_out_never_replaces_its_input(three, tmp_path):
    before, link = three.read_bytes(), tmp_path / "link.pgn"
    os.link(three, link)
    results = [analyze(link, "--game", 2, "--out", three), analyze("-", "--game", 2, "--out", three, input=before)]
    assert ["would replace the games" in result.output for result in results] == [True, True]
    with three.open("rb") as file:
        process = subprocess.run([*ANALYZE, "-", "--game", "2", "--out", three], stdin=file, capture_output=True)
    assert b"would replace the games" in process.stderr
    assert three.read_bytes() == before
    assert analyze("-", "--out", three, input="G7 A1").exit_code == 0
    assert boards(three) == [Board("G7 A1")]


@pytest.mark.parametrize("shares_the_pipe", [False, True])
def test_out_is_written_when_nobody_reads_the_output(three, tmp_path, shares_the_pipe):
    reader, writer = os.pipe()
    os.close(reader)
    errors = writer if shares_the_pipe else subprocess.DEVNULL
    subprocess.run([*ANALYZE, three, "--out", tmp_path / "o.pgn"], stdout=writer, stderr=errors)
    os.close(writer)
    assert boards(tmp_path / "o.pgn") == boards(three)


def test_one_odd_game_does_not_cost_out_the_others(three, tmp_path, monkeypatch):
    def remarked(analysis, _sides):
        if analysis.record.board == Board("G7 H8"):
            analysis.record.root.mark = "no mark"
            analysis.record.root.comment = None
        return analysis.record

    monkeypatch.setattr("pente_cli.commands.analyze.remarked", remarked)
    out = tmp_path / "o.pgn"
    result = analyze(three, "--game", "2-3", "--out", out)
    assert (result.exit_code, "game 2 is left out of" in result.output, boards(out)) == (1, True, [Board("G7 G8")])
    assert "was not written" in analyze(three, "--game", "2", "--out", out).output
    assert boards(out) == [Board("G7 G8")]


def test_out_says_what_pgn_loses(tmp_path):
    assert "game 1 loses its TR" in analyze("--moves", MARKED_SGF, "--out", tmp_path / "o.pgn").output
    assert "Warning" not in analyze("--moves", MARKED_SGF, "--out", tmp_path / "o.sgf").output
    assert "TR[aa]" in (tmp_path / "o.sgf").read_text()


@pytest.mark.parametrize("command", ["analyze --nodes 100", "study", "practice", "prove --seconds 0.01", "explore"])
def test_columns_with_i_goes_wherever_turn_does(command, tmp_path):
    (tmp_path / "i.txt").write_text("G7 I8")
    arguments = [*command.split(), *([str(tmp_path / "i.txt")] if command == "explore" else []), "--moves", "G7 I8"]
    refused, read = (CliRunner().invoke(main, [*arguments, *more]).output for more in ([], ["--columns-with-i"]))
    assert "--columns-with-i" in refused
    assert "column I" not in read
    assert "No such option" not in read
