"""The clickable screen, in a real pseudo-terminal."""

import random
import shutil
import signal
import sys
from unicodedata import east_asian_width

import pytest
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES

from pente_core import Board, Player, records
from pente_core.game import Save, SavedStreak
from pente_core.study.puzzles.collection import shipped_puzzles
from tests.scripted import LOSS, WIN

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a pseudo-terminal that outlives its program")

BLACK, WHITE = "●◉"
# The AI plays the moves of its script. At `wait` it thinks until it is cancelled, and at `fail` the disk breaks.
SCRIPTED = """
import sys, concurrent.futures
from pente_cli.main import main
from pente_core import Opponent, Point

def choose(self, board, cancel, moves=iter(sys.argv.pop(1).split())):
    move = next(moves)
    if move == "fail":
        raise OSError(5, "Input/output error")
    if move == "wait":
        cancel.wait()
        raise concurrent.futures.CancelledError
    return Point.parse(move)

Opponent.choose = choose
main(prog_name="pente")
"""


@pytest.fixture
def start():
    from tools.emulator import Terminal

    terminals = []

    def start_game(*arguments, ai="", size=(80, 24), until="Your move", answers=True, **environment):
        command = [sys.executable, "-c", SCRIPTED, ai, *arguments]
        terminals.append(Terminal(command, *size, environment, answers=answers))
        terminals[-1].wait_for(until)
        return terminals[-1]

    yield start_game
    for terminal in terminals:
        terminal.__exit__()


def press(terminal, *arrows):
    from tools.emulator import ARROWS

    terminal.send("".join(ARROWS[name] for name in arrows))


def saved_board(home):
    return SavedStreak(home).board


@pytest.mark.parametrize("size", [(80, 24), (60, 24), (100, 32), (130, 45)])
def test_a_click_plays_its_point_at_every_scale(start, pente_home, size):
    terminal = start("play", ai="A13 N1", size=size)
    for move, reply in (("A1", "A13"), ("N13", "N1")):
        terminal.click(move)
        terminal.wait_for(f"AI plays {reply}")
        assert (terminal.stone_at(move), terminal.stone_at(reply)) == tuple(Player)
    assert saved_board(pente_home) == Board("A1 A13 N13 N1")


def test_only_a_left_press_and_release_on_one_point_plays(start, pente_home):
    terminal = start("play", ai="A1")
    terminal.mouse("C3", "press")
    terminal.mouse("D3", "release")
    terminal.mouse("D3", "release")
    for event in ("press", "release"):
        terminal.mouse("E3", event, button=2)
    terminal.mouse("F3", "move")
    terminal.wait_for("> F3 <")
    terminal.send("\r")
    terminal.wait_for("Type a point")
    terminal.click("G7")
    terminal.wait_for("AI plays A1")
    assert saved_board(pente_home) == Board("G7 A1")


def test_the_cursor_stops_at_the_edges_and_enter_plays_it(start, pente_home):
    terminal = start("play", ai="G7 H8")
    press(terminal, *["left"] * 20, *["up"] * 20, "down")
    terminal.wait_for("> A12 <")
    terminal.send("\r")
    terminal.wait_for("AI plays G7")
    # With text at the prompt, the arrows edit it.
    terminal.send("3")
    press(terminal, "left")
    terminal.send("c\r")
    terminal.wait_for("AI plays H8")
    assert saved_board(pente_home) == Board("A12 G7 C3 H8")


def test_the_stone_shows_while_the_ai_thinks_and_clicks_are_dropped(start, pente_home):
    terminal = start("play", ai="wait")
    terminal.click("G7")
    terminal.wait_for("The AI is thinking")
    terminal.click("A1")
    terminal.mouse("B2", "move")
    terminal.wait_for("> B2 <")
    assert (terminal.symbol_at("G7"), terminal.symbol_at("A1")) == (BLACK, "└")
    terminal.send("quit\r")
    assert (terminal.wait_for_exit(), saved_board(pente_home)) == (0, Board("G7"))


