"""Moves and boards as people paste them. Each is read rightly or refused, and never read wrongly."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pente_core import Board, DiagramStyle, PenteError, Player, Rules, records
from tests.cli.typist import pente, typed_into
from tests.records.samples import names

GAME, OTHER = "K10 M11 H12 L10 J9 N12", "K10 K9 G10"
ROWS = [("K10", "M11"), ("H12", "L10"), ("J9", "N12")]
NUMBERED = "1. K10 M11 2. H12 L10 3. J9 N12"
CAPTURED = Board("G7 H7 F8 J7 K7 H8 G6")


def games_in(text):
    return [names(record.board) for record in records.read(io.StringIO(text))]


def numbered_twice(board):
    """A diagram's lines with the row numbers on both sides, as the commands print it."""
    header, *lines = str(board).splitlines()
    return [header, *(f"{line} {line.split()[0]}" for line in lines)]


def rows(pattern, header=""):
    return header + "".join(pattern.format(n=n, a=a, b=b) + "\r\n" for n, (a, b) in enumerate(ROWS, 1))


@pytest.mark.parametrize(
    "text",
    [
        rows('{n};"{a}";"{b}"', "Lance;Jogador 1;Jogador 2\r\n"),
        rows(",{n},{a},{b},,", "sep=,\r\n,Turn,P1,P2,,\r\n") + ",4,,,,\r\n,5,,,,\r\n",
        rows("{n}.0,{a},{b}", "Turn,Black,White\n"),
        rows("{n}.00\t{a}\t{b}"),
        rows('{n},0;"{a}";"{b}"'),
        rows("0{n}. {a} {b}", "01. 02. 2007\n"),
        ",Black,White\n0,K10,M11\n1,H12,L10\n2,J9,N12\n",
        ",Turn,Black,White\n0,1.0,K10,M11\n1,2.0,H12,L10\n2,3.0,J9,N12\n",
        rows("{a}\t\t{b}"),
        rows("| {n} | {a} | {b} |", "| # | Black | White |\n|---|---|---|\n"),
        rows("{n} – {a}, {b}"),
        rows("Move {n}: {a} {b}"),
        rows("Jogada {n}) {a} / {b}"),
        rows(">> • {a} {b}"),
        rows("Black: {a}\nWhite: {b}"),
        rows("{n}. black {a}, white {b}"),
        rows("ana: {a}\nrui: {b}"),
        rows("P1: {a}\nP2: {b}"),
        rows("B {a}\nW {b}"),
        rows("{n}. {a} {b}<br>"),
        rows("{n}\t{a}\t0:05\t{b}\t1:02:07"),
        rows("{n},Black,{a}\n{n},White,{b}", "Turn,Player,Point\n"),
        rows("{n},{a},{b},a good move", "Turn,Player 1,Player 2,Notes\n"),
        f"{NUMBERED} White wins",
        f"Game: Pente\nSize: 19x19\n{GAME}",
        "K10m11H12l10J9n12",
        "1. K10 2. M11 3. H12 4. L10 5. J9 6. N12",
        "Jogadas: K10\nM11 H12 L10 J9 N12",
        "My best game :( ever\nMoves: " + GAME + "\n\n12/03/2026 10:30",
        "1. K10 M11 :)\nNow it gets hard\n2. H12 L10 ;) 3. J9 N12",
        "K10 M11 H12\nL10 J9 N12",
        "K10; M11; H12;\nL10; J9; N12",
        "1. K10 M11; 2. H12 L10; 3. J9 N12;",
        rows("{n}. {a} ; {b}"),
        '[Game "Pente"]\n' + GAME.replace(" ", ";"),
        '[Game "Pente"]\n' + rows("{n}. {a};{b}"),
        f"[GAME]g=Pente m={GAME.replace(' ', ',')} wn=b1 bn=c2 w=480[/GAME]",
        f"[Game]\n{GAME}",
        "(;C[see pente.org/board?m=A1];B[jj];W[li];B[hh];W[kj];B[ik];W[mh])",
        f"[quote]{NUMBERED}[/quote]",
        f"\x1b[1m{GAME}\x1b[0m",
        "See [board]g=Speed Pente m=" + GAME.replace(" ", ",") + "[/board] for it",
        "https://pente.org/gameServer/board?g=Pente&amp;m=" + GAME.replace(" ", "%2C"),
        "(;GM[1]FF[4]\nSZ[19]KM[6.5];B[jj];W[li]\n;B[hh];W[kj];B[ik];W[mh];B[];W[tt])",
        "(;FF[4]GM[101]SZ[19]PW[a]b\\]HASH[1]RE[W](;B[K10]ROT[0];W[M11];B[H12];W[L10];B[J9];W[N12]))",
    ],
)
def test_one_game(text):
    assert games_in(text) == [GAME]


