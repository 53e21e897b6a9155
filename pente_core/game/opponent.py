"""The AI of the streak game."""

import functools
import os
import random
from collections.abc import Iterable

from pente_core.engine.engine import Engine, SearchResult, unfinished_copy
from pente_core.errors import PenteError, quote, seed_number, whole_number
from pente_core.game.instinct import instinctive_moves
from pente_core.game.levels import LEVELS, TOP_LEVEL
from pente_core.game.losses import Losses
from pente_core.rules import Board, Point
from pente_core.rules.symmetry import twin_moves

_OPENING_MOVES = 6
_OPENING_CHOICES = 4
# How much worse than the best, in points, a move may be and still be played for variety.
_OPENING_MARGIN = 40
# The same for leaving a lost line. The further the line has gone, the more that is worth.
_ESCAPE_MARGIN_PER_MOVE = 60
# On a line that beat it before, even level 1 stops to think this much.
_WARY_NODES = 5_000
# Above this, the searches for one move share its nodes, so that it takes no longer than any other.
_NOTICEABLE_NODES = 100_000
# If this many moves that instinct suggests all lose, the level stops to think.
_TEMPTATIONS = 8


class Opponent:
    """An AI at a level from 1 to 12. Its move depends only on the level, the seed, the losses and the board.

    With no seed it plays differently each time. `losses` are the boards of rounds that it lost:
    it leaves those lines while it can. They are read at the first move.
    """

    def __init__(self, level: int = 1, seed: int | None = None, losses: Iterable[Board] | None = ()) -> None:
        self._level = whole_number("level", level, 1, TOP_LEVEL)
        self._seed = int.from_bytes(os.urandom(8)) if seed is None else seed_number(seed)
        if losses is not None and not isinstance(losses, Iterable):
            raise PenteError("losses must be a list of boards, not {value}", value=quote(losses))
        # A list could change before it is read.
        self._unread_losses = tuple(losses) if isinstance(losses, list) else losses or ()

    @property
    def level(self) -> int:
        """The level, from 1 to 12."""
        return self._level

    def choose(self, board: Board) -> Point:
        """The move for the side to move. The board is left as it was."""
        board = unfinished_copy(board)
        level = LEVELS[self._level - 1]
        chance = random.Random(f"{self._seed} {board.position()}")
        engine = Engine()
        reflex = engine.search(board, nodes=1)
        if reflex.win_in in (1, -1) or _is_only_move(engine, board, reflex.move):
            return reflex.move
        memory = self._losses.recall(board)
        if chance.random() < level.haste and not memory.is_familiar:
            tempting = instinctive_moves(board, level.attention, chance)[:_TEMPTATIONS]
            if safe := next((move for move in tempting if _survives(engine, board, [move], level.care)), None):
                return safe
        nodes = max(level.nodes, _WARY_NODES) if memory.is_familiar else level.nodes
        return _considered_move(engine, board, nodes, memory.failed_replies, chance)

    @functools.cached_property
    def _losses(self) -> Losses:
        return Losses(self._unread_losses)


def _survives(engine: Engine, board: Board, moves: list[Point], nodes: int = 1) -> bool:
    """Whether a search of this many nodes finds one of these moves that it cannot refute."""
    return bool(moves) and (engine.search(board, nodes=nodes, moves=moves).win_in or 0) >= 0


def _is_only_move(engine: Engine, board: Board, move: Point) -> bool:
    return not _survives(engine, board, [other for other in board.legal_moves() if other != move])


def _considered_move(
    engine: Engine, board: Board, nodes: int, failed: frozenset[Point], chance: random.Random
) -> Point:
    """A good move, and if possible not one that has failed before."""
    choices = _OPENING_CHOICES if 0 < len(board.moves) < _OPENING_MOVES else 1
    untried = [move for move in board.legal_moves() if move not in failed]
    # A little more or less effort changes close decisions, so that games differ after the opening too.
    nodes = round(nodes * chance.uniform(0.85, 1.15))
    if nodes > _NOTICEABLE_NODES:
        nodes //= choices + bool(failed)
    best = engine.search(board, nodes=nodes)
    if (best.win_in is not None and best.win_in > 0) or (choices == 1 and best.move not in failed):
        return best.move
    fresh: list[SearchResult] = [] if best.move in failed else [best]
    while len(fresh) < choices:
        # A mirror image of a move is no new choice.
        twins = {twin for result in fresh for twin in twin_moves(board, result.move)}
        if not (moves := [move for move in untried if move not in twins]):
            break
        fresh.append(engine.search(board, nodes=nodes, moves=moves))
    top = max((result.score for result in fresh), default=None)
    if top is None or top < best.score - _ESCAPE_MARGIN_PER_MOVE * (len(board.moves) + 1):
        return best.move
    move = chance.choice([result.move for result in fresh if result.score >= top - _OPENING_MARGIN])
    return chance.choice([twin for twin in twin_moves(board, move) if twin not in failed])
