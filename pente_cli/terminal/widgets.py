"""The prompt_toolkit windows that show a frame and the prompt, and report what the mouse is on."""

import functools
import itertools
from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, UIContent, UIControl, VSplit, Window
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.mouse_events import MouseEvent

from pente_cli.i18n import plain_letters, printable
from pente_cli.render import width_of
from pente_cli.terminal.board import Line, Picture
from pente_cli.terminal.layout import GAP, Frame, Lines, Piece
from pente_core import Point

# It gets a point, the line that a button types, or None for anything else.
OnMouse = Callable[[Point | str | None, MouseEvent], object]


class Widgets:
    """Unicode leaves the width of some characters open, such as `●` and `é`, and East Asian terminals often draw them
    in two cells. `is_wide` says that this one does, and is None until that is known.
    """

    def __init__(self, line: Buffer, on_mouse: OnMouse) -> None:
        self.is_wide: bool | None = False
        self._on_mouse, self._board, self._prompt = on_mouse, _Board(on_mouse), _Prompt()
        self._board_window = Window(self._board, width=0)
        self._panel, self._below, self._buttons = (Window(FormattedTextControl(), height=0) for _ in range(3))
        typing = BufferControl(line, input_processors=[self._prompt], include_default_input_processors=False)
        self.root = HSplit(
            [VSplit([self._board_window, self._panel]), self._below, self._buttons, Window(typing, height=1)]
        )

    def show(self, frame: Frame, prompt: str, columns: int, rows: int) -> None:
        picture = self._board.picture = frame.picture
        board = picture.lines()[: rows - len(frame.buttons)] if picture else []
        self._board.lines = [*map(_anchored, board)] if self.is_wide is None else board
        self._prompt.text = self._fit(f"{prompt} > ")
        top = self._board_window.height = min(max(len(board), len(frame.panel)), rows - len(frame.buttons))
        left = self._board_window.width = picture.width if picture else 0
        self._fill(
            self._panel, [[Piece("", " " * GAP * bool(picture)), *line] for line in frame.panel], columns - left, top
        )
        self._fill(self._below, frame.below, columns, rows - top - len(frame.buttons))
        self._fill(self._buttons, frame.buttons, columns, len(frame.buttons))

    def _fill(self, window: Window, lines: Lines, width: int, height: int) -> None:
        # A click beyond the text counts as one on its last character, so each line and the whole end in a blank.
        pieces = (piece for line in [*lines, []] for piece in [*line, Piece("", " "), None])
        window.width, window.height = width, height
        window.content.text = [  # type: ignore[attr-defined]
            (piece.style, self._fit(piece.text), functools.partial(self._on_mouse, piece.line or None))
            if piece
            else ("", "\n")
            for piece in pieces
        ][:-1]

    def _fit(self, text: str) -> str:
        text = text if text.isprintable() else printable(text, " ")
        # Lines were broken for narrow letters, so a letter loses its accent rather than grow.
        return plain_letters(text) if self.is_wide else text


class _Board(UIControl):
    def __init__(self, on_mouse: OnMouse) -> None:
        self.picture: Picture | None = None
        self.lines: list[Line] = []
        self._on_mouse = on_mouse

    def create_content(self, width: int, height: int) -> UIContent:
        return UIContent(lambda y: list(self.lines[y]) if y < len(self.lines) else [("", " ")], len(self.lines) + 1)

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        return self._on_mouse(self.picture and self.picture.point_at(*mouse_event.position), mouse_event)


class _Prompt(Processor):
    """Puts the question before the typing. Only what fits round the cursor is shown, so a long line costs nothing."""

    text = ""

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        typed, room = transformation_input.document, max(transformation_input.width - width_of(self.text) - 1, 1)
        start = max(typed.cursor_position - room, 0)
        shown: StyleAndTextTuples = [("bold", self.text), ("", typed.text[start : start + room])]
        shift = len(self.text) - start
        return Transformation(shown, lambda place: max(place + shift, 0), lambda place: max(place - shift, start))


def _anchored(line: Line) -> Line:
    """Each character after its column, so that a click is true however wide the terminal draws the symbols."""
    letters = ((style, letter) for style, text in line for letter in text)
    pairs = ((("[ZeroWidthEscape]", f"\x1b[{column}G"), letter) for column, letter in enumerate(letters, 1))
    return list(itertools.chain.from_iterable(pairs))
