"""The full screen, with the mouse and the arrow keys. prompt_toolkit runs the terminal and gives it back."""

import asyncio
import contextlib
import functools
import gc
import locale
import os
import re
import signal
import sys
from collections import deque

import click
from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from pente_cli.failures import held_warnings
from pente_cli.render import Look, Target, Text, Tone
from pente_cli.sessions.driver import LONGEST_LINE, Driver, View, is_quitting, too_long_notice
from pente_cli.sessions.session import Turn
from pente_cli.terminal import theme
from pente_cli.terminal.background import Background
from pente_cli.terminal.layout import Frame, Painter
from pente_cli.terminal.plain import last_words, lay_out
from pente_cli.terminal.widgets import Widgets
from pente_core import Point

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_OTHER_KEYS = ("home", "end", "pageup", "pagedown", "f5")
_WHEEL = {MouseEventType.SCROLL_UP: "left", MouseEventType.SCROLL_DOWN: "right"}
# The rows by which each key scrolls a page.
_SCROLLS = {"up": -1, "down": 1, "left": -3, "right": 3, "pageup": -15, "pagedown": 15}
_EAST_ASIAN_CODE_PAGES = ("cp932", "cp936", "cp949", "cp950")
_TICK_SECONDS, _SIGNAL_SECONDS = 0.25, 0.05
# The longest game has fewer moves.
_MOST_PASTED_LINES = 500


def run_clickable(driver: Driver, look: Look) -> None:
    """However it ends, the terminal is as it was, and the last board is in its scrollback."""
    with held_warnings() as warnings:
        ending = asyncio.run(_App(driver, look, warnings).run())
    lines = []
    if screen := driver.last_screen():
        # The news of a game in progress speaks of a screen that has gone.
        has_result = screen.board.outcome or screen.headline.words
        lines = lay_out(screen if has_result else screen._replace(news=()), look._replace(has_round_stones=False))
    lines += last_words(() if isinstance(ending, Exception) else driver.farewell())
    with contextlib.suppress(OSError):  # After a hang-up there is no terminal to write to.
        click.echo("".join(f"{line}\n" for line in lines), nl=False)
    if ending:
        raise ending


