import io
import sys

import pytest

from pente_core import Board, PenteError, Rules, records
from pente_core.records import Record
from tests.positions import drawn_board, random_board, set_up
from tests.records.samples import PGN, zipped


def written(games):
    stream = io.StringIO()
    records.write(games, stream)
    return stream.getvalue()


def test_the_layout_is_the_sites():
    game = records.parse(PGN)
    assert written([Record(game.board, dict(reversed(game.tags.items())))] * 2) == (PGN + "\n" + PGN).replace(
        "\n", "\r\n"
    )


def test_a_bare_board():
    assert written(Board("G7 H8 G8")) == '[Game "Pente"]\r\n[Result "*"]\r\n[Size "13"]\r\n\r\n1. G7 H8 2. G8 *\r\n'


def test_long_games_wrap_and_every_third_word_is_a_number():
    board = random_board(1, 19, 120)
    moves = written(board).split("\r\n\r\n")[1]
    assert max(map(len, moves.splitlines())) <= 80
    assert [word for index, word in enumerate(moves.split()[:-1]) if index % 3] == list(map(str, board.moves))


def test_every_kind_of_board_survives(tmp_path):
    from_position = set_up("G7 G8", "G9", pairs=(1, 0))
    from_position.push("G6")
    boards = [Board(), drawn_board(), random_board(2, 19, 90), Board("G7 H8", Rules(tournament=True)), from_position]
    assert records.write(iter(boards), tmp_path / "games.pgn") == len(boards)
    games = list(records.read(tmp_path / "games.pgn"))
    assert [(game.board, game.board.moves) for game in games] == [(board, board.moves) for board in boards]
    assert [game.result for game in games] == ["*", "1/2-1/2", "*", "*", "*"]


@pytest.mark.parametrize("tag", ["Player 1 Name", "My own"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        " a ",
        'x"] [Result "0-1',
        '"]',
        "\\",
        "{(",
        "a\xa0b",
        "李“”\ufeff",
        "1-0",
        *"\t\0\x1b\x85\u2028\udc80",
        "&#27;",
        "&#38;#27;",
    ],
)
def test_any_one_line_text_survives_in_a_tag(tag, text, tmp_path):
    records.write(Record(Board("G7"), {tag: text}, "1-0"), tmp_path / "game.pgn")
    (game,) = records.read(tmp_path / "game.pgn")
    assert game.tags == {"Game": "Pente", tag: text, "Result": "1-0", "Size": "13"}


@pytest.mark.parametrize(
    "tags",
    [
        *[{"Site": f"a{letter}b"} for letter in "\n\r"],
        {"Site": 7},
        {"Site": "a" * 100_000},
        {'A "x"]\n[Result': "0-1"},
        {"": "a"},
        {"Game": "Poof-Pente"},
    ],
)
def test_a_refusal_leaves_the_old_file_and_nothing_else(tags, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text("old")
    with pytest.raises(PenteError, match=r"^game 2: "):
        records.write([Board(), Record(Board(), tags)], path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_an_old_file_is_replaced(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(PGN * 2, encoding="utf-8")
    records.write(list(records.read(path))[:1], path)
    assert path.read_text(encoding="utf-8") == PGN


@pytest.mark.parametrize(
    "old",
    [PGN.encode("cp1252"), PGN.encode("utf-8-sig"), PGN.encode() + bytes(99), f"{PGN}% no line end".encode()],
    ids=range(4),
)
def test_games_are_added_to_a_file_as_people_save_it(old, tmp_path):
    path, added = tmp_path / "games.pgn", records.parse(PGN.replace("second", "Łucja"))
    path.write_bytes(old)
    records.write(added, path, append=True)
    assert list(records.read(path)) == [records.parse(PGN), added]


@pytest.mark.parametrize("old", [PGN.encode("utf-16"), PGN.encode("utf-32"), zipped({"game/1": PGN})], ids=range(3))
def test_a_file_that_added_games_would_spoil_is_refused(old, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(old)
    with pytest.raises(PenteError, match="only to a text file in UTF-8"):
        records.write(Board("G7"), path, append=True)
    assert path.read_bytes() == old


def test_a_missing_folder_is_reported_under_the_files_name(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        records.write([], tmp_path / "missing" / "games.pgn")
    assert caught.value.filename == str(tmp_path / "missing" / "games.pgn")


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_a_link_and_a_private_mode_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    records.write(Board(), link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, real.read_bytes().decode()) == (
        True,
        0o600,
        written(Board()),
    )


def test_a_game_that_cannot_be_written_does_not_cost_the_others(tmp_path):
    games, errors = [Board("A1"), Record(Board(), {"Site": 7}), Board("A2")], []
    assert records.write(games, tmp_path / "games.pgn", on_error=errors.append) == 2
    assert [game.board for game in records.read(tmp_path / "games.pgn")] == games[::2]
    assert [error.game for error in errors] == [2]


@pytest.mark.parametrize("name", ["games.pgn", "games.sgf"])
@pytest.mark.parametrize("comment", ["a word " * 20_000, "王" * 60_000], ids=["words", "no spaces"])
def test_a_comment_longer_than_a_line_comes_back(name, comment, tmp_path):
    record = Record(Board("G7"), {"Time (min)": "20", "%\x01": "odd"})
    record.root.comment = comment
    records.write(record, tmp_path / name)
    (again,) = records.read(tmp_path / name)
    assert again.root.comment == comment
    assert record.tags.items() <= again.tags.items()
