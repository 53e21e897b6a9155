"""Games are read under the rules that they name, and written with them."""

import io

import pytest

from pente_core import Board, PenteError, Player, Rules, records
from pente_core.rules.options import OPENINGS, VARIANTS

THREE_TAKEN = "K10 L10 A1 M10 A3 N10 O10"
SITE_GAMES = [
    ("Pente", 101, "pente", "free"),
    ("Keryo-Pente", 103, "keryo", "free"),
    ("D-Pente", 107, "pente", "d"),
    ("G-Pente", 109, "pente", "g"),
    ("DK-Pente", 117, "keryo", "d"),
    ("Swap2-Pente", 127, "pente", "swap2"),
    ("Swap2-Keryo", 129, "keryo", "swap2"),
]


@pytest.mark.parametrize(("name", "number", "variant", "opening"), SITE_GAMES)
def test_the_site_s_games(name, number, variant, opening):
    nodes = "".join(f";{'BW'[index % 2]}[{move}]" for index, move in enumerate(THREE_TAKEN.split()))
    for text in (
        f'[Game "{name}"]\n\n{THREE_TAKEN}',
        f'[GameType "Speed {name}"]\n\n{THREE_TAKEN}',
        f'[Variant "{name}"]\n\n{THREE_TAKEN}',
        f'[Game "Pente"]\n[variant "{name}"]\n\n{THREE_TAKEN}',
        f"(;GM[{number + 50}]({nodes}))",
        f"Game: {name}\n{THREE_TAKEN}",
        f"(;RU[{name}]({nodes}))",
        f"(;GM[{number}]PW[ana]({nodes}))",
        f"(;GM[{number + 1}]({nodes}))",
        f"[board]g={name} m={THREE_TAKEN.replace(' ', ',')}[/board]",
    ):
        board = records.parse(text, variant="keryo").board
        assert board.rules == Rules(size=19, variant=variant, opening=opening)
        assert board.captured(Player.BLACK) == 3 * (variant == "keryo")


@pytest.mark.parametrize("name", ["out.pgn", "out.sgf"])
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("opening", OPENINGS)
def test_the_rules_come_back(tmp_path, name, variant, opening):
    board = Board(THREE_TAKEN, Rules(size=19, variant=variant, opening=opening))
    games = [records.Record(board, {"Game": "Speed G-Pente", "Player's Swapped?": "Yes"})]
    records.write([*games, Board.from_position(board.position())], tmp_path / name)
    first, second = records.read(tmp_path / name)
    assert first.board == second.board == board
    assert first.tags["Player's Swapped?"] == "Yes"


def test_the_caller_s_variant_serves_a_game_that_names_none():
    (record,) = records.read(io.StringIO(THREE_TAKEN), variant="keryo")
    assert record.board.captured(Player.BLACK) == 3
    with pytest.raises(PenteError, match="under the G rule"):
        records.parse("K10 A1 K13", opening="g")


@pytest.mark.parametrize(
    ("tags", "message"),
    [
        ('[Variant "Caro"]', "'Caro' has other rules"),
        ('[Game "Pente"]\n[Variant "Boat-Pente"]', "'Boat-Pente' has other rules"),
        ('[Game "G-Pente"]\n[Variant "Keryo"]', "name different games"),
    ],
)
def test_another_game_in_the_variant_tag_is_refused(tags, message):
    with pytest.raises(PenteError, match=message):
        records.parse(f"{tags}\nK10")


@pytest.mark.parametrize("name", ["out.pgn", "out.sgf"])
@pytest.mark.parametrize(("tag", "written"), [("Keryo", "Pente"), ("The wedge", "The wedge")])
def test_the_variant_tag_is_written_as_the_board_has_it(tmp_path, name, tag, written):
    records.write(records.Record(Board("G7"), {"Variant": tag}), tmp_path / name)
    (game,) = records.read(tmp_path / name)
    assert (game.board, game.tags["Variant"]) == (Board("G7"), written)
