"""The symbols and colours of the clickable screen.

The board brings its own background, so its stones are black and white on any theme. Text keeps the terminal's colours.
Every mark has a symbol of its own, and colour only repeats what that says.
"""

from collections.abc import Mapping
from typing import NamedTuple

from pente_cli.render import STONES, Mark, Tone
from pente_cli.reports.graph import BLOCKS, LETTERS, GraphSymbols
from pente_core import Player

_RANKS = {Mark.BEST: "1", Mark.SECOND: "2", Mark.THIRD: "3", Mark.PLAYED: "?", Mark.BETTER: "$"}

WOOD = "#af875f"
LIT_WOOD = "#d7af87"
GRID = "#585858"
LABEL = "#262626"
STONE_COLOURS = {Player.BLACK: "#000000", Player.WHITE: "#ffffff"}
MARKS_ON_STONES = {Player.BLACK: "#ffd75f", Player.WHITE: "#d70000"}
STONE_SHEENS = {Player.BLACK: "#080808", Player.WHITE: "#eeeeee"}
CURRENT_MOVE = "#5f87af"
POINTER = "#0000af"
MARK_COLOURS = {
    Mark.LAST: "#870000",
    Mark.LINE: "#005f00",
    Mark.CAPTURED: "#870000",
    Mark.FOCUS: "#5f0087",
    Mark.DANGER: "#870000",
    Mark.CHANCE: "#005f00",
    Mark.FORBIDDEN: LABEL,
    **dict.fromkeys(_RANKS, "#000000"),
}
MARK_BACKGROUNDS = {
    Mark.LINE: "#5faf5f",
    Mark.FOCUS: "#af87af",
    Mark.DANGER: "#ff8787",
    Mark.CHANCE: "#87d787",
    Mark.FORBIDDEN: "#875f5f",
    **dict.fromkeys(_RANKS, "#87d7af"),
}
TONES = {
    Tone.PLAIN: "",
    Tone.STRONG: "bold",
    Tone.GOOD: "bold fg:ansigreen",
    Tone.BAD: "bold fg:ansired",
    Tone.RECORD: "bold fg:#000000 bg:#ffd700",
}
QUIET = "fg:#808080"


class Symbols(NamedTuple):
    """`crossings` has the top, middle and bottom rows, each as left, middle and right.

    `steps` has a level that is beaten, the one being played, one still to come, and the one that beats the record.
    """

    stones: Mapping[Player, str]
    crossings: tuple[str, str, str]
    across: str
    up: str
    star: str
    marks: Mapping[Mark, str]
    steps: tuple[str, str, str, str]
    graph: GraphSymbols
    has_blocks: bool


UNICODE = Symbols(
    stones={Player.BLACK: "●", Player.WHITE: "◉"},
    crossings=("┌┬┐", "├┼┤", "└┴┘"),
    across="─",
    up="│",
    star="╋",
    marks={Mark.CAPTURED: "×", Mark.DANGER: "!", Mark.CHANCE: "◆", Mark.FORBIDDEN: "·", **_RANKS},
    steps=("■", "►", "·", "★"),
    graph=BLOCKS,
    has_blocks=True,
)
ASCII = Symbols(
    stones={player: STONES[player] for player in Player},
    crossings=("...", "...", "..."),
    across=" ",
    up=" ",
    star="+",
    marks={Mark.CAPTURED: "*", Mark.DANGER: "!", Mark.CHANCE: "@", Mark.FORBIDDEN: "-", **_RANKS},
    steps=("#", ">", ".", "*"),
    graph=LETTERS,
    has_blocks=False,
)
