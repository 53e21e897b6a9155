"""Positions like those inside a search, each labelled by a short search of its own.

Games hold few of the weak moves that alpha-beta must refute, so short side lines branch off each game.
"""

import functools
import itertools
import math
import random
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from pente_core import Board, Engine, Point, Rules, SearchResult
from pente_core.engine.network.weights import load_network
from pente_core.engine.search.hash_table import HashTable
from pente_core.engine.search.search_thread import VECTOR_LEVEL, SearchThread
from pente_core.learn.selfplay import opening
from pente_core.learn.shards import COLUMN_TYPES, Shard, joined, read_shards, shard_of_game
from pente_core.support.pool import Pool, Worker, worker_count

_GAMES_PER_SHARD = 200
_BRANCH_SHARE = 0.6
_LONGEST_BRANCH = 5
# In a search one side tries many moves, and the other mostly its best. These are their shares of tries.
_TRY_SHARES = (0.9, 0.25)
_GAME_TRY_SHARE = 0.08
# Tries follow the policy among its first few moves, flattened by this temperature.
_TEMPERATURE = 2
_TRIED_MOVES = 16
# A lopsided position or a forced move teaches little, and gets fewer nodes.
_LOPSIDED = 900
_PLAIN_DIVISOR = 6


def play_side_lines(folder: Path, *, games: int, seed: int, rules: Rules, nodes: int, weights: Path) -> None:
    """Add the games that the folder lacks."""
    folder.mkdir(parents=True, exist_ok=True)
    first = max((int(shard.game.max()) + 1 for shard in read_shards(folder)), default=0)
    with Pool(functools.partial(SideLinePlayer, weights, rules, nodes, seed), worker_count(None)) as pool:
        played = pool.in_order(SideLinePlayer.play, range(first, games))
        while batch := list(itertools.islice(played, _GAMES_PER_SHARD)):
            joined(batch).save(folder)


class SideLinePlayer(Worker):
    """A game depends only on the weights, the rules, the nodes, the seed and its own number."""

    def __init__(self, weights: Path, rules: Rules, nodes: int, seed: int) -> None:
        super().__init__()
        network = load_network(weights)
        self._engine = Engine(hash_mb=1, weights=weights)
        self._network = SearchThread(lambda _: network, HashTable(1), VECTOR_LEVEL)
        self._rules, self._nodes, self._seed = rules, nodes, seed

    def play(self, number: int) -> Shard:
        """One game, and then its side lines, all under the game's number so that they are held out together."""
        rng = random.Random(f"side lines {self._seed} {number}")
        board, found, lines = opening(self._rules, rng), [], []
        self._engine.clear()
        while not board.outcome:
            found.append(best := self._label(board))
            if best.win_in is None and rng.random() < _BRANCH_SHARE:
                lines += self._side_line(board.copy(), number, rng)
            board.push(self._try(board, rng) if best.win_in is None and rng.random() < _GAME_TRY_SHARE else best.move)
        return joined([self._rows(board, number, found), *lines])

    def _side_line(self, board: Board, number: int, rng: random.Random) -> list[Shard]:
        found: list[SearchResult] = []
        board.push(self._try(board, rng))
        for ply in range(1, 1 + rng.randint(1, _LONGEST_BRANCH)):
            if board.outcome:
                break
            found.append(best := self._label(board))
            board.push(self._try(board, rng) if rng.random() < _TRY_SHARES[ply % 2] else best.move)
        return [self._rows(board, number, found)] if found else []

    def _label(self, board: Board) -> SearchResult:
        is_plain = self._network.is_forced(board) or abs(self._network.evaluate(board)) > _LOPSIDED
        return self._engine.search(board, nodes=self._nodes // _PLAIN_DIVISOR if is_plain else self._nodes)

    def _try(self, board: Board, rng: random.Random) -> Point:
        logits = dict(itertools.islice(self._network.logits(board).items(), _TRIED_MOVES))
        return rng.choices(list(logits), [math.exp(logit / _TEMPERATURE) for logit in logits.values()])[0]

    def _rows(self, board: Board, number: int, found: list[SearchResult]) -> Shard:
        """Wins by fours are left out: the search finds those itself, so the network should not guess at them.

        A row without its sequel is marked as a stray, so that training does not take the next row for it.
        """
        shard = shard_of_game(board, number, [best.move for best in found], [best.score for best in found])
        is_kept = np.array([not self._network.wins_by_fours(shard.board(row)) for row in range(len(shard))])
        played = np.where(np.append(is_kept[1:], False), shard.played, shard.best == 0).astype(np.int16)
        columns: dict[str, Any] = {name: getattr(shard, name)[is_kept] for name in COLUMN_TYPES}
        columns["played"] = played[is_kept]
        return replace(shard, **columns)
