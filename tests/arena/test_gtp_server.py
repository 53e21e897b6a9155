import io
import os
import re
from types import SimpleNamespace

import pytest

from pente_core import Board, Engine, Opponent, Rules
from pente_core.arena import serve_gtp
from pente_core.arena.gtp_server import Clock, Session
from tests.positions import drawn_board


def transcript(text, **options):
    replies = io.BytesIO()
    options = {"player": Engine(hash_mb=1), "nodes": 300, **options}
    serve_gtp(io.BytesIO(text.encode("latin-1")), replies, **options)
    return replies.getvalue().decode()


def ask(*commands, after="", **options):
    plays = [f"play {'bw'[index % 2]} {move}" for index, move in enumerate(after.split())]
    replies = transcript("\n".join([*plays, *commands]), **options).split("\n\n")[:-1]
    assert replies[: len(plays)] == ["= "] * len(plays)
    return replies[len(plays) :]


def test_ids_comments_line_ends_tabs_controls_and_letter_case():
    text = "\xef\xbb\xbf#\r\n\r\n \t\n7 protocol_version # why\r\n\tPLAY\tBlack  g\x007\n12 nonsense\n3\nquit\nname\n"
    assert transcript(text) == "=7 2\n\n= \n\n?12 unknown command\n\n?3 unknown command\n\n= \n\n"


def test_every_listed_command_is_known_and_the_required_ones_are_listed():
    listed = ask("list_commands")[0][2:].split("\n")
    required = "protocol_version name version known_command list_commands quit boardsize clear_board komi play genmove"
    assert set(required.split()) < set(listed)
    assert set(ask(*(f"known_command {name}" for name in listed))) == {"= true"}
    assert ask("known_command fly", "komi 6.5") == ["= false", "= "]


@pytest.mark.parametrize(
    ("error", "commands"),
    [
        ("illegal move", ["play w G7", "play w T19", "play w A0", "play w pass", "play b A1"]),
        ("syntax error", ["play w", "play red A1", "play w I5", "play w 5", "play w \xe91", "genmove", "genmove x"]),
        ("syntax error", ["boardsize x", "boardsize \xb2", "komi x", "time_settings 1 2", "time_left b x 0", "undo 1"]),
        ("unacceptable size", ["boardsize 4", "boardsize 20"]),
        ("cannot score", ["final_score"]),
        ("it is white's turn", ["genmove b"]),
    ],
)
def test_errors_change_nothing(error, commands):
    *errors, board = ask(*commands, "showboard", after="G7")
    assert errors == [f"? {error}"] * len(commands)
    assert str(Board("G7")) in board


def test_a_capture_is_shown_and_undone():
    queries = "gogui-rules_captured_count", "gogui-rules_side_to_move", "gogui-rules_board"
    replies = ask(*queries, "undo", *queries, after="A1 B1 E5 C1 D1", rules=Rules(size=5))
    top = "= . . . . X\n" + ". . . . .\n" * 3
    assert replies == ["= 2 0", "= white", top + "X . . X .", "= ", "= 0 0", "= black", top + "X O O . ."]


def test_boardsize_and_clear_board_empty_the_history():
    assert ask("boardsize 19", "undo", "gogui-rules_board_size", after="G7") == ["= ", "? cannot undo", "= 19"]
    assert ask("clear_board", "undo", after="G7") == ["= ", "? cannot undo"]


def test_genmove_plays_and_reg_genmove_does_not():
    replies = ask("reg_genmove b", "final_score", "genmove b", "final_score", after="A1 A3 B1 C3 C1 E3 D1 G3")
    assert replies == ["= E1", "? cannot score", "= E1", "= B+1"]


def test_a_finished_game():
    commands = "gogui-rules_legal_moves", "gogui-rules_final_result", "genmove w", "genmove b", "play w G7"
    replies = ask(*commands, after="A1 A3 B1 C3 C1 E3 D1 G3 E1")
    assert replies == ["= ", "= Black wins with five in a row.", "= resign", "= pass", "? illegal move"]
    drawn = " ".join(map(str, drawn_board().moves))
    replies = ask("final_score", "gogui-rules_final_result", after=drawn, rules=Rules(size=5))
    assert replies == ["= 0", "= Draw: the board is full."]


def test_the_tournament_rule_outlasts_boardsize():
    replies = ask("boardsize 8", "boardsize 19", "gogui-rules_legal_moves", rules=Rules(tournament=True))
    assert replies == ["? unacceptable size", "= ", "= K10"]


