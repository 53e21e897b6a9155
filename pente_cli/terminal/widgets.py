"""The prompt_toolkit windows that show a frame and the prompt, and report what the mouse is on."""

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import BufferControl, Dimension, HSplit, UIContent, UIControl, VSplit, Window
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.mouse_events import MouseEvent

from pente_cli.i18n import plain_letters, printable
from pente_cli.render import Line, Target, width_of
from pente_cli.terminal.layout import GAP, Frame

OnMouse = Callable[[Target, MouseEvent], object]


class Widgets:
    """Unicode leaves the width of some characters open, such as `●` and `é`, and East Asian terminals often draw them
    in two cells. `is_wide` says that this one does, and is None until that is known.
    """

    def __init__(self, line: Buffer, on_mouse: OnMouse) -> None:
        self.is_wide: bool | None = False
        self._board, self._panel, self._below, self._footer = (_Block(on_mouse) for _ in range(4))
        self._prompt = _Prompt()
        self._top = VSplit([self._board.window, self._panel.window])
        typing = BufferControl(line, input_processors=[self._prompt], include_default_input_processors=False)
        self.root = HSplit([self._top, self._below.window, self._footer.window, Window(typing, height=1)])

    def show(self, frame: Frame, prompt: str) -> None:
        self._board.lines = frame.picture.lines() if frame.picture else []
        self._board.is_anchored = self.is_wide is None
        for block, lines in ((self._panel, frame.panel), (self._below, frame.below), (self._footer, frame.footer)):
            block.lines = [[piece._replace(text=self._fit(piece.text)) for piece in line] for line in lines]
        self._prompt.text = self._fit(f"{prompt} > ")
        rows = max(len(self._board.lines), len(frame.panel))
        self._top.height, self._footer.window.height = Dimension(preferred=rows, max=rows), len(frame.footer)
        self._board.window.width = frame.picture.width + GAP if frame.picture else 0

    def _fit(self, text: str) -> str:
        text = text if text.isprintable() else printable(text, " ")
        # Lines were broken for narrow letters, so a letter loses its accent rather than grow.
        return plain_letters(text) if self.is_wide else text


class _Block(UIControl):
    """Lines of pieces, in a window of their own.

    If it `is_anchored`, each character follows its column, so a click is true however wide the terminal draws them.
    """

    def __init__(self, on_mouse: OnMouse) -> None:
        self.lines: list[Line] = []
        self.window, self.is_anchored, self._on_mouse = Window(self), False, on_mouse

    def create_content(self, width: int, height: int) -> UIContent:
        # A click beyond the text counts as one on its last character, so each line and the whole end in a blank.
        lines = [[*self._fragments(line), ("", " ")] for line in [*self.lines, []]]
        return UIContent(lines.__getitem__, len(lines))

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        x, y = mouse_event.position
        targets = [piece.target for line in self.lines[y : y + 1] for piece in line for _letter in piece.text]
        return self._on_mouse((targets[x] or None) if x < len(targets) else None, mouse_event)

    def _fragments(self, line: Line) -> StyleAndTextTuples:
        if not self.is_anchored:
            return [(style, text) for style, text, _target in line]
        letters = enumerate(((style, letter) for style, text, _target in line for letter in text), 1)
        return [part for column, letter in letters for part in (("[ZeroWidthEscape]", f"\x1b[{column}G"), letter)]


class _Prompt(Processor):
    """Puts the question before the typing. Only what fits round the cursor is shown, so a long line costs nothing."""

    text = ""

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        typed, room = transformation_input.document, max(transformation_input.width - width_of(self.text) - 1, 1)
        start = max(typed.cursor_position - room, 0)
        shown: StyleAndTextTuples = [("bold", self.text), ("", typed.text[start : start + room])]
        shift = len(self.text) - start
        return Transformation(shown, lambda place: max(place + shift, 0), lambda place: max(place - shift, start))
