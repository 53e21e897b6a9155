"""An outside engine as a player. It may hang, die, or write anything at all."""

import contextlib
import errno
import queue
import threading
import time
from collections.abc import Sequence
from typing import IO, NamedTuple

from pente_core.arena.gtp import process_tree
from pente_core.arena.gtp.text import LONGEST_LINE, clean, is_cut_short
from pente_core.arena.seats import ForfeitError, Seat
from pente_core.engine.threads import raise_if_cancelled
from pente_core.errors import PenteError, quote
from pente_core.rules import Board, Player, Rules

LONGEST_REPLY_LINES = 1000
# Loading may take longer than a move does.
SHORTEST_START_SECONDS = 10.0

_QUIT_SECONDS = 1.0
_POLL_SECONDS = 0.25
_LONGEST_REMARK = 200


class Reply(NamedTuple):
    """Whether a command succeeded, and the first line of the answer."""

    is_success: bool
    text: str


def read_reply(stream: IO[bytes]) -> Reply:
    """Read up to the empty line that ends a reply. Raises EOFError if the stream ends first."""
    reply = None
    for _ in range(LONGEST_REPLY_LINES):
        raw = stream.readline(LONGEST_LINE)
        if not raw:
            raise EOFError
        if is_cut_short(raw):
            raise ForfeitError(f"wrote a line of more than {LONGEST_LINE} bytes")
        line = clean(raw).strip()
        if reply and not line:
            return reply
        if line and not reply:
            if line[0] not in "=?":
                raise ForfeitError(f"wrote {quote(line)}, which is not a GTP reply")
            reply = Reply(line[0] == "=", line[1:].strip())
    raise ForfeitError(f"wrote a reply of more than {LONGEST_REPLY_LINES} lines")


class Connection:
    """One run of an engine. Threads work its pipes, because a read or a write can block for ever."""

    def __init__(self, command: Sequence[str]) -> None:
        self._process = process_tree.start(command)
        self._commands: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[Reply | Exception] = queue.SimpleQueue()
        self._ending, self._has_ended = threading.Lock(), False
        self._strays: set[int] = set()
        self._last_remark = ""
        self._listener = threading.Thread(target=self._listen, args=[self._process.stderr], daemon=True)
        try:
            self._listener.start()
            threading.Thread(target=self._talk, args=[self._process.stdin, self._process.stdout], daemon=True).start()
        except RuntimeError as error:
            self.kill()
            raise OSError(errno.EAGAIN, str(error)) from None

    def ask(self, command: str, timeout: float) -> Reply:
        """Send a command and wait for the reply. If none comes, end the engine and raise ForfeitError."""
        self._commands.put(command)
        reply = self._wait(timeout)
        if isinstance(reply, Reply):
            return reply
        if isinstance(reply, TimeoutError):
            reason = f"did not answer {quote(command)} within {timeout:g} s"
        else:
            reason = str(reply) if isinstance(reply, ForfeitError) else self._cause_of_death()
        self.kill()
        raise ForfeitError(reason)

    def quit(self) -> None:
        """Give the engine a moment to leave by itself, and then end whatever is left."""
        if not self._has_ended:
            self._strays = process_tree.descendants(self._process)
            self._commands.put("quit")
            self._commands.put(None)
            self._listener.join(_QUIT_SECONDS)
        self.kill()

    def kill(self) -> None:
        """End the engine and all that it started. Any thread may call this, more than once."""
        with self._ending:
            if not self._has_ended:
                process_tree.kill(self._process, self._strays)
                self._has_ended = True
                self._commands.put(None)
                self._replies.put(EOFError())

    def _wait(self, timeout: float) -> Reply | Exception:
        deadline = time.monotonic() + timeout
        while (left := deadline - time.monotonic()) > 0:
            # A child of a dead engine can hold the pipe open, so the end of the output may never come.
            was_dead = self._process.poll() is not None
            with contextlib.suppress(queue.Empty):
                return self._replies.get(timeout=min(left, _POLL_SECONDS))
            if was_dead:
                return EOFError()
        return TimeoutError()

    def _cause_of_death(self) -> str:
        self._listener.join(_QUIT_SECONDS)
        self.kill()
        remark = f" after writing {self._last_remark!a}" if self._last_remark else ""
        return f"ended with status {self._process.returncode}{remark}"

    def _talk(self, commands: IO[bytes], replies: IO[bytes]) -> None:
        try:
            with replies, commands:
                for command in iter(self._commands.get, None):
                    commands.write(f"{command}\n".encode())
                    commands.flush()
                    self._replies.put(read_reply(replies))
        except (OSError, EOFError, ForfeitError) as failure:
            self._replies.put(failure)

    def _listen(self, remarks: IO[bytes]) -> None:
        with remarks:
            while line := remarks.readline(LONGEST_LINE):
                self._last_remark = clean(line[:_LONGEST_REMARK]).strip() or self._last_remark


class GtpSeat(Seat):
    """Keeps one engine running from game to game, and starts it again after a failure."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        super().__init__()
        self._command, self._timeout = command, timeout
        self._connection: Connection | None = None
        self._moves_known = 0

    def new_game(self, rules: Rules, seed: int) -> None:
        self._moves_known = 0
        if self._connection:
            with contextlib.suppress(ForfeitError):
                self._set_up(rules, self._timeout)
                return
            self._connection.kill()
        try:
            self._connection = Connection(self._command)
            raise_if_cancelled(self._cancel)
            self._set_up(rules, max(self._timeout, SHORTEST_START_SECONDS))
        except (OSError, UnicodeError, ForfeitError) as error:
            reason = error.strerror if isinstance(error, OSError) else f"it {error}"
            raise PenteError(
                "the GTP engine {program} cannot start: {reason}", program=quote(self._command[0]), reason=reason
            ) from None

    def catch_up(self, board: Board) -> None:
        for index, move in enumerate(board.moves[self._moves_known :], self._moves_known):
            self._require(f"play {(Player.WHITE if index % 2 else Player.BLACK).value} {move}", self._timeout)
        self._moves_known = len(board.moves)

    def choose(self, board: Board) -> str | None:
        move = self._require(f"genmove {board.turn.value}", self._timeout)
        self._moves_known += 1
        return None if move.lower() == "resign" else move

    def interrupt(self) -> None:
        super().interrupt()
        if connection := self._connection:
            connection.kill()

    def close(self) -> None:
        if self._connection:
            self._connection.quit()
            self._connection = None

    def _set_up(self, rules: Rules, timeout: float) -> None:
        self._require(f"boardsize {rules.size}", timeout)
        self._require("clear_board", timeout)

    def _require(self, command: str, timeout: float) -> str:
        assert self._connection, "new_game comes first"
        reply = self._connection.ask(command, timeout)
        if not reply.is_success:
            raise ForfeitError(f"refused {quote(command)} with {quote(reply.text)}")
        return reply.text
