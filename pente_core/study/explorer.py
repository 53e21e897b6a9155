"""What was played in a collection of games."""

import bisect
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pente_core.errors import PenteError, quote, whole_number
from pente_core.records import Record
from pente_core.records.record import rating_named
from pente_core.records.tag_names import FIRST_NAME, FIRST_RATING, SECOND_NAME, SECOND_RATING
from pente_core.rules import Board, Point, Rules
from pente_core.rules.board import checked_board, each_move
from pente_core.rules.point import Move
from pente_core.study.position_index import PositionIndex, key_of

# A weak opening has this many moves, or goes a few beyond the position that is asked about.
_FEWEST_OPENING_MOVES, _MOST_OPENING_MOVES = 2, 8
_MOVES_BEYOND = 4
_TAGS = (FIRST_NAME, SECOND_NAME, "Date", FIRST_RATING, SECOND_RATING)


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
    as `GameFile` gives, keeps its number and is left out. Asking about a board raises if no game has its size and
    variant. Answers are turned the way that board is, and of moves that mirror each other the first legal one is named.
    `len` counts the games.
    """

    def __init__(self, games: Iterable[Record | Board | PenteError], *, player: str | None = None) -> None:
        if not isinstance(games, Iterable):
            raise PenteError("expected records or boards, not {value}", value=quote(games))
        if not isinstance(player, str | None):
            raise PenteError("expected a name, not {value}", value=quote(player))
        self._index, self._player = PositionIndex(), player
        self._entries: list[Entry] = []
        # Two for each game, as text. Few are ever asked for, and reading them all would slow the indexing.
        self._ratings: list[str] = []
        # The number of games of each size and variant.
        self._kinds: Counter[tuple[int, str]] = Counter()
        self._openings: Counter[tuple[int, str, str]] = Counter()
        # 1 where the player won, and -1 where they lost.
        self._scores: list[int] = []
        for number, game in enumerate(games, 1):
            if not isinstance(game, PenteError):
                self._add(number, game if isinstance(game, Record) else Record(game))

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        owner = "" if self._player is None else f" of {quote(self._player)}"
        return f"<Explorer: {len(self)} {'game' if len(self) == 1 else 'games'}{owner}>"

    @property
    def rules(self) -> Rules:
        """The commonest size and variant, with no opening rule."""
        return next((Rules(size=size, variant=variant) for (size, variant), _ in self._kinds.most_common(1)), Rules())

    @property
    def opening(self) -> str:
        """The commonest opening rule in the games of that size and variant."""
        kind = self.rules.size, self.rules.variant
        return next((key[2] for key, _ in self._openings.most_common() if key[:2] == kind), "free")

    def moves(self, board: Board, *, prefer: str | Iterable[Move] = ()) -> list[Branch]:
        """What was played from this position, the commonest first, as moves on this board.

        A move in `prefer` is named in place of those that mirror it.
        """
        games, branches = self._index.games_by_child(self._key_of(board)), []
        preferred = [move for move in each_move(prefer) if board.is_legal(move)]
        for move, key in _children(board, [*preferred, *board.legal_moves()]):
            if indices := games.pop(key, None):
                results = Counter(self._entries[index].result for index in indices)
                scores = Counter(self._scores[index] for index in indices)
                branches.append(Branch(move, len(indices), results["1-0"], results["0-1"], scores[1], scores[-1]))
        return sorted(branches, key=lambda branch: -branch.games)

    def games(self, board: Board | None = None) -> list[Entry]:
        """The games that reached this position, or all of them, in their order."""
        if board is None:
            return list(self._entries)
        indices = (index for each in self._index.games_by_child(self._key_of(board)).values() for index in each)
        return [self._entries[index] for index in sorted(indices)]

    def ratings(self, number: int) -> tuple[int | None, int | None]:
        """The first and the second player's ratings in the game with this number, where its file gave them."""
        number = whole_number("number", number, 1, sys.maxsize)
        index = bisect.bisect_left(self._entries, number, key=lambda entry: entry.number)
        if index == len(self) or self._entries[index].number != number:
            raise PenteError("game {game} is not among these games", game=number)
        return rating_named(self._ratings[2 * index]), rating_named(self._ratings[2 * index + 1])

    def weak_openings(self, count: int = 3, *, board: Board | None = None) -> list[tuple[Board, int, int]]:
        """The early positions after which the player loses most, each with the games lost there and all its games.

        With `board`, they go on from that position. Their moves are named as `moves` names them.
        """
        count = whole_number("count", count, 0, sys.maxsize)
        empty_boards = [Board(rules=Rules(size=size, variant=variant)) for size, variant in self._kinds]
        found = [each for start in (empty_boards if board is None else [board]) for each in self._weak(start, count)]
        found.sort(key=lambda each: sum(self._scores[index] for index in each[1]))
        return [(end, sum(self._scores[index] < 0 for index in games), len(games)) for end, games in found[:count]]

    def _weak(self, start: Board, count: int) -> list[tuple[Board, list[int]]]:
        """The worst positions that follow this one and share no game, each with its games."""
        start_key, played = self._key_of(start), len(start.moves)
        games: dict[int, list[int]] = {}
        # The keys of one way from the start to each position.
        lines: dict[int, list[int]] = {}
        for index, line in self._index.lines_after(start_key, max(_MOST_OPENING_MOVES - played, _MOVES_BEYOND)):
            for length in range(max(_FEWEST_OPENING_MOVES - played, 1), len(line) + 1):
                games.setdefault(key := line[length - 1], []).append(index)
                if len(games[key]) == 2:
                    lines[key] = line[:length]
        balance = {key: sum(self._scores[index] for index in games[key]) for key in lines}
        found: list[tuple[Board, list[int]]] = []
        counted: set[int] = set()
        # Of the positions that the same games share, the latest says most.
        for key in sorted(lines, key=lambda key: (balance[key], -len(lines[key]))):
            if len(found) == count or balance[key] > -2:
                break
            if counted.isdisjoint(games[key]) and (end := _followed(start, lines[key])) is not None:
                counted.update(games[key])
                found.append((end, games[key]))
        return found

    def _add(self, number: int, record: Record) -> None:
        score = 0
        if self._player is not None:
            if (side := record.side_of(self._player)) is None:
                return
            if record.winner:
                score = 1 if record.winner is side else -1
        board, rules, tags = record.board, record.board.rules, record.tags
        first, second, date, *ratings = [sys.intern(tags.get(name, "")) for name in _TAGS]
        self._index.add(board)
        self._entries.append(Entry(number, first, second, date, record.result, board.moves))
        self._ratings += ratings
        self._kinds[rules.size, rules.variant] += 1
        self._openings[rules.size, rules.variant, rules.opening] += 1
        self._scores.append(score)

    def _key_of(self, board: Board) -> int:
        rules = checked_board(board).rules
        if self._kinds and (rules.size, rules.variant) not in self._kinds:
            raise PenteError(
                "no game here is {variant} on {size}×{size}: most are {usual_variant} on {usual_size}×{usual_size}",
                variant=rules.variant.title(),
                size=rules.size,
                usual_variant=self.rules.variant.title(),
                usual_size=self.rules.size,
            )
        return key_of(board)


def _children(board: Board, moves: Iterable[Move]) -> Iterator[tuple[Point, int]]:
    """Each move, with the key of the position that it leads to."""
    child = board.copy()
    for move in moves:
        child.push(move)
        key = key_of(child)
        yield child.pop(), key


def _followed(start: Board, keys: Iterable[int]) -> Board | None:
    """The board after the moves that lead through these keys, or None if its opening rule forbids one."""
    board = start.copy()
    for wanted in keys:
        move = next((move for move, key in _children(board, board.legal_moves()) if key == wanted), None)
        if move is None:
            return None
        board.push(move)
    return board