@pytest.mark.parametrize(
    ("way_out", "status"),
    [("quit\r", 0), ("\x04", 0), ("\x03", 130), (signal.SIGTERM, 143), (signal.SIGINT, 130), ("A1\r", 1)],
)
def test_every_way_out_gives_the_terminal_back(start, way_out, status):
    terminal = start("play", ai="H8 fail")
    terminal.send("G7\r")
    terminal.wait_for("AI plays H8")
    assert not terminal.is_as_it_was
    terminal.send(way_out) if isinstance(way_out, str) else terminal.process.send_signal(way_out)
    assert (terminal.wait_for_exit(), terminal.is_as_it_was) == (status, True)
    assert "You 0/5   AI 0/5" in terminal.text
    assert terminal.text.rstrip().endswith("Input/output error" if status == 1 else "resumes it.")


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_ctrl_z_gives_the_terminal_back_until_fg(start):
    from tools.emulator import Terminal

    # Line editing would change the terminal's settings at the prompt.
    shell = ["bash", "--norc", "--noediting", "-i"]
    with Terminal(shell, environment={"PS1": "ready$ ", "HISTFILE": "", "GAME": SCRIPTED}) as terminal:
        terminal.send(f'{sys.executable} -c "$GAME" H8 play\n')
        terminal.wait_for("Your move")
        terminal.send("\x1a")
        terminal.wait_for(lambda: "Stopped" in terminal.text and terminal.is_as_it_was)
        terminal.send("fg\n")
        terminal.wait_for("Your move")
        terminal.click("G7")
        terminal.wait_for("AI plays H8")
        terminal.send("quit\r")
        terminal.wait_for("resumes it")


def test_lines_that_are_typed_before_quit_still_count(start, tmp_path):
    terminal = start("study", "--moves", "G7 H8", until="Move 2/2")
    terminal.send(f"A1\rB2\rsave {tmp_path / 'notes.pgn'}\rquit\r")
    assert terminal.wait_for_exit() == 0
    assert next(records.read(tmp_path / "notes.pgn")).board == Board("G7 H8 A1 B2")


def test_a_resize_redraws_and_a_small_window_says_so(start):
    terminal = start("practice", "--size", "19")
    assert all(text in terminal.text for text in ("You 0/5", "AI 0/5", "S T", " 19 ", "  1 "))
    terminal.resize(40, 12)
    terminal.wait_for("This window is too small")
    terminal.resize(120, 45)
    terminal.wait_for(lambda: "S   T" in terminal.text)


def test_a_record_and_then_every_choice_after_a_loss(start, pente_home):
    terminal = start("play", ai=f"{WIN[1]} {LOSS[1]} G1")
    terminal.send("".join(f"{move}\r" for move in WIN[0].split()))
    terminal.wait_for("New record: 1")
    assert terminal.text.count(f"[{BLACK}]") == 5
    terminal.click("[continue]")
    terminal.wait_for("against level 2")
    terminal.send("".join(f"{move}\r" for move in LOSS[0].split()))
    terminal.wait_for("start a new run")
    assert "You lose the round" in terminal.text

    terminal.click("[review]")
    terminal.wait_for("The turning point")
    terminal.click("[show]")
    terminal.wait_for(": You play")
    terminal.send("close\rclose\r")
    terminal.wait_for("start a new run")
    terminal.send("\r")
    terminal.wait_for("Find a better move")
    terminal.send("close\r")
    terminal.wait_for("start a new run")
    press(terminal, "right", "right")
    terminal.send("\r")
    terminal.wait_for("Streak 0 Best 1")
    terminal.click("[quit]")
    assert (terminal.wait_for_exit(), Save(pente_home).totals().rounds) == (0, 2)
    assert "An earlier run ended with 1 win." in terminal.text


def test_the_mouse_alone_opens_and_leaves_a_page(start):
    terminal = start("play")
    terminal.click("[help]")
    terminal.wait_for("Press Enter to see the board again")
    terminal.click("[back]")
    terminal.wait_for("Your move")


def test_the_arrows_and_the_mouse_change_a_setting(start):
    terminal = start(until="Practice")
    terminal.click("Practice")
    terminal.wait_for("< 13×13 >")
    terminal.click("Board")
    terminal.wait_for(lambda: "< 13×13 >" not in " ".join(terminal.text.split()))
    press(terminal, "left")
    terminal.wait_for("< 13×13 >")


def test_resigning_asks_first(start, pente_home):
    terminal = start("play", "--lang", "pt", until="Sua vez")
    for answer, shown, lost in (("\r", "Sua vez", 0), ("sim\r", "E agora", 1)):
        terminal.send("desistir\r")
        terminal.wait_for("Desistir desta rodada?")
        terminal.send(answer)
        terminal.wait_for(shown)
        assert Save(pente_home).totals().lost == lost


def test_a_solution_is_played_out_a_move_at_a_time(start):
    puzzle = next(each for each in shipped_puzzles() if each.length == 2)
    terminal = start("puzzle", "--number", str(puzzle.number))
    terminal.click("[solution]")
    terminal.wait_for(f"1/3: You play {puzzle.line[0]}")
    assert terminal.symbol_at(str(puzzle.line[2])) != BLACK
    terminal.wait_for(f"2/3: AI plays {puzzle.line[1]}")
    terminal.wait_for("The win:")
    assert terminal.symbol_at(str(puzzle.line[2])) == BLACK


