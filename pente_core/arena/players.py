"""Player names: `level:3`, `engine:seconds=0.1,threads=2` and `gtp:COMMAND`."""

import re
import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pente_core.arena.checks import move_limits
from pente_core.arena.functions import factory_of, takes_a_board
from pente_core.arena.gtp.client import GtpSeat
from pente_core.arena.seats import Chooser, ChooserSeat, EngineSeat, Seat
from pente_core.engine import Engine
from pente_core.engine.engine import MAX_THREADS
from pente_core.engine.limits import Limits
from pente_core.errors import PenteError, quote, whole_number
from pente_core.game.levels import TOP_LEVEL
from pente_core.game.opponent import Opponent
from pente_core.rules import Board, Move

Contestant = str | Engine | Chooser | Callable[[int], Chooser] | Callable[[Board], Move]

LONGEST_NAME = 10_000
_ENGINE_OPTIONS = ("seconds", "nodes", "depth", "threads", "hash_mb", "weights")


@dataclass(frozen=True)
class Entrant:
    """A checked player. Nothing is started or loaded until `new_seat` is called."""

    new_seat: Callable[[], Seat]
    threads: int = 1
    is_shared: bool = False


def enter(player: Contestant, timeout: float) -> Entrant:
    """Check a player's name, object or factory. An outside engine gets `timeout` seconds for each reply."""
    if isinstance(player, str):
        return _named(player, timeout)
    if isinstance(player, Engine):
        return Entrant(lambda: EngineSeat(player, Limits()), is_shared=True)
    if hasattr(player, "choose") and not isinstance(player, type):
        chooser: Any = player
        return Entrant(lambda: ChooserSeat(lambda seed: chooser), is_shared=True)
    if callable(player) and player is not Engine:
        factory = factory_of(player)
        return Entrant(lambda: ChooserSeat(factory), is_shared=takes_a_board(player))
    raise _unknown(player)


def _named(name: str, timeout: float) -> Entrant:
    if len(name) > LONGEST_NAME or "\0" in name:
        raise _unknown(name)
    kind, _, details = name.partition(":")
    if kind == "level":
        level = whole_number("level", _number(details), 1, TOP_LEVEL)
        return Entrant(lambda: ChooserSeat(lambda seed: Opponent(level, seed=seed)))
    if name == "engine":
        return _engine({})
    if kind == "engine":
        return _engine(_engine_options(details))
    if kind == "gtp":
        command = _command_words(details)
        return Entrant(lambda: GtpSeat(command, timeout))
    raise _unknown(name)


def _unknown(player: object) -> PenteError:
    return PenteError(
        "{name} is not a player: give level:3, engine:seconds=0.1, engine:nodes=5000 or gtp:COMMAND",
        name=quote(player),
    )


def _number(text: str) -> object:
    """The number that the text spells, or else the text, for a range check to refuse."""
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return text


def _engine_options(details: str) -> dict[str, Any]:
    options: dict[str, Any] = {}
    # A comma ends a path only before the name of an option, so that the path may hold one.
    parts = re.split(rf",\s*(?=(?:{'|'.join(_ENGINE_OPTIONS)})=)", details)
    for setting in (
        each for part in parts for each in ([part] if "weights=" in part else re.split(r",\s*(?=\w+=)", part))
    ):
        name, _, value = setting.partition("=")
        if name not in _ENGINE_OPTIONS or not value:
            raise PenteError(
                "{text} is not an engine option: give NAME=VALUE with one of {names}",
                text=quote(setting),
                names=", ".join(_ENGINE_OPTIONS),
            )
        if name in options:
            raise PenteError("the engine option {name} is given twice", name=name)
        options[name] = Path(value) if name == "weights" else _number(value)
    return options


def _engine(options: dict[str, Any]) -> Entrant:
    limits = move_limits(**{name: options.pop(name, None) for name in ("seconds", "nodes", "depth")})
    threads = whole_number("threads", options.get("threads", 1), 1, MAX_THREADS)
    return Entrant(lambda: EngineSeat(Engine(**options), limits), threads)


def _command_words(text: str) -> list[str]:
    """Split a command at spaces and quotes. Nothing in it is expanded, and no shell ever sees it."""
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
