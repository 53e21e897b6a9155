"""The streak game, with no input or output."""

import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from pente_core.errors import IllegalMoveError, PenteError, seed_number
from pente_core.game.levels import TOP_LEVEL
from pente_core.game.losses import Losses
from pente_core.game.run_state import Result, RunState, checked_hash_mb, ends_run, new_seed, result_of
from pente_core.rules import Board, Player, Point, Rules

if TYPE_CHECKING:
    from pente_core.game.opponent import Opponent

# 2**64 over the golden ratio, so that the rounds of nearby seeds share no seed.
_SEED_STEP = 0x9E3779B97F4A7C15


class Streak:
    """A run of rounds as black, against an AI that goes up a level with each round that it loses.

    A won or drawn round gives way to a fresh board at once, and a lost one ends the run.
    The same seed and moves bring the same replies. Without a seed they vary from run to run.
    `losses` are rounds that the AI lost in earlier runs, and `hash_mb` bounds its memory, both as for `Opponent`.
    Calls from several threads take turns.
    """

    TOP_LEVEL = TOP_LEVEL

    _run_state: RunState
    _opponent: "Opponent | None"
    _over: bool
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
        self._losses = Losses(losses)
        self._last_board: Board | None = None
        self._turn_taking = threading.Lock()
        self._given_seed = None if seed is None else seed_number(seed)
        self._resume(RunState(new_seed(seed)))

    @property
    def board(self) -> Board:
        """A copy of the round under way, or of the round that ended the run."""
        return Board(self._run_state.moves, self._rules)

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
        return self._run_state.wins

    @property
    def level(self) -> int:
        """The AI's level: one more than the wins, up to the top level."""
        return min(self.wins + 1, TOP_LEVEL)

    @property
    def over(self) -> bool:
        """Whether the player has lost or resigned."""
        return self._over

    @property
    def seed(self) -> int:
        """The seed of this run."""
        return self._run_state.seed

    def play(self, move: Point | str) -> tuple[Point, ...]:
        """Play the player's move, and return the points that it captured."""
        with self._turn_taking:
            board = self.board
            if self._over:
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
        with self._turn_taking:
            board = self.board
            if self._over:
                raise PenteError("the run is over")
            if self._skips_reply:
                self._skips_reply = False
                return None
            if board.turn is not Player.WHITE:
                raise PenteError("it is the player's turn")
            if self._opponent is None:
                from pente_core.game.opponent import Opponent  # Not before, so the game starts without the engine.

                seed = seed_number(self._run_state.seed + self._run_state.number * _SEED_STEP)
                # An opponent also takes losses that are read already, which is not part of its public signature.
                losses = cast(Iterable[Board], self._losses_so_far())
                self._opponent = Opponent(self.level, seed=seed, losses=losses, hash_mb=self._hash_mb)
            move = self._opponent.choose(board, cancel=cancel)
            board.push(move)
            self._advance(board, result_of(board))
            return move

    def resign(self) -> None:
        """Give up the round, which ends the run."""
        with self._turn_taking:
            if self._over:
                raise PenteError("the run is over")
            self._advance(self.board, "resigned")

    def new_run(self) -> None:
        """Start again at level 1, once the run is over. The AI keeps what it has learned from its losses."""
        with self._turn_taking:
            if not self._over:
                raise PenteError("the run is not over")
            self._start()

    def state(self) -> str:
        """The whole run as one line of text, with the losses that the AI learns from. `from_state` reads it."""
        from pente_core.game.state_text import Snapshot, write_state

        with self._turn_taking:
            losses = self._losses_so_far()
            return write_state(
                Snapshot(
                    self._rules,
                    self._run_state,
                    self._result,
                    self._skips_reply,
                    self._last_board,
                    losses,
                    self._given_seed,
                )
            )

    @staticmethod
    def from_state(text: str, *, hash_mb: int | None = None) -> "Streak":
        """The run that gave this `state()`. It gives the same replies as that run would."""
        from pente_core.game.state_text import read_state

        state = read_state(text)
        run = Streak(rules=state.rules, hash_mb=hash_mb)
        run._run_state, run._last_board, run._losses = state.run_state, state.last_board, state.losses
        run._result, run._over, run._skips_reply = state.result, ends_run(state.result), state.skips_reply
        run._given_seed = state.given_seed
        return run

    def __repr__(self) -> str:
        state = "over" if self._over else f"move {len(self._run_state.moves) + 1}"
        return f"<{type(self).__name__}: streak {self.wins}, level {self.level}, {state}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_losses": self._losses.copy(), "_opponent": None, "_turn_taking": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The first release kept the lost boards themselves, and no result.
        if "_won_boards" in state:
            result = (result_of(state["_last_board"]) or "resigned") if state["_over"] else None
            state = {**state, "_losses": Losses(state["_won_boards"]), "_result": result, "_hash_mb": None}
            del state["_won_boards"]
        # The first two releases had another name for the run's state, and no new run to seed.
        if "_standing" in state:
            state = {"_given_seed": None, "_run_state": state.pop("_standing"), **state}
        vars(self).update(state, _rules=state["_rules"] or Rules(), _opponent=None, _turn_taking=threading.Lock())

    def _start(self) -> None:
        self._resume(RunState(new_seed(self._given_seed)))

    def _resume(self, run_state: RunState) -> None:
        self._run_state = run_state
        self._opponent = self._result = None
        self._over = self._skips_reply = False

    def _advance(self, board: Board, result: Result | None) -> None:
        self._record(board, result)
        self._run_state, self._result = self._run_state.after(board, result), result
        if result:
            self._last_board, self._opponent, self._over = board, None, ends_run(result)

    def _record(self, board: Board, result: Result | None) -> None:
        """Hears of each step before it counts. Raising here leaves the run as it was."""
        if result == "won":
            self._losses.add([board])

    def _losses_so_far(self) -> Losses:
        """The rounds that the AI lost before this one."""
        return self._losses
