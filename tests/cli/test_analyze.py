import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pente_cli.home import home_folder
from pente_cli.main import main
from pente_core import Board, Engine, Player, Rules, records, study
from pente_core.support.system import usable_cores
from tests.positions import drawn_board, random_board, set_up
from tests.records.samples import MOVES, PGN, zipped
from tests.scripted import store_round

WRONG = PGN.replace("L8", "L9")
COMMAND = [sys.executable, "-c", "from pente_cli.main import main; main()", "analyze", "--nodes", "300"]
MARKED_SGF = "(;FF[4]SZ[13];B[gg]TR[aa];W[hh])"


def run(*arguments, text=None):
    return CliRunner().invoke(main, ["analyze", "--nodes", "300", *map(str, arguments)], text, catch_exceptions=False)


def words(result):
    return " ".join(result.output.split())


def pgn_file(tmp_path, game):
    records.write(game, tmp_path / "game.pgn")
    return tmp_path / "game.pgn"


def test_json_describes_the_position_before_each_move():
    game = json.loads(run("--moves", MOVES, "--json").output)
    assert (game["size"], game["result"], game["candidates"]) == (19, "1-0", [])
    assert [move["move"] for move in game["moves"]] == MOVES.split()
    assert [move["win_in"] for move in game["moves"][-3:]] == [2, -1, 1]
    assert game["moves"][-1]["line"] == [game["moves"][-1]["best"]]
    assert sum(moment["deciding"] for moment in game["moments"]) == 1


def test_the_players_of_an_imported_game_are_named_and_no_colour_is():
    text = words(run("-", text=PGN))
    assert text.startswith(
        "first é (X) against second (O), 19×19, 2006-06-08 first é won with five in a row on move 9."
    )
    assert not {"black", "white"} & set(text.lower().split())


def test_the_tournament_rule_can_be_asked_for():
    game = json.loads(run("--moves", "K10 L9", "--tournament", "--json").output)
    assert game["tournament"]
    for candidate in game["candidates"]:
        assert Board(["K10", "L9", candidate["move"]], Rules(size=19, tournament=True)).moves
    assert "19×19, tournament rule" in run("--moves", "K10 L9", "--tournament").output


def test_a_list_says_which_size_was_used():
    assert words(run("--moves", "K10 L9")).startswith("Player 1 (X) against Player 2 (O), 19×19")
    assert "13×13" in run("--moves", "K10 L9", "--size", 13).output


def test_the_move_that_lost_and_what_would_have_held(tmp_path):
    board = set_up("E7 F7 G7 H7", "D7 G9 H9 F10 G5")
    for move in ("N13", "J7"):
        board.push(move)
    text = words(run(pgn_file(tmp_path, board)))
    assert "Player 2: N13 loses at once. It does not stop the four E7-H7, so the opponent can make five at J7." in text
    assert "J7 would have held" in text
    assert "7 . . . O{X X X X}+ . . . . 7" in text


def test_the_review_names_the_idea_and_marks_its_stones():
    game = "--moves", "G7 H6 H7 J7 G5 G6 J6 F7 F6 G7 H7 E7 H6 G6", "--nodes", 5000, "--move", 14
    text = words(run(*game))
    assert "It blocks the open three F6-J6, but the opponent can capture G6 and G7 at G8" in text
    assert "{O}" in text
    lesson = json.loads(run(*game, "--json").output)["moments"][-1]["lesson"]
    assert (lesson["topic"], lesson["stones"], lesson["points"]) == ("poisoned_block", ["G6", "G7"], ["G8"])


def test_the_deciding_move_comes_first_and_any_other_can_be_drawn():
    moves = "G7 G8 H7 H8 J7 J8 K8 F7 K9 K7 A1 F8 B2 E8"
    moments = json.loads(run("--moves", moves, "--json").output)["moments"]
    (deciding,) = (moment["number"] for moment in moments if moment["deciding"])
    assert moments[0]["number"] < deciding
    assert words(run("--moves", moves)).split("? Move ")[1].startswith(f"{deciding},")
    assert f"After move {moments[0]['number']}" in run("--moves", moves, "--move", moments[0]["number"]).output


def test_a_position_shows_its_best_moves():
    result = run("--moves", set_up("E7 F7 G7 H7", "D7", turn=Player.BLACK).position())
    assert "Best moves now for Player 1 (X): J7 wins at once J7" in words(result)


def test_the_table_has_a_row_for_each_move():
    rows = run("--moves", MOVES, "--table").output.splitlines()[1:10]
    assert [row.split()[2] for row in rows] == MOVES.split()


@pytest.mark.parametrize("board", [Board(), Board("G7"), drawn_board(), random_board(1, 19, 150)], ids=range(4))
def test_no_line_is_wider_than_the_screen(board, tmp_path):
    tags = {"Player 1 Name": "first " * 50, "Player 2 Name": "second" * 50}
    result = run(pgn_file(tmp_path, records.Record(board, tags)), "--table")
    assert result.exit_code == 0
    assert max(map(len, result.output.splitlines())) < 80


