"""Whatever a caller gives as a player becomes a `Seat`, which is all that the referee knows."""

import contextlib
import functools
import inspect
import numbers
import random
import re
import shlex
import sys
import threading
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Protocol

from pente_core.arena.checks import move_limits
from pente_core.arena.result import ForfeitError
from pente_core.engine import Engine
from pente_core.engine.engine import MAX_THREADS
from pente_core.engine.question import Limits
from pente_core.errors import PenteError, quote, whole_number
from pente_core.game.ai.levels import TOP_LEVEL
from pente_core.game.ai.opponent import Opponent
from pente_core.rules import Board, Move, Player
from pente_core.rules.replay import start_of

if TYPE_CHECKING:
    from pente_core.arena.gtp_client import Connection

_LONGEST_NAME = 10_000
_ENGINE_OPTIONS = ("seconds", "nodes", "depth", "threads", "hash_mb", "weights")
# Loading may take longer than a move does.
_SHORTEST_START_SECONDS = 10.0


class Chooser(Protocol):
    """Anything that picks moves, as `Opponent` does."""

    def choose(self, board: Board, /) -> Move:
        """A move for the side to move."""


Contestant = str | Engine | Chooser | Callable[..., Chooser] | Callable[[Board], Move]


class Seat:
    """A checked player, which starts nothing before its first game. Each referee has a copy, with its own `cancel`.

    If it `is_shared`, all the copies are one object of the caller's. If it `is_fixed`, a line always gets one reply.
    """

    threads, is_shared, is_fixed = 1, False, False
    cancel: threading.Event

    def expect(self, openings: Sequence[Board]) -> None:
        """Before the match, refuse openings that this player could not be told."""

    def new_game(self, opening: Board, seed: int) -> None:
        raise NotImplementedError

    def catch_up(self, board: Board) -> None:
        """Learn of the moves played since the last turn."""

    def choose(self, board: Board) -> Move | None:
        """A move, or None to resign. Only this is timed."""
        raise NotImplementedError

    def close(self) -> None:
        """End the player's process, if it has one. The next game starts another."""


class _ChooserSeat(Seat):
    def __init__(self, from_seed: Callable[[int], Any], *, is_shared: bool = False) -> None:
        self._from_seed, self.is_shared = from_seed, is_shared

    def new_game(self, opening: Board, seed: int) -> None:
        self._chooser = self._from_seed(seed)
        if not callable(getattr(self._chooser, "choose", None)):
            raise PenteError("a player needs a method choose(board), which {value} lacks", value=quote(self._chooser))

    def choose(self, board: Board) -> Move:
        move: Move | numbers.Integral | None = self._chooser.choose(board)
        if move is None:
            raise ForfeitError("gave no move")
        if isinstance(move, numbers.Integral):
            raise ForfeitError("gave the number {value} for a move: learn.point_of makes it a point", value=quote(move))
        return move


class _EngineSeat(Seat):
    def __init__(self, make: Callable[[], Engine], limits: Limits, threads: int = 1, is_shared: bool = False) -> None:
        self._make, self._limits, self.threads, self.is_shared = make, limits, threads, is_shared
        self.is_fixed = threads == 1 and not (limits.seconds or limits.is_endless)

    @functools.cached_property
    def _engine(self) -> Engine:
        return self._make()

    def new_game(self, opening: Board, seed: int) -> None:
        self._engine.clear()

    def choose(self, board: Board) -> Move:
        return self._engine.search(board, **vars(self._limits), cancel=self.cancel).move


