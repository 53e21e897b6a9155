"""The streak game, with no input or output."""

import copy
import re
import threading
import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from pente_core.errors import IllegalMoveError, PenteError, quote, seed_number, whole_number
from pente_core.game.ai import checked_hash_mb, new_seed
from pente_core.game.ai.levels import TOP_LEVEL
from pente_core.game.ai.memory import Memory
from pente_core.game.finished import LOSSES, Result, result_of
from pente_core.rules import Board, Player, Point, Rules

if TYPE_CHECKING:
    from pente_core.game.ai.opponent import Opponent

# 2**64 over the golden ratio, so that the rounds of nearby seeds share no seed.
_SEED_STEP = 0x9E3779B97F4A7C15
# The text of a streak is `pente-streak/`, this version, a CRC-32 of the rest, and a JSON object.
_TEXT_VERSION = 1


class RunState(NamedTuple):
    """All that is needed to resume a run. `number` counts its rounds from 1, drawn ones included."""

    seed: int
    wins: int = 0
    number: int = 1
    moves: tuple[Point, ...] = ()

    def after(self, board: Board, result: Result | None) -> "RunState":
        """The state once the round has reached this board. A win or a draw starts the next round."""
        if result in ("won", "drawn"):
            return RunState(self.seed, self.wins + (result == "won"), self.number + 1)
        return self._replace(moves=board.moves)


