import json

import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_core import Board, Opponent, Player, Rules, records
from pente_core.game import SavedPractice
from tests.cli.typist import pente, refusal, typed_into
from tests.scripted import store_round

LOST = "G5 E5 E7 F6 J5 G7 A1 H8 A13 J9"


def words(screen):
    return " ".join(screen.split())


def test_the_last_round_opens_and_its_mistakes_are_at_hand(pente_home):
    store_round(pente_home, LOST, "lost")
    shown = typed_into("study", ["next", "go 6", "mistake", "graph", "threats", "engine", "go 99"])
    assert [screen.split("\n")[0] for screen in shown[:4]] == [f"Study   Move {n}/10" for n in (0, 1, 6, 7)]
    assert "does not stop the open three E5-G7" in words(shown[3])
    assert "1. wins by move 10: " in shown[3]
    assert "Who stood better" in shown[4]
    assert "O: open three E5-G7." in shown[5]
    assert "Best for" not in shown[6]
    assert "from 0 to 10" in shown[7]


def test_side_lines_are_edited_and_saved(tmp_path, pente_home):
    path = tmp_path / "Mine.sgf"
    lines = ["engine", "back", "A1", "B2", "comment Não é }bom", "promote", "start", "N13", "delete", f"save {path}"]
    assert "Saved as" in typed_into("study", lines, "--moves", "G7 H8")[-2]
    (record,) = records.read(path)
    main_line, other = record.root.children[0].children
    assert (record.board, main_line.children[0].comment, str(other.move)) == (Board("G7 A1 B2"), "Não é }bom", "H8")
    assert (len(record.root.children), list((pente_home / "studies").iterdir())) == (1, [])


@pytest.mark.parametrize(("answer", "moves"), [("", 1), ("no", 1), ("yes", 2)])
def test_a_file_is_replaced_only_after_a_yes(tmp_path, pente_home, answer, moves):
    path = tmp_path / "game.pgn"
    records.write(Board("G7"), path)
    CliRunner().invoke(main, ["study", str(path)], input=f"engine\nH8\nsave\n{answer}\n")
    assert len(next(records.read(path)).board.moves) == moves
    assert [next(records.read(spare)).board for spare in (pente_home / "studies").iterdir()] == [Board("G7 H8")] * (
        2 - moves
    )


def test_a_position_is_set_up_and_played_on(tmp_path):
    lines = [
        "engine",
        "setup",
        "clear",
        "A1",
        "B2",
        "B2",
        "C3",
        "C3",
        "C3",
        "pairs 4 0",
        "turn",
        "done",
        f"save {tmp_path / 'a.pgn'}",
    ]
    shown = typed_into("study", [*lines, "play 13", "play 2"], "--moves", "G7")
    assert next(records.read(tmp_path / "a.pgn")).board.position().endswith("/1O11/X12 4-0 white")
    assert "from 1 to 12" in shown[-3]
    assert shown[-2].startswith("Practice   Level 2")


def test_moves_against_the_ai_join_the_game_and_its_spare_file(pente_home):
    CliRunner().invoke(main, ["study", "--moves", "G7 H8 J7"], input="engine\nback\nplay 2\nA1\nA13\nquit\n")
    (record,) = records.read(*(pente_home / "studies").iterdir())
    main_line, played = record.root.children[0].children[0].children
    assert (record.board, str(main_line.move)) == (Board("G7 H8 J7"), "J7")
    assert [str(move) for move in [*played.mainline()][-1].board().moves[2::2]] == ["A1", "A13"]


def test_analyze_writes_its_remarks_and_sums_up_many_games(tmp_path):
    records.write([records.parse("{mine} " + LOST)] * 2, tmp_path / "in.pgn")
    result = CliRunner().invoke(
        main, ["analyze", str(tmp_path / "in.pgn"), "--nodes", "3000", "--out", str(tmp_path / "o.sgf")]
    )
    assert "The mistakes that repeat" in result.output
    first, _ = records.read(tmp_path / "o.sgf")
    node = first.root
    for _ in range(6):
        node = node.children[0]
    played, better = node.children
    assert (first.root.comment, first.board, played.mark) == ("mine", Board(LOST), "??")
    assert f"{better.move} would have held" in played.comment


def test_analyze_thinks_about_one_position_and_draws_any_move():
    result = CliRunner().invoke(
        main, ["analyze", "--moves", "G7 H8", "--position", "--nodes", "9000", "--lines", "5", "--json"]
    )
    data = json.loads(result.output.splitlines()[-1])
    assert (len(data["candidates"]), data["moves"]) == (5, [])
    assert "After move 2" in pente("analyze", "--moves", LOST, "--move", "2", "--nodes", "500")


def test_analyze_reports_a_move_after_the_end_and_reviews_the_rest():
    result = CliRunner().invoke(main, ["analyze", "--moves", f"{LOST} N1", "--nodes", "500"])
    assert (result.exit_code, "the game is over" in result.output, "won with five" in result.output) == (1, True, True)


def test_a_collection_is_never_replaced_by_one_of_its_games(tmp_path):
    path = tmp_path / "two.pgn"
    records.write([Board("G7"), Board("G7 H8")], path)
    shown = typed_into("study", [f"save {path}", "yes"], str(path), "--game", "2")
    assert "holds 2 games, which would be lost" in words(shown[1])
    assert len(list(records.read(path))) == 2


def test_a_rated_game_is_studied_under_the_tournament_rule():
    shown = typed_into("study", ["J10"], "--moves", '[Rated "Y"]\n1. K10 L9')
    assert "tournament rule" in shown[0]
    assert "must be outside" in words(shown[1])


def test_practice_games_are_studied_and_analysed_from_the_persons_side(pente_home):
    for command in ("study", "analyze"):
        assert "not finished a practice game" in refusal(command, "--practice")
    start = Board("E5 A1 F5 A3 G5 A5 H5", Rules(size=9, variant="keryo"))
    against_the_ai = SavedPractice(pente_home, start=start, opponent=Opponent(8, 1), colour=Player.WHITE)
    for game, moves in ((against_the_ai, "A9 J5"), (SavedPractice(pente_home, start=Board(), opponent=None), LOST)):
        for move in moves.split():
            game.board.push(move)
            game.save()
    text = words(pente("analyze", "--practice", "--round", "1", "--nodes", "300"))
    assert text.startswith("Your practice game 1: you (O) against the AI (X) at level 8, 9×9 The AI won")
    last = json.loads(pente("analyze", "--practice", "--json", "--nodes", "300"))
    assert (len(last["moves"]), last["result"]) == (10, "0-1")
    assert "You 0/15" in typed_into("study", [], "--practice", "--round", "1")[0]
    assert "Move 0/10" in typed_into("study", [], "--practice")[0]
    assert "takes no file or --moves" in refusal("analyze", "--practice", "--moves", "G7")
