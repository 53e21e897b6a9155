"""Move lists, PGN and zip files: any input gives sound games or a one-line PenteError."""

import io

from hypothesis import strategies as st

from pente_core import Board, records
from tests.fuzz.fuzzing import damaged, fuzz, or_refusal, soup
from tests.positions import random_board
from tests.records.samples import PGN, read_all, saved, shape, zipped

MOVE_WORDS = ("K10 ", "g7 ", "L2 ", "0 ", "R3U1", "1.", "2", ",", ";", "!", "?", "*", " ", "\n", "1-0", "Resign")
PGN_WORDS = (*MOVE_WORDS, *'[]"{}()\r\xa0', '[Game "Pente"]\n', '[Size "', '"]\n', '[White "', "[Position ", "pente/1 ")
WRITTEN_ANEW = ("Game", "Result", "Size", "OpeningRule", "Position")

boards = st.builds(random_board, st.integers(0, 999), st.integers(5, 19), st.integers(0, 30))
files = st.sampled_from([PGN.encode(), PGN.encode("utf-16"), zipped({"game/1": PGN, "player/1": bytes(9)})])


def round_trip(game):
    """All that was read comes back from both formats, and writing it again changes nothing."""
    for name in ("games.sgf", "games.pgn"):
        (again,) = read_all(data := saved(game, name))
        assert (again.board, again.board.moves, again.result) == (game.board, game.board.moves, game.result)
        assert shape(again) == shape(game)
        own_tags = {tag: value for tag, value in game.tags.items() if tag not in WRITTEN_ANEW}
        assert own_tags.items() <= again.tags.items()
        assert set(records.losses(again, "games.pgn")) == set(records.losses(game, "games.pgn")) - set(
            records.losses(game, name)
        )
        assert sorted(saved(again, name)) == sorted(data)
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
        round_trip(game)


TEXTS = st.lists(
    st.sampled_from(["a", " ", "\n", "\t", "é", "\\]", "\\\\", "\\\n", "(;", "}", '"', "&#9;", ":", "\x1b"])
).map("".join)
POINTS = st.sampled_from(["jj", "kk", "kj", "mj", "aa", "bb", "cc", "lj", "", "zz"])
ROOT_PROPERTIES = (
    *("GM[101]", "GM[109]", "GM[104]", "GM[1]", "RU[Rated]", "RU[Unrated]", "RU[Keryo]", "RU[Japanese]", "SZ[13]"),
    *("RE[W]", "RE[B+R]", "RE[Void]", "DT[2024-01-18]", "DT[spring]", "AB[aa][bb]", "AW[cc]", "AE[aa]", "PL[W]"),
    *("PGN[Rated=Y][Date=01/19/2014][OpeningRule=tournament]", "PGN[2][Game=D-Pente][Result=?][Site= a ]"),
)
PROPERTIES = st.sampled_from(["TE[1]", "BM[2]", "IT[]", "TR[jj][kk]", "GW[1]", "PL[B]"]) | st.builds(
    "{}[{}]".format, st.sampled_from(["C", "N", "GC", "PB", "EV", "XY"]), TEXTS
)


@st.composite
def sgf_lines(draw, count=0, depth=0):
    """Nodes that mostly alternate colours, and then branches."""
    text = ""
    for has_move in draw(st.lists(st.sampled_from([True, True, True, False]), max_size=3)):
        text += f";{'BW'[count % 2]}[{draw(POINTS)}]" if has_move else ";"
        text += "".join(draw(st.lists(PROPERTIES, max_size=2)))
        count += has_move
    branches = draw(st.lists(sgf_lines(count, depth + 1), max_size=3)) if depth < 2 else []
    return text + "".join(f"({branch})" for branch in branches)


sgf_games = st.builds(
    "(;FF[4]{}{})".format,
    st.lists(st.sampled_from(ROOT_PROPERTIES) | PROPERTIES, max_size=4, unique_by=lambda text: text[:2]).map("".join),
    sgf_lines(),
)


@fuzz(sgf_games)
def test_an_sgf_tree_comes_back(text):
    for game in or_refusal(read_all, text.encode()) or ():
        round_trip(game)
        round_trip(game.as_rated())


PGN_TREE_WORDS = (
    "K10 ",
    "L9 ",
    "K11 ",
    "N10 ",
    "A1 ",
    "B2! ",
    "( ",
    "(C3 ",
    ") ",
    ") ",
    "{a} ",
    "; b c\n",
    "?\n",
    "(D4 E5) ",
)


@fuzz(st.lists(st.sampled_from(PGN_TREE_WORDS), max_size=14).map("".join))
def test_a_pgn_tree_comes_back(text):
    closing = ")" * (text.count("(") - text.count(")"))
    for game in or_refusal(read_all, f'[Rated "Y"]\n{text}{closing}'.encode()) or ():
        round_trip(game.as_rated())


SGF = "(;FF[4]PB[ana]\n;B[jj]C[a note]\n(;W[kk])(;W[kj]))\n"


@fuzz(st.sampled_from([PGN, SGF]).flatmap(lambda good: st.tuples(st.just(good), damaged(st.just(good)))))
def test_a_damaged_game_never_costs_the_others(texts):
    good, odd = texts
    games = list(records.read(io.StringIO(f"{good}\n{odd}\n\n{good}"), on_error=lambda error: None))
    expected = records.parse(good)
    assert shape(games[0]) == shape(games[-1]) == shape(expected)
    assert games[0].tags == games[-1].tags == expected.tags
    assert len(games) >= 2
