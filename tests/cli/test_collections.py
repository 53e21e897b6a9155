"""Files of many games: choosing among them, exploring them and summing them up."""

import json
import re

import pytest
from click.testing import CliRunner

from pente_cli.main import main
from pente_core import Board, Rules, records
from pente_core.records import Record
from tests.cli.typist import pente, refusal, typed_into

pytestmark = pytest.mark.usefixtures("quick_study")

# The first player leaves a three open, and the second makes five.
LOST = "G5 E5 E7 F6 J5 G7 A1 H8 A13 J9"
GAMES = [
    ("G7 H8 J7 F6", "ana", "João", "1-0"),
    ("G7 F6 E7 H8", "rui", "ana", "0-1"),
    ("G7 H8 G9", "Ana", "rui", "0-1"),
    ("G7 G8", "ana", "rui", "0-1"),
    ("G7 H6 G5", "ana", "João", "0-1"),
    ("G7 F6 G5", "ana", "王小明", "0-1"),
    ("G7 F8 E7", "rui", "João", "0-1"),
]


def words(screen):
    return " ".join(screen.split())


def written(path, games):
    tags = ("Player 1 Name", "Player 2 Name", "Player 1 Rating", "Date")
    records.write(
        [
            Record(Board(moves), dict(zip(tags, (*names, str(1600 + n), f"01/0{n}/2008"), strict=True)), result)
            for n, (moves, *names, result) in enumerate(games, 1)
        ],
        path,
    )
    return str(path)


@pytest.fixture
def collection(tmp_path):
    return written(tmp_path / "c.pgn", GAMES)


@pytest.fixture
def losses(tmp_path):
    mirrored = Board(LOST).transform(3).moves
    games = [(LOST, "ana", "rui", "0-1"), (LOST, "rui", "ana", "0-1"), (mirrored, "ana", "rui", "0-1")]
    return written(tmp_path / "losses.pgn", games)


def analysed(*arguments):
    result = CliRunner().invoke(main, ["analyze", "--nodes", "200", "--json", *arguments])
    return [json.loads(line)["game"] for line in result.output.splitlines() if line.startswith("{")]


def listed(screen):
    return [int(line.split()[0]) for line in screen.splitlines() if line.endswith(" moves")]


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        (["--game", "1-3,7"], [1, 2, 3, 7]),
        (["--game", " 6, 2 – 3,3"], [2, 3, 6]),
        (["--player", " JOÃO"], [1, 5, 7]),
        (["--player", "rui", "--colour", "white"], [3, 4]),
        (["--player", "rui", "--game", "3-7"], [3, 4, 7]),
    ],
)
def test_analyze_takes_ranges_and_a_player(collection, options, numbers):
    assert analysed(collection, *options) == numbers


def test_games_keep_their_numbers_past_wrong_ones(tmp_path):
    texts = ["G7 G7", f"{LOST} N1", "G7 H8", "G7 G7", "G7"]
    (tmp_path / "odd.pgn").write_text("".join(f'[Size "13"]\n[White "ana"]\n\n{text} *\n\n' for text in texts))
    assert analysed(str(tmp_path / "odd.pgn"), "--player", "ana") == [2, 3, 5]
    assert analysed(str(tmp_path / "odd.pgn"), "--game", "3-5") == [3, 5]


@pytest.mark.parametrize("text", ["0", "5-1", "1-", "a", "", "1;2", "1-2-3", "9" * 5000])
def test_wrong_numbers_are_refused(collection, text):
    assert "such as 3 or 1-5,9" in refusal("analyze", collection, "--game", text)


@pytest.mark.parametrize("command", ["analyze", "study", "explore"])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--player", "joao"], "the nearest names are 'João', "),
        (["--player", "riu"], "the nearest names are 'rui', "),
        (["--player", "João", "--colour", "black"], "no game here with that colour"),
        (["--colour", "black"], "--colour needs --player"),
    ],
)
def test_a_missing_player_gets_the_nearest_names(collection, command, options, cause):
    assert cause in refusal(command, collection, *options)


