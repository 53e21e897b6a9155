import json
import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from pente_cli.home import home_folder, open_save
from pente_cli.main import main
from pente_core import Board, records
from pente_core.game import SavedStreak
from pente_core.game.save.tables import FILE_NAME
from pente_core.study.puzzles import Tutorial
from tests.cli.typist import pente, typed_into
from tests.scripted import LOSS, WIN, WIN_BY_PAIRS, script_the_ai, store_round

FIRST_RELEASE_SAVE = Path(__file__).parents[1] / "game" / "save-version-1.sqlite3"


def screens(words, *arguments):
    return typed_into("play", words, *arguments)


def counts():
    return {name: value for name, value in json.loads(pente("stats", "--json")).items() if isinstance(value, int)}


def saved_moves():
    return SavedStreak(home_folder()).board.moves


def test_a_capture_is_shown_and_the_next_round_starts_at_nothing(monkeypatch):
    script_the_ai(monkeypatch, "H7 J7 A5", WIN[1])
    shown = screens(f"G7 A1 K7 {WIN[0]}")
    assert "You 1/5   AI 0/5" in shown[3]
    assert "You captured H7 and J7. AI plays A5." in shown[3]
    assert "X * * X" in shown[3]
    won, fresh = shown[8].split("You win the round with five in a row: J1 K2 L3 M4 N5.")
    assert won.count("[X]") == 5
    assert "Streak 1   Best 1   Level 2\nYou 0/5   AI 0/5" in fresh


def test_a_run_of_two_wins_and_a_loss(monkeypatch):
    script_the_ai(monkeypatch, WIN[1], WIN_BY_PAIRS[1], LOSS[1])
    shown = screens(f"{WIN[0]} {WIN_BY_PAIRS[0]} {LOSS[0]} G7")
    assert "You win the round by capturing five pairs." in shown[20]
    assert "You lose the round. The AI has five in a row: J1 K2 L3 M4 N5." in shown[-1]
    assert "2 rounds won" in shown[-1]
    assert counts() == {"best": 2, "streak": 0, "rounds": 3, "won": 2, "lost": 1, "drawn": 0, "runs": 1}
    assert re.search(r"Best streak: 2 .* 2 +3 +five in a row", pente("stats"), re.DOTALL)
    assert "Streak 0   Best 2   Level 1" in screens("")[0]


def test_a_lost_run_says_where_and_the_stats_count_the_mistake(monkeypatch):
    script_the_ai(monkeypatch, "E5 F6 G7 H8 J9")
    ending = " ".join(screens("G5 E7 H9 A1 A13")[-1].split())
    assert "It slipped away at A1, on move 7. A1 does not stop the open three E5-G7" in ending
    assert "'pente analyze' reviews this round." in ending
    assert re.search(r"Your mistakes in the last game .*\n(.*\n)?1  Diagonals", pente("stats"))


@pytest.mark.parametrize("spelling", ["g7", "G 7", "7g", "g,7", "  G7\r", "G7\rquit", "\ufeffG7"])
def test_spellings_of_a_move(spelling):
    screens([spelling])
    assert str(saved_moves()[0]) == "G7"


@pytest.mark.parametrize("language", ["en", "pt"])
@pytest.mark.parametrize(
    ("line", "english", "portuguese"),
    [
        ("G7", "occupied", "ocupado"),
        ("Z99", "off the board", "fora do tabuleiro"),
        ("I7", "skipped", "pulada"),
        ("", "such as G6", "como G6"),
        ("\x1b[2J{0}", "not a move", "não é uma jogada"),
        pytest.param("x" * 100_001, "too long", "longo demais", id="long"),
        ("undo", "no undo", "desfazer"),
        ("DICA", "no hints", "dicas"),
        ("ameaças", "no hints", "dicas"),
    ],
)
def test_a_mistake_gets_one_line_and_costs_no_turn(line, english, portuguese, language, monkeypatch):
    script_the_ai(monkeypatch, "H8")
    shown = screens(["G7", line], "--lang", language)
    answer, _prompt = shown[2].splitlines()
    assert (english if language == "en" else portuguese) in answer
    assert answer.isprintable()
    assert (len(shown), len(saved_moves())) == (4, 2)


def test_bytes_that_are_not_text_are_only_nonsense():
    assert "not a move" in pente("play", typed=b"\xff\xfe\x00\n")


@pytest.mark.parametrize(("language", "word"), [("en", "resign"), ("pt", "desistir")])
def test_help_has_the_rules_and_fits_the_screen(language, word):
    page = screens("help", "--lang", language)[1]
    assert "X O O X" in page
    assert f"\n  {word} " in page
    # A terminal gets one line more.
    assert len(page.splitlines()) <= 23


@pytest.mark.parametrize("leave", ["quit", "sair", ""])
def test_leaving_keeps_the_round(leave):
    before = screens(f"G7 A1 {leave}")[2]
    after = screens("")[0]
    assert "Welcome back" in after
    assert after.splitlines()[:17] == before.splitlines()[:17]
    assert counts()["rounds"] == 0


