"""SGF's standard properties are the truth, and those that we do not use come back."""

import io

import pytest
from sgfmill import sgf

from pente_core import Board, PenteError, Player, Rules, records
from pente_core.records import Record
from tests.records.samples import names, read_all, saved, shape

LARGE = Rules(size=19)
MARKED_UP = (
    r"(;FF[4]CA[UTF-8]SZ[19]GN[Our \] notes]DT[2023-05-06,07]RE[W+Resign]PB[ana]XY[a][b\:c]"
    ";B[jj]N[One]LB[kk:A][aa:B]TE[1]C[good];CR[jj];W[kk]GW[2](;B[mj]SQ[aa:cc])(;N[Other];B[gj]MA[gj]))"
)


def properties(node):
    """Every node's, as sgfmill reads them."""
    return [
        {name: values for name, values in node.get_raw_property_map().items() if name != "PGN"},
        *map(properties, node),
    ]


def edited(record, edit):
    game = sgf.Sgf_game.from_bytes(saved(record, "a.sgf"))
    edit(game.root)
    return read_all(game.serialise())[0]


def test_properties_that_we_do_not_use_come_back():
    record = records.parse(MARKED_UP)
    before, after = (sgf.Sgf_game.from_bytes(data) for data in (MARKED_UP.encode(), saved(record.as_rated(), "a.sgf")))
    assert properties(after.root) == properties(before.root)


def test_losses_name_what_pgn_cannot_hold():
    record = records.parse(MARKED_UP)
    assert records.losses(record, "a.pgn") == ["CR", "GN", "GW", "LB", "MA", "N", "RE", "SQ", "XY"]
    assert records.losses(record, "a.SGF") == []
    assert records.losses(records.parse("(;FF[4]AP[GoGui]DT[2024-01-18]PB[a]RE[B+];B[jj]C[a])"), io.StringIO()) == []


def test_another_editor_s_names_date_and_result_count():
    tags = {"Player 1 Name": "ana", "Player 2 Name": " rui ", "Date": "01/19/2014", "Event": "old", "Mine": "kept"}
    record = Record(Board("K10", LARGE), tags, "1-0")
    assert tags.items() <= edited(record, lambda root: None).tags.items()

    def edit(root):
        for name, value in {"PB": "bia", "PW": "leo", "DT": "2020-02-03", "RE": "W+R"}.items():
            root.set(name, value)
        root.unset("EV")

    again = edited(record, edit)
    assert again.result == "0-1"
    assert again.tags == {
        "Game": "Pente",
        "Player 1 Name": "bia",
        "Player 2 Name": "leo",
        "Date": "2020-02-03",
        "Mine": "kept",
    }


def test_another_editor_s_stones_turn_size_and_rules_count():
    record = Record(Board.from_stones("A1", "B2", turn=Player.BLACK, captured=(2, 0), rules=Rules(size=9)))

    def edit(root):
        root.set_setup_stones({(0, 0), (4, 4)}, {(1, 1)})
        root.set("PL", "w")

    expected = Board.from_stones("A1 E5", "B2", turn=Player.WHITE, captured=(2, 0), rules=Rules(size=9))
    assert edited(record, edit).board == expected
    assert edited(record, lambda root: root.set("RU", "Keryo")).board.rules.variant == "keryo"
    assert read_all(saved(Board("G7"), "a.sgf").replace(b"SZ[13]", b"SZ[15]"))[0].board == Board("G9", Rules(size=15))


def test_our_own_opening_rule_does_not_refuse_another_editor_s_move():
    data = saved(Board("K10 L9", Rules(size=19, tournament=True)), "a.sgf").replace(b";W[kk]", b";W[kk];B[ji]")
    assert read_all(data)[0].board == Board("K10 L9 K11", LARGE)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("Shift_JIS", "可能"),
        ("GBK", "誠"),
        ("Big5", "許功"),
        ("ISO-8859-2", "Łucja"),
        ("KOI8-R", "Иван"),
        ("ISO-2022-JP", "毅"),
    ],
)
@pytest.mark.parametrize(
    "layout", ["(;CA[{ca}]PB[{text}];B[jj]C[{text}];W[kk])", "(;PB[{text}]\nCA[{ca}]\n;B[jj]C[{text}]\n;W[kk])"]
)
def test_ca_names_the_encoding(encoding, text, layout):
    data = layout.format(ca=encoding, text=text).encode(encoding)
    first, second, third = read_all(data + data + "\n(;PB[é])".encode())
    for game in (first, second):
        assert (names(game.board), game.name(Player.BLACK), game.root.children[0].comment) == ("K10 L9", text, text)
    assert third.name(Player.BLACK) == "é"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_site_s_latin_1_is_not_guessed_at(encoding):
    assert read_all("(;CA[ISO-8859-1]PB[Øehoø “Ž”])".encode(encoding))[0].name(Player.BLACK) == "Øehoø “Ž”"


