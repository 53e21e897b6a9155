"""The full screen, with the mouse and the arrow keys. prompt_toolkit runs the terminal and gives it back."""

import asyncio
import contextlib
import os
import re
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import click
from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from pente_cli.failures import held_warnings
from pente_cli.render import Look, Text, Tone
from pente_cli.sessions.driver import LONGEST_LINE, Button, Driver, View, is_quitting, too_long_notice
from pente_cli.sessions.session import Turn
from pente_cli.terminal.background import Background
from pente_cli.terminal.canvas import Canvas, Target
from pente_cli.terminal.lines import last_words, lay_out
from pente_cli.terminal.mouse import mouse_event
from pente_cli.terminal.picture import draw
from pente_cli.terminal.pointing import Pointing
from pente_cli.terminal.window import CanvasWindow, repaint
from pente_core import PenteError, Point

if TYPE_CHECKING:
    from prompt_toolkit.key_binding.key_bindings import NotImplementedOrNone

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_OTHER_KEYS = ("home", "end", "pageup", "pagedown", "f5")
_WHEEL = {MouseEventType.SCROLL_UP: "left", MouseEventType.SCROLL_DOWN: "right"}
# The rows by which each key scrolls a page.
_SCROLLS = {"up": -1, "down": 1, "left": -3, "right": 3, "pageup": -15, "pagedown": 15}


def run_clickable(driver: Driver, look: Look) -> None:
    """However it ends, the terminal is as it was, and the last board is in its scrollback."""
    has_failed = True
    try:
        with held_warnings() as warnings:
            _Screen(driver, look, warnings).run()
        has_failed = False
    except (KeyboardInterrupt, SystemExit):
        has_failed = False
        raise
    finally:
        # After a hang-up there is no terminal to write to.
        with contextlib.suppress(OSError):
            farewell = [] if has_failed else driver.farewell()
            click.echo("".join(f"{line}\n" for line in [*_last_board(driver, look), *last_words(farewell)]), nl=False)


def _last_board(driver: Driver, look: Look) -> list[str]:
    if not (screen := driver.last_screen()):
        return []
    # The news of a game in progress speaks of a screen that has gone.
    has_result = screen.board.outcome or any(text.tone is Tone.BAD for text in screen.paragraphs())
    return lay_out(screen if has_result else screen._replace(news=()), look._replace(has_round_stones=False))