class _App:
    """A streak has no undo, so a move is hard to make by accident.

    The mouse must be pressed and released on one point of one view. Enter plays only a point that the keys chose.
    """

    def __init__(self, driver: Driver, look: Look, warnings: deque[str]) -> None:
        self._look, self._warnings = look, warnings
        self._hovered: Target = None
        self._pressed: Target = None
        self._cursor: Target = None
        self._prompt, self._scroll, self._frame = "", 0, Frame(None, [], [], [])
        self._endings: list[BaseException | None] = []
        self._line = Buffer(multiline=False, accept_handler=lambda line: self._send(line.text))
        self._widgets = Widgets(self._line, self._on_mouse)
        output = create_output()
        depth = theme.colour_depth(output)
        self._symbols = theme.symbols_for(depth, has_round_stones=look.has_round_stones)
        self._app: Application[None] = Application(
            Layout(self._widgets.root),
            style=theme.style_for(depth),
            include_default_pygments_style=False,
            key_bindings=self._keys(),
            full_screen=True,
            color_depth=depth,
            mouse_support=True,
            max_render_postpone_time=None,
            before_render=lambda _: self._draw(),
            output=output,
        )
        self._session = Background(driver, self._app.invalidate, self._leave_soon)

    async def run(self) -> BaseException | None:
        """Return the error or the signal that ended it, if one did."""
        # Otherwise the collector goes through all that was imported, which holds up a click for 30 ms.
        gc.freeze()
        self._loop = asyncio.get_running_loop()
        # prompt_toolkit would show an error and carry on.
        self._loop.set_exception_handler(lambda _, context: self._leave(context.get("exception")))
        self._handle_signals()
        self._session.start()
        ticking = asyncio.create_task(self._tick())
        try:
            while not self._endings:
                await self._app.run_async(set_exception_handler=False)
                # Ctrl-Z closes the application too, since only that gives all of the terminal back.
                if not self._endings:
                    await _stand_still()
        except Exception as error:
            self._endings.append(None if isinstance(error, EOFError) else error)
        ticking.cancel()
        self._session.stop()
        return self._endings[0]

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            if self._session.is_busy:
                self._app.invalidate()  # Work that takes long gets its notice.
            # If the mark that ends a paste is lost, prompt_toolkit takes every key for more of it, even Ctrl-C.
            if getattr(getattr(self._app.input, "vt100_parser", None), "_paste_buffer", "").endswith("\x03"):
                self._leave(KeyboardInterrupt())

    def _draw(self) -> None:
        if self._app.render_counter == 1 and self._symbols is not theme.ASCII:
            self._ask_for_width()
        (rows, columns), view = self._app.output.get_size(), self._view()
        symbols = theme.ASCII if self._widgets.is_wide else self._symbols
        self._frame = Painter(view, self._look, symbols, self._focus(view)).frame(columns, rows - 1, self._scroll)
        self._scroll = self._frame.scroll
        self._widgets.show(self._frame, view.way_back().removesuffix(".") if view.page else view.prompt)

    def _ask_for_width(self) -> None:
        """Write a character of ambiguous width and ask where the cursor went. The answer comes as a key."""
        if isinstance(self._app.output, Vt100_Output):
            self._widgets.is_wide = None
            self._app.output.write_raw("\r─\x1b[6n\r\x1b[K")
        else:
            # The old Windows console cannot be asked, but its code page tells.
            self._widgets.is_wide = locale.getencoding() in _EAST_ASIAN_CODE_PAGES and "WT_SESSION" not in os.environ

    def _on_cursor_report(self, key: KeyPressEvent) -> None:
        if self._widgets.is_wide is None and key.data.endswith((";2R", ";3R")):
            self._widgets.is_wide = key.data.endswith(";3R")
            if self._widgets.is_wide:
                self._app.renderer.erase(leave_alternate_screen=False)

    def _view(self) -> View:
        view = self._session.view
        # A new question starts afresh, so that Enter pressed twice does not play a stone on the next board.
        if isinstance(self._cursor, Point) and view.turn not in (Turn.PLAYER, Turn.WORK):
            self._cursor = None
        if view.prompt != self._prompt:
            self._prompt, self._pressed = view.prompt, None
            self._cursor, self._hovered = (x if isinstance(x, Point) else None for x in (self._cursor, self._hovered))
        notices = [*self._warnings, too_long_notice() if len(self._line.text) > LONGEST_LINE else ""]
        return view.with_news(*(Text(line, Tone.BAD) for line in notices))

    def _focus(self, view: View) -> Target:
        """What to show as chosen."""
        if not (options := view.options()):
            return self._hovered or self._cursor
        if isinstance(self._hovered, str):
            return self._hovered
        if self._cursor in options:
            return self._cursor
        return view.screen.default_item().line if view.turn is Turn.MENU else options[0]

    def _on_mouse(self, target: Target, event: MouseEvent) -> object:
        has_moved, self._hovered = target != self._hovered, target
        if has_moved:
            self._pressed = None
        if isinstance(target, Point) and isinstance(self._cursor, Point):
            self._cursor = None
        if event.event_type is MouseEventType.MOUSE_DOWN:
            is_left = event.button in (MouseButton.LEFT, MouseButton.UNKNOWN)  # The second is urxvt's.
            self._pressed = target if is_left and self._can_choose(target) else None
        elif event.event_type is MouseEventType.MOUSE_UP:
            pressed, self._pressed = self._pressed, None
            self._choose(pressed)
        elif event.event_type in _WHEEL:
            self._follow_key(_WHEEL[event.event_type])
        elif not has_moved:
            return NotImplemented  # Nothing is drawn again.
        return None

    def _keys(self) -> KeyBindings:
        keys, is_line_empty = KeyBindings(), Condition(lambda: not self._line.text)
        (read_mouse,) = load_mouse_bindings().get_bindings_for_keys((Keys.Vt100MouseEvent,))

        @keys.add(Keys.Vt100MouseEvent)
        def on_report(key: KeyPressEvent) -> object:
            # prompt_toolkit raises on a report that is not in its tables.
            with contextlib.suppress(KeyError, ValueError):
                return read_mouse.handler(key)
            return NotImplemented

        for name in (*_ARROWS, *_OTHER_KEYS):
            keys.add(name, filter=is_line_empty)(functools.partial(self._on_key, name))
        keys.add("enter", filter=is_line_empty)(lambda _: self._enter())
        keys.add("c-d", filter=is_line_empty)(lambda _: self._leave(None))
        keys.add("c-p")(lambda _: self._line.history_backward())
        keys.add("c-n")(lambda _: self._line.history_forward())
        keys.add("c-l")(lambda _: self._app.renderer.erase(leave_alternate_screen=False))
        keys.add(Keys.Any)(self._on_typing)
        keys.add(Keys.BracketedPaste)(lambda event: self._paste(event.data))
        for digit in "-0123456789":
            # Alt with digits would repeat the next edit up to a million times.
            keys.add("escape", digit)(lambda _: None)
        keys.add(Keys.CPRResponse)(self._on_cursor_report)
        keys.add("c-z")(lambda _: None if sys.platform == "win32" else self._close())
        for name in ("c-c", "<sigint>"):
            keys.add(name)(lambda _: self._leave(KeyboardInterrupt()))
        return keys

    def _on_key(self, key: str, _event: KeyPressEvent) -> None:
        """The arrows change a setting or move the cursor, which stops at the edges. The first key only shows it."""
        if self._follow_key(key) or key not in _ARROWS:
            return
        view, (across, up) = self._view(), _ARROWS[key]
        board, options, focus = view.screen.board, view.options(), self._focus(view)
        self._hovered = None
        setting = next((item for item in view.screen.menu if item.value and focus in (item.line, item.previous)), None)
        if setting and across:
            self._cursor = setting.line
            self._send(setting.line if across > 0 else setting.previous or setting.line)
        elif options:
            place = options.index(focus) + across - up if isinstance(focus, str) and focus in options else 0
            self._cursor = options[min(max(place, 0), len(options) - 1)]
        elif isinstance(focus, Point):
            last = board.rules.size - 1
            self._cursor = Point(min(max(focus.column + across, 0), last), min(max(focus.row + up, 0), last))
        else:
            self._cursor = board.moves[-1] if board.moves else board.rules.centre

    def _follow_key(self, key: str) -> bool:
        """Scroll a page, or send the command that the key stands for. Return whether it has such a meaning."""
        view = self._view()
        if view.page:
            self._scroll += _SCROLLS.get(key, 0)
        elif key in view.keys:
            self._send(view.keys[key])
        return bool(view.page) or key in view.keys

    def _enter(self) -> None:
        view = self._view()
        # A window that has no room for its buttons does not show what Enter would do.
        if self._frame.footer:
            chosen = None if view.page else self._focus(view) if view.options() else self._cursor
            self._choose(chosen or "")

    def _can_choose(self, target: Target) -> bool:
        return not self._session.is_busy or (isinstance(target, str) and is_quitting(target))

    def _choose(self, target: Target) -> None:
        """Act on a click, or on Enter. Unlike typed lines, these do not wait for the player's turn."""
        view = self._view()
        is_open = view.turn is Turn.PLAYER and (view.screen.places_stones or target not in set(view.screen.board))
        if self._can_choose(target) and (isinstance(target, str) or (target and is_open)):
            self._send(str(target))

    def _on_typing(self, key: KeyPressEvent) -> object:
        """Some terminals do not mark a paste, so all the letters that are waiting go in at once."""
        waiting, letters = key.key_processor.input_queue, [key.data]
        while waiting and len(waiting[0].key) == 1:
            letters.append(waiting.popleft().data)
        if len(self._line.text) > LONGEST_LINE:
            return NotImplemented
        self._insert("".join(letter for letter in letters if letter >= " "))
        return None

    def _paste(self, text: str) -> None:
        """As if it were typed, so each whole line counts."""
        *lines, rest = re.split(r"\r\n|\r|\n", text, maxsplit=_MOST_PASTED_LINES)
        if len(text) > LONGEST_LINE or len(lines) == _MOST_PASTED_LINES:
            self._warnings.append(too_long_notice())
            return
        for line in lines:
            self._insert(line)
            if self._line.text:
                self._line.validate_and_handle()
        self._insert(rest)

    def _insert(self, text: str) -> None:
        # One character more than the driver takes makes it refuse the line.
        self._line.insert_text(text[: max(LONGEST_LINE + 1 - len(self._line.text), 0)])

    def _send(self, line: str) -> bool:
        """Return False, which tells the prompt's buffer to clear."""
        self._warnings.clear()
        self._pressed, self._scroll = None, 0
        self._leave(None) if is_quitting(line) else self._session.send(line)
        return False

    def _leave(self, error: BaseException | None) -> None:
        self._endings.append(error)
        self._close()

    def _leave_soon(self, error: BaseException | None) -> None:
        """From the session's thread."""
        self._loop.call_soon_threadsafe(self._leave, error)

    def _close(self) -> None:
        if self._app.future and not self._app.is_done:
            self._app.exit()

    def _handle_signals(self) -> None:
        """The loop lets go of them when it closes. One that is ignored, as under `nohup`, stays so."""
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP):
                leave = functools.partial(self._leave, SystemExit(128 + number))
                if signal.getsignal(number) == signal.SIG_DFL:
                    self._loop.add_signal_handler(number, self._close if number == signal.SIGTSTP else leave)


async def _stand_still() -> None:
    """Until the shell brings the job back."""
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, handler)
    # A job that was killed meanwhile must hear of it before it reaches for the terminal again.
    await asyncio.sleep(_SIGNAL_SECONDS)
