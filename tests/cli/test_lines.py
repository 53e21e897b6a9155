import threading
from types import SimpleNamespace

import pytest

from pente_cli.i18n import ENGLISH, PORTUGUESE, speaking
from pente_cli.render import Look
from pente_cli.sessions.screen import Screen
from pente_cli.terminal.plain import Console, lay_out
from pente_cli.wording import rounds as words
from pente_core import Board, Player, Rules
from tests.positions import drawn_board, set_up


@pytest.mark.parametrize("size", range(5, 20))
def test_every_size_fits_with_its_prompt(size):
    board = Board("C3", Rules(size=size))
    lines = lay_out(Screen("Level 3", board, Player.BLACK, ["word " * 40, "last"]), Look())
    assert len(lines) < 24
    assert max(map(len, lines)) < 80
    assert all(text in "\n".join(lines) for text in ("You 0/5   AI 0/5", "(X)", "last"))


def test_the_news_is_seen_from_the_player_s_side():
    board = Board("G7 H7 A1 J7 K7")
    assert words.last_turn(board, Player.BLACK, Look()) == "You captured H7 and J7."
    assert words.last_turn(board, Player.WHITE, Look()) == "AI plays K7 and captures H7 and J7."
    assert words.last_turn(Board("G7"), Player.WHITE, Look()) == "AI plays G7."
    assert "draw" in words.verdict(drawn_board(), Player.BLACK, Look()).words


@pytest.mark.parametrize(("language", "loss"), [(ENGLISH, "You lose"), (PORTUGUESE, "Você perdeu")])
def test_a_loss_by_pairs(language, loss):
    board = set_up("B1 C1", "A1", pairs=(0, 4))
    board.push("D1")
    with speaking(language):
        assert words.verdict(board, Player.BLACK, Look()).words.startswith(loss)


def test_a_long_think_is_announced(monkeypatch):
    console, shown, is_shown = Console(Look(is_terminal=True)), [], threading.Event()
    monkeypatch.setattr(console, "say", lambda lines: (shown.extend(lines), is_shown.set()))
    with console.waiting(SimpleNamespace(work_notice="The AI is thinking...")):
        is_shown.wait(30)
    assert shown == ["The AI is thinking..."]
