"""Review leads through a finished game, a moment at a time."""

import pytest

from pente_cli.i18n import ENGLISH, PORTUGUESE, speaking
from pente_cli.render import Look, Mark
from pente_cli.sessions.driver import Driver
from pente_cli.sessions.home_screen import HomeSession
from pente_cli.sessions.review import Review
from pente_cli.sessions.session import Turn
from pente_core import Board, Player, Point, records
from pente_core.game import SavedStreak
from pente_core.records import Record
from tests.cli.test_layout import Drawn
from tests.cli.test_study_panel import LOST, typed
from tests.scripted import store_round

pytestmark = pytest.mark.usefixtures("quick_study")

# Each side misses a five once, and then black makes it.
SEESAW = "G7 A1 H7 A2 J7 A3 K7 A4 N1 N13 L7"


def review(moves, colour=Player.BLACK):
    return Driver(Review(Record(Board(moves)), Look(), level=1, colour=colour))


def enter(driver):
    driver.take("")
    return typed(driver)


def text_of(screen):
    return " ".join(text.words for text in screen.paragraphs())


def test_it_opens_before_the_turning_point_with_both_moves_marked_and_one_remark():
    screen = typed(review(LOST))
    points = {mark: str(point) for point, mark in screen.marks.items()}
    assert (screen.board, screen.headline.words) == (Board(LOST.split()[:6]), "The turning point")
    assert (points[Mark.PLAYED], points[Mark.BETTER] in ("H8", "D4")) == ("A1", True)
    (remark,) = screen.paragraphs()
    assert remark.words.startswith("Move 7, you: A1 ")


@pytest.mark.parametrize("language", [ENGLISH, PORTUGUESE])
def test_the_smallest_window_shows_the_whole_remark_and_the_graph(language):
    with speaking(language):
        driver = Driver(Review(Record(Board(LOST)), Look(True, True, True), level=1))
        screen = typed(driver)
        drawn = Drawn(driver.view(), 80, 24)
    assert text_of(screen) in " ".join(drawn.text.split())
    assert "▲" in drawn.text
    assert screen.legend[Mark.BETTER] in drawn.text


def test_enter_leads_through_every_moment_once_and_then_ends():
    driver = review(SEESAW, Player.WHITE)
    screens = [typed(driver)]
    while "next moment" in driver.view().prompt:
        screens.append(enter(driver))
    total = len(screens)
    assert [screen.title for screen in screens] == [f"Review   Moment {n + 1} of {total}" for n in range(total)]
    assert len({len(screen.board.moves) for screen in screens}) == total > 1
    driver.take("")
    assert driver.turn() is Turn.OVER


def test_a_game_with_no_error_says_so():
    driver = review("G7 H8")
    assert "No single move stands out" in text_of(typed(driver))
    driver.take("")
    assert driver.turn() is Turn.OVER


def test_the_lines_and_the_tools_come_when_the_engine_is_asked_for():
    driver = review(LOST)
    typed(driver)
    assert "save" not in [button.line for button in driver.view().buttons]
    assert "Best for" in text_of(typed(driver, "engine"))
    assert "save" in [button.line for button in driver.view().buttons]
    assert Mark.PLAYED in typed(driver, "engine").marks.values()


def test_a_marked_point_plays_its_line_out_and_changes_nothing():
    driver = review(LOST)
    (better,) = (point for point, mark in typed(driver).marks.items() if mark is Mark.BETTER)
    assert f"{better} was better" in text_of(typed(driver, str(better)))
    assert (driver.turn(), driver.farewell()) == (Turn.PLAYBACK, [])


@pytest.mark.parametrize(("colour", "mover"), [(Player.BLACK, "You"), (Player.WHITE, "AI")])
def test_show_calls_the_players_own_side_you(colour, mover):
    screen = typed(review(LOST, colour), "show")
    assert (screen.you, screen.board.moves[-1]) == (colour, Point.parse("A1"))
    assert mover in screen.paragraphs()[-1].words


@pytest.mark.parametrize("way_out", [[], ["close"], ["menu"], ["close", "play", "menu"]])
def test_notes_are_named_on_quitting_however_review_was_left(pente_home, way_out):
    store_round(pente_home, LOST, "lost")
    driver = Driver(HomeSession(SavedStreak(pente_home), Look()))
    typed(driver, "review", "comment mine", *way_out, "quit")
    (record,) = records.read(driver.farewell()[-1])
    assert "{mine}" in str(record)
