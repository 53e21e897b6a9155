"""The engine's end of the Go Text Protocol, version 2. The `gogui-*` commands let GoGui show a Pente board."""

import contextlib
import dataclasses
import inspect
import os
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import IO

from pente_core.arena.checks import LONGEST_LINE, clean_line, move_limits
from pente_core.arena.players import Chooser
from pente_core.engine import Engine, LiveSearch
from pente_core.engine.engine import DEFAULT_SECONDS
from pente_core.engine.question import Limits
from pente_core.engine.result import Lines
from pente_core.errors import IllegalMoveError, PenteError
from pente_core.rules import Board, Player, Point, Rules
from pente_core.support.version import __version__

_COLOURS = {"b": Player.BLACK, "black": Player.BLACK, "w": Player.WHITE, "white": Player.WHITE}
_VERTEX = re.compile(r"[a-hj-z][0-9]{1,2}|pass")
_INTEGER = re.compile(r"[0-9]{1,10}")
_ANALYSIS_SECONDS = (1, 10, 600)
_LINES = 3
_CAPTURE_GOALS = {"pente": "five pairs", "keryo": "fifteen stones"}
_POLL_SECONDS = 0.01

_MOVES_TO_PLAN_FOR = 20
# The rest is kept back for the reply to reach the controller.
_USABLE_SHARE, _LAG_SECONDS = 0.9, 0.02
_SHORTEST_SECONDS, _LONGEST_SECONDS = 0.001, 3600.0


def serve_gtp(
    commands: IO[bytes],
    replies: IO[bytes],
    *,
    player: Engine | Chooser | None = None,
    rules: Rules | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    graphics: IO[str] | None = None,
) -> None:
    """Answer GTP commands until `quit` or the end of the input.

    `player` is an `Engine` (by default a new one), which searches within the limits and the clock,
    or anything with `choose(board)`, such as an `Opponent`. `graphics` gets the drawings that GoGui reads
    from standard error during a search.
    """
    limits = move_limits(seconds, nodes, depth)
    session = Session(Engine() if player is None else player, Board(rules=rules), limits, commands, graphics)
    for words, is_whole in _command_lines(commands):
        identifier = words.pop(0) if words and words[0].isdigit() else ""
        try:
            reply = f"={identifier} {session.run(words)}" if is_whole else f"?{identifier} line too long"
        except GtpError as error:
            reply = f"?{identifier} {error}"
        replies.write(f"{reply}\n\n".encode())
        replies.flush()
        if session.has_quit:
            return


def _command_lines(stream: IO[bytes]) -> Iterator[tuple[list[str], bool]]:
    """The words of each command, and whether they all fitted within the limit."""
    while line := stream.readline(LONGEST_LINE):
        text, comment_sign, _ = clean_line(line).partition("#")
        words, is_whole = text.lower().split(), True
        while len(line) == LONGEST_LINE and not line.endswith(b"\n"):
            line, is_whole = stream.readline(LONGEST_LINE), bool(comment_sign)
        if words or not is_whole:
            yield words if is_whole else words[:-1], is_whole


def _is_interrupt_next(commands: IO[bytes]) -> bool:
    """Whether GoGui's request to stop is the next line. It neither waits for that line nor takes it."""
    with contextlib.suppress(OSError, AttributeError, ValueError):
        descriptor = commands.fileno()
        was_blocking = os.get_blocking(descriptor)
        os.set_blocking(descriptor, False)
        try:
            waiting: bytes = commands.peek(1)  # type: ignore[attr-defined]
        finally:
            os.set_blocking(descriptor, was_blocking)
        return waiting.lstrip().startswith(b"# interrupt")
    return False


class GtpError(Exception):
    """A command failed. The message is the text of the reply."""


