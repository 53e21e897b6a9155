"""How a level chooses its move: by instinct or by search, and from behind by the book or a trap."""

import copy
import functools
import math
import random
import threading
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from pente_core.engine import Engine
from pente_core.engine.question import unfinished_copy
from pente_core.engine.scores import SHORT_WIN
from pente_core.engine.thinking import Thinker, small_engine
from pente_core.errors import whole_number
from pente_core.game.ai import checked_hash_mb, new_seed
from pente_core.game.ai.levels import LEVELS, TOP_LEVEL, Instinct, Level
from pente_core.game.ai.memory import Memory
from pente_core.game.ai.move_heuristic import is_tempting, move_scores
from pente_core.rules import Board, Player, Point, Rules
from pente_core.rules.point import SYMMETRIES
from pente_core.rules.replay import board_after
from pente_core.rules.symmetry import distinct_moves, twin_moves

# White's replies after which imperfect players most often go wrong. `tools/book.py` makes it.
SHIPPED_BOOK = Path(__file__).with_name("book.txt")
BOOK_VERSION = "pente-book/1"
# A game that starts this far from every edge plays much like one that starts on the centre, so the book serves it.
_BOOK_ROOM = 5

_RULES = Rules()
_HASH_MB = 64
_OPENING_MOVES = 6
_OPENING_CHOICES = 4
# How much worse than the best, in points, a move may be and still be played for variety.
# The first reply has a wider margin: its scores are less steady, and the player sees it in every round.
_OPENING_MARGIN, _FIRST_REPLY_MARGIN = 40, 150
# How much worse a move may be, for each move so far, and still be played to leave a line that lost.
_ESCAPE_MARGIN_PER_MOVE = 60
# On a line that beat it before, even level 1 stops to think this much.
_WARY_NODES = 5_000
# Above this, a move that needs several searches splits its nodes among them, so that the wait stays the same.
_NOTICEABLE_NODES = 100_000
# If instinct's first so many moves all lose, the level searches instead.
_INSTINCT_TRIES = 8
# Instinct raises each score by a random share of itself, up to this.
_NOISE = 0.25

# A level that sets traps spends this share of its nodes on a first look, and is behind below this chance.
_FIRST_LOOK = 0.1
_BEHIND = 0.35
# A deeper search sees that every move loses, and can no longer tell which of them is hard to answer.
_MOST_TRAP_NODES = 200_000
_CANDIDATES = 5
# The shares of a move's nodes for finding the candidates, and for judging each reply to one.
_CANDIDATE_SHARE, _REPLY_SHARE = 0.35, 0.04
# Once every move is proved to lose, the candidates are those that a search this short does not refute.
_SHALLOW_NODES = 5_000
# The imagined opponents, as their nodes and their number of lines.
_PANEL = ((600, 2), (2_500, 3), (8_000, 2))
# They choose among their lines by a softmax of the scores, at this temperature.
_TEMPERATURE = 30
_RAREST_REPLY = 0.08
# How often the real opponent is taken to find the best reply, whatever the panel does.
_PERFECT_SHARE = 0.2


class Opponent:
    """An AI at a level from 1 to 12. Its move depends only on the level, the seed, the losses and the board.

    With no seed it plays differently each time. `losses` are the boards of rounds that it lost:
    it leaves those lines while it can. A new release may play differently.
    `hash_mb` bounds the memory of a move. Less than the default can change the moves of levels 10 to 12.
    """

    def __init__(
        self,
        level: int = 1,
        seed: int | None = None,
        losses: Iterable[Board] | None = (),
        *,
        hash_mb: int | None = None,
    ) -> None:
        self._level, self._given_seed, self._seed = whole_number("level", level, 1, TOP_LEVEL), seed, new_seed(seed)
        self._hash_mb = checked_hash_mb(hash_mb) or _HASH_MB
        self._memory = losses if isinstance(losses, Memory) else Memory(losses or ())

    @property
    def level(self) -> int:
        """The level, from 1 to 12."""
        return self._level

    def choose(self, board: Board, *, cancel: threading.Event | None = None) -> Point:
        """The move for the side to move. The board is left as it was.

        Once `cancel` is set, from any thread, this raises `concurrent.futures.CancelledError`.
        """
        board = unfinished_copy(board)
        level = LEVELS[self._level - 1]
        rng = random.Random(f"{self._seed} {board.position()}")
        engine = small_engine() if level.nodes <= _WARY_NODES else Engine(hash_mb=self._hash_mb)
        reflex = engine.search(board, nodes=1, cancel=cancel)
        if reflex.win_in in (1, -1) or _is_only_move(engine, board, reflex.move):
            return reflex.move
        if level.knows_proof and (proved := _move_of_proof(board)):
            return rng.choice(twin_moves(board, proved))
        memory = self._memory.recall(board)
        is_hasty = rng.random() < level.haste and not memory.is_familiar
        if is_hasty and (move := _hasty_move(engine, board, level, rng)):
            return move
        nodes = max(level.nodes, _WARY_NODES) if memory.is_familiar else level.nodes
        # A little more or less effort changes close decisions, so that games differ after the opening too.
        think, nodes = Thinker(engine, cancel), round(nodes * rng.uniform(0.85, 1.15))
        plays_from_behind = level.cunning or level.book_moves
        if plays_from_behind and (move := _move_from_behind(think, board, level, nodes, memory.failed_replies, rng)):
            return move
        move = _considered_move(think, board, nodes, memory.failed_replies, rng)
        if level.nodes <= _WARY_NODES and _loses_within_two(engine, board, move):
            # A short search can spend all its nodes on refuting the defences, and end on a move that it never tried.
            return _first_defence(engine, board, _instinctive_moves(board, level.instinct, rng)) or move
        return move

    def _for_game(self, seed: int | None = None) -> Self:
        """A copy for the saved game that had this seed, or for a new game, which differs unless a seed was given."""
        twin = copy.copy(self)
        twin._seed = new_seed(self._given_seed if seed is None else seed)
        return twin