def test_other_choices_that_cannot_be_met(collection):
    assert "no game 1000000000: the number of games is 7" in refusal("analyze", collection, "--game", "2-1000000000")
    assert "not one of those of 'ana'" in refusal("study", collection, "--player", "ana", "--game", "7")
    assert "no game here is Pente on 19×19" in refusal("explore", collection, "--size", "19")


def test_the_summary_is_the_players_own(losses):
    def summary(*options):
        return words(pente("analyze", losses, "--nodes", "3000", *options)).partition(" played 3 games")[2]

    ana, rui = summary("--player", "ANA"), summary("--player", "rui")
    assert ana.startswith(": won 1, lost 2. The mistakes that ana repeats:")
    opening = ana.partition("In 2 games after ")[2].partition(". See --game 1,3")[0]

    def mistakes(text, row):
        return int(text.split(f"{opening} {row} ")[1].split()[0])

    # Each pair is the same games, as the loser and as the winner sees them.
    assert mistakes(ana, "1st 2 2") > mistakes(rui, "2nd 2 0")
    assert mistakes(rui, "1st 1 1") > mistakes(ana, "2nd 1 0")
    board = Board()
    for move in opening.split():
        assert (
            json.loads(pente("explore", losses, "--moves", " ".join(map(str, board.moves)), "--json"))["moves"][0][
                "move"
            ]
            == move
        )
        board.push(move)
    assert len(board.moves) == 3
    assert rui.startswith(": won 2, lost 1.")


def test_study_sums_up_the_listed_games_and_opens_one(losses):
    shown = typed_into("study", ["lost", "summary", "3"], losses, "--player", "ana")
    assert "2 of 2 games analysed ana played 2 games: won 0, lost 2. The mistakes that ana repeats" in words(shown[2])
    assert shown[3].startswith("Study   Move 0/10   Game 3")


def test_the_list_shows_ratings_and_can_be_searched(collection):
    lines = ["joao 1-0", "all", "find 王", "nobody", "1604", "4", "games"]
    shown = typed_into("study", lines, collection)
    assert "1 ana 1601 João 1-0 2008-01-01 4 moves" in words(shown[0])
    assert [listed(screen) for screen in shown[1:4]] == [[1], [1, 2, 3, 4, 5, 6, 7], [6]]
    assert "No game here has 'nobody'" in shown[4]
    assert listed(shown[5]) == listed(shown[7]) == [4]
    assert "X ana (1604) 0/5 O rui 0/5" in words(shown[6])


def test_a_players_list_and_explorer_hold_only_their_games(collection):
    shown = typed_into("study", ["won", "close", "G7", f"save {collection}.sgf"], collection, "--player", "rui")
    assert [listed(screen) for screen in shown[:2]] == [[2, 3, 4, 7], [3, 4]]
    assert "Played Won Lost Engine" in words(shown[3])
    assert "F6 3 33% 67%" in words(shown[3]).replace("?", "")


def test_the_explorer_names_a_move_as_the_open_game_does(collection):
    shown = typed_into("study", ["engine", "next"], collection, "--game", "1")
    assert "H8 6 17% 83%" in words(shown[2])


def test_a_game_opens_where_it_reached_the_position_and_turned_the_same_way(collection):
    shown = typed_into("study", ["engine", "games", "1"], collection, "--moves", "G7 F8 E7")
    assert listed(shown[2]) == [1, 2, 3, 5, 6, 7]
    assert "turned to match your board" in words(shown[3])
    assert "1.G7 2.F8 *3.E7 4.H6" in shown[3]


def test_a_positions_list_says_so_and_can_be_widened(collection):
    shown = typed_into("study", ["games", "all"], collection, "--moves", "G7 G8")
    assert "of 1 that reached the position" in shown[1]
    assert [listed(screen) for screen in shown[1:3]] == [[4], [1, 2, 3, 4, 5, 6, 7]]


def test_from_deep_in_a_game_the_last_list_comes_back(collection):
    shown = typed_into("study", ["rui", "4", "end", "games"], collection)
    assert listed(shown[4]) == listed(shown[1]) == [2, 3, 4, 7]


