"""What stands beside the study board: the graph, the explorer, and the advice of the coach and the engine."""

import re

import pytest

from pente_cli.render import Look, Tone
from pente_cli.sessions.driver import Driver
from pente_cli.sessions.session import Turn
from pente_cli.sessions.study.game import OpenGame
from pente_cli.sessions.study.game_list import Collection
from pente_cli.sessions.study.session import StudyBoard
from pente_cli.wording.rules import Sides
from pente_core import Board, Engine, PenteError, Rules
from pente_core.records import Record
from pente_core.study import Explorer, analyze

LOST = "G5 E5 E7 F6 J5 G7 A1 H8 A13 J9"
OPEN_THREE = "G5 E5 E7 F6 J5 G7"


def typed(driver, *lines):
    for line in (None, *lines):
        if line:
            driver.take(line)
        while driver.turn() is Turn.WORK:
            driver.proceed()
    return driver.view().screen


def on_a_collection(record, games, look):
    collection = Collection(Explorer(map(Board, games)), lambda numbers: iter(()))
    return Driver(StudyBoard(OpenGame(Sides(record)), look, collection=collection))


def test_the_graph_follows_the_main_line():
    driver = Driver(StudyBoard(OpenGame(Sides(Record(Board(LOST)))), Look()))
    screen = typed(driver, "engine", "graph", "go 7")
    assert (screen.graph.current, len(screen.graph.chances)) == (7, 10)
    assert typed(driver, "N1").graph.current is None
    screen = typed(driver, "main 9")
    assert (screen.graph.current, screen.board) == (9, Board(LOST.split()[:9]))
    assert typed(driver, "graph").graph is None
    assert len(typed(driver, "delete", "graph").graph.chances) == 8


@pytest.mark.parametrize(("cores", "has_mouse", "threads"), [(2, True, 2), (8, True, 7), (8, False, 1)])
@pytest.mark.usefixtures("quick_study")
def test_the_live_engine_takes_the_spare_cores(monkeypatch, cores, has_mouse, threads):
    asked = []
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    monkeypatch.setattr("pente_cli.sessions.study.panes.Engine", lambda threads: asked.append(threads) or Engine())
    driver = Driver(StudyBoard(OpenGame(Sides(Record(Board("G7 H8")))), Look(has_mouse=has_mouse)))
    typed(driver)
    driver.rest()
    assert asked == [threads]


def test_a_popular_move_that_loses_stands_out_and_its_row_plays_it():
    games = [f"{OPEN_THREE} A1"] * 2 + [f"{OPEN_THREE} H8"]
    driver = on_a_collection(Record(Board(OPEN_THREE)), games, Look())
    _head, loser, other = typed(driver).pane
    assert (loser.text.split(), loser.tone) == (["A1?", "2", "0%", "0%", "loses"], Tone.BAD)
    assert other.text.endswith("%")
    assert typed(driver, "engine", loser.line).board == Board(games[0])


@pytest.mark.usefixtures("quick_study")
def test_no_row_of_the_explorer_looks_better_than_the_best_move():
    games = [f"G7 H8 {move}" for move in ("J7", "G9", "K7", "G10", "F8", "J9")]
    screen = typed(on_a_collection(Record(Board("G7 H8")), games, Look()))
    best = re.search(r"1\. about (\d+)%", " ".join(text.words for text in screen.paragraphs()))
    assert max(int(row.text.split()[-1].rstrip("%")) for row in screen.pane[1:]) <= int(best[1])


@pytest.mark.usefixtures("quick_study")
def test_the_engine_and_the_explorer_name_a_mirror_image_as_the_game_does():
    driver = on_a_collection(Record(Board("G7 G6 H7 F7")), ["G7 G6 F7"], Look())
    screen = typed(driver, "go 2")
    assert screen.pane[1].line == "H7"
    assert all(str(point) != "F7" for point in screen.marks)


def test_the_pane_says_when_no_game_has_the_boards_size():
    driver = on_a_collection(Record(Board(rules=Rules(size=9))), ["G7"], Look())
    assert " ".join(row.text for row in typed(driver, "engine").pane).startswith("No game here is Pente on 9×9")
    typed(driver, "E5")
    assert driver.take("games").startswith("No game here")


def test_the_coach_and_the_engine_give_a_win_the_same_length():
    record = Record(Board("G7 K7 E7 H7 H6 F8 J5 K4 K5 H5 J6"))
    driver = Driver(StudyBoard(OpenGame(Sides(record)), Look()))
    typed(driver, "engine", "graph", "end")
    news = " ".join(text.words for text in typed(driver, "engine").paragraphs())
    known = analyze(record).candidates[0]
    ends = re.findall(rf"wins by move (\d+): {known.move}", news)
    assert [int(end) <= 10 + 2 * known.win_in for end in ends] == [True]


def test_a_summary_gives_what_it_finished_and_then_its_failure():
    def games(_numbers):
        yield Record(Board("G7 H8"))
        raise PenteError("gone")

    collection = Collection(Explorer([Board("G7 H8")] * 2), games)
    driver = Driver(StudyBoard(OpenGame(Sides(Record(Board()))), Look(), collection=collection, lists_games=True))
    screen = typed(driver, "summary")
    assert (screen.title, screen.paragraphs()[0].words) == ("Summary   1 of 2 games analysed", "Gone.")
