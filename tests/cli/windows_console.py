"""Runs `pente play` in this process's Windows console, and plays it from a thread. The test starts it.

Usage: python -m tests.cli.windows_console escapes|records REPORT

Since Windows 10, prompt_toolkit reads and writes escape codes. Wine's console ignores those, so pyte draws them.
An older console has records for the mouse and calls that draw, and its own buffer is read.
"""

import ctypes
import msvcrt
import os
import re
import sys
import threading
import time
import traceback
from ctypes import wintypes
from pathlib import Path

import pyte
from prompt_toolkit.input import win32 as win32_input
from prompt_toolkit.output import vt100, windows10
from prompt_toolkit.output.win32 import Win32Output
from prompt_toolkit.win32_types import COORD, INPUT_RECORD

from pente_cli.main import main
from pente_core.game import SavedStreak

KERNEL = ctypes.windll.kernel32
KEYBOARD, STANDARD_OUTPUT = -10, -11
KEY_EVENT, MOUSE_EVENT = 1, 2


def handle(number):
    return wintypes.HANDLE(KERNEL.GetStdHandle(number))


def post(record):
    assert KERNEL.WriteConsoleInputW(handle(KEYBOARD), ctypes.byref(record), 1, ctypes.byref(wintypes.DWORD()))


def send(text):
    for letter in text:
        record = INPUT_RECORD(EventType=KEY_EVENT)
        key = record.Event.KeyEvent
        key.KeyDown, key.RepeatCount, key.uChar.UnicodeChar = True, 1, letter
        post(record)


class Escapes:
    def __init__(self):
        rows, columns = Win32Output(sys.stdout).get_size()
        self._screen, self._lock = pyte.Screen(columns, rows), threading.Lock()
        self._stream = pyte.Stream(self._screen)
        vt100.flush_stdout = self._draw

    def _draw(self, _stream, text):
        with self._lock:
            self._stream.feed(text)

    def lines(self):
        with self._lock:
            return self._screen.display

    def click(self, x, y):
        send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")


class Records:
    def __init__(self):
        windows10.is_win_vt100_enabled = win32_input._is_win_vt100_input_enabled = lambda: False
        self._size = Win32Output(sys.stdout).get_size()

    def lines(self):
        # The screen draws in a buffer of its own, and this name opens whichever is shown.
        shown, lines = os.open("CONOUT$", os.O_RDWR), []
        console = wintypes.HANDLE(msvcrt.get_osfhandle(shown))
        for y in range(self._size.rows):
            line, count = ctypes.create_unicode_buffer(self._size.columns + 1), ctypes.byref(wintypes.DWORD())
            KERNEL.ReadConsoleOutputCharacterW(console, line, self._size.columns, COORD(0, y), count)
            lines.append(line.value)
        os.close(shown)
        return lines

    def click(self, x, y):
        for buttons in (1, 0):
            record = INPUT_RECORD(EventType=MOUSE_EVENT)
            record.Event.MouseEvent.MousePosition, record.Event.MouseEvent.ButtonState = COORD(x, y), buttons
            post(record)


def play(console, report):
    def wait_for(condition):
        deadline = time.monotonic() + 120
        while not condition("\n".join(console.lines())):
            assert time.monotonic() < deadline, "\n".join(console.lines())
            time.sleep(0.05)

    def wait_for_turn(stones):
        wait_for(lambda text: "Your move" in text and len(SavedStreak(os.environ["PENTE_HOME"]).board.moves) == stones)

    try:
        wait_for_turn(0)
        lines = console.lines()
        letters = next(line for line in lines if re.match(r" *A +B +C", line))
        console.click(letters.index("C"), next(y for y, line in enumerate(lines) if re.match(r" *11\D", line)))
        wait_for_turn(2)
        send("N1\r")
        wait_for_turn(4)
        report.write_text("\n".join(console.lines()), encoding="utf-8")
        send("\x03")
    except BaseException:
        report.write_text(traceback.format_exc(), encoding="utf-8")
        os._exit(2)


if __name__ == "__main__":
    console = {"escapes": Escapes, "records": Records}[sys.argv[1]]()
    threading.Thread(target=play, args=(console, Path(sys.argv[2])), daemon=True).start()
    main(["play", "--seed", "1"])
