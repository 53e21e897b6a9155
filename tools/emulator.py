"""A program on a pseudo-terminal, watched through pyte. Tests, benchmarks and the README's picture use it."""

import contextlib
import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Self

import pyte

from pente_core import Player, Point

PENTE = (sys.executable, "-c", "from pente_cli.main import main; main(prog_name='pente')")
ARROWS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}

_STONE_COLOURS = {"000000": Player.BLACK, "black": Player.BLACK, "ffffff": Player.WHITE, "brightwhite": Player.WHITE}
_PATIENCE_SECONDS = 60
_CHUNK = 1024
_ALTERNATE_SCREEN = re.compile(rb"(\x1b\[\?1049[hl])")
_MODE = re.compile(rb"\x1b\[\?(\d+)([hl])")


class Terminal:
    """Use it in a `with` block, which ends the program. It `answers` when asked where its cursor is."""

    def __init__(
        self,
        command: Sequence[str],
        columns: int = 80,
        rows: int = 24,
        environment: Mapping[str, str] | None = None,
        *,
        answers: bool = True,
    ) -> None:
        self._ours, self._theirs = os.openpty()
        # pyte has no alternate screen, so there are two of its screens.
        self._main, self._alternate = (pyte.ByteStream(pyte.Screen(columns, rows)) for _ in range(2))
        self._shown = self._main
        if answers:
            for stream in (self._main, self._alternate):
                stream.listener.write_process_input = self.send  # type: ignore[union-attr, method-assign]
        self.output = self._undrawn = b""
        self.resize(columns, rows)
        self._first_settings = termios.tcgetattr(self._theirs)
        inherited = {name: value for name, value in os.environ.items() if name not in ("LINES", "COLUMNS")}
        self.process = subprocess.Popen(
            command,
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            env={**inherited, "TERM": "xterm-256color", **(environment or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self._theirs)

    @property
    def screen(self) -> pyte.Screen:
        listener = self._shown.listener
        assert listener
        return listener

    @property
    def lines(self) -> list[str]:
        # pyte's own `display` raises while a wide character is half drawn over.
        screen = self.screen
        return ["".join(screen.buffer[y][x].data for x in range(screen.columns)) for y in range(screen.lines)]

    @property
    def text(self) -> str:
        return "\n".join(line.rstrip() for line in self.lines)

    @property
    def is_as_it_was(self) -> bool:
        """Whether the line settings are back, the cursor shows, and no other mode is left on."""
        last_switches = dict(_MODE.findall(self.output))
        modes_on = {mode for mode, switch in last_switches.items() if switch == b"h"} - {b"7", b"25"}
        is_hidden = last_switches.get(b"25") == b"l"
        return not modes_on and not is_hidden and termios.tcgetattr(self._theirs) == self._first_settings

    def resize(self, columns: int, rows: int) -> None:
        for stream in (self._main, self._alternate):
            assert stream.listener
            stream.listener.resize(rows, columns)
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, keys: str) -> None:
        data = keys.encode(errors="surrogateescape")
        while data:
            # The program may be waiting for its output to be read before it reads any more.
            if select.select([], [self._ours], [], 0)[1]:
                data = data[os.write(self._ours, data[:_CHUNK]) :]
            else:
                self.read(0.001)

    def wait_for(self, wanted: str | Callable[[], object]) -> None:
        """Read until the screen shows this text, however it is spaced, or until the condition holds."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (wanted() if callable(wanted) else " ".join(wanted.split()) in " ".join(self.text.split())):
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited for {wanted!r}, and the screen shows:\n{self.text}")
            self.read(0.05)

    def wait_for_output(self, text: str) -> None:
        """Return as soon as the program writes this, without the time that drawing it here takes."""
        while text.encode() not in self._undrawn:
            if not select.select([self._ours], [], [], _PATIENCE_SECONDS)[0]:
                raise TimeoutError(f"waited for {text!r}")
            self._undrawn += (data := os.read(self._ours, 65536))
            self.output += data

    def wait_for_exit(self) -> int:
        self.wait_for(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def read(self, seconds: float) -> bool:
        """Take in what comes within this time, and return whether anything did."""
        data = b""
        with contextlib.suppress(OSError):
            while select.select([self._ours], [], [], 0 if data else seconds)[0]:
                if not (more := os.read(self._ours, 65536)):
                    break
                data += more
        self.output += data
        data, self._undrawn = self._undrawn + data, b""
        for piece in _ALTERNATE_SCREEN.split(data):
            if _ALTERNATE_SCREEN.fullmatch(piece):
                self._shown = self._alternate if piece.endswith(b"h") else self._main
            else:
                self._shown.feed(piece)
        return bool(data)

    def place_of(self, name: str) -> tuple[int, int]:
        """The column and the line of some text, or of a point. A point is found by the labels, as a player does."""
        lines = self.lines
        if not re.fullmatch(r"[A-T]\d+", name):
            return next((line.index(name), y) for y, line in enumerate(lines) if name in line)
        letters = next(line for line in lines if re.match(r" *A +B +C", line))
        row = str(Point.parse(name).row + 1)
        return letters.index(name[0]), next(y for y, line in enumerate(lines) if re.match(rf" *{row}\D", line[:5]))

    def symbol_at(self, name: str) -> str:
        x, y = self.place_of(name)
        return self.screen.buffer[y][x].data

    def stone_at(self, name: str) -> Player | None:
        """Whose stone shows on a point, at any scale, going by its colour."""
        x, y = self.place_of(name)
        return _STONE_COLOURS.get(self.screen.buffer[y][x].fg) if self.symbol_at(name) in "●◉XO▂" else None

    def mouse(self, name: str, event: str, button: int = 0) -> None:
        """`event` is `press`, `release` or `move`."""
        x, y = self.place_of(name)
        self.send(f"\x1b[<{35 if event == 'move' else button};{x + 1};{y + 1}{'m' if event == 'release' else 'M'}")

    def click(self, name: str) -> None:
        self.mouse(name, "press")
        self.mouse(name, "release")
