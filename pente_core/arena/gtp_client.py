"""One run of an outside GTP engine. It may hang, die, or write anything at all."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import psutil

from pente_core.arena.checks import LONGEST_LINE, clean_line
from pente_core.arena.result import ForfeitError
from pente_core.engine.threads import raise_if_cancelled
from pente_core.errors import quote

_LONGEST_REPLY_LINES = 1000
_LONGEST_REMARK = 200
_QUIT_SECONDS = 1.0
_POLL_SECONDS = 0.05


async def read_reply(stream: asyncio.StreamReader) -> str:
    """The first line of a reply, which starts with `=` or `?`. Raises EOFError if the stream ends first."""
    reply = ""
    for _ in range(_LONGEST_REPLY_LINES):
        try:
            line = clean_line(await stream.readuntil()).strip()
        except asyncio.LimitOverrunError:
            raise ForfeitError("wrote a line of more than {most} bytes", most=LONGEST_LINE) from None
        if reply and not line:
            return reply
        if (reply := reply or line) and reply[0] not in "=?":
            raise ForfeitError("wrote {text}, which is not a GTP reply", text=quote(line))
    raise ForfeitError("wrote a reply of more than {most} lines", most=_LONGEST_REPLY_LINES)


class Connection(asyncio.SubprocessProtocol):
    """It has its own event loop, which runs only during a call. No shell sees the command."""

    def __init__(self, command: Sequence[str], cancel: threading.Event) -> None:
        self._cancel, self._remarks, self._is_leaving = cancel, b"", False
        self._family: set[psutil.Process] = set()
        # On Windows only this loop can start a process, and Jupyter makes another the default.
        self._runner = asyncio.Runner(loop_factory=getattr(asyncio, "ProactorEventLoop", asyncio.new_event_loop))
        loop = self._runner.get_loop()
        self._replies, self._has_exited = asyncio.StreamReader(LONGEST_LINE, loop), asyncio.Event()
        flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        try:
            start = loop.subprocess_exec(lambda: self, *command, start_new_session=True, creationflags=flags)
            self._process, _ = self._runner.run(start)
        except (OSError, UnicodeError) as error:
            self._runner.close()
            if isinstance(error, FileNotFoundError):
                raise ForfeitError("is no file here or on the PATH") from None
            raise ForfeitError("is not a program that the system can run ({error})", error=error) from None

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == 2:
            self._remarks = (self._remarks + data)[-LONGEST_LINE:]
        elif not self._is_leaving:
            self._replies.feed_data(data)

    def process_exited(self) -> None:
        self._has_exited.set()
        # Its last words may still be on their way, but a child of it can hold the pipe open for ever.
        self._runner.get_loop().call_later(5 * _POLL_SECONDS, self._replies.set_exception, EOFError())

    def ask(self, command: str, timeout: float) -> str:
        """The text of the reply. Raises ForfeitError if that is a refusal, or none comes."""
        self._send(command)
        try:
            reply = self._runner.run(self._reply(time.monotonic() + timeout))
        except TimeoutError:
            text, seconds = quote(command), f"{timeout:g}"
            raise ForfeitError("did not answer {command} within {seconds} s", command=text, seconds=seconds) from None
        except EOFError:
            raise self._cause_of_death() from None
        if reply[0] == "?":
            raise ForfeitError("refused {command} with {text}", command=quote(command), text=quote(reply[1:].strip()))
        return reply[1:].strip()

    def note_family(self) -> None:
        """A process that has left the engine's group, or is on Windows, can be found only while its parent lives."""
        if not self._has_exited.is_set():
            with contextlib.suppress(psutil.Error):
                engine = psutil.Process(self._process.get_pid())
                self._family |= {engine, *engine.children(recursive=True)}

    def close(self) -> None:
        """Give the engine a moment to leave by itself, and then end it and all that it started."""
        # The calling thread may be running a loop of its own.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(self._close).result()

    def _close(self) -> None:
        self._is_leaving = True
        with self._runner, contextlib.closing(self._process):
            self.note_family()
            self._send("quit").close()
            self._wait_for_exit(0 if self._cancel.is_set() else _QUIT_SECONDS)
            if sys.platform != "win32":
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.get_pid(), signal.SIGKILL)
            for process in self._family:
                with contextlib.suppress(psutil.Error):
                    process.kill()
            self._wait_for_exit(10 * _QUIT_SECONDS)

    def _send(self, command: str) -> asyncio.WriteTransport:
        pipe: asyncio.WriteTransport = self._process.get_pipe_transport(0)  # type: ignore[assignment]
        pipe.write(f"{command}\n".encode())
        return pipe

    async def _reply(self, deadline: float) -> str:
        reading = asyncio.create_task(read_reply(self._replies))
        try:
            while not (await asyncio.wait([reading], timeout=min(_POLL_SECONDS, deadline - time.monotonic())))[0]:
                raise_if_cancelled(self._cancel)
                if time.monotonic() >= deadline:
                    raise TimeoutError
            return reading.result()
        finally:
            reading.cancel()

    def _wait_for_exit(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            self._runner.run(asyncio.wait_for(self._has_exited.wait(), seconds))

    def _cause_of_death(self) -> ForfeitError:
        status = self._process.get_returncode()
        if remark := clean_line(self._remarks.strip().rpartition(b"\n")[2][:_LONGEST_REMARK]).strip():
            return ForfeitError("ended with status {status} after writing {text}", status=status, text=ascii(remark))
        return ForfeitError("ended with status {status}", status=status)