def _move_of_proof(board: Board) -> Point | None:
    if board.turn is Player.WHITE:
        return None
    from pente_core.proof.strategy import is_in_opening, opening  # The streak's AI is white, and starts without it.

    return opening().move(board) if is_in_opening(board) else None


def _instinctive_moves(board: Board, instinct: Instinct, rng: random.Random) -> list[Point]:
    """The legal moves near the stones, the most tempting first."""
    sees_pairs = rng.random() < instinct.pairs
    shares = instinct.straights, instinct.straights, instinct.diagonals, instinct.diagonals
    sees_lines = [rng.random() < share for share in shares]
    scored = move_scores(board, sees_lines, sees_pairs, instinct.blocking, instinct.greed)
    scores = {point: score * (1 + _NOISE * rng.random()) for point, score in scored}
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _hasty_move(engine: Engine, board: Board, level: Level, rng: random.Random) -> Point | None:
    """Instinct's first choice that passes the level's check. None if a search should decide."""
    moves = _instinctive_moves(board, level.instinct, rng)
    if level.care:
        return next((move for move in moves[:_INSTINCT_TRIES] if _survives(engine, board, [move], level.care)), None)
    # People overlook a three when they are busy with a plan of their own, and hardly ever for no reason.
    if moves and is_tempting(board, moves[0]) and rng.random() < level.rashness and _survives(engine, board, moves[:1]):
        return moves[0]
    return _first_defence(engine, board, moves)


def _first_defence(engine: Engine, board: Board, moves: list[Point]) -> Point | None:
    return next((move for move in moves if not _loses_within_two(engine, board, move)), None)


def _loses_within_two(engine: Engine, board: Board, move: Point) -> bool:
    after = board_after(board, move)
    return not after.outcome and engine.search(after, nodes=_WARY_NODES, depth=1, win_within=2).win_in in (1, 2)


def _survives(engine: Engine, board: Board, moves: list[Point], nodes: int = 1) -> bool:
    """Whether a search of this many nodes finds one of these moves that it cannot refute."""
    return bool(moves) and (engine.search(board, nodes=nodes, moves=moves).win_in or 0) >= 0


def _is_only_move(engine: Engine, board: Board, move: Point) -> bool:
    others = board.legal_moves()
    others.remove(move)
    # Unless a win is threatened, any other move will do.
    return not _survives(engine, board, others[:1]) and not _survives(engine, board, others)


def _move_from_behind(
    think: Thinker, board: Board, level: Level, nodes: int, failed: frozenset[Point], rng: random.Random
) -> Point | None:
    """A move from the book or a trap, that has not failed before. None if an honest search should decide."""
    (best,) = think(board, round(nodes * _FIRST_LOOK))
    if (best.win_in or 0) > 0:
        return None
    if len(board.moves) < 2 * level.book_moves and (known := [m for m in book_moves(board) if m not in failed]):
        # First the shape and then its image, so that a move with more images is no likelier.
        twins = twin_moves(board, rng.choice(distinct_moves(board, known)))
        return rng.choice([twin for twin in twins if twin in known])
    untried = [move for move in board.legal_moves() if move not in failed]
    if best.chance > _BEHIND or not untried or rng.random() >= level.cunning:
        return None
    move = trap(think, board, min(nodes, _MOST_TRAP_NODES), untried)
    if not _survives(think.engine, board, [move]):
        return None
    return rng.choice([twin for twin in twin_moves(board, move) if twin not in failed])