class Streak:
    """A run of rounds as black, against an AI that goes up a level with each round that it loses.

    A won or drawn round gives way to a fresh board at once, and a lost one ends the run.
    The same seed and moves bring the same replies. Without a seed they vary from run to run.
    `losses` are rounds that the AI lost in earlier runs, and `hash_mb` bounds its memory, both as for `Opponent`.
    Calls from several threads take turns.
    """

    TOP_LEVEL = TOP_LEVEL
    """The highest level, which is 12."""

    _run: RunState
    _opponent: "Opponent | None"
    _result: Result | None

    def __init__(
        self,
        *,
        seed: int | None = None,
        rules: Rules | None = None,
        losses: Iterable[Board] = (),
        hash_mb: int | None = None,
    ) -> None:
        self._rules, self._hash_mb = Board((), rules).rules, checked_hash_mb(hash_mb)
        self._memory, self._lock = Memory(losses), threading.Lock()
        self._last_board: Board | None = None
        self._given_seed = None if seed is None else seed_number(seed)
        self._start()

    @property
    def board(self) -> Board:
        """A copy of the round under way, or of the round that ended the run."""
        return Board(self._run.moves, self._rules)

    @property
    def last_board(self) -> Board | None:
        """A copy of the final board of the last round that ended, if one has."""
        return None if self._last_board is None else self._last_board.copy()

    @property
    def result(self) -> Result | None:
        """`won`, `drawn`, `lost` or `resigned` if the last move or resignation ended a round, and otherwise None."""
        return self._result

    @property
    def wins(self) -> int:
        """The rounds won in this run."""
        return self._run.wins

    @property
    def level(self) -> int:
        """The AI's level: one more than the wins, up to the top level."""
        return min(self.wins + 1, TOP_LEVEL)

    @property
    def over(self) -> bool:
        """Whether the player has lost or resigned."""
        return self._result in LOSSES

    @property
    def seed(self) -> int:
        """The seed of this run."""
        return self._run.seed

    def play(self, move: Point | str) -> tuple[Point, ...]:
        """Play the player's move, and return the points that it captured."""
        with self._lock:
            board = self.board
            if self.over:
                raise IllegalMoveError("the run is over")
            if board.turn is not Player.BLACK:
                raise IllegalMoveError("it is the AI's turn")
            captured = board.push(move)
            self._advance(board, result_of(board))
            self._skips_reply = board.outcome is not None
            return captured

    def reply(self, *, cancel: threading.Event | None = None) -> Point | None:
        """Play the AI's move and return it. Return None if the player's move has just ended the round.

        Once `cancel` is set, this raises `concurrent.futures.CancelledError`, and it is still the AI's turn.
        """
        with self._lock:
            board = self.board
            if self.over:
                raise PenteError("the run is over")
            if self._skips_reply:
                self._skips_reply = False
                return None
            if board.turn is not Player.WHITE:
                raise PenteError("it is the player's turn")
            if self._opponent is None:
                from pente_core.game.ai.opponent import Opponent  # Not before, so the game starts without the engine.

                seed = seed_number(self.seed + self._run.number * _SEED_STEP)
                # An opponent also takes a `Memory`, which is not part of its public signature.
                losses = cast(Iterable[Board], self._lost_rounds())
                self._opponent = Opponent(self.level, seed=seed, losses=losses, hash_mb=self._hash_mb)
            board.push(move := self._opponent.choose(board, cancel=cancel))
            self._advance(board, result_of(board))
            return move

    def resign(self) -> None:
        """Give up the round, which ends the run."""
        with self._lock:
            if self.over:
                raise PenteError("the run is over")
            self._advance(self.board, "resigned")

    def new_run(self) -> None:
        """Start again at level 1, once the run is over. The AI keeps what it has learned from its losses."""
        with self._lock:
            if not self.over:
                raise PenteError("the run is not over")
            self._start()

    def state(self) -> str:
        """The whole run as one line of text, with the losses that the AI learns from. `from_state` reads it."""
        import json  # The game starts without it.

        with self._lock:
            fields = {
                "size": self._rules.size,
                "variant": self._rules.variant,
                "opening": self._rules.opening,
                **self._run._asdict(),
                "moves": moves_text(self.board),
                "result": self._result,
                "skips_reply": self._skips_reply,
                "last_board": None if self._last_board is None else moves_text(self._last_board),
                "losses": self._lost_rounds().as_text(),
            }
        if self._given_seed is not None:
            fields["given_seed"] = self._given_seed
        body = json.dumps(fields, separators=(",", ":"))
        return f"pente-streak/{_TEXT_VERSION} {_checksum(body)} {body}"

    @staticmethod
    def from_state(text: str, *, hash_mb: int | None = None) -> "Streak":
        """The run that gave this `state()`. It gives the same replies as that run would."""
        import json

        found = re.fullmatch(r"(?s)pente-streak/([0-9]{1,4}) (.*)", text.strip()) if isinstance(text, str) else None
        if not found:
            raise PenteError("{text} is not the state of a streak", text=quote(text))
        if int(found[1]) > _TEXT_VERSION:
            raise PenteError("this streak is from a newer version: upgrade pente-core to use it")
        run, (checksum, _, body) = Streak(hash_mb=hash_mb), found[2].partition(" ")
        try:
            if int(found[1]) == _TEXT_VERSION and checksum == _checksum(body):
                run._load(json.loads(body))
                return run
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            pass
        raise PenteError("the state of this streak is damaged")

    def __repr__(self) -> str:
        state = "over" if self.over else f"move {len(self._run.moves) + 1}"
        return f"<{type(self).__name__}: streak {self.wins}, level {self.level}, {state}>"

    def __getstate__(self) -> dict[str, Any]:
        """A copy has a memory and a lock of its own."""
        return {**vars(self), "_memory": copy.deepcopy(self._memory), "_opponent": None, "_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())

    def _load(self, fields: Any) -> None:
        self._rules = Rules(size=fields["size"], variant=fields["variant"], opening=fields["opening"])
        board, last, self._result = Board(fields["moves"], self._rules), fields["last_board"], fields["result"]
        if not self.over and (board.outcome or self._result not in (None, "won", "drawn")):
            raise ValueError(self._result)
        seed, wins, number = (whole_number(name, fields[name], 0, 2**64 - 1) for name in ("seed", "wins", "number"))
        self._run, self._skips_reply = RunState(seed, wins, number, board.moves), fields["skips_reply"] is True
        self._last_board = None if last is None else Board(last, self._rules)
        self._given_seed = seed_number(fields["given_seed"]) if "given_seed" in fields else None
        self._memory = Memory.from_text(fields["losses"])

    def _start(self, run: RunState | None = None) -> None:
        self._run = run or RunState(new_seed(self._given_seed))
        self._opponent, self._result, self._skips_reply = None, None, False

    def _advance(self, board: Board, result: Result | None) -> None:
        self._record(board, result)
        self._run, self._result = self._run.after(board, result), result
        if result:
            self._last_board, self._opponent = board, None

    def _record(self, board: Board, result: Result | None) -> None:
        """Hears of each step before it counts. Raising here leaves the run as it was."""
        if result == "won":
            self._memory.add([board])

    def _lost_rounds(self) -> Memory:
        """The rounds that the AI lost before this one."""
        return self._memory


def moves_text(board: Board) -> str:
    return " ".join(map(str, board.moves))


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode(errors='replace')):08x}"
