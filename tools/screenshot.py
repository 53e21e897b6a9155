"""Plays a few moves on the real screen, and saves it as the README's picture: `python -m tools.screenshot`."""

import itertools
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

import pyte

from pente_core import Engine, Opponent
from pente_core.game import SavedStreak
from tools.emulator import PENTE, Terminal

PICTURE = Path(__file__).parents[1] / "docs" / "screen.svg"
DARK, LIGHT = ("#d8d8d8", "#1c1c1c"), ("#1c1c1c", "#ffffff")

_CELL_WIDTH, _CELL_HEIGHT, _FONT_SIZE, _MARGIN = 8, 16, 13, 12
_NAMED_COLOURS = {"green": "#3fae4a", "red": "#e0483e", "black": "#000000", "white": "#ffffff"}
# A font leaves hairlines between blocks, so they are drawn as rectangles: left, top, width and height within a cell.
_BLOCKS: dict[str, list[tuple[float, float, float, float]]] = {
    **{letter: [(0, 1 - eighths / 8, 1, eighths / 8)] for eighths, letter in enumerate("▁▂▃▄▅▆▇█", 1)},
    "▖": [(0, 0.5, 0.5, 0.5)],
    "▗": [(0.5, 0.5, 0.5, 0.5)],
    "▘": [(0, 0, 0.5, 0.5)],
    "▝": [(0.5, 0, 0.5, 0.5)],
    "▕": [(7 / 8, 0, 1 / 8, 1)],
    "▙": [(0, 0, 0.5, 1), (0, 0.5, 1, 0.5)],
    "▟": [(0.5, 0, 0.5, 1), (0, 0.5, 1, 0.5)],
}


def picture_of(screen: pyte.Screen, theme: tuple[str, str] = DARK) -> str:
    """A terminal's screen as SVG. `theme` is its own text and background colours."""
    width, height = screen.columns * _CELL_WIDTH + 2 * _MARGIN, screen.lines * _CELL_HEIGHT + 2 * _MARGIN
    grounds, letters = [], []
    for y in range(screen.lines):
        cells = ((x, screen.buffer[y][x]) for x in range(screen.columns))
        for style, run in itertools.groupby(cells, key=lambda cell: cell[1]._replace(data="")):
            places, ink, ground = list(run), _colour(style.fg, theme[0]), _colour(style.bg, theme[1])
            ink, ground = (ground, ink) if style.reverse else (ink, ground)
            if ground != theme[1]:
                grounds.append(_rectangle(places[0][0], y, len(places), 1, ground))
            if style.underscore:
                letters.append(_rectangle(places[0][0], y + 15 / 16, len(places), 1 / 16, ink))
            for x, cell in places:
                for left, top, wide, tall in _BLOCKS.get(cell.data, ()):
                    letters.append(_rectangle(x + left, y + top, wide, tall, ink))
            if shown := [(x, cell.data) for x, cell in places if cell.data != " " and cell.data not in _BLOCKS]:
                columns = " ".join(str(x * _CELL_WIDTH) for x, _ in shown)
                weight = ' font-weight="bold"' if style.bold else ""
                text = escape("".join(letter for _, letter in shown))
                letters.append(f'<text x="{columns}" y="{y * _CELL_HEIGHT + 12}" fill="{ink}"{weight}>{text}</text>')
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="{_FONT_SIZE}"'
            ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" shape-rendering="crispEdges">',
            f'<rect width="{width}" height="{height}" rx="8" fill="{theme[1]}"/>',
            f'<g transform="translate({_MARGIN} {_MARGIN})">',
            *grounds,
            *letters,
            "</g></svg>\n",
        ]
    )


def _colour(name: str, default: str) -> str:
    return default if name == "default" else _NAMED_COLOURS.get(name, f"#{name}")


def _rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    sides = zip(("x", "y", "width", "height"), (x, y, width, height), (_CELL_WIDTH, _CELL_HEIGHT) * 2, strict=True)
    return f"""<rect {" ".join(f'{name}="{cells * unit:g}"' for name, cells, unit in sides)} fill="{colour}"/>"""


def _play_to_a_capture(folder: str) -> str:
    """Leave a save with a record of five, in the third round of a new run. Return a good move from there."""
    run, player = SavedStreak(folder, seed=1), Opponent(10, seed=1)
    while not (run.best_before >= 5 and run.wins >= 2 and len(run.board.moves) >= 10 and run.board.last_captured):
        if run.over:
            run.new_run()
        elif run.wins >= 5:
            run.resign()
        else:
            # A weaker player takes over in the round to be shown, so that it lasts until a capture.
            is_shown = run.wins >= 2 and run.best_before > 0
            mover = Opponent(6, seed=len(run.board.moves)) if is_shown else player
            run.play(mover.choose(run.board))
            run.reply()
    return str(Engine().search(run.board, nodes=10_000).move)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        move = _play_to_a_capture(folder)
        with Terminal(
            [*PENTE, "play", "--lang", "en"], 100, 30, {"PENTE_HOME": folder, "LC_ALL": "C.UTF-8"}
        ) as terminal:
            terminal.wait_for("Your move")
            terminal.mouse(move, "move")
            terminal.wait_for(f"> {move} <")
            while terminal.read(0.5):
                pass
            PICTURE.write_text(picture_of(terminal.screen), encoding="utf-8")


if __name__ == "__main__":
    main()
