"""What the mouse and the arrow keys are on, and what they choose."""

from pente_cli.sessions.driver import Button, View
from pente_cli.sessions.session import Turn
from pente_cli.terminal.canvas import Target
from pente_core import Point


class Pointing:
    """A streak has no undo, so a move is hard to make by accident.

    The mouse must be pressed and released on one point of one view. Enter plays only a point that the keys chose.
    """

    def __init__(self) -> None:
        self._hovered: Target | None = None
        self._pressed: Target | None = None
        self._cursor: Point | None = None
        self._chosen: Button | None = None
        self._prompt = ""

    def focus(self, view: View) -> Target | None:
        """What to show as chosen."""
        self._follow(view)
        if options := view.options():
            if isinstance(self._hovered, Button):
                return self._hovered
            if self._chosen in options:
                return self._chosen
            return Button("", view.screen.default_item().line) if view.turn is Turn.MENU else options[0]
        return self._hovered or self._cursor

    def hover(self, target: Target | None) -> bool:
        """Return whether that changes anything."""
        has_changed = target != self._hovered
        self._hovered = target
        if isinstance(target, Point):
            self._cursor = None
        if has_changed:
            self._pressed = None
        return has_changed

    def press(self, target: Target | None) -> None:
        self._pressed = target

    def release(self, target: Target | None) -> Target | None:
        """What was clicked, if anything."""
        pressed, self._pressed = self._pressed, None
        return target if target == pressed else None

    def step(self, view: View, across: int, up: int) -> None:
        """Move the cursor, which stops at the edges. The first key only shows it."""
        self._follow(view)
        hovered, self._hovered = self._hovered, None
        board = view.screen.board
        if options := view.options():
            focus = hovered if hovered in options else self.focus(view)
            index = next(index for index, option in enumerate(options) if option == focus)
            self._chosen = options[min(max(index + across - up, 0), len(options) - 1)]
        elif view.turn not in (Turn.PLAYER, Turn.WORK):
            return
        elif start := hovered if isinstance(hovered, Point) else self._cursor:
            last = board.rules.size - 1
            self._cursor = Point(min(max(start.column + across, 0), last), min(max(start.row + up, 0), last))
        else:
            self._cursor = board.moves[-1] if board.moves else board.rules.centre

    def entered(self, view: View) -> Target | None:
        """What Enter chooses when nothing has been typed."""
        self._follow(view)
        if view.page:
            return None
        if view.options():
            return self.focus(view)
        return self._cursor if view.turn is Turn.PLAYER else None

    def forget_press(self) -> None:
        self._pressed = None

    def _follow(self, view: View) -> None:
        # A new question starts afresh, so that Enter pressed twice does not play a stone on the next board.
        if view.turn not in (Turn.PLAYER, Turn.WORK):
            self._cursor = None
        if view.prompt != self._prompt:
            self._prompt, self._chosen, self._pressed = view.prompt, None, None
            self._hovered = self._hovered if isinstance(self._hovered, Point) else None