@pytest.mark.parametrize(
    "text",
    [
        f"{NUMBERED} 1. K10 K9 2. G10",
        f"Partida 1\n{GAME}\nPartida 2\n{OTHER}",
        f"Game 1: {GAME}\nGame 2: {OTHER}",
        f"sad :(\n{NUMBERED} 0-0\nglad :)\n{OTHER}",
        f'{GAME}\n[Game "Pente"]\n{OTHER}',
        f"{NUMBERED}\n\nThe K9 defence\n1. K10 K9 2. G10",
        f"{GAME}\n[board]m={OTHER.replace(' ', ',')}[/board]",
        f"{GAME}\n{OTHER}",
        f"{GAME}\n\n{OTHER}".lower().replace(" ", ","),
        f"{GAME}\n(;SZ[19];B[jj];W[jk];B[gj])",
    ],
)
def test_two_games(text):
    assert games_in(text) == [GAME, OTHER]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,K10,M11\n2,,L10", "line 2: a cell is empty"),
        ("K10;M11\n;L10\nJ9;N12", "line 2: a cell is empty"),
        ("K10,M11\nH12,\nJ9,N12", "line 3: a cell is empty"),
        ("Turn,Black,White\n1,K10,\n2,H12,", "line 3: the number '2' comes after 1 moves"),
        ("1. K10 (L9) 2. N10 (M9) 3. L10", "may be replies"),
        ("r2d2\nK10 L9", "may be a name"),
        ("Turn,Player 2,Player 1\n1,L9,K10", "line 1: the first player's column must come first"),
        ("Turn,Player 1,Player 2,Best\n1,K10,L9,\n2,N10,M9,K9", "line 3: a move stands outside"),
        ("Game 1,Game 2\nK10,J10\nL9,J9", "side by side"),
        ("[board]g=Pente m=K10,L9,,M9[/board]", "a cell is empty"),
        ("K10 L9\nN10\nL10 K9", "a row has one move"),
        (f"Game: Gomoku\n{NUMBERED}", "'Gomoku' has other rules"),
        (f"{CAPTURED}\nThe better move was\nD6 (about 2%)", "may start another game"),
        ("1.0,K10,M11\n2.0,,L10", "line 2: a cell is empty"),
        (",Black,White\n0,K10,M11\n1,,L10", "line 3: a cell is empty"),
        ("Black,White\nK10,\nH12,", "line 3: a cell is empty"),
        ("Black,White\n,M11", "line 2: a cell is empty"),
        ("1,,M11", "line 1: a cell is empty"),
        ("K10,M11,,L10", "line 1: a cell is empty"),
        ("1. K10 M11\n3. J9 N12", "line 2: the number '3' comes after 2 moves"),
        ("1. K10 M11 H12 2. L10", "the number '2' comes after 3 moves"),
        ("1. K10 2. H12 L10", "the numbers count single moves"),
        ("1. K10 M11 2. ... L10", "comes after 2 moves"),
        ('[Game "Pente"]\n\n1. K10 M11 2. H12\n3. J9 N12 1-0', "line 4: the number '3'"),
        ("Black: K10 H12 J9\nWhite: M11 L10 N12", "each colour's name"),
        ("ana: K10\nana: H12", "moves twice"),
        (f"{NUMBERED}\nand then A1", "line 2: 'and then A1' may hold moves"),
        (f"{NUMBERED}\n\nand then A1", "may hold moves"),
        (f"{NUMBERED}\nand then A1\n1. K10 K9", "may hold moves"),
        ("I opened K10\nM11 H12", "line 1: .* may hold moves"),
        (f'we played {GAME}\n\n[Game "Pente"]\n{OTHER}', "may hold moves"),
        (f"{GAME}\nthe rematch\nA1 B2", "line 2: 'the rematch' may start another game"),
        ("K10 M11\nH1Z", "'H1Z' is not a point"),
        ("K10 M11\nH 12", "'H' is not a point"),
        (f'[gametype "Poof-Pente"]\n{GAME}', "other rules"),
        ("[board]g=Boat-Pente m=K10[/board]", "other rules"),
        ("pente.org/gameServer/board?gid=123", "holds no moves"),
        ("[board]m=K10,L9", "has no"),
        ("(;GM[4];B[jj])", "'Gomoku' has other rules"),
        ("(;GM[105];B[K10])", "105.' has other rules"),
        ("(;;B[jj];B[kk])", "move 2 is out of turn"),
        ("(;;B[jj];W[];B[kk])", "move 2 is out of turn"),
        ("(;SZ[9];B[jj])", "off the 9×9 board"),
        ("(;;B[jj];AB[aa])", "only before the first move"),
        ("(;;B[jj]\n;W[kk]", "ends before its last bracket"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(PenteError, match=message):
        games_in(text)


@given(
    st.integers(0, 4), st.sampled_from(["{n}. {a} {b}", "{n},{a},{b}", "{n}\t{a}\t{b}", "{a};{b}", "Turn {n}: {a},{b}"])
)
def test_a_move_that_is_missing_never_swaps_the_colours(missing, pattern):
    text = rows(pattern).replace(GAME.split()[missing], "")
    if missing == 4 and pattern == "{n}. {a} {b}":
        return  # Nothing in a last row with spaces alone says whose move is left.
    with pytest.raises(PenteError):
        games_in(text)


def test_a_move_after_the_end_is_reported_with_the_legal_part():
    won = "A1 A13 B1 A11 C1 A9 D1 A7 E1"
    with pytest.raises(records.RecordError, match="the game is over") as caught:
        games_in(f"{won} N13")
    assert caught.value.legal_part.board == Board(won)


def test_a_forum_position_says_what_was_assumed():
    text = "[board]g=Pente wm=K10,M10,G7 bm=L9,M9 wc=0 bc=2[/board]"
    record = records.parse(text)
    assert (record.board.turn, record.board.pairs(Player.BLACK), record.board["L9"]) == (Player.BLACK, 1, Player.WHITE)
    assert record.tags == {"AssumedTurn": "black"}
    settled = records.parse(text, turn=Player.WHITE)
    assert (settled.board.turn, settled.tags) == (Player.WHITE, {})
    assert "Assumed that the first player" in " ".join(pente("analyze", "--moves", text, "--nodes", "10").split())


def test_our_own_diagrams_are_read():
    moves = names(CAPTURED)
    screens = [
        typed_into("practice", "threats", "--moves", moves, "--two-players")[1],
        typed_into("practice", "", "--moves", moves, "--colour", "white")[0],
        typed_into("practice", "", "--moves", moves, "--colour", "white", "--lang", "pt")[0],
        typed_into("study", "", "--moves", moves)[0].partition("\nBest for")[0],
        pente("gtp", typed="".join(f"play {'bw'[i % 2]} {m}\n" for i, m in enumerate(CAPTURED.moves)) + "showboard\n"),
    ]
    for screen in screens:
        squeezed = "\n".join(" ".join(line.split()) for line in screen.splitlines())
        assert records.parse(screen).board == records.parse(squeezed).board == CAPTURED, screen
    assert records.parse(str(Board("G7"))).tags == {"AssumedTurn": "white", "AssumedPairs": "0-0"}


@pytest.mark.parametrize(
    ("above", "below", "turn", "pairs"),
    [
        ("You 1/5   AI 2/5", "Your move (X)", Player.BLACK, (1, 2)),
        ("Você 1/5   IA 2/5", "Sua vez (Branco)", Player.WHITE, (2, 1)),
        ("Preto 1/5   Branco 2/5", "Vez de Branco", Player.WHITE, (1, 2)),
        ("Pretas 1/5   Brancas 2/5", "Vez das brancas (O)", Player.WHITE, (1, 2)),
        ("X 1/5   O 2/5", "Vez das pretas", Player.BLACK, (1, 2)),
        ("Pairs captured: black (X) 1, white (O) 2", "White to move", Player.WHITE, (1, 2)),
    ],
)
def test_captions_give_the_turn_and_the_captures(above, below, turn, pairs):
    record = records.parse(f"{above}\n{Board('G7 H8')}\n{below}")
    assert (record.board.turn, tuple(map(record.board.pairs, Player)), record.tags) == (turn, pairs, {})


@pytest.mark.parametrize("style", DiagramStyle)
def test_every_symbol_of_a_style_is_read(style):
    empty = [style.star, style.captured, style.danger, style.chance, style.forbidden]
    rows = [style.crossings[0] + "12", style.crossings[1] + "3" + style.star, empty, style.crossings[2] + "..", empty]
    rows[2] = [style.stones[Player.BLACK], *empty[:3], style.stones[Player.WHITE]]
    lines = [f"{5 - index} {style.across.join(row)} {5 - index}" for index, row in enumerate(rows)]
    text = f"\n{style.up}\n".join(["A B C D E", *lines])
    assert records.parse(text).board == Board("A3 E3", Rules(size=5))


def test_a_board_with_large_stones_is_read():
    empty, black, white = " ▕  ", "▝▂▂▘", "▙▂▂▟"
    lines = ["    A   B   C   D   E"]
    for row in range(5, 0, -1):
        cells = [black, empty, " ★  ", empty, white] if row == 3 else [empty] * 5
        lines += ["  │" + empty * 5, f"{row}  {''.join(cells)} {row}"]
    assert records.parse("\n".join(lines)).board == Board("A3 E3", Rules(size=5))


def test_a_diagram_with_its_far_rows_left_out_is_read():
    board = Board(GAME, Rules(size=19))
    lines = numbered_twice(board)
    assert records.parse("\n".join([lines[0], *lines[4:17]])).board == board


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda line: line.replace(" .", "", 1), "row 9: it does not have 13 points"),
        (lambda line: line.replace(" .", " . .", 1), "row 9: it does not have 13 points"),
        (lambda line: line.replace(".", "Z", 1), "row 9: 'Z' is not a stone"),
        (lambda line: "", "has no row 9"),
    ],
)
@pytest.mark.parametrize("lines", [numbered_twice(CAPTURED), str(CAPTURED).splitlines()])
def test_a_wrong_diagram_names_its_row(lines, spoil, message):
    with pytest.raises(PenteError, match=message):
        records.parse("\n".join([*lines[:5], spoil(lines[5]), *lines[6:]]))


