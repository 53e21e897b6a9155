import json
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_core import Player, records
from tests.arena.outside import PENTE, assert_all_gone, faulty, wait_until
from tests.cli.typist import refusal
from tools.even_openings import STOCK


def pente(*arguments):
    done = subprocess.run([*PENTE, *arguments], input="", capture_output=True, text=True, check=False, timeout=60)
    return done.returncode, done.stdout, done.stderr


def test_a_sweep_is_valid_json_and_forfeits_are_reported(tmp_path):
    status, output, errors = pente("match", "level:1", faulty("pass", tmp_path), "--games=2", "--json")
    report = json.loads(output, parse_constant=pytest.fail)
    assert (status, report["wins"], report["losses"], report["draws"], report["score"]) == (0, 2, 0, 0, 1)
    assert report["elo_interval"][0] < report["elo"] < report["elo_interval"][1]
    assert [(forfeit["game"], forfeit["player"]) for forfeit in report["forfeits"]] == [(1, "B"), (2, "B")]
    assert "1/2 games" in errors
    assert "Game 2 is forfeited: B played an illegal move" in errors


def test_games_are_added_to_a_pgn_file(tmp_path):
    arguments = ["match", "level:1", "level:2", "--games=2", "--size=9", "--seed=1", f"--pgn={tmp_path / 'games.pgn'}"]
    for _ in range(2):
        assert CliRunner().invoke(main, arguments).exit_code == 0
    games = list(records.read(tmp_path / "games.pgn"))
    assert [game.name(Player.BLACK) for game in games] == ["level:1", "level:2"] * 2
    assert all(game.winner is game.board.outcome.winner for game in games)


def test_the_save_is_refused_as_a_file_of_games(tmp_path, monkeypatch):
    monkeypatch.setenv("PENTE_HOME", str(tmp_path))
    (save := tmp_path / "streak.sqlite3").write_bytes(b"")
    result = CliRunner().invoke(main, ["match", "random", "random", f"--pgn={save}"])
    assert (result.exit_code, save.read_bytes()) == (1, b"")
    assert "saved progress" in result.output


def test_the_report_and_its_forfeits_come_in_portuguese(tmp_path):
    status, output, _ = pente("--lang=pt", "match", "random", faulty("refuse", tmp_path), "--games=1")
    assert status == 0
    assert "1, derrotas 0, empates 0 para A" in output
    assert "Partida 1 perdida por falta: B recusou 'play black" in output


def test_the_gtp_server_loads_nothing_that_only_matches_need():
    program = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); " + PENTE[-1]
    done = subprocess.run([*PENTE[:-1], program, "gtp"], input="name\n", capture_output=True, text=True, check=True)
    assert {"pente-core", "click", "rich", "asyncio", "psutil", "numpy"} & set(done.stdout.split()) == {
        "pente-core",
        "click",
    }


def test_the_text_report_fits_the_screen():
    arguments = [
        "match",
        "level:1",
        "level:2",
        "--games=4",
        "--size=7",
        "--tournament",
        "--seed=5",
        "--sprt",
        "-5",
        "5",
    ]
    lines = CliRunner().invoke(main, arguments).stdout.splitlines()[-9:]
    assert [line.split()[0] for line in lines] == ["A", "B", "Games", "Result", "Score", "Elo", "Time", "Pairs", "SPRT"]
    assert lines[2].rstrip() == "Games   4 on 7×7, tournament rule, seed 5"
    assert max(map(len, lines)) <= 80


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_gives_a_report_and_leaves_no_process(name, tmp_path):
    command = [*PENTE, "match", "level:1", faulty("hang", tmp_path), "--json", "--workers=1"]
    with start(command) as process:
        wait_until((tmp_path / "thinking").exists)
        process.send_signal(getattr(signal, name))
        output, errors = process.communicate(timeout=20)
    report = json.loads(output)
    assert (process.returncode, report["games"], report["interrupted"], errors.strip()) == (130, 0, True, "")
    assert_all_gone(tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_ctrl_c_reports_the_games_so_far():
    with start([*PENTE, "match", "level:1", "level:1", "--games=1000000", "--json"]) as process:
        assert process.stderr.readline().startswith("1/1000000 games")
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate(timeout=20)[0])
    assert report["interrupted"]
    assert report["games"] == report["wins"] + report["losses"] + report["draws"] > 0


def start(command):
    # A shell starts a background job with SIGINT ignored, and children inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    finally:
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize(
    "arguments",
    [
        "match level:99 level:1",
        "match level:1 engine:seconds=nan",
        "match level:1 gtp:no-such-engine",
        "match level:1 level:1 --size=8 --tournament",
        "match level:1 level:1 --games=0",
        "match engine:nodes=9 engine:depth=2 --empty-board",
        "match level:1 level:1 --pgn=no/such/folder.pgn",
        "gtp --seconds=nan",
        "gtp --threads=0",
        "gtp --level=13",
        "gtp --level=1 --nodes=5",
    ],
)
def test_bad_input_gets_one_line(arguments):
    result = CliRunner().invoke(main, arguments.split(), catch_exceptions=False)
    assert result.exit_code != 0
    assert result.output.startswith("Error: ")
    assert result.output.count("\n") == 1


def test_gtp_takes_a_level_and_a_size():
    result = CliRunner().invoke(main, ["gtp", "--level=1", "--size=9", "--tournament"], input="1 genmove B\r\n")
    assert (result.exit_code, result.output) == (0, "=1 E5\n\n")


def test_a_seed_without_a_level_is_not_ignored_in_silence():
    result = CliRunner().invoke(main, ["gtp", "--seed=1"], input="name\n")
    assert (result.exit_code, "--seed has no effect without --level" in result.output) == (0, True)


@pytest.mark.parametrize("rules", STOCK)
@pytest.mark.parametrize("variant", [None, "keryo"])
def test_a_match_takes_the_size_and_variant_of_its_openings_unless_told(rules, variant):
    options = ["--games", "2", "--json", "--openings", str(STOCK[rules]), *(["--variant", variant] if variant else [])]
    result = json.loads(CliRunner().invoke(main, ["match", "random", "random", *options]).stdout)
    assert (result["size"], result["variant"]) == (rules.size, variant or rules.variant)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "enough for 0"), ('G7 H8 *\n\n[Variant "Keryo"] [Size "13"]\nG7 G8 *', "opening 2 has other")],
)
def test_an_empty_or_mixed_file_of_openings_gets_one_line(tmp_path, text, reason):
    (tmp_path / "openings.txt").write_text(text)
    assert reason in refusal("match", "random", "random", "--games", "2", "--openings", str(tmp_path / "openings.txt"))