@dataclasses.dataclass
class Clock:
    """One side's main time, and then Canadian byo-yomi. `seconds` are left for `stones` moves, or 0 in main time."""

    seconds: float
    stones: int = 0
    period_seconds: int = 0
    period_stones: int = 0

    def allowance(self) -> float:
        """How long to think about the next move."""
        if self.stones:
            share = self.seconds / self.stones
        else:
            overtime = self.period_seconds / self.period_stones if self.period_stones else 0
            share = self.seconds / _MOVES_TO_PLAN_FOR + overtime
        return min(max(share * _USABLE_SHARE - _LAG_SECONDS, _SHORTEST_SECONDS), _LONGEST_SECONDS)

    def spend(self, seconds: float) -> None:
        """Charge one move, since a controller need not send `time_left`."""
        self.seconds -= seconds
        if not self.stones and self.seconds <= 0 and self.period_stones:
            self.seconds, self.stones = self.seconds + self.period_seconds, self.period_stones
        if self.stones:
            self.stones -= 1
            if not self.stones and self.period_stones:
                self.seconds, self.stones = self.period_seconds, self.period_stones


class Session:
    """The game that a controller has set up. Each command is a method that takes its arguments as words."""

    def __init__(
        self, player: Engine | Chooser, board: Board, limits: Limits, commands: IO[bytes], graphics: IO[str] | None
    ) -> None:
        self._player, self._board, self._limits = player, board, limits
        self._input, self._graphics = commands, graphics
        self._is_gogui = self._is_turn_unsaid = False
        self._full_clock: Clock | None = None
        self._clocks: dict[Player, Clock] = {}
        self.has_quit = False
        self._commands: dict[str, Callable[..., object]] = {
            "protocol_version": lambda: 2,
            "name": lambda: "pente-core",
            "version": lambda: __version__,
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": self._quit,
            "boardsize": self._boardsize,
            "clear_board": self._clear_board,
            "komi": _komi,
            "play": self._play,
            "genmove": self._genmove,
            "reg_genmove": self._suggest,
            "undo": self._undo,
            "time_settings": self._time_settings,
            "time_left": self._time_left,
            "final_score": self._final_score,
            "showboard": self._showboard,
            "gogui-rules_game_id": lambda: self._board.rules.variant.title(),
            "gogui-rules_board_size": lambda: self._board.rules.size,
            "gogui-rules_board": self._stones,
            "gogui-rules_legal_moves": lambda: " ".join(map(str, self._board.legal_moves())),
            "gogui-rules_side_to_move": lambda: self._board.turn.value,
            "gogui-rules_captured_count": lambda: " ".join(str(self._board.captured(side)) for side in Player),
            "gogui-rules_final_result": self._final_result,
            "gogui-setup": self._set_up,
            "gogui-setup_player": self._set_up_player,
            "gogui-interrupt": lambda: None,
            "gogui-analyze_commands": self._analyze_commands,
            "pente-lines": self._best_lines,
        }

    def run(self, words: list[str]) -> str:
        """Carry out a command, given in lower case, and return the text of its reply."""
        if not words or words[0] not in self._commands:
            raise GtpError("unknown command")
        command, arguments = self._commands[words[0]], words[1:]
        try:
            inspect.signature(command).bind(*arguments)
        except TypeError:
            raise GtpError("syntax error") from None
        answer = command(*arguments)
        return "" if answer is None else str(answer)

    def _quit(self) -> None:
        self.has_quit = True

    def _boardsize(self, size: str) -> None:
        try:
            self._board = Board(rules=dataclasses.replace(self._board.rules, size=_integer(size)))
        except PenteError:
            raise GtpError("unacceptable size") from None
        self._clear_board()

    def _clear_board(self) -> None:
        self._board, self._is_turn_unsaid = Board(rules=self._board.rules), False
        self._reset_clocks()
        if isinstance(self._player, Engine):
            self._player.clear()

    def _set_up(self, *words: str) -> None:
        """Each stone is a colour and a point. Black is to move, unless the controller goes on to say otherwise."""
        if len(words) % 2 or not all(map(_VERTEX.fullmatch, words[1::2])):
            raise GtpError("syntax error")
        stones = list(zip(map(_colour, words[::2]), words[1::2], strict=True))
        try:
            self._arrange(stones, Player.BLACK)
        except GtpError:
            self._arrange(stones, Player.WHITE)  # The only turn that fits a five of black's.
        self._is_turn_unsaid = True

    def _set_up_player(self, colour: str) -> None:
        self._arrange([(self._board[point], point) for point in self._board], _colour(colour))
        self._is_turn_unsaid = False

    def _arrange(self, stones: Sequence[tuple[Player | None, Point | str]], turn: Player) -> None:
        if self._board.moves:
            raise GtpError("board not empty")
        black, white = ([point for owner, point in stones if owner is side] for side in Player)
        try:
            self._board = Board.from_stones(black, white, turn=turn, rules=self._board.rules)
        except PenteError:
            raise GtpError("illegal setup") from None

    def _mover(self, colour: str) -> Player:
        """After a set-up that names no side to move, the first move settles it."""
        if self._is_turn_unsaid and not self._board.moves and not self._board.outcome:
            self._set_up_player(colour)
        return _colour(colour)

    def _play(self, colour: str, vertex: str) -> None:
        if not _VERTEX.fullmatch(vertex):
            raise GtpError("syntax error")
        side = self._mover(colour)
        # Controllers end a finished game with passes, and `genmove` gives them too.
        if vertex == "pass" and self._board.outcome:
            return
        # Two moves running by one side would amount to a pass, and Pente has none.
        if side is not self._board.turn:
            raise GtpError("illegal move")
        self._push(vertex)

    def _genmove(self, colour: str) -> Point | str:
        started = time.monotonic()
        move = self._suggest(colour)
        if not self._board.outcome:
            if clock := self._clocks.get(self._board.turn):
                clock.spend(time.monotonic() - started)
            self._push(move)
        return move

    def _suggest(self, colour: str) -> Point | str:
        side = self._mover(colour)
        if outcome := self._board.outcome:
            return "resign" if outcome.winner is side.other else "pass"
        if side is not self._board.turn:
            raise GtpError(f"it is {side.other.value}'s turn")
        if not isinstance(self._player, Engine):
            move = self._player.choose(self._board.copy())
            return move if isinstance(move, str) else Point(*move)
        limits = self._limits
        if clock := self._clocks.get(side):
            allowance = clock.allowance()
            limits = dataclasses.replace(limits, seconds=min(allowance, limits.seconds or allowance))
        return self._search(self._player, limits, 1, self._graphics if self._is_gogui else None)[0].move

    def _search(self, engine: Engine, limits: Limits, lines: int, graphics: IO[str] | None) -> Lines:
        """A search that GoGui can interrupt, and watch on `graphics`."""
        keywords = vars(Limits(DEFAULT_SECONDS) if limits.is_endless else limits)
        with engine.analysis(self._board, lines=lines, **keywords) as analysis, contextlib.ExitStack() as ending:
            if graphics:
                painter = threading.Thread(target=_paint, args=(analysis, self._board, graphics), daemon=True)
                painter.start()
                ending.callback(painter.join)
                ending.callback(analysis.stop)
            while True:
                with contextlib.suppress(TimeoutError):
                    return analysis.wait(_POLL_SECONDS)
                if _is_interrupt_next(self._input):
                    analysis.stop()

    def _analyze_commands(self) -> str:
        self._is_gogui = True
        return "\n".join(f"gfx/Best lines in {seconds} s/pente-lines {seconds}" for seconds in _ANALYSIS_SECONDS)

    def _best_lines(self, seconds: str) -> str:
        if not _integer(seconds):
            raise GtpError("syntax error")
        if self._board.outcome:
            raise GtpError("the game is over")
        engine = self._player if isinstance(self._player, Engine) else Engine()
        return _drawing(self._board, self._search(engine, Limits(seconds=int(seconds)), _LINES, self._graphics))

    def _push(self, move: Point | str) -> None:
        try:
            self._board.push(move)
        except IllegalMoveError:
            raise GtpError("illegal move") from None

    def _undo(self) -> None:
        if not self._board.moves:
            raise GtpError("cannot undo")
        self._board.pop()

    def _time_settings(self, main_time: str, period_time: str, period_stones: str) -> None:
        main, period, stones = map(_integer, (main_time, period_time, period_stones))
        # The protocol's way to say "no limit" is a period without stones.
        is_limited = stones > 0 if period else main > 0
        self._full_clock = Clock(main, 0, period, stones if period else 0) if is_limited else None
        self._reset_clocks()

    def _reset_clocks(self) -> None:
        self._clocks = {side: dataclasses.replace(self._full_clock) for side in Player} if self._full_clock else {}

    def _time_left(self, colour: str, seconds: str, stones: str) -> None:
        clock = self._full_clock or Clock(0)
        # A controller that lets a player overstep sends a time below zero.
        left = _integer(seconds.removeprefix("-"))
        if seconds.startswith("-"):
            left = 0
        self._clocks[_colour(colour)] = dataclasses.replace(clock, seconds=left, stones=_integer(stones))

    def _final_score(self) -> str:
        if not (outcome := self._board.outcome):
            raise GtpError("cannot score")
        return f"{outcome.winner.name[0]}+1" if outcome.winner else "0"

    def _final_result(self) -> str:
        if not (outcome := self._board.outcome):
            return "The game is not over."
        if not outcome.winner:
            return "Draw: the board is full."
        how = "with five in a row" if outcome.line else f"by capturing {_CAPTURE_GOALS[self._board.rules.variant]}"
        return f"{outcome.winner.name.title()} wins {how}."

    def _showboard(self) -> str:
        if self._board.rules.variant == "keryo":
            black, white = map(self._board.captured, Player)
            return f"\n{self._board}\nStones captured: black (X) {black}/15, white (O) {white}/15"
        black, white = map(self._board.pairs, Player)
        return f"\n{self._board}\nPairs captured: black (X) {black}, white (O) {white}"

    def _stones(self) -> str:
        letters = {Player.BLACK: "X", Player.WHITE: "O", None: "."}
        span = range(self._board.rules.size)
        return "\n".join(" ".join(letters[self._board[Point(column, row)]] for column in span) for row in span[::-1])


