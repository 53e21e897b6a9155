import graphlib
import io
import os
import pickle
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from pente_core import Board, PenteError, Player, Rules, records
from tests.records.samples import HEADER, MOVES, PGN, TAGS, names, saved, zipped


def read(data, **options):
    return list(records.read(io.BytesIO(data.encode() if isinstance(data, str) else data), **options))


SAVED_AS = {
    "clean": PGN,
    "crlf": PGN.replace("\n", "\r\n"),
    "cr": PGN.replace("\n", "\r"),
    "title": "My best game (of 2006\n" + PGN,
    "title with moves": "The K10 L9 opening\n\n" + PGN,
    "title with a result": "first - second 1-0\n" + PGN,
    "no blank lines": PGN.replace("\n\n", "\n"),
    "double spacing": PGN.replace("\n", "\n\n"),
    "indented": "".join(f"  {line} \n" for line in PGN.splitlines()),
    "lower case": HEADER.replace("Player 1 Name", "player 1 name") + MOVES.lower() + "\n",
    "non-breaking spaces": PGN.replace(" ", "\xa0"),
    "tight numbers": PGN.replace(". ", "."),
    "wrapped": PGN.replace("2. ", "2.\n"),
    "comments": PGN.replace("L9", 'L9! {not L10 (or 0-1)\n[Event "x"]\n} $1 (1... J9 {a )} (J8))'),
    "colours": PGN.replace("Player 1 Name", "White").replace("Player 2 Name", "Black").replace("Player 1 R", "WhiteR"),
    "no result": PGN.replace(" 1-0\n", ""),
    "resign": PGN.replace(" 1-0\n", " Resign\n"),
    "forfeit": PGN.replace(" 1-0\n", " Forfeit 1-0\n"),
    "curly quotes": PGN.replace(' "', " “").replace('"]', "”]"),
    "one line": PGN.replace("\n", " ") + "\n",
    "tags on one line": HEADER.replace("\n", "") + "\n" + MOVES + "\n",
    "percent lines": "% 1. A1 B2\n" + PGN.replace("[Date", "%[Round 1]\n[Date").replace(" 2.", "\n% 2. A1 0-1\n2."),
    "footer": PGN + "\nDownloaded 01/02/2007\n",
}


@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_as_people_save_it(text, copies):
    assert [(names(game.board), game.tags, game.result) for game in read(text * copies)] == [
        (MOVES, TAGS, "1-0")
    ] * copies


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding):
    assert read((PGN.replace("\n", "\r\n") * 100).encode(encoding)) == read(PGN) * 100


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["一郎", "Łucja", "Иван", "Ã©", "😀" * 5000, "a" + "😀" * 5000], ids=range(6))
def test_names_beyond_latin_letters(name, encoding):
    (game,) = read(f'[White "{name}"]\n{MOVES}'.encode(encoding))
    assert (game.name(Player.BLACK), names(game.board)) == (name, MOVES)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    games = read((PGN.replace("é", "e") * 200 + PGN.replace("é", "“João”")).encode(encoding) + b"\0" * 9)
    assert games[-1].name(Player.BLACK) == "first “João”"


@pytest.mark.parametrize(
    ("encoding", "name", "comment"),
    [
        ("cp1252", "Conceição", "não é boa"),
        ("cp1250", "Jiří Dvořák", "příliš pozdě"),
        ("cp1250", "Michał Wałęsa", "zły ruch"),
        ("cp1251", "Ольга", "хороший ход"),
        ("cp932", "山田太郎", "いい手です"),
        ("gbk", "王小明", "好棋"),
        ("utf-16", "Éva", "É " * 60 + "Ø"),
    ],
)
def test_a_few_foreign_words_among_many_games(encoding, name, comment):
    last = PGN.replace("first é", name).replace("L9", f"L9 {{{comment}}}")
    game = read((PGN.replace("é", "e") * 100 + last).encode(encoding))[-1]
    assert (game.name(Player.BLACK), list(game.root.mainline())[1].comment) == (name, comment)