def _considered_move(think: Thinker, board: Board, nodes: int, failed: frozenset[Point], rng: random.Random) -> Point:
    """A good move, and if possible not one that has failed before."""
    choices = _OPENING_CHOICES if 0 < len(board.moves) < _OPENING_MOVES else 1
    # Each further line takes about half the nodes of the first.
    nodes_for_choices = nodes * (choices + 1) // 2
    if nodes > _NOTICEABLE_NODES:
        nodes = nodes_for_choices = nodes // 2 if failed else nodes
    if choices == 1 or failed:
        (best,) = think(board, nodes)
        untried = [move for move in board.legal_moves() if move not in failed]
        if (best.win_in or 0) > 0 or not untried or (choices == 1 and best.move not in failed):
            return best.move
        fresh = think(board, nodes_for_choices, choices, untried)
        if fresh[0].score < best.score - _ESCAPE_MARGIN_PER_MOVE * (len(board.moves) + 1):
            return best.move
    else:
        fresh = think(board, nodes_for_choices, choices)
    margin = 0 if fresh[0].win_in else _FIRST_REPLY_MARGIN if len(board.moves) == 1 else _OPENING_MARGIN
    move = rng.choice([result.move for result in fresh if result.score >= fresh[0].score - margin])
    return rng.choice([twin for twin in twin_moves(board, move) if twin not in failed])


def book_moves(board: Board) -> list[Point]:
    """The book's moves for this board, in any of its images. Usually there are none."""
    size, moves = board.rules.size, board.moves
    if board.turn is not Player.WHITE or not moves or board.rules != Rules(size=size):
        return []
    if not all(_BOOK_ROOM <= part < size - _BOOK_ROOM for part in moves[0]):
        return []
    across, up = (centre - part for centre, part in zip(_RULES.centre, moves[0], strict=True))
    shifted = [(column + across, row + up) for column, row in moves]
    if not all(0 <= part < _RULES.size for point in shifted for part in point) or Board(moves, board.rules) != board:
        return []
    centred, found = Board(shifted), set()
    for symmetry in SYMMETRIES:
        if names := _book().get(centred.transform(symmetry).key()):
            found |= {move for move in centred.legal_moves() if str(move.transform(symmetry, _RULES.size)) in names}
    return [move for move in board.legal_moves() if (move.column + across, move.row + up) in found]


@functools.cache
def _book() -> dict[int, list[str]]:
    _version, *lines = SHIPPED_BOOK.read_text().splitlines()
    return {int(key, 16): names for key, *names in map(str.split, lines)}


def trap(think: Thinker, board: Board, nodes: int, moves: list[Point]) -> Point:
    """From behind the best move only delays a loss, so this is the one most often answered badly, or a proved win."""
    results = think(board, round(nodes * _CANDIDATE_SHARE), _CANDIDATES, moves)
    if (results[0].win_in or 0) > 0:
        return results[0].move
    chances = {each.move: each.chance for each in results if not -SHORT_WIN <= (each.win_in or 0) < 0}
    if results[0].win_in:
        shallow = small_engine().analysis(board, lines=_CANDIDATES, nodes=_SHALLOW_NODES, moves=moves).wait()
        chances = {each.move: 0.0 for each in shallow if not each.win_in} | chances
    if len(chances) < 2:
        return next(iter(chances), results[0].move)

    def promise(move: Point) -> float:
        expected = _expected_chance(think, board_after(board, move), round(nodes * _REPLY_SHARE))
        return _PERFECT_SHARE * chances[move] + (1 - _PERFECT_SHARE) * expected

    return max(chances, key=promise)


def _expected_chance(think: Thinker, board: Board, nodes: int) -> float:
    """The chance of the side that has just moved, over the panel's replies."""
    if board.outcome:
        return 0.5
    children = [(board_after(board, reply), share) for reply, share in _likely_replies(board).items()]
    return sum(share * think(child, nodes)[0].chance for child, share in children if not child.outcome)


def _likely_replies(board: Board) -> dict[Point, float]:
    shares: dict[Point, float] = defaultdict(float)
    for nodes, lines in _PANEL:
        results = small_engine().analysis(board, lines=lines, nodes=nodes).wait()
        weights = [math.exp((each.score - results[0].score) / _TEMPERATURE) for each in results]
        for result, weight in zip(results, weights, strict=True):
            shares[result.move] += weight / sum(weights) / len(_PANEL)
    common = {move: share for move, share in shares.items() if share > _RAREST_REPLY}
    return {move: share / sum(common.values()) for move, share in common.items()}
