"""Users' programs pass strict mypy: each page of the manual, and the kinds of players and moves that it lacks."""

import pytest

from tests.project.test_docs import PAGES, examples_of

PROGRAM = """
import numpy as np
from pente_core import Board, Engine, Move, Point, learn
from pente_core.arena import play_match

def tree_search(board: Board) -> Move:
    return divmod(np.zeros(169).argmax(), board.rules.size)[::-1]

def by_action(board: Board) -> Point:
    return learn.point_of(np.zeros(169).argmax(), board.rules.size)

play_match(tree_search, by_action)
play_match(lambda board: "G7", Engine())
Board().push((np.int64(1), 2))
Board().push(7)  # type: ignore[arg-type]
"""


def program_of(page):
    """A page's examples as one program, each on its line of the page."""
    program = ""
    for example in examples_of(page).examples:
        program += "\n" * (example.lineno - program.count("\n")) + example.source
    return program


def test_the_manuals_examples_and_every_kind_of_player_and_move(tmp_path):
    mypy = pytest.importorskip("mypy.api", reason="mypy comes with the extra `lint`")
    programs = {f"{page.stem}_page": program_of(page) for page in PAGES} | {"program": PROGRAM}
    assert "def app(" in programs["examples_page"]
    for name, program in programs.items():
        (tmp_path / f"{name}.py").write_text(program, encoding="utf-8")
    report, errors, status = mypy.run(["--strict", *map(str, tmp_path.glob("*.py"))])
    assert status == 0, report + errors