def test_a_level_can_play():
    assert ask("genmove w", after="G7", player=Opponent(2, seed=5)) == [f"= {Opponent(2, seed=5).choose(Board('G7'))}"]


def test_a_long_line_gets_one_refusal_and_a_long_comment_none():
    assert ask("4 name " + "x" * 200_000, "komi 0 #" + "x" * 200_000) == ["?4 line too long", "= "]


@pytest.mark.parametrize(
    ("commands", "cap", "seconds"),
    [
        ([], None, None),
        (["time_settings 0 5 1"], None, 4.48),
        (["time_settings 0 5 1"], 2, 2),
        (["time_settings 200 0 0"], None, 8.98),
        (["time_settings 200 0 0", "time_left b 0 0"], None, 0.001),
        (["time_settings 200 0 0", "time_left b 0 0", "clear_board"], None, 8.98),
        (["time_settings 0 60 10", "time_left b 4 2", "time_left w 60 1"], None, 1.78),
        (["time_settings 0 5 1", "time_settings 0 1 0"], None, None),
    ],
)
def test_the_clock_sets_the_time_for_a_move(commands, cap, seconds, monkeypatch):
    given = []
    found = SimpleNamespace(move="G7")
    monkeypatch.setattr(Session, "_search", lambda *arguments: given.append(arguments[2].seconds) or [found])
    ask(*commands, "genmove b", seconds=cap)
    assert given == [pytest.approx(seconds)]


@pytest.mark.parametrize("settings", [(60, 0, 0), (10, 10, 5), (0, 3, 1)])
def test_a_clock_that_is_never_corrected_does_not_run_out(settings):
    main, period, stones = settings
    clock = Clock(main, 0, period, stones)
    for _ in range(100):
        allowance = clock.allowance()
        assert allowance < clock.seconds + (0 if clock.stones else period)
        clock.spend(allowance + 0.01)


def test_a_finished_game_takes_the_passes_that_it_gives():
    moves = " ".join(map(str, drawn_board().moves))
    replies = ask("genmove w", "play w pass", "play b pass", "play b A1", after=moves, rules=Rules(size=5))
    assert replies == ["= pass", "= ", "= ", "? illegal move"]


def test_a_clock_that_has_run_out_still_gets_a_move():
    assert [reply[0] for reply in ask("time_left b -1 0", "genmove b", "time_left b --1 0")] == ["=", "=", "?"]


def test_gogui_gets_the_best_lines_drawn():
    graphics = io.StringIO()
    after = "G7 A1 H7 A3 J7 A5"
    listed, drawn = ask("gogui-analyze_commands", "pente-lines 1", after=after, graphics=graphics)
    assert "gfx/Best lines in 1 s/pente-lines 1" in listed
    assert re.fullmatch(r"= VAR b \w+ w \w+ b \w+\nLABEL \w+ W2 \w+ \S+\nTEXT depth \d+: .*", drawn)
    assert graphics.getvalue().startswith("gogui-gfx:\nCLEAR\nVAR b ")


@pytest.mark.skipif(os.name != "posix", reason="needs pipes that do not block")
def test_gogui_can_interrupt_a_search():
    reading, writing = os.pipe()
    os.write(writing, b"play b G7\ngenmove w\n# interrupt\npente-lines 9999\n# interrupt\nquit\n")
    replies = io.BytesIO()
    with os.fdopen(reading, "rb") as commands, os.fdopen(writing, "wb"):
        serve_gtp(commands, replies, seconds=9999)
    assert [reply[0] for reply in replies.getvalue().decode().split("\n\n")[:-1]] == ["="] * 4


def test_gogui_can_set_up_a_position():
    set_up = "gogui-setup B G7 B H7 W A1"
    assert ask(
        set_up, "gogui-setup_player W", "play b A2", "play w F7", "play b A2", "play w J7", "gogui-rules_captured_count"
    ) == (["= ", "= ", "? illegal move", "= ", "= ", "= ", "= 0 2"])
    assert ask(set_up, "play w F7", "undo", "undo") == ["= ", "= ", "= ", "? cannot undo"]
    assert ask("gogui-setup " + " ".join(f"b A{row}" for row in range(1, 6)), "final_score") == ["= ", "= B+1"]
    assert ask("gogui-setup b", "gogui-setup b A1 w A1", "play b A1", set_up) == (
        ["? syntax error", "? illegal setup", "= ", "? board not empty"]
    )