WON, ALSO_WON = "K10 A1 L10 A2 M10 A3 N10 A4 O10", "J9 B1 J10 B2 J11 B3 J12 B4 J13"


def test_a_game_to_a_line():
    lines = [WON, ALSO_WON, "G7 H8", OTHER, GAME]
    assert games_in("\n".join(lines)) == lines
    assert games_in(f"{WON.replace(' M10', chr(10) + 'M10')}\n{ALSO_WON}") == [WON, ALSO_WON]
    keryo = records.read(io.StringIO(f"Game: Keryo\nSize: 15\n{WON}\n{ALSO_WON}"))
    assert [game.board.rules for game in keryo] == [Rules(size=15, variant="keryo")] * 2


def test_a_wrong_line_does_not_cost_the_other_lines():
    games = records.GameFile(io.BytesIO(f"K10 L9 L9\n{WON}\nA1 A1 A2\n{ALSO_WON}".encode()))
    assert [names(game.board) if isinstance(game, records.Record) else game.game for game in games] == [
        1,
        WON,
        3,
        ALSO_WON,
    ]


@pytest.mark.parametrize("text", [f"{WON}\nB1", f'[Game "Pente"]\n{WON}\nB1 B2 B3'])
def test_moves_after_the_end_are_not_taken_for_a_game(text):
    with pytest.raises(PenteError, match="the game is over"):
        games_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "[game]g=Keryo-Pente m=K10,L11 wn=ana b bn=rui2 w=480 h=260[/game]",
        "See https://pente.org/gameServer/viewGameEmbed.jsp?g=Keryo-Pente&m=K10,L11&wn=ana+b&bn=rui2.",
    ],
)
def test_the_forum_names_the_first_player_white(text):
    game = records.parse(text)
    assert (game.board, [*map(game.name, Player)]) == (
        Board("K10 L11", Rules(size=19, variant="keryo")),
        ["ana b", "rui2"],
    )


def test_columns_with_i():
    text = "f10, a1, g10, a3, h10, a5, j10, a7, k10 (i10)"
    game = records.parse(text, columns_with_i=True)
    assert (names(game.board), game.result) == ("F10 A1 G10 A3 H10 A5 K10 A7 L10", "*")
    assert list(game.root.mainline())[-2].children[1].board().outcome.winner is Player.BLACK
    data = io.BytesIO(b"I9 M13 1-0\nN1 S19 1-0\n(;SZ[19];B[K10])")
    with records.GameFile(data, columns_with_i=True) as games:
        assert [(names(game.board), game.board.rules.size) for game in games] == [
            ("J9 N13", 13),
            ("O1 T19", 19),
            ("K10", 19),
        ]
    assert names(next(records.read(io.StringIO("i9"), columns_with_i=True)).board) == "J9"
    with pytest.raises(PenteError, match=r"move 2 .*--columns-with-i"):
        records.parse("G7 I9")


def test_a_table_with_one_players_moves_is_refused():
    with pytest.raises(PenteError, match="only one player"):
        records.parse("Turn,Player 1\n1,K10\n2,N10\n3,L10")
