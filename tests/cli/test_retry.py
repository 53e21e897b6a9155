import pytest

from pente_cli.home import home_folder
from pente_core import Board
from pente_core.study import turning_point
from tests.cli.typist import typed_into
from tests.scripted import store_round

LOST = "G5 E5 E7 F6 H9 G7 A1 H8 A13 J9"


@pytest.mark.parametrize(
    ("language", "verdicts"),
    [
        ("en", ["That is the same move", "That is not it. N13 loses", "is the best move."]),
        ("pt", ["Essa é a mesma jogada", "Ainda não é essa. N13 perde", "é a melhor jogada."]),
    ],
)
def test_each_try_gets_its_own_verdict_and_play_goes_on(language, verdicts):
    store_round(home_folder(), LOST, "lost", 1)
    best = str(turning_point(Board(LOST))[1].review.best.move)
    shown = typed_into("practice", f"A1 undo N13 undo {best} N1", "--retry", "--seed", "1", "--lang", language)
    assert max(len(screen.splitlines()) for screen in shown) <= 24
    same, undone, bad, _, good, later = (" ".join(screen.split()) for screen in shown[1:7])
    for screen, own in ((same, 0), (bad, 1), (good, 2), (undone, None), (later, None)):
        assert [verdict in screen for verdict in verdicts] == [index == own for index in range(3)]


def test_undo_brings_the_task_back_and_another_line_gets_no_verdict():
    store_round(home_folder(), LOST, "lost", 1)
    shown = typed_into("practice", "N13 undo undo N1 N13", "--retry", "--seed", "1")
    assert ["Find a better move" in screen for screen in shown[:6]] == [True, False, True, False, False, False]
    assert ["That is" in screen for screen in shown[:6]] == [False, True, False, False, False, False]