@pytest.mark.parametrize("later_games", [0, 30])
@pytest.mark.parametrize(
    ("encoding", "black", "white"),
    [
        ("cp1250", "Łukasz", "Michał"),
        ("cp1250", "Řehoř", "Věra"),
        ("cp1251", "Иван", "Ольга"),
        ("cp1253", "Νίκος", "Ελένη"),
        ("cp932", "山田", "さくら"),
        ("cp949", "김철수", "이영희"),
    ],
)
def test_two_foreign_names_before_plain_games(encoding, black, white, later_games):
    first = f'[White "{black}"]\n[Black "{white}"]\n{MOVES} 1-0\n\n'
    game = read((first + PGN.replace("é", "e") * later_games).encode(encoding))[0]
    assert (game.name(Player.BLACK), game.name(Player.WHITE)) == (black, white)


@pytest.mark.parametrize(
    "text",
    [
        *("João", "Conceição", "você", "Inês", "três", "“não”", "opções", "Ibáñez"),
        *("é bom", "só isso", "peça à toa", "e é só", "às", "2ª", "É", "13×13"),
    ],
)
def test_a_few_portuguese_words_in_windows_1252(text):
    (named,) = read(f'[White "{text}"]\nK10'.encode("cp1252"))
    (noted,) = read(f"1. K10 {{{text}}} L9".encode("cp1252"))
    assert named.name(Player.BLACK) == noted.root.children[0].comment == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_short_list_in_utf_16_with_no_mark(encoding):
    assert names(read("K10 L9".encode(encoding))[0].board) == "K10 L9"


@pytest.mark.parametrize("line", ['[Variant "{}"]', '[Game "Pente"]\n[Variant "{}"]', '[rules "{}"]', "Game: {}"])
def test_a_game_s_name_counts_wherever_it_stands(line):
    (game,) = read(line.format("Keryo Pente") + "\nK10")
    for again in (game, *read(saved(game, "a.pgn") + saved(game, "a.sgf"))):
        assert again.board.rules.variant == "keryo"
    with pytest.raises(PenteError, match="'Boat Pente' has other rules"):
        read(line.format("Boat Pente") + "\nK10")


@pytest.mark.parametrize("gap", ["", " "])
def test_any_tag_may_start_a_line_of_tags(gap):
    games = read(f'[White "a"]{gap}[Black "b"]{gap}[Size "13"]\nG7 H8\n\n' * 2)
    assert [(*map(game.name, Player), game.board) for game in games] == [("a", "b", Board("G7 H8"))] * 2


def test_a_percent_sign_in_a_comment_is_text():
    (game,) = read("1. K10 {wins 60\n% of games} (1. L9\n% A1\n) M9")
    assert [(node.comment, len(node.children)) for node in game.root.children] == [("wins 60 % of games", 1), ("", 0)]


def test_joined_files_of_different_encodings():
    assert read(PGN.encode("cp1252") + PGN.encode("utf-8-sig")) == read(PGN) * 2


def test_a_path_a_text_stream_and_a_pipe(tmp_path):
    (tmp_path / "GAME.PGN").write_text(PGN, encoding="utf-8")
    reader, writer = os.pipe()
    with os.fdopen(writer, "wb") as pipe:
        pipe.write(zipped({"game/1": PGN}))
    with os.fdopen(reader, "rb") as pipe:
        for source in (tmp_path / "GAME.PGN", str(tmp_path / "GAME.PGN"), io.StringIO(PGN), pipe):
            assert list(records.read(source)) == read(PGN)


def test_white_is_the_first_player():
    (game,) = read('[White "first"]\n[Black "second"]\n[Result "1-0"]\n1. G7 H8')
    assert (game.name(Player.BLACK), game.name(Player.WHITE), game.winner) == ("first", "second", Player.BLACK)
    assert game.board.rules == Rules(size=19)


def test_a_zip_gives_only_its_games():
    entries = {
        "games/": "",
        "game/1": PGN,
        "player/1": bytes(range(200)),
        "games/2006/TWO.PGN": (PGN * 2).encode("utf-16"),
        "__MACOSX/games/._TWO.PGN": b"\0\5\26\7" * 9,
        ".DS_Store": PGN,
        "read me.txt": "These are my games.",
        "list.txt": MOVES,
    }
    assert [names(game.board) for game in read(zipped(entries))] == [MOVES] * 4


