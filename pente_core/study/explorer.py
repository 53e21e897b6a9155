"""What was played in a collection of games."""

import sys
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pente_core.errors import PenteError, quote, whole_number
from pente_core.records import Record
from pente_core.records.tag_names import FIRST_NAME, SECOND_NAME
from pente_core.rules import Board, Player, Point, Rules
from pente_core.rules.board import checked_board
from pente_core.rules.replay import start_of
from pente_core.study.position_index import PositionIndex, key_of

_OPENING_MOVES = range(2, 9)


class Branch(NamedTuple):
    """The games that went on with `move`. `won` and `lost` count for the explorer's player, if it has one."""

    move: Point
    games: int
    first_wins: int
    second_wins: int
    won: int
    lost: int


class Entry(NamedTuple):
    """A game of the collection, numbered from 1. The names and the date are the file's own text."""

    number: int
    first: str
    second: str
    date: str
    result: str
    moves: tuple[Point, ...]


class Explorer:
    """An index of games, in which mirror images and other move orders count as one position.

    With `player`, it holds only the games of that person, whose name may be in any case. An error among the games,
    as `GameFile` gives, keeps its number and is left out.
    """

    def __init__(self, games: Iterable[Record | Board | PenteError], *, player: str | None = None) -> None:
        if not isinstance(games, Iterable) or not isinstance(player, str | None):
            raise PenteError("expected records or boards, not {value}", value=quote(games))
        self._index, self._player = PositionIndex(), player and player.strip().casefold()
        self._entries: list[Entry] = []
        self._rules: list[Rules] = []
        # 1 where the player won, and -1 where they lost.
        self._fortunes: list[int] = []
        self._set_up_games: set[int] = set()
        for number, game in enumerate(games, 1):
            if not isinstance(game, PenteError):
                self._add(number, game if isinstance(game, Record) else Record(game))

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def rules(self) -> Rules:
        """The commonest size and variant, with no opening rule."""
        kinds = Counter((rules.size, rules.variant) for rules in self._rules).most_common(1)
        return next((Rules(size=size, variant=variant) for (size, variant), _ in kinds), Rules())

    def moves(self, board: Board) -> list[Branch]:
        """What was played from this position, the commonest first, as moves on this board."""
        games, after, branches = self._games_by_sequel(board), board.copy(), []
        for move in after.legal_moves():
            after.push(move)
            if indices := games.pop(key_of(after), None):
                results = Counter(self._entries[index].result for index in indices)
                fortunes = Counter(self._fortunes[index] for index in indices)
                branches.append(Branch(move, len(indices), results["1-0"], results["0-1"], fortunes[1], fortunes[-1]))
            after.pop()
        return sorted(branches, key=lambda branch: -branch.games)

    def games(self, board: Board | None = None) -> list[Entry]:
        """The games that reached this position, or all of them, in their order."""
        if board is None:
            return list(self._entries)
        indices = (index for each in self._games_by_sequel(board).values() for index in each)
        return [self._entries[index] for index in sorted(indices)]

    def weak_openings(self, count: int = 3) -> list[tuple[Board, int, int]]:
        """The early positions after which the player loses most, each with the games lost there and all its games."""
        games: dict[int, list[int]] = {}
        boards: dict[int, Board] = {}
        for index, entry in enumerate(self._entries if self._player else ()):
            if index not in self._set_up_games:
                for board in (
                    Board(entry.moves[:n], self._rules[index]) for n in _OPENING_MOVES if n <= len(entry.moves)
                ):
                    boards.setdefault(key := key_of(board), board)
                    games.setdefault(key, []).append(index)
        balance = {key: sum(self._fortunes[index] for index in indices) for key, indices in games.items()}
        found: list[tuple[Board, int, int]] = []
        told: set[int] = set()
        # Of the positions that the same games share, the latest says most.
        for key in sorted(games, key=lambda key: (balance[key], -len(boards[key].moves))):
            if balance[key] < -1 and told.isdisjoint(games[key]):
                told.update(games[key])
                found.append((boards[key], sum(self._fortunes[index] < 0 for index in games[key]), len(games[key])))
        return found[: whole_number("count", count, 0, sys.maxsize)]

    def _add(self, number: int, record: Record) -> None:
        tags, board = record.tags, record.board
        first, second = sys.intern(tags.get(FIRST_NAME, "")), sys.intern(tags.get(SECOND_NAME, ""))
        fortune = 0
        if self._player is not None:
            names = [first.strip().casefold(), second.strip().casefold()]
            if self._player not in names:
                return
            side = Player.BLACK if names[0] == self._player else Player.WHITE
            fortune = 0 if record.winner is None else 1 if record.winner is side else -1
            if start_of(board) != Board(rules=board.rules):
                self._set_up_games.add(len(self._entries))
        self._index.add(board)
        self._entries.append(Entry(number, first, second, sys.intern(tags.get("Date", "")), record.result, board.moves))
        self._rules.append(board.rules)
        self._fortunes.append(fortune)

    def _games_by_sequel(self, board: Board) -> dict[int, list[int]]:
        checked_board(board)
        return self._index.games_by_sequel(key_of(board))