class _GtpSeat(Seat):
    """Keeps one engine running from game to game, and starts it again after a failure."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._connection: Connection | None = None
        self._needs_set_up, self._moves_known = False, 0

    def expect(self, openings: Sequence[Board]) -> None:
        starts = [start for start in map(start_of, openings) if start != Board(rules=start.rules)]
        if any(start.captured(side) for start in starts for side in Player):
            raise PenteError("GTP cannot set up a position with captures: give the moves that lead to it")
        self._needs_set_up = bool(starts)

    def new_game(self, opening: Board, seed: int) -> None:
        from pente_core.arena.gtp_client import Connection  # asyncio would slow the start of every GTP server.

        self._moves_known = 0
        if self._connection:
            with contextlib.suppress(ForfeitError):
                return self._set_up(start_of(opening), self._timeout)
            self.close()
        try:
            self._connection = Connection(self._command, self.cancel)
            self._set_up(start_of(opening), max(self._timeout, _SHORTEST_START_SECONDS))
            self._connection.note_family()
        except ForfeitError as error:
            program = quote(self._command[0])
            raise PenteError("the GTP engine {program} cannot start: it {did}", program=program, did=error) from None

    def catch_up(self, board: Board) -> None:
        sides = (board.turn, board.turn.other)
        for index, move in enumerate(board.moves[self._moves_known :], self._moves_known - len(board.moves)):
            self._ask(f"play {sides[index % 2].value} {move}")
        self._moves_known = len(board.moves)

    def choose(self, board: Board) -> str | None:
        move = self._ask(f"genmove {board.turn.value}")
        self._moves_known += 1
        return None if move.lower() == "resign" else move

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    def _set_up(self, start: Board, timeout: float) -> None:
        self._ask(f"boardsize {start.rules.size}", timeout)
        self._ask("clear_board", timeout)
        if self._needs_set_up and self._ask("known_command gogui-setup") != "true":
            raise ForfeitError("lacks the command gogui-setup, which a set-up position needs")
        if start != Board(rules=start.rules):
            stones = (f"{side.value} {point}" for point in start if (side := start[point]))
            self._ask(" ".join(["gogui-setup", *stones]))
            self._ask(f"gogui-setup_player {start.turn.value}")

    def _ask(self, command: str, timeout: float | None = None) -> str:
        assert self._connection, "new_game comes first"
        return self._connection.ask(command, timeout or self._timeout)


class _RandomPlayer(random.Random):
    def choose(self, board: Board) -> Move:
        return self.choice(board.legal_moves())


def seat_of(player: Contestant, timeout: float) -> Seat:
    """An outside engine gets `timeout` seconds for each reply."""
    if isinstance(player, str):
        return _named(player, timeout)
    if isinstance(player, Engine):
        return _EngineSeat(lambda: player, Limits(), is_shared=True)
    if hasattr(player, "choose") and not isinstance(player, type):
        return _ChooserSeat(lambda _: player, is_shared=True)
    if not callable(player) or player is Engine:
        raise _unknown(player)
    function: Callable[[Any], Any] = player
    parameters = _parameters_of(function)
    if isinstance(function, type) or [each.name for each in parameters[:1]] == ["seed"]:
        return _ChooserSeat(_from_seed(function, parameters))
    one_at_a_time = threading.Lock()

    def choose(board: Board) -> Any:
        with one_at_a_time:
            return function(board)

    return _ChooserSeat(lambda _: SimpleNamespace(choose=choose), is_shared=True)


def _parameters_of(function: Callable[..., object]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except ValueError:  # Some compiled functions have no signature.
        return [inspect.Parameter("arguments", inspect.Parameter.VAR_POSITIONAL)]


def _from_seed(make: Callable[..., Any], parameters: list[inspect.Parameter]) -> Callable[[int], Any]:
    """The seed goes to the parameter of that name, or to the only one that has no default, or to `*arguments`."""
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    match [each for each in named if each.name == "seed" or each.default is each.empty]:
        case []:
            return make if parameters and parameters[0].kind is parameters[0].VAR_POSITIONAL else lambda _: make()
        case [only] if only.kind is not only.POSITIONAL_ONLY:
            return lambda seed: make(**{only.name: seed})
        case [only] if only is parameters[0]:
            return make
    raise PenteError("{name} needs more than a seed: give a function of the seed that makes it", name=quote(make))


def _named(name: str, timeout: float) -> Seat:
    kind, colon, details = name.partition(":")
    if len(name) > _LONGEST_NAME or "\0" in name:
        raise _unknown(name)
    if name == "random":
        return _ChooserSeat(_RandomPlayer)
    if kind == "level":
        return _ChooserSeat(functools.partial(Opponent, whole_number("level", _number(details), 1, TOP_LEVEL)))
    if kind == "engine":
        options = _engine_options(details) if colon else {}
        limits = move_limits(*(options.pop(limit, None) for limit in ("seconds", "nodes", "depth")))
        threads = whole_number("threads", options.get("threads", 1), 1, MAX_THREADS)
        return _EngineSeat(functools.partial(Engine, **options), limits, threads)
    if kind == "gtp":
        return _GtpSeat(_command_words(details), timeout)
    raise _unknown(name)


def _unknown(player: object) -> PenteError:
    return PenteError(
        "{name} is not a player: give random, level:3, engine:seconds=0.1, engine:nodes=5000 or gtp:COMMAND",
        name=quote(player),
    )


def _number(text: str) -> object:
    """The number that the text spells, or else the text, for a range check to refuse."""
    for kind in (int, float):
        with contextlib.suppress(ValueError):
            return kind(text)
    return text


def _engine_options(details: str) -> dict[str, Any]:
    options: dict[str, Any] = {}
    # A comma ends a path only before the name of an option, so that the path may hold one.
    for part in re.split(rf",\s*(?=(?:{'|'.join(_ENGINE_OPTIONS)})=)", details):
        for setting in [part] if "weights=" in part else re.split(r",\s*(?=\w+=)", part):
            name, _, value = setting.partition("=")
            if name not in _ENGINE_OPTIONS or not value:
                raise PenteError(
                    "{text} is not an engine option: give NAME=VALUE with one of {names}",
                    text=quote(setting),
                    names=", ".join(_ENGINE_OPTIONS),
                )
            if name in options:
                raise PenteError("the engine option {name} is given twice", name=name)
            options[name] = value if name == "weights" else _number(value)
    return options


def _command_words(text: str) -> list[str]:
    """Split a command at spaces and quotes. Nothing in it is expanded."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # Backslashes belong to paths there.
    try:
        command = list(words)
    except ValueError:
        raise PenteError("the command {text} has an unfinished quote", text=quote(text)) from None
    if not command or not command[0]:
        raise PenteError("gtp: needs a command after the colon")
    return command