def test_a_game_opens_again_with_its_notes_and_is_saved_under_its_number(collection, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = ["4", "comment mine", "games", "1", "comment other", "save", "games", "4", "save"]
    shown = typed_into("study", lines, collection)
    assert "mine" in shown[8]
    assert "unsaved" not in shown[-1]
    assert [next(records.read(f"study-{number}.pgn")).root.comment for number in (1, 4)] == ["other", "mine"]


def test_a_game_with_notes_is_never_turned(tmp_path):
    records.write([records.parse("G7 H8 {then J9}"), Board("G7")], tmp_path / "c.pgn")
    shown = typed_into("study", ["engine", "games", "1"], str(tmp_path / "c.pgn"), "--moves", "G7 F6")
    assert "shown as played" in words(shown[3])
    assert "*2.H8" in shown[3]


def test_explore_counts_mirror_images_and_transpositions_as_one(collection):
    data = json.loads(pente("explore", collection, "--moves", "G7", "--json"))
    assert [(each["games"], each["first_wins"], each["second_wins"]) for each in data["moves"]] == [
        (6, 1, 5),
        (1, 0, 1),
    ]
    assert json.loads(pente("explore", collection, "--moves", "J7 F6 G7 H8", "--json"))["game_numbers"] == [1, 2]


def test_explore_names_weak_openings_as_its_table_does(collection):
    def report(moves):
        return words(pente("explore", collection, "--player", "ANA", "--colour", "black", "--moves", moves))

    assert "5 games of 5" in report("")
    assert "lost 3 of 4: G7 F6 G5" in report("")
    assert "F6 4 25% 75%" in report("G7")
    assert "H6 G5" not in report("G7 H8")
    assert "J7 4 25% 75%" in report("G7 H8")
    assert "lost 3 of 4: G7 H8 J7" in report("G7 H8")


def test_explore_says_when_a_result_contradicts_the_board(tmp_path):
    (tmp_path / "wrong.pgn").write_text(f'[Size "13"]\n[Result "1-0"]\n\n{LOST} 1-0\n')
    warning, data = pente("explore", str(tmp_path / "wrong.pgn"), "--json").splitlines()
    assert "game 1 is marked 1-0, but its moves end in 0-1" in warning
    assert [(each["first_wins"], each["second_wins"]) for each in json.loads(data)["moves"]] == [(0, 1)]


@pytest.mark.parametrize(
    ("arguments", "lines", "is_ruled"),
    [
        ([], ["close", "K10", "L9"], True),
        (["--moves", "K10 L9"], [], True),
        ([], ["1", "go 2"], True),
        (["--opening", "free"], ["close", "K10", "L9"], False),
        (["--moves", "K10 L9 K11"], [], False),
    ],
)
def test_the_board_of_rated_games_keeps_their_rule(tmp_path, arguments, lines, is_ruled):
    (tmp_path / "rated.pgn").write_text('[Game "Pente"]\n[Rated "Y"]\n\n1. K10 L9 2. N10 M8 0-1\n\n' * 2)
    result = CliRunner().invoke(main, ["study", str(tmp_path / "rated.pgn"), *arguments], input="\n".join(lines))
    screen = words(result.output.split("> \n")[-2])
    advised = re.findall(r"\d\. about \d+%: (\w+)", screen)
    board = Board("K10 L9", Rules(size=19, opening="tournament"))
    assert (len(advised), "tournament rule" in screen) == (3, is_ruled)
    assert not is_ruled or all(map(board.is_legal, advised))


def test_dates_are_shown_year_first_and_found_either_way(tmp_path):
    path = written(tmp_path / "dated.pgn", GAMES)
    shown = typed_into("study", ["help", "2008-01-03", "02/2008", "2"], path, "--player", "ana")
    assert "Type a game's number, or a name" in shown[1]
    assert [re.findall(r"2008-..-..", screen) for screen in shown[2:5]] == [
        ["2008-01-03"] * 2,
        ["2008-01-02"],
        ["2008-01-02"],
    ]
    assert "2008-01-01" in pente("analyze", path, "--game", "1")