@pytest.mark.parametrize(
    "text",
    [
        "K10 L9 K12",
        "k10,l9,k12",
        "K10;L9;K12;",
        "1.K10 L9 2.K12",
        "1  K10  L9\n2\tK12",
        "1) K10 L9 2) K12",
        "1. K10 1... L9 2. K12.",
        "K10! L9?* K12 ?",
        "K10-L9 K12",
        "A friendly game\nK10 L9\nK12\nThanks",
        "0 R1D1 U2",
        "1. 0, r1d1!; 2. U2*",
        "1 0 R1D1\n2 U2",
        "1.0 R1D1 2.U2",
        "1.0 K10 L9 2.0 K12",
    ],
)
def test_pasted_lists(text):
    assert repr(records.parse(text).board) == repr(read(text)[0].board) == repr(Board("K10 L9 K12", Rules(size=19)))


def test_the_notation_is_settled_for_the_whole_game():
    assert names(records.parse("0 R3 L2U1 L2").board) == "K10 N10 H11 H10"
    assert names(records.parse("K10 R3 L2").board) == "K10 R3 L2"
    assert names(records.parse("0 R3", size=13).board) == "G7 K7"


@pytest.mark.parametrize(
    ("text", "option", "size"),
    [
        ("G7 N13 K10", None, 13),
        ("G7", None, 13),
        ("G7 o1", None, 19),
        ("G7 A14", None, 19),
        ("k10", None, 19),
        ("0", None, 19),
        ("K10", 13, 13),
        ('[Game "Pente"]\nG7', None, 19),
        ('[Game "Pente"]\nG7', 9, 9),
        ('[Size "13"]\nG7', 9, 13),
    ],
)
def test_the_size(text, option, size):
    assert read(text, size=option)[0].board.rules.size == size


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("G7 H8", "*"),
        ("G7 H8 0-1", "0-1"),
        ("G7 H8 ½–½", "1/2-1/2"),
        ('[Result "?"]\nG7 ?', "*"),
        ('[Result "1/2-1/2"]\nG7', "1/2-1/2"),
        (MOVES, "1-0"),
    ],
)
def test_the_result(text, result):
    assert records.parse(text).result == result


@pytest.mark.parametrize(
    ("ending", "mark"), [(" ?", ""), ("\r\n?\r\n", ""), ("! ?", "!"), ("?", "?"), (" ? 0-1", "?"), (" ?\nM8", "?")]
)
def test_a_lone_query_at_the_end_is_the_site_s_unknown_result(ending, mark):
    for game in read(f'[Game "Pente"]\n\n1. K10 L9 2. N10{ending}\n' * 2):
        assert [node.mark for node in game.root.mainline()][:3] == ["", "", mark]


@pytest.mark.parametrize(
    ("text", "comments"),
    [
        ("1. K10 L9 ; the usual reply; or K9 (1-0 {\n2. N10 *", ["", "the usual reply; or K9 (1-0 {", ""]),
        ("1. K10 L9 2. N10 ; M8", ["", "", "M8"]),
        ("1. K10;first\n; and more\nL9 {a; b} (1... K9 ; no)\n) 2. N10 1-0 ; won", ["first and more", "a; b", "won"]),
        ("1. K10 L9 2. N10 1-0 {won}", ["", "", "won"]),
    ],
)
@pytest.mark.parametrize("header", ["", '[Game "Pente"] ; rules\n; a note\n[Site "here"]\n\n'])
def test_a_semicolon_starts_a_comment_in_pgn(header, text, comments):
    (game,) = read(header + text)
    assert (names(game.board), [node.comment for node in game.root.mainline()]) == ("K10 L9 N10", comments)


@pytest.mark.parametrize("comment", ["2. M8 N9", "M8 N9; or so"])
def test_a_comment_of_moves_is_not_played_in_pgn(comment):
    (game,) = read(f'[Game "Pente"]\n\n1. K10 L9 ; {comment}\n')
    assert [node.comment for node in game.root.mainline()] == ["", comment]


