"""A user's program passes strict mypy."""

import pytest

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


def test_function_players_and_every_kind_of_move(tmp_path):
    mypy = pytest.importorskip("mypy.api", reason="mypy comes with the extra `lint`")
    (tmp_path / "program.py").write_text(PROGRAM)
    report, _, status = mypy.run(["--strict", str(tmp_path / "program.py")])
    assert status == 0, report