def test_the_tournament_rule_s_points_show_in_ascii(start):
    terminal = start("play", "--tournament", ai="A1", LC_ALL="C")
    terminal.click("G7")
    terminal.wait_for("AI plays A1")
    assert [terminal.symbol_at(name) for name in ("G7", "A1", "E5", "J9", "D5")] == ["X", "O", "-", "-", "."]
    assert terminal.output.replace("5×5".encode(), b"").isascii()


@pytest.mark.parametrize(("term", "wood"), [("xterm-256color", "af875f"), ("linux", "green"), ("xterm", "green")])
def test_the_stones_bring_their_own_background(start, term, wood):
    terminal = start("practice", "--moves", "G7 H8 A1 A13", TERM=term, COLORTERM="", TMUX="", NO_COLOR="")
    assert (terminal.stone_at("G7"), terminal.stone_at("H8")) == tuple(Player)
    assert {terminal.screen.buffer[y][x].bg for x, y in map(terminal.place_of, ("G7", "H8"))} == {wood}


@pytest.mark.parametrize(
    "environment",
    [
        {"TERM": "screen-256color"},
        {"TERM": "screen", "TMUX": "socket,1,0"},
        {"TERM": "xterm", "COLORTERM": "truecolor"},
        {"TERM": "not-in-terminfo"},
    ],
    ids=lambda environment: environment["TERM"],
)
def test_the_common_terminals_get_large_stones_on_wood(start, environment):
    terminal = start("practice", "--moves", "G7 H8", size=(100, 30), **{"COLORTERM": "", "TMUX": ""} | environment)
    x, y = terminal.place_of("G7")
    assert (terminal.symbol_at("G7"), terminal.screen.buffer[y][x].bg) == ("▂", "d7af87")


def test_a_terminal_with_no_colours_gets_letters(start):
    terminal = start("practice", "--moves", "G7 H8", size=(120, 45), TERM="xterm-mono", COLORTERM="", TMUX="")
    assert (terminal.symbol_at("G7"), terminal.symbol_at("H8")) == ("X", "O")


def test_a_warning_shows_and_stays_in_the_scrollback(start, pente_home):
    terminal = start("play", ai="H8")
    (pente_home / "streak.sqlite3").write_bytes(b"damaged" * 99)
    terminal.send("G7\r")
    terminal.wait_for("the save was damaged")
    terminal.send("quit\r")
    terminal.wait_for_exit()
    assert b"the save was damaged" in terminal.output.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.parametrize(
    ("arguments", "environment"), [(["--plain"], {}), ([], {"TERM": "dumb"}), ([], {"NO_COLOR": "1"})]
)
def test_the_plain_screen_is_there_on_request(start, arguments, environment):
    terminal = start("play", *arguments, **environment)
    assert "You 0/5   AI 0/5" in terminal.text
    assert b"\x1b[?1049h" not in terminal.output


def test_the_prompt_outlives_a_long_line_and_a_paste(start, pente_home):
    terminal = start("play", ai="H8 J9")
    terminal.send("x" * 100)
    terminal.wait_for("x" * 55)
    terminal.send("\r\x1b[200~G7\r\nA1\nB\x1b[201~")
    terminal.wait_for("AI plays J9")
    terminal.wait_for("Your move (Black) > B")
    assert saved_board(pente_home) == Board("G7 H8 A1 J9")


def test_enter_plays_nothing_while_the_board_is_hidden(start, pente_home):
    terminal = start("play", ai="H8")
    press(terminal, "up")
    terminal.resize(40, 12)
    terminal.wait_for("too small")
    terminal.send("\rquit\r")
    assert (terminal.wait_for_exit(), saved_board(pente_home)) == (0, Board())


def test_the_study_board_steps_by_keys_and_clicks_while_the_engine_runs(start, pente_home):
    terminal = start("study", "--moves", "G7 H8 F8 H6", until="at depth")
    assert "1" in {terminal.symbol_at(str(point)) for point in Board().legal_moves()}
    press(terminal, "left", "left")
    terminal.wait_for("Move 2/4")
    terminal.click("A1")
    terminal.wait_for("Move 3/3 Side line")
    press(terminal, "down")
    terminal.wait_for("Move 3/4")
    terminal.click("[1.G7]")
    terminal.wait_for("Move 1/4")
    terminal.send("\x1b[15~")
    terminal.wait_for("Practice Level 6")
    terminal.process.send_signal(signal.SIGTERM)
    assert (terminal.wait_for_exit(), terminal.is_as_it_was) == (143, True)
    (spare,) = (pente_home / "studies").iterdir()
    assert "(2. A1)" in spare.read_text()