def test_an_encoding_that_cannot_be_is_named():
    with pytest.raises(PenteError, match="not in the encoding 'Klingon'"):
        read_all(b"(;CA[Klingon]PB[\xa3ucja])")


@pytest.mark.parametrize(
    "set_up", ["AB[jj][kk]AE[pe]AW[aa]", ";AB[jj][kk];AW[aa]", "AB[jj:kk];AE[jk][kj]AB[aa];AW[aa]"]
)
def test_a_set_up_may_take_several_steps(set_up):
    record = records.parse(f"(;SZ[19]{set_up};W[ll])")
    assert record.root.board() == Board.from_stones("K10 L9", "A19", turn=Player.WHITE, rules=LARGE)
    assert names(record.board) == "M8"


@pytest.mark.parametrize(
    ("line", "comment"),
    [
        (";B[];W[bb]C[why]", "(pass B18 why)"),
        (";W[bb]", "(B18)"),
        (";B[zz]", "(zz)"),
        (";B[jj]N[again]", "(K10 N[again])"),
        (";AB[cc];B[bb]", "(AB[cc] B18)"),
        (";B[kk](;W[aa])(;W[bb]C[deep])", "(L9 A19 (B18 deep))"),
    ],
)
def test_an_odd_side_line_becomes_a_comment(line, comment):
    record = records.parse(f"(;SZ[19];B[jj];W[kk](;B[mj];W[aa])({line})(;B[gj]))")
    fork = list(record.root.mainline())[1]
    assert names(record.board) == "K10 L9 N10 A19"
    assert [(str(node.move), node.comment) for node in fork.children] == [("N10", comment), ("G10", "")]


@pytest.mark.parametrize("name", ["a.pgn", "a.sgf"])
def test_a_side_line_after_the_end_can_be_stepped_through(name):
    record = records.parse("(;SZ[19];B[jj];W[kk](;C[a note])(;B[mj];W[aa]))")
    for game in (record, *read_all(saved(record, name))):
        *_, last = game.root.mainline()
        assert (names(game.board), last.comment) == ("K10 L9", "a note")
        assert names(last.children[0].children[0].board()) == "K10 L9 N10 A19"
        assert shape(game) == shape(record)


@pytest.mark.parametrize(("rules", "opening"), [("Rated", "tournament"), ("Unrated", "free")])
def test_the_site_s_rated_games(rules, opening):
    assert records.parse(f"(;GM[101]SZ[19]RU[{rules}](;B[K10];W[L9]))").as_rated().board.rules.opening == opening


@pytest.mark.parametrize("broken", ["(;FF[4];B[jj]", "(;FF[4];B[jj]C[open", "(;FF[4];B[jj]#;W[kk])", "K10 (L9"])
def test_a_broken_game_does_not_end_the_file(broken):
    games = list(records.GameFile(io.BytesIO(f"(;FF[4];B[aa])\n{broken}\n(;FF[4];B[bb])".encode())))
    assert (len(games), names(games[0].board), games[1].game, names(games[2].board)) == (3, "A19", 2, "B18")


@pytest.mark.parametrize(
    "text",
    [
        "(;SZ[19];B[jj](;W[kk])(;W[aa];B[bb](;W[];B[dd])(;W[cc]C[good])))",
        "(;SZ[19];B[jj](;W[kk])(;W[aa];B[bb](;W[bb])(;W[cc]C[good])))",
        "1. K10 L9 (1... A19 2. B18 B18 (2... C17 {good}))",
    ],
)
def test_an_odd_side_line_does_not_cost_those_that_leave_it_earlier(text):
    record = records.parse(text)
    main, other = record.root.children[0].children
    (good,) = other.children[0].children
    assert (names(record.board), names(good.board()), good.comment) == ("K10 L9", "K10 A19 B18 C17", "good")
    assert "A19" in main.comment


def test_a_line_that_leaves_an_odd_one_after_its_fault_is_not_played():
    record = records.parse("(;SZ[19];B[jj](;W[kk])(;AB[cc];W[aa](;B[bb])(;B[dd])))")
    assert [node.comment for node in record.root.children[0].children] == ["(AB[cc] A19 B18 (D16))"]


def test_the_side_to_move_may_be_named_beside_a_move():
    assert names(records.parse("(;SZ[19];B[jj]PL[W];W[kk]PL[B])").board) == "K10 L9"


def test_an_encoding_may_have_its_name_in_java():
    (game,) = read_all("(;CA[windows-31j]PB[表])".encode("cp932"))
    assert game.name(Player.BLACK) == "表"