def test_a_19x19_game_fits_the_screen():
    assert len(run("-", text=PGN).output.splitlines()) < 24


def test_a_result_that_contradicts_the_board_is_pointed_out():
    assert "The record's result, 0-1, disagrees." in words(run("-", text=PGN.replace("1-0", "0-1")))


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_name_cannot_send_escape_codes(options):
    text = PGN.replace("first é", "\x1b]0;x\x07\x9b2J\u202e{a}").replace("06/08", "\x1b[31m")
    output = CliRunner().invoke(main, ["analyze", "-", "--nodes", "300", *options], text, color=True).output
    assert "{a}" in output
    assert output.replace("\n", "").isprintable()


def test_wrong_games_are_reported_in_order_and_the_rest_go_on():
    result = run("-", "--json", text=WRONG + PGN + WRONG + PGN + "x" * 200_000)
    lines = [line[:13] for line in result.output.splitlines() if " games" not in line]
    assert lines == ["Error: game 1", '{"game": 2, "', "Error: game 3", '{"game": 4, "', "Error: a line"]
    assert result.exit_code == 1


def test_one_game_of_many():
    result = run("-", "--game", 2, text=WRONG + PGN + WRONG)
    assert (result.exit_code, result.output[:15]) == (0, "Game 2: first é")


def test_a_zip_through_a_pipe():
    data = zipped({"game/1": PGN, "game/2": PGN})
    process = subprocess.run([*COMMAND, "-", "--json"], input=data, capture_output=True, check=True)
    assert [json.loads(line)["game"] for line in process.stdout.splitlines()] == [1, 2]
    assert b"1/2 games" in process.stderr


def test_a_closed_pipe_ends_quietly(tmp_path):
    path = pgn_file(tmp_path, [records.parse(PGN)] * 500)
    with subprocess.Popen([*COMMAND, path], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"Game 1")
        process.stdout.close()
        assert [line for line in process.stderr if b"/500 games" not in line] == []


@pytest.mark.parametrize(
    ("moves", "result", "ending"),
    [("G7 A1 H7 A3 J7 A5 K7 A7 L7", "won", "You won with five"), ("G7 H8", "resigned", "You resigned after 2 moves.")],
)
def test_with_no_arguments_the_last_round_is_reviewed(moves, result, ending):
    store_round(home_folder(), moves, result, 3)
    assert words(run()).startswith(f"Your last round: you (X) against the AI (O) at level 3, 13×13 {ending}")
    store_round(home_folder(), "G7", "resigned")
    assert words(run("--round", "1")).startswith(f"Your round 1: you (X) against the AI (O) at level 3, 13×13 {ending}")


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        ([], None, "not finished a round"),
        (["missing.pgn"], None, "there is no file 'missing.pgn'"),
        (["G7 H8"], None, "give a move list with --moves"),
        (["--moves", MOVES, "--tournament"], None, "under the tournament rule"),
        (["--moves", set_up("G7", "H8").position(), "--tournament"], None, "from the empty board"),
        (["--moves", "G7", "--move", 2], None, "--move must be from 1 to 1"),
        (["--workers", 0, "--moves", "G7"], None, "workers must be"),
        (["-"], "", "no game"),
        (["-"], WRONG, "game 1: move 4 (turn 2): L9 is already occupied"),
        (["-"], PGN.replace('"Pente"', '"Poof-Pente"'), "Poof-Pente"),
        (["-", "--game", 2], PGN, "there is no game 2"),
        (["-", "--moves", "G7"], PGN, "not both"),
        (["-", "--move", 1], PGN + PGN, "need one game"),
        (["--game", 2], None, "needs a file"),
        (["--moves", "G7 I5"], None, "no column I"),
        (["--moves", "G7 T19", "--size", 13], None, "off the board"),
    ],
)
def test_bad_input_is_one_line(arguments, text, cause):
    result = run(*arguments, text=text)
    (line,) = result.output.splitlines()
    assert result.exit_code
    assert cause in line


def test_json_is_the_librarys_dictionary():
    assert (
        json.loads(run("--moves", MOVES, "--json").output) == study.analyze(records.parse(MOVES), nodes=300).to_dict()
    )


def test_a_list_that_opens_on_j10_may_have_a_column_i():
    assert ["--columns-with-i" in words(run("--moves", moves)) for moves in ("J10 K11", "K10 L9")] == [True, False]


@pytest.mark.parametrize("rule", ["--variant keryo", "--tournament", "--opening g", "--size 19"])
def test_a_round_keeps_its_rules(rule):
    store_round(home_folder(), "G7 H7 A1 J7 A3 K7 L7", "resigned")
    result = run("--json", *rule.split())
    assert (result.stdout, "keeps the rules" in result.stderr) == (run("--json").output, True)