def test_ctrl_c_while_the_ai_thinks_keeps_the_move(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(script_the_ai(monkeypatch), "choose", interrupt)
    result = CliRunner().invoke(main, ["play"], input="G7\n")
    assert (result.exit_code, saved_moves()) == (130, Board("G7").moves)
    script_the_ai(monkeypatch, "H8")
    assert "AI plays H8" in screens("")[0]


@pytest.mark.parametrize("word", ["resign", "desistir"])
def test_resigning_ends_the_run(word):
    assert "You lose" in screens(f"G7 {word}")[-1]
    assert (counts()["lost"], saved_moves()) == (1, ())


def test_a_move_from_another_terminal_is_shown_in_place_of_this_one(monkeypatch):
    script_the_ai(monkeypatch, "H8")
    play = SavedStreak.play

    def play_second(run, move):
        play(SavedStreak(home_folder()), "A1")
        play(run, move)

    monkeypatch.setattr(SavedStreak, "play", play_second)
    assert "another terminal" in screens("G7")[1]
    assert saved_moves() == Board("A1 H8").moves


def test_a_read_only_folder_warns_once_and_plays_on(monkeypatch, pente_home):
    script_the_ai(monkeypatch, WIN[1])
    pente_home.write_text("a file")
    output = CliRunner().invoke(main, ["play"], input=WIN[0].replace(" ", "\n")).output
    assert (output.count("Warning"), "Streak 1" in output, "not saved" in output) == (1, True, True)


def test_portuguese_follows_the_locale(monkeypatch):
    english = pente("stats", "--json")
    monkeypatch.setenv("LANG", "pt_BR.UTF-8")
    assert pente("stats", "--json") == english
    assert "Sequência 0   Recorde 0   Nível 1\nVocê 0/5   IA 0/5" in screens("")[0]
    assert "You 0/5" in screens("", "--lang", "en")[0]
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")  # Without it, a pipe on Windows is UTF-8.
    assert "Voce 0/5" in pente("play", charset="ascii")


def test_the_first_release_s_save_opens_and_exports(pente_home, tmp_path):
    pente_home.mkdir()
    shutil.copy(FIRST_RELEASE_SAVE, pente_home / FILE_NAME)
    assert counts() == {"best": 2, "streak": 1, "rounds": 5, "won": 3, "lost": 2, "drawn": 0, "runs": 2}
    assert "Streak 1   Best 2   Level 2\nYou 1/5   AI 0/5" in screens("")[0]
    assert pente("stats", "--export", str(tmp_path / "rounds.pgn")) == "Exported 5 rounds.\n"
    games = list(records.read(tmp_path / "rounds.pgn"))
    assert [game.result for game in games] == ["1-0", "1-0", "0-1", "0-1", "1-0"]
    assert [game.board.moves for game in games] == [each.board.moves for each in open_save().rounds()]
    assert games[2].tags["Player 2 Name"] == "AI level 3"


def test_an_export_never_replaces_the_save(pente_home):
    screens("resign")
    assert CliRunner().invoke(main, ["stats", "--export", str(pente_home / FILE_NAME)]).exit_code == 1
    assert counts()["rounds"] == 1


def test_a_nightly_export_piles_up_no_copies_and_other_content_is_kept_once(pente_home, tmp_path):
    export = tmp_path / "exports" / "all.pgn"
    export.parent.mkdir()
    export.write_text("The club's notes")
    for night in range(3):
        store_round(pente_home, "G7 H8", "resigned")
        said = CliRunner().invoke(main, ["stats", "--export", str(export)]).output
        assert (len(list(records.read(export))), "all.old-1.pgn" in said) == (night + 1, night == 0)
    (copy,) = set(export.parent.iterdir()) - {export}
    assert copy.read_text() == "The club's notes"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *((command, FILE_NAME) for command in ("", "play", "practice", "stats", "stats --json", "puzzle --mine")),
        *((command, "puzzles.sqlite3") for command in ("", "learn", "puzzle", "stats")),
    ],
)
def test_one_line_says_what_came_back_from_the_backup(pente_home, monkeypatch, command, name):
    screens("G7 resign")
    Tutorial(pente_home).finish(1)
    (pente_home / name).write_bytes(b"")
    monkeypatch.setattr("pente_cli.terminal.at_a_terminal", lambda: not command)
    result = CliRunner().invoke(main, ["--plain", *command.split()])
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, "backup" in line) == (0, True)
    assert (open_save().totals().rounds, Tutorial(pente_home).finished()) == (1, {1})


@pytest.mark.parametrize(("typed", "moves"), [("", ""), ("G7", "G7 H8"), ("quit", "")])
def test_a_terminal_pauses_on_the_winning_board(monkeypatch, typed, moves):
    script_the_ai(monkeypatch, WIN[1], "H8")
    monkeypatch.setattr("pente_cli.terminal.at_a_terminal", lambda: True)
    output = CliRunner().invoke(main, ["play"], input="\n".join([*WIN[0].split(), typed, ""])).output
    won, rest = output.split("Press Enter for the next round > ")
    assert ("[X]" in won, "Level 2" in won, "Level 2" in rest) == (True, False, typed != "quit")
    assert (counts()["streak"], saved_moves()) == (1, Board(moves).moves)


@pytest.mark.parametrize(("setting", "counters"), [("C", "You 0/5"), ("POSIX", "You 0/5"), ("en_GB.UTF-8", "Você 0/5")])
def test_the_c_locale_overrides_language_as_in_gettext(monkeypatch, setting, counters):
    monkeypatch.setenv("LANGUAGE", "pt_BR")
    monkeypatch.setenv("LC_ALL", setting)
    assert counters in screens("")[0]
