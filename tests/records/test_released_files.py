"""The files in `released/` were written by the releases, whose numbers they bear. The first wrote no SGF."""

from pathlib import Path

import pytest

from pente_core import Board, Player, Rules, records
from tests.records.samples import read_all, saved, shape

TAGS = {
    "Game": "Speed Pente",
    "Event": "a: b &#233;",
    "Round": "",
    "Date": "01/19/2014",
    "Rated": "Y",
    "Player 1 Name": 'an]na "A" \\',
    "Player 2 Name": " Łukasz  王",
    "Player 1 Rating": "1600",
    "Result": "0-1",
    "OpeningRule": "tournament",
    "a=b": "c=d",
}
TREE = "{Start} 1. K10 L9!? {two&#10;lines &#125; ] \\} (1... J9? {não} 2. K13 (2. G8)) 2. N10"


@pytest.mark.parametrize("name", ["games-2.pgn", "games-2.sgf"])
def test_they_are_read_whole_and_stay_so_when_saved(name):
    released = list(records.read(Path(__file__).with_name("released") / name))
    set_up = Board.from_stones("A1", "B2 C3", turn=Player.WHITE, captured=(5, 2), rules=Rules(size=9, variant="keryo"))
    set_up.push("D4")
    set_up.push("E5")
    for games in (released, read_all(saved(released, name))):
        assert (games[0].tags, shape(games[0])) == (TAGS, shape(records.parse(TREE)))
        assert [(game.board, game.result) for game in games] == [
            (Board("K10 L9 N10", Rules(size=19, tournament=True)), "0-1"),
            (set_up, "1/2-1/2"),
            (Board("K10 A1 K15", Rules(size=19, opening="g")), "*"),
            (Board("A1 A13 B1 A11 C1 A9 D1 A7 E1"), "1-0"),
        ]


@pytest.mark.parametrize("name", ["games.pgn", "games.sgf"])
def test_those_of_the_first_release(name):
    released = list(records.read(Path(__file__).with_name("released") / "games-1.pgn"))
    set_up = Board.from_stones("A1", "B2 C3", turn=Player.WHITE, captured=(4, 2), rules=Rules(size=9))
    set_up.push("D4")
    set_up.push("E5")
    tags = {tag: TAGS[tag] for tag in ("Event", "Date", "Player 1 Name", "Player 2 Name", "Result", "OpeningRule")}
    for games in (released, read_all(saved(released, name))):
        assert games[0].tags == {"Game": "Pente", **tags}
        assert [(game.board, game.result) for game in games] == [
            (Board("K10 L9 N10", Rules(size=19, tournament=True)), "0-1"),
            (set_up, "1/2-1/2"),
            (Board("A1 A13 B1 A11 C1 A9 D1 A7 E1"), "1-0"),
        ]
