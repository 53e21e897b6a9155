"""Move lists, PGN and zip files: any input gives sound games or a one-line PenteError."""

import io

from hypothesis import strategies as st

from pente_core import Board, records
from tests.fuzz.fuzzing import damaged, fuzz, or_refusal, soup
from tests.positions import random_board
from tests.records.samples import PGN, zipped

MOVE_WORDS = ("K10 ", "g7 ", "L2 ", "0 ", "R3U1", "1.", "2", ",", ";", "!", "?", "*", " ", "\n", "1-0", "Resign")
PGN_WORDS = (*MOVE_WORDS, *'[]"{}()\r\xa0', '[Game "Pente"]\n', '[Size "', '"]\n', '[White "', "[Position ", "pente/1 ")

boards = st.builds(random_board, st.integers(0, 999), st.integers(5, 19), st.integers(0, 30))
files = st.sampled_from([PGN.encode(), PGN.encode("utf-16"), zipped({"game/1": PGN, "player/1": bytes(9)})])


def read_all(data):
    return list(records.read(io.BytesIO(data)))


def round_trip(game):
    stream = io.StringIO()
    records.write(game, stream)
    (again,) = read_all(stream.getvalue().encode())
    assert (again.board, again.board.moves, again.result) == (game.board, game.board.moves, game.result)
    return again


@fuzz(soup(*MOVE_WORDS, max_size=12), st.none() | st.integers(5, 19))
def test_a_move_list(text, size):
    if game := or_refusal(records.parse, text, size=size):
        round_trip(records.Record(game.board, result=game.result))


@fuzz(boards, st.sampled_from([" ", ",", ";", "\n", "! ", "\xa0", " {a} "]), st.sampled_from([str, str.lower]))
def test_a_valid_list_keeps_its_moves(board, separator, case):
    text = case(separator.join(map(str, board.moves)))
    assert records.parse(text, size=board.rules.size).board.moves == board.moves


@fuzz(soup(*PGN_WORDS) | damaged(st.just(PGN * 2)))
def test_pgn(text):
    for game in or_refusal(read_all, text.encode()) or ():
        if or_refusal(records.write, game, io.StringIO()):
            round_trip(game)


@fuzz(st.binary() | damaged(files))
def test_a_damaged_file(data):
    for game in or_refusal(read_all, data) or ():
        assert Board(game.board.moves, game.board.rules) == game.board


@fuzz(st.sampled_from(["Site", "Player 2 Name", "Note"]), st.text() | soup(*PGN_WORDS, max_size=6))
def test_a_tag_survives_or_is_refused(name, text):
    game = records.Record(Board("G7"), {name: text})
    is_one_line = "\n" not in text and "\r" not in text
    assert bool(or_refusal(records.write, game, io.StringIO())) == is_one_line
    if is_one_line:
        assert round_trip(game).tags == {"Game": "Pente", name: text, "Result": "*", "Size": "13"}


SGF_WORDS = ("(", ")", ";", "B[jj]", "W[kk]", "B[K10]", "W[]", "C[a", "\\", "]", "AB[aa:bb]", "SZ[9]", "GM[101]", "\n")
FORUM_WORDS = ("[board]", "[/board]", "/board?", "g=Pente", " m=", " wm=", " bm=", " bc=", "2", "K10", "L9", ",", "&")


@fuzz(soup(*SGF_WORDS).map("(;".__add__) | soup(*FORUM_WORDS) | damaged(boards.map(str)))
def test_sgf_forum_boards_and_diagrams(text):
    for game in or_refusal(read_all, text.encode()) or ():
        if or_refusal(records.write, game, io.StringIO()):
            round_trip(game)