def test_the_wheel_steps_through_a_game(start):
    terminal = start("study", "--moves", "G7 H8 F8 H6", until="Move 4/4")
    for button, shown in ((64, "Move 3/4"), (64, "Move 2/4"), (65, "Move 3/4")):
        terminal.send(f"\x1b[<{button};9;9M")
        terminal.wait_for(shown)


def test_no_input_ends_the_game(start, pente_home):
    rng = random.Random(1)
    # Those that leave on purpose are left out: Ctrl-C, Ctrl-D, Ctrl-Z, and Enter after a word such as `q`.
    keys = [key for key in (*ANSI_SEQUENCES, *map(chr, range(256))) if not set(key) & set("\x03\x04\x1a\r\n\x0f#")]
    keys.remove("\x1b[200~")
    reports = [f"\x1b[M{chr(code)}~!" for code in range(32, 128)] + [f"\x1b[<{code};0;999M" for code in range(200)]
    odd = ["\x1b[<M", "\x1b[;;M", f"\x1b[<0;{'9' * 50};1M", "\x1b[1;1R", "\udcff", "王", "\x1b9" * 6 + "\x19"]
    terminal = start("play", ai="H8")
    terminal.send("".join(rng.choices(keys, k=500) + reports + odd) + "   ")
    terminal.click("G7")
    terminal.wait_for("AI plays H8")
    assert saved_board(pente_home) == Board("G7 H8")


@pytest.mark.parametrize(
    ("paste", "way_out", "status"),
    [
        ("\x1b[200~{}\x1b[201~", "\x03", 130),
        ("{}", signal.SIGTERM, 143),
        ("{}\r", "\x03", 130),
    ],
)
def test_a_huge_paste_is_refused_and_the_screen_says_so(start, paste, way_out, status):
    terminal = start("play")
    terminal.send(paste.format("x" * 150_000))
    terminal.wait_for("too long")
    terminal.send(way_out) if isinstance(way_out, str) else terminal.process.send_signal(way_out)
    assert (terminal.wait_for_exit(), terminal.is_as_it_was) == (status, True)


@pytest.mark.parametrize("typing", ["{}\r", "\x1b[200~{}\x1b[201~\r"])
def test_a_long_comment_is_whole(start, tmp_path, typing):
    terminal, comment = start("study", "--moves", "G7 H8", until="Move 2/2"), " ".join(map(str, range(3000)))
    terminal.send(typing.format(f"comment {comment}") + f"save {tmp_path / 'notes.pgn'}\r")
    terminal.wait_for((tmp_path / "notes.pgn").exists)
    assert [*next(records.read(tmp_path / "notes.pgn")).root.mainline()][-1].comment.split() == comment.split()


@pytest.mark.parametrize(
    "click",
    [
        lambda x, y: f"\x1b[M {chr(32 + x)}{chr(32 + y)}\x1b[M#{chr(32 + x)}{chr(32 + y)}",
        "\x1b[32;{0};{1}M\x1b[35;{0};{1}M".format,
    ],
    ids=["bytes", "urxvt"],
)
def test_the_older_mouse_reports_are_read(start, pente_home, click):
    terminal = start("play", ai="H8")
    terminal.send(click(*(place + 1 for place in terminal.place_of("C3"))))
    terminal.wait_for("AI plays H8")
    assert saved_board(pente_home) == Board("C3 H8")


def test_ctrl_c_at_the_heels_of_an_unfinished_paste_leaves(start):
    terminal = start("play")
    terminal.send("\x1b[200~some text\x03")
    assert terminal.wait_for_exit() == 130


@pytest.mark.parametrize(("answers", "stone"), [(True, "X"), (False, BLACK)])
def test_a_click_is_true_where_ambiguous_characters_are_wide(start, monkeypatch, pente_home, answers, stone):
    monkeypatch.setattr("pyte.screens.wcwidth", lambda letter: 2 if east_asian_width(letter) == "A" else 1)
    terminal = start("play", ai="H8", answers=answers)
    if answers:
        terminal.wait_for(lambda: terminal.text.isascii() and "Your move" in terminal.text)
    terminal.click("G7")
    terminal.wait_for("AI plays H8")
    assert (saved_board(pente_home), terminal.symbol_at("G7")) == (Board("G7 H8"), stone)