def _drawing(board: Board, results: Lines) -> str:
    """The best line as numbered stones, a label on each other line's first move, and the scores below the board."""
    letters = "bw" if board.turn is Player.BLACK else "wb"
    stones = " ".join(f"{letters[index % 2]} {move}" for index, move in enumerate(results[0].line))
    worths = [
        f"{result.chance:.0%}" if not result.win_in else f"{'W' if result.win_in > 0 else 'L'}{abs(result.win_in)}"
        for result in results
    ]
    pairs = [f"{result.move} {worth}" for result, worth in zip(results, worths, strict=True)]
    labels = [f"LABEL {' '.join(pairs[1:])}"] if len(pairs) > 1 else []
    return "\n".join([f"VAR {stones}", *labels, f"TEXT depth {results[0].depth}: {', '.join(pairs)}"])


def _paint(analysis: LiveSearch, board: Board, graphics: IO[str]) -> None:
    with contextlib.suppress(OSError):
        for results in analysis:
            print(f"gogui-gfx:\nCLEAR\n{_drawing(board, results)}\n", file=graphics, flush=True)


def _komi(value: str) -> None:
    try:
        float(value)
    except ValueError:
        raise GtpError("syntax error") from None


def _colour(word: str) -> Player:
    if word not in _COLOURS:
        raise GtpError("syntax error")
    return _COLOURS[word]


def _integer(word: str) -> int:
    if not _INTEGER.fullmatch(word):
        raise GtpError("syntax error")
    return int(word)