@pytest.mark.parametrize("before", ['[Site "here"]\n\n*', '[Site "here"]\n[Result 1. K10', "(", "(;] (;B[aa])"])
def test_a_game_with_no_moves_does_not_take_the_next_ones_rules(before):
    text = f'{before}\n\n[Game "Keryo-Pente"]\n[Site "there"]\n\n1. K10 L9 *'
    _, game = records.GameFile(io.BytesIO(text.encode()))
    assert game.tags == {"Game": "Keryo-Pente", "Site": "there"}


def test_players():
    (game,) = read('[White " JOÃO "]\n[Black "rui"]\n[WhiteRating "1855"]\n[BlackRating "-"]\nK10')
    assert [game.side_of(name) for name in ("joa\u0303o", "Rui", "ru", "")] == [Player.BLACK, Player.WHITE, None, None]
    assert [game.rating(side) for side in Player] == [1855, None]


def test_lists_that_end_in_results_are_separate_games():
    assert [names(game.board) for game in read("G7 H8 1-0\nG7 H9 0-1")] == ["G7 H8", "G7 H9"]


def test_a_game_with_no_moves_does_not_swallow_the_next():
    assert [names(game.board) for game in read(HEADER + HEADER + "\n" + PGN)] == ["", "", MOVES]


def test_position_text():
    board = Board("G7 H7 A1 J7 K7")
    assert read(board.position())[0].board == records.parse(board.position()).board == board


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PGN.replace("K14", "K14 A1"), r"move 10 \(turn 5\): A1 cannot be played: the game is over"),
        (PGN.replace("L8", "L9"), r"move 4 \(turn 2\): L9 is already occupied"),
        (PGN.replace("L8", "LL8"), r"move 4 \(turn 2\): 'LL8' is not a point"),
        (HEADER + "K10\nL9\nLL8\n", "move 3 .* is not a point"),
        (PGN.replace("L8", "Resign"), "move 4 .* is not a point"),
        (HEADER + "0 K10\n", "move 2 .* not counted from the centre"),
        (HEADER + "0 R10\n", "move 2 .* off the 19×19 board"),
        (PGN.replace("L8", "{L8"), "a comment or a variation is never closed"),
        (PGN.replace('.org"]', ".org"), ".* is not a tag"),
        (HEADER + '[Size "big"]\n*\n', "the Size tag"),
        *[
            (PGN.replace('"Pente"', f'"{name}"'), f"'{name}' has other rules")
            for name in ("Boat-Pente", "Speed Poof-Pente", "O-Pente", "Connect6", "Gomoku", "Go")
        ],
    ],
)
def test_a_wrong_game_is_named_and_the_rest_are_read(text, message):
    with pytest.raises(records.RecordError, match=f"^game 2: {message}"):
        read(PGN + text + PGN)
    errors = []
    assert read(PGN + text + PGN, on_error=errors.append) == read(PGN) * 2
    assert [pickle.loads(pickle.dumps(error)).game for error in errors] == [2]


def test_a_wrong_zip_entry_is_named():
    errors = []
    assert read(zipped({"game/7": bytes(range(99)), "game/8": PGN}), on_error=errors.append) == read(PGN)
    assert list(map(str, errors)) == ["game 1 ('game/7'): this is not a text file or a zip file"]


def test_speed_pente_and_an_unrated_opening_are_read():
    assert names(read('[Game "Speed Pente"]\n[Rated "Y"]\n1. K10 L9 2. K11')[0].board) == "K10 L9 K11"