@pytest.mark.parametrize(
    ("options", "threads"), [("--seconds 0.01", None), ("--nodes 900", 1), ("--nodes 900 --workers 2", 2)]
)
def test_a_position_has_every_core_unless_it_must_repeat(options, threads, monkeypatch):
    asked = []
    monkeypatch.setattr("pente_core.study.analysis.Engine", lambda count: asked.append(count) or Engine(count))
    result = CliRunner().invoke(main, ["analyze", "--moves", "G7 H8", "--position", "--json", *options.split()])
    assert asked == [min(threads or usable_cores(), usable_cores())]
    assert json.loads(result.stdout)["depth"] in range(int("nodes" in options), 99)


def test_ctrl_c_on_a_position_gives_the_best_lines_so_far(monkeypatch):
    def tell(_line, text):
        if text.startswith("Depth 3"):
            raise KeyboardInterrupt

    monkeypatch.setattr("pente_cli.commands.analyze.ProgressLine.tell", tell)
    result = run("--moves", "G7 H8", "--position", "--nodes", 10**10)
    assert (result.exit_code, "Best moves now for Player 1 (X), at depth 3:" in result.stdout) == (130, True)


def boards(path):
    return [record.board for record in records.read(path)]


@pytest.fixture
def three(tmp_path):
    return pgn_file(tmp_path, [Board("G7"), Board("G7 H8"), Board("G7 G8")])


def test_ctrl_c_writes_the_games_done_so_far(three, tmp_path, monkeypatch):
    def update(_line, done, _total):
        if done == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr("pente_cli.commands.analyze.ProgressLine.update", update)
    result = run(three, "--out", tmp_path / "o.pgn")
    assert (result.exit_code, boards(tmp_path / "o.pgn")) == (130, boards(three)[:2])
    assert "has 2 of the 3 games" in result.stderr


def test_out_keeps_what_was_there_and_refuses_the_save(three, tmp_path):
    (tmp_path / "o.pgn").write_text("G7 {my notes}")
    assert "o.old-1.pgn" in run(three, "--out", tmp_path / "o.pgn").stderr
    assert (tmp_path / "o.old-1.pgn").read_text() == "G7 {my notes}"
    store_round(home_folder(), "G7", "resigned")
    result = run("--out", home_folder() / "streak.sqlite3")
    assert (result.exit_code, result.stdout, run().exit_code) == (1, "", 0)


def test_out_never_replaces_its_input(three, tmp_path):
    before, link = three.read_bytes(), tmp_path / "link.pgn"
    os.link(three, link)
    assert "would replace the games" in run(link, "--game", 2, "--out", three).output
    with three.open("rb") as file:
        process = subprocess.run([*COMMAND, "-", "--game", "2", "--out", three], stdin=file, capture_output=True)
    assert (b"would replace the games" in process.stderr, three.read_bytes()) == (True, before)
    # A pipe does not tell where its bytes come from, so those games are kept beside the new file.
    run("-", "--game", 2, "--out", three, text=before)
    assert (boards(three), (tmp_path / "game.old-1.pgn").read_bytes()) == ([Board("G7 H8")], before)


@pytest.mark.parametrize("shares_the_pipe", [False, True])
def test_out_is_written_when_nobody_reads_the_output(three, tmp_path, shares_the_pipe):
    reader, writer = os.pipe()
    os.close(reader)
    errors = writer if shares_the_pipe else subprocess.DEVNULL
    subprocess.run([*COMMAND, three, "--out", tmp_path / "o.pgn"], stdout=writer, stderr=errors)
    os.close(writer)
    assert boards(tmp_path / "o.pgn") == boards(three)


def test_one_odd_game_does_not_cost_out_the_others(three, tmp_path, monkeypatch):
    def annotate(_coach, analysis):
        if analysis.record.board == Board("G7 H8"):
            analysis.record.root.mark = "no mark"
            analysis.record.root.comment = None
        return analysis.record

    monkeypatch.setattr(study.Coach, "annotate", annotate)
    out = tmp_path / "o.pgn"
    result = run(three, "--game", "2-3", "--out", out)
    assert (result.exit_code, "game 2 is left out of" in result.output, boards(out)) == (1, True, [Board("G7 G8")])
    assert "was not written" in run(three, "--game", "2", "--out", out).output
    assert boards(out) == [Board("G7 G8")]


def test_out_says_what_pgn_loses(tmp_path):
    assert "game 1 loses its TR" in run("--moves", MARKED_SGF, "--out", tmp_path / "o.pgn").output
    assert "Warning" not in run("--moves", MARKED_SGF, "--out", tmp_path / "o.sgf").output
    assert "TR[aa]" in (tmp_path / "o.sgf").read_text()