class _Screen:
    def __init__(self, driver: Driver, look: Look, warnings: deque[str]) -> None:
        self._look, self._warnings = look, warnings
        self._pointing, self._scroll, self._was_cut = Pointing(), 0, False
        self._endings: list[BaseException | None] = []
        self._line = Buffer(multiline=False, accept_handler=self._take_typing, on_text_changed=self._limit_line)
        self._window = CanvasWindow(self._line, self._draw, self._on_mouse)
        self._app: Application[bool] = Application(
            Layout(self._window),
            key_bindings=self._keys(),
            full_screen=True,
            mouse_support=True,
            max_render_postpone_time=None,
            input=self._keyboard(),
        )
        if look.has_round_stones:
            self._app.before_render += lambda app: self._window.ask_for_width(app.output)
        self._session = Background(driver, self._app.invalidate, self._leave_soon)

    def _keyboard(self) -> Input | None:
        """None leaves the choice to prompt_toolkit, which reads the Windows console in its own way."""
        if sys.platform == "win32":
            return None
        from pente_cli.terminal.keyboard import Keyboard  # Windows cannot import it.

        return Keyboard(lambda: self._soon(self._say_cut))

    def run(self) -> None:
        try:
            with self._signals_handled():
                self._session.start()
                # Ctrl-Z ends the application too, since only that gives all of the terminal back.
                while self._run_application():
                    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                    os.kill(os.getpid(), signal.SIGTSTP)
                    signal.signal(signal.SIGTSTP, handler)
                    # A job that was killed while it stood still must not reach for the terminal again.
                    for error in filter(None, self._endings):
                        raise error
        except EOFError:
            pass
        finally:
            self._session.stop()

    def _run_application(self) -> bool:
        """Return whether it is only suspended."""

        def begin() -> None:
            # prompt_toolkit would show an error and carry on.
            asyncio.get_running_loop().set_exception_handler(lambda _, context: self._leave(context.get("exception")))
            for error in self._endings[:1]:
                self._leave(error)

        return self._app.run(pre_run=begin, set_exception_handler=False)

    def _draw(self, canvas: Canvas) -> str:
        view = self._view()
        self._scroll = draw(canvas, view, self._look, self._pointing.focus(view), self._scroll)
        return view.prompt

    def _on_mouse_report(self, key: KeyPressEvent) -> "NotImplementedOrNone":
        event = mouse_event(key.data)
        return self._on_mouse(event) if event else NotImplemented

    def _on_mouse(self, event: MouseEvent) -> "NotImplementedOrNone":
        target = self._window.canvas.target_at(*event.position)
        has_moved = self._pointing.hover(target)
        if event.event_type is MouseEventType.MOUSE_DOWN:
            is_heard = event.button is MouseButton.LEFT and (not self._session.is_busy or _quits(target))
            self._pointing.press(target if is_heard else None)
        elif event.event_type is MouseEventType.MOUSE_UP:
            self._choose(self._pointing.release(target))
        elif event.event_type in _WHEEL:
            self._follow_key(_WHEEL[event.event_type])
        elif not has_moved:
            return NotImplemented
        return None

    def _view(self) -> View:
        view, notices = self._session.view, list(self._warnings)
        if self._was_cut:
            notices.append(too_long_notice())
        return view._replace(screen=view.screen.with_news(*(Text(line, Tone.BAD) for line in notices)))

    def _keys(self) -> KeyBindings:
        keys, is_line_empty = KeyBindings(), Condition(lambda: not self._line.text)
        for key in (*_ARROWS, *_OTHER_KEYS):
            keys.add(key, filter=is_line_empty)(self._key(key))
        keys.add("enter", filter=is_line_empty)(lambda _: self._enter())
        keys.add("c-d", filter=is_line_empty)(lambda _: self._leave(None))
        keys.add("c-p")(lambda _: self._line.history_backward())
        keys.add("c-n")(lambda _: self._line.history_forward())
        keys.add("c-l")(repaint)
        keys.add("<bracketed-paste>")(lambda event: self._paste(event.data))
        for digit in "-0123456789":
            # Alt with digits would repeat the next edit up to a million times.
            keys.add("escape", digit)(lambda _: None)
        keys.add(Keys.Vt100MouseEvent)(self._on_mouse_report)
        keys.add(Keys.CPRResponse)(self._window.take_cursor_report)
        keys.add("c-z")(lambda _: self._suspend())
        for key in ("c-c", "<sigint>"):
            keys.add(key)(lambda _: self._leave(KeyboardInterrupt()))
        return keys

    def _key(self, key: str) -> Callable[[KeyPressEvent], None]:
        def on_key(_: KeyPressEvent) -> None:
            if not self._follow_key(key) and key in _ARROWS:
                self._pointing.step(self._view(), *_ARROWS[key])

        return on_key

    def _follow_key(self, key: str) -> bool:
        """Scroll a page, or send the command that the key stands for. Return whether it has such a meaning."""
        view = self._view()
        if view.page:
            self._scroll += _SCROLLS.get(key, 0)
        elif key in view.keys:
            self._send(view.keys[key])
        return bool(view.page) or key in view.keys

    def _enter(self) -> None:
        if not self._window.canvas.has_targets:
            return  # The window is too small to show what Enter would do.
        if target := self._pointing.entered(self._view()):
            self._choose(target)
        elif not self._session.is_busy:
            self._send("")

    def _choose(self, target: Target | None) -> None:
        """Act on a click, or on Enter. Unlike typed lines, these do not wait for the player's turn."""
        view = self._view()
        if self._session.is_busy and not _quits(target):
            return
        if isinstance(target, Button):
            self._send(target.word)
        elif target and view.turn is Turn.PLAYER and (target not in view.screen.board or view.screen.places_stones):
            self._send(str(target))

    def _paste(self, text: str) -> None:
        """As if it were typed, so each whole line counts."""
        *lines, rest = re.split(r"\r\n|\r|\n", text[:LONGEST_LINE])
        for line in lines:
            self._line.insert_text(line)
            if self._line.text:
                self._line.validate_and_handle()
        self._line.insert_text(rest)
        if len(text) > LONGEST_LINE:
            self._was_cut = True

    def _limit_line(self, line: Buffer) -> None:
        if len(line.text) > LONGEST_LINE:
            line.text, self._was_cut = line.text[:LONGEST_LINE], True

    def _say_cut(self) -> None:
        self._was_cut = True
        self._app.invalidate()

    def _take_typing(self, line: Buffer) -> bool:
        was_cut = self._was_cut and len(line.text) == LONGEST_LINE
        self._send(line.text)
        self._was_cut = was_cut
        return False

    def _send(self, line: str) -> None:
        view, preview = self._session.view, None
        if is_quitting(line):
            self._leave(None)
            return
        with contextlib.suppress(PenteError):
            preview = view.showing(Point.parse(line)) if view.turn is Turn.PLAYER and not view.page else None
        self._pointing.forget_press()
        self._warnings.clear()
        self._scroll, self._was_cut = 0, False
        self._session.send(line, preview)

    def _leave(self, error: BaseException | None, *, for_a_while: bool = False) -> None:
        if self._app.future and not self._app.is_done:
            self._app.exit(exception=error) if error else self._app.exit(result=for_a_while)

    def _leave_soon(self, error: BaseException | None) -> None:
        # An application that is not running yet finds it here.
        self._endings.append(error)
        self._soon(lambda: self._leave(error))

    def _soon(self, action: Callable[[], object]) -> None:
        """From another thread or a signal handler."""
        if loop := self._app.loop:
            with contextlib.suppress(RuntimeError):  # The loop has just closed.
                loop.call_soon_threadsafe(action, context=self._app.context)

    def _suspend(self) -> None:
        if sys.platform != "win32":
            self._leave(None, for_a_while=True)

    @contextlib.contextmanager
    def _signals_handled(self) -> Iterator[None]:
        def on_signal(number: int, _: Any) -> None:
            if number == getattr(signal, "SIGTSTP", None):
                self._soon(self._suspend)
            else:
                self._leave_soon(SystemExit(128 + number))

        with contextlib.ExitStack() as handlers:
            for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP"):
                if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
                    handlers.callback(signal.signal, number, signal.signal(number, on_signal))
            yield


def _quits(target: Target | None) -> bool:
    return isinstance(target, Button) and is_quitting(target.word)