@pytest.mark.parametrize(
    ("tags", "moves", "opening"),
    [
        ('[Rated "Y"]', "K10 L9 N10", "tournament"),
        ('[Game "Keryo-Pente"]\n[Rated "Y"]', "K10 L9", "tournament"),
        ('[Game "D-Pente"]\n[Rated "Y"]', "K10 L9 N10", "d"),
        ('[Rated "Y"]', "K10 L9 K11", "free"),
        ('[Rated "Y"]\n[Size "12"]', "G7", "free"),
        ('[Rated "Y"]\n[OpeningRule "free"]', "K10", "free"),
        ('[Rated "N"]', "K10 L9 N10", "free"),
    ],
)
def test_a_rated_game_has_the_tournament_rule_if_it_keeps_it(tags, moves, opening):
    (game,) = read(f"{tags}\n{moves}")
    for again in (game, *read(saved(game, "a.pgn") + saved(game, "a.sgf"))):
        assert (names(again.board), again.board.rules.opening) == (moves, opening)
    assert ("OpeningRule" in str(game)) == (opening == "free" and '"Y"' in tags)


def test_an_empty_file_has_no_games():
    assert read("") == read(" \n") == read(zipped({})) == []


@pytest.mark.parametrize(
    "data",
    [
        "Dear diary",
        "Gomoku 15x15, 8:8, 0\n8,8,0\n9,9,120\n10,8,40\none.zip\n-1\n",
        "12,40\n0,7\n",
        "2007 2008\n",
        '{"moves": [[9, 9], [10, 10]]}',
        '["one", "two"]',
        "<html><body>\n<p>Not found: see part b2, or ask</p>\n</body></html>",
        "We won 1-0\nand then lost 0-1\n",
        zipped({"read me.txt": "No games yet.", "photo.png": bytes(range(99))}),
    ],
    ids=range(9),
)
def test_a_file_with_no_game_is_refused_as_a_whole(data):
    with pytest.raises(PenteError, match=r"^this file is in no format that we read"):
        read(data, on_error=pytest.fail)


def test_typed_words_and_a_list_in_a_sentence_get_their_own_reasons():
    with pytest.raises(PenteError, match="'Dear' is not a point"):
        records.parse("Dear diary")
    with pytest.raises(records.RecordError, match="may hold moves"):
        read("we played K10 L9 K12 and more")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize("count", [12, 4096, 300_000])
def test_zeros_after_whole_games_are_skipped(encoding, count):
    assert read((PGN * 3).encode(encoding) + bytes(count)) == read(PGN) * 3


@pytest.mark.parametrize("cut", [PGN[:40], PGN[: PGN.index("K11") + 2], "K10 L9 K1", "(;FF[4];B[jj]C[a"])
@pytest.mark.parametrize("after", ["", PGN], ids=["at the end", "in the middle"])
def test_a_game_that_zeros_cut_short_names_them(cut, after):
    errors = []
    games = read((PGN + cut).encode() + bytes(500) + after.encode(), on_error=errors.append)
    assert games == read(PGN + after)
    assert [(error.game, "zero bytes" in str(error)) for error in errors] == [(2, True)]


def test_a_file_of_zeros_names_them():
    with pytest.raises(PenteError, match="zero bytes"):
        read(bytes(99))


@pytest.mark.parametrize(
    "call",
    [
        lambda: records.read(7),
        lambda: records.read("a.pgn", size=20),
        lambda: records.read("a.pgn", on_error="skip"),
        lambda: list(records.read("a\0")),
        lambda: records.parse(None),
        lambda: records.parse(PGN * 2),
        lambda: records.parse("0", size=12),
        lambda: records.Record("G7"),
        lambda: records.Record(Board(), result="won"),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(PenteError):
        call()


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        stream = io.BytesIO(PGN.encode() * games)
        tracemalloc.start()
        assert sum(1 for _ in records.read(stream)) == games
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(2000) < 1.2 * peak(200)


def test_the_top_package_does_not_load_records():
    code = (
        "import sys, pente_core; assert 'pente_core.records' not in sys.modules; from pente_core import records;"
        "str(records.parse('G7 {é}')); assert 'chardet' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_modules_import_each_other_in_no_circle():
    imports = {
        path.stem: re.findall(r"\w+", " ".join(re.findall(r"from pente_core\.records(\.\w+| import .*)", text)))
        for path in Path(records.__file__).parent.glob("*.py")
        for text in [path.read_text(encoding="utf-8")]
    }
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("tree") < order.index("record") < order.index("builder") < order.index("files")


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(PenteError, match="there is no file"):
        next(records.read(tmp_path / "missing.pgn"))
