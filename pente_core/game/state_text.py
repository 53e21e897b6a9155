"""A streak as one line of text: `pente-streak/1`, a CRC-32 of the rest, and a JSON object."""

import json
import re
import zlib
from typing import Any, NamedTuple, get_args

from pente_core.errors import PenteError, quote, seed_number, whole_number
from pente_core.game.losses import Losses
from pente_core.game.run_state import Result, RunState, ends_run
from pente_core.rules import Board, Rules

VERSION = 1
_TEXT = re.compile(r"pente-streak/([0-9]{1,4}) (.*)", re.DOTALL)


class Snapshot(NamedTuple):
    rules: Rules
    run_state: RunState
    result: Result | None
    skips_reply: bool
    last_board: Board | None
    losses: Losses
    given_seed: int | None


def write_state(state: Snapshot) -> str:
    fields = {
        "size": state.rules.size,
        "variant": state.rules.variant,
        "opening": state.rules.opening,
        **state.run_state._replace(moves=())._asdict(),
        "moves": " ".join(map(str, state.run_state.moves)),
        "result": state.result,
        "skips_reply": state.skips_reply,
        "last_board": state.last_board and " ".join(map(str, state.last_board.moves)),
        "losses": state.losses.as_text(),
    }
    if state.given_seed is not None:
        fields["given_seed"] = state.given_seed
    body = json.dumps(fields, separators=(",", ":"))
    return f"pente-streak/{VERSION} {_checksum(body)} {body}"


def read_state(text: object) -> Snapshot:
    found = _TEXT.fullmatch(text.strip()) if isinstance(text, str) else None
    if not found:
        raise PenteError("{text} is not the state of a streak", text=quote(text))
    if int(found[1]) > VERSION:
        raise PenteError("this streak is from a newer version: upgrade pente-core to use it")
    checksum, _, body = found[2].partition(" ")
    try:
        if int(found[1]) == VERSION and checksum == _checksum(body):
            return _state_in(json.loads(body))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise PenteError("the state of this streak is damaged")


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode(errors='replace')):08x}"


def _state_in(fields: Any) -> Snapshot:
    rules, result = Rules(size=fields["size"], variant=fields["variant"], opening=fields["opening"]), fields["result"]
    board = Board(fields["moves"], rules)
    if result not in (None, *get_args(Result)) or (board.outcome and not ends_run(result)):
        raise ValueError(result)
    seed, wins, number = (whole_number(name, fields[name], 0, 2**64 - 1) for name in ("seed", "wins", "number"))
    last_board = None if fields["last_board"] is None else Board(fields["last_board"], rules)
    run_state = RunState(seed, wins, number, board.moves)
    given_seed = seed_number(fields["given_seed"]) if "given_seed" in fields else None
    losses = Losses.from_text(fields["losses"])
    return Snapshot(rules, run_state, result, fields["skips_reply"] is True, last_board, losses, given_seed)
