import itertools

import pytest

from pente_cli.i18n import ENGLISH, PORTUGUESE, speaking
from pente_cli.sessions.driver import Driver
from pente_cli.sessions.practice import PracticeSession
from pente_cli.sessions.session import Turn
from pente_cli.sessions.streak import StreakSession
from pente_cli.terminal import picture
from pente_cli.terminal.canvas import Canvas
from pente_cli.wording.text import Look
from pente_core import Board, Point, Rules
from pente_core.game import Practice, SavedStreak
from tests.scripted import script_the_ai

LOOK = Look(is_terminal=True, has_mouse=True, has_round_stones=True)


def draw(view, look, focus, width, height, scroll=0):
    """`height` leaves out the prompt's row."""
    canvas = Canvas(width, height + 1)
    picture.draw(canvas, view, look, focus, scroll)
    return canvas


def lines_of(canvas):
    return ["".join(text for _, text in canvas.line(y)) for y in range(canvas.height)]


def is_shown(text, canvas, start):
    """Whether all of a paragraph is there, below the board or from this column on."""
    blocks = (" ".join(" ".join(line[left:] for line in lines_of(canvas)).split()) for left in (0, start))
    return any(" ".join(text.split()) in block for block in blocks)


@pytest.mark.parametrize("size", [5, 9, 13, 19])
def test_any_window_shows_the_counters_and_every_point_or_says_that_it_is_too_small(size):
    view = Driver(PracticeSession(Practice(Board("C3", Rules(size=size)), None), LOOK)).view()
    for width, height in itertools.product((0, 1, 30, 50, 80, 100, 160), (0, 1, 10, 23, 31, 64)):
        canvas = draw(view, LOOK, Point(0, 0), width, height)
        text = "\n".join(lines_of(canvas))
        points = {canvas.target_at(x, y) for x in range(0, width, 2) for y in range(height)}
        count = sum(isinstance(point, Point) for point in points)
        assert count == size * size or (count == 0 and (width < 80 or height < 23))
        if width >= 30 and height >= 10:
            assert ("too small" in text) == (count == 0)
            assert "Black 0/5" in text


@pytest.mark.parametrize("language", [ENGLISH, PORTUGUESE])
def test_nothing_of_a_loss_is_cut_off_at_80_by_24(language, monkeypatch, pente_home):
    script_the_ai(monkeypatch, "E5 F6 G7 H8 J9")
    with speaking(language):
        driver = Driver(StreakSession(SavedStreak(pente_home), LOOK))
        for move in ("G5", "E7", "J5", "A1", "A13"):
            driver.take(move)
            while driver.turn() is Turn.WORK:
                driver.proceed()
        view = driver.view()
        canvas = draw(view, LOOK, None, 80, 23)
    texts = [*(text.words for text in view.screen.paragraphs()), *view.choices]
    assert len(texts) == 7
    assert [text for text in texts if not is_shown(text, canvas, 46)] == []


@pytest.mark.parametrize(("width", "height"), [(60, 21), (66, 17), (40, 23)])
def test_a_small_window_still_shows_the_result(monkeypatch, pente_home, width, height):
    script_the_ai(monkeypatch, "E5 F6 G7 H8 J9")
    driver = Driver(StreakSession(SavedStreak(pente_home), LOOK))
    driver.take("help")
    assert is_shown("The arrow keys or the wheel show the rest.", draw(driver.view(), LOOK, None, width, height), 0)
    for move in ("G5", "E7", "J5", "A1", "A13"):
        driver.take(move)
        while driver.turn() is Turn.WORK:
            driver.proceed()
    assert is_shown("You lose the round.", draw(driver.view(), LOOK, None, width, height), 34)


@pytest.mark.parametrize(("size", "width", "height"), [(13, 95, 30), (13, 120, 30), (13, 160, 50), (19, 160, 50)])
def test_a_stone_fills_its_cell_and_a_click_on_any_part_of_it_is_on_its_point(size, width, height):
    point = Point(size - 1, size - 1)
    view = Driver(PracticeSession(Practice(Board([point, "A1"], Rules(size=size)), None), LOOK)).view()
    canvas = draw(view, LOOK, None, width, height - 1)
    targets = {(x, y): canvas.target_at(x, y) for x in range(width) for y in range(height)}
    board_width = next(x for x, (style, _letter) in enumerate(canvas.cells[0]) if not style)
    black = [(x, y) for x, y in targets if x < board_width and "#000000" in canvas.cells[y][x][0]]
    assert {targets[place] for place in black} == {point}
    assert len(black) >= 0.75 * list(targets.values()).count(point) >= 6
