"""The symbols and colours of the clickable screen.

The board brings its own background, so its stones are black and white on any theme. Text keeps the terminal's colours.
"""

import contextlib
import os
import sys
from typing import NamedTuple

from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Style

from pente_cli.reports.graph import BLOCKS, LETTERS, GraphSymbols
from pente_core import DiagramStyle


class Symbols(NamedTuple):
    """`steps` has a level that is beaten, the one being played, and one still to come. `star` marks what to aim for."""

    diagram: DiagramStyle
    graph: GraphSymbols
    steps: tuple[str, str, str]
    star: str
    has_large_stones: bool


UNICODE = Symbols(DiagramStyle.UNICODE, BLOCKS, ("■", "►", "·"), "★", has_large_stones=True)
ASCII = Symbols(DiagramStyle.ASCII, LETTERS, ("#", ">", "."), "*", has_large_stones=False)

# Each class in 256 colours, and in 16. Most themes' yellow is too pale for a white stone, so with 16 the wood is green.
_CLASSES = {
    "wood": ("#585858 bg:#af875f", "ansiblack bg:ansigreen"),
    "pale": ("#af875f bg:#d7af87", ""),
    "unseen": ("#d7af87", "ansigreen"),
    "coordinate": ("#303030", "ansiblack"),
    "on-black": ("bg:#000000", "bg:ansiblack"),
    "on-white": ("bg:#ffffff", "bg:ansiwhite"),
    "black": ("#000000", "ansiblack"),
    "white": ("#ffffff", "ansiwhite"),
    "sign": ("bold #5f0000", "bold ansiwhite"),
    "pointed": ("bg:#ffd7af", "bg:ansicyan"),
    "last": ("bg:#d7875f", "bg:ansired"),
    "line": ("bg:#5faf5f", "bg:ansicyan"),
    "chance better best second third": ("bg:#87d787", "bg:ansicyan"),
    "danger": ("bg:#ffd75f", "bg:ansired"),
    "played": ("bg:#ff8787", "bg:ansired"),
    "focus": ("bg:#5f87d7", "bg:ansimagenta"),
    "captured": ("bg:#d7afaf", ""),
    "forbidden": ("bg:#af8787", ""),
    "chosen": ("reverse bold #d7af87 bg:#000000", "reverse"),
    "accent": ("#af875f", ""),
    "quiet": ("#808080", ""),
    "strong": ("bold", "bold"),
    "good": ("bold ansigreen", "bold ansigreen"),
    "bad": ("bold ansired", "bold ansired"),
    "record": ("bold #000000 bg:#ffd700", "bold reverse"),
}


def colour_depth(output: Output) -> ColorDepth:
    """prompt_toolkit takes nearly every terminal to have 256 colours, and terminfo knows better.

    tmux may call itself `screen`, which has 8, but it takes 256 and suits them to the terminal outside.
    """
    depth, is_better_than_named = output.get_default_color_depth(), os.getenv("COLORTERM") or os.getenv("TMUX")
    if sys.platform == "win32" or depth is not ColorDepth.DEFAULT or is_better_than_named:
        return depth
    with contextlib.suppress(ImportError):
        import curses

        with contextlib.suppress(curses.error):
            curses.setupterm()
            if (colours := curses.tigetnum("colors")) < 256:
                return ColorDepth.ANSI_COLORS_ONLY if colours >= 8 else ColorDepth.MONOCHROME
    return depth


def style_for(depth: ColorDepth) -> Style:
    has_few = depth is ColorDepth.ANSI_COLORS_ONLY
    return Style(
        [(name, few if has_few else many) for names, (many, few) in _CLASSES.items() for name in names.split()]
    )


def symbols_for(depth: ColorDepth, *, has_round_stones: bool) -> Symbols:
    if not has_round_stones or depth is ColorDepth.MONOCHROME:
        return ASCII
    # The old Windows console cannot underline, which is how the lines are drawn between large stones.
    return UNICODE._replace(has_large_stones=sys.platform != "win32" or depth is not ColorDepth.ANSI_COLORS_ONLY)
