"""A game with its tags and result."""

import contextlib
import functools
import re
import unicodedata
from dataclasses import dataclass, field, replace

from pente_core.errors import PenteError, printable, quote
from pente_core.records import tag_names
from pente_core.records.pgn import pgn_of
from pente_core.records.tag_names import RESULTS, UNKNOWN
from pente_core.records.tree import Node, Tree
from pente_core.rules import Board, Player
from pente_core.rules.board import checked_board

_LONGEST_NAME = 30
_RESULT_FOR = {Player.BLACK: "1-0", Player.WHITE: "0-1", None: "1/2-1/2"}
_RATING = re.compile(r"\s*([0-9]{1,5})(?:[.,][0-9]+)?\s*\??\s*")


class _Result:
    """A record's result: that of its board once the game is over, and until then the one that it was given."""

    def __get__(self, record: "Record | None", _kind: object = None) -> str:
        if record is None:
            return UNKNOWN
        outcome = record.board.outcome
        return vars(record)["result"] if outcome is None else _RESULT_FOR[outcome.winner]

    def __set__(self, record: "Record", result: str) -> None:
        vars(record)["result"] = result


@dataclass(frozen=True, repr=False)
class Record:
    """A game: the board after its last move, its PGN tags, and its result. `str` gives its PGN.

    `result` is `"1-0"` if the first player (black) won, `"0-1"`, `"1/2-1/2"`, or `"*"` for unknown.
    If it is left out, it comes from the `Result` tag. A finished board overrules both, also after the game is changed.
    """

    board: Board
    tags: dict[str, str] = field(default_factory=dict)
    result: _Result = _Result()

    def __post_init__(self) -> None:
        checked_board(self.board)
        if not isinstance(self.tags, dict):
            raise PenteError("tags must be a dict, not {value}", value=quote(self.tags))
        if (result := vars(self)["result"]) not in RESULTS:
            raise PenteError("a result is 1-0, 0-1, 1/2-1/2 or *, not {value}", value=quote(result))
        if result == UNKNOWN:
            vars(self)["result"] = tag_names.result_named(str(self.tags.get(tag_names.RESULT)))

    @property
    def overruled_result(self) -> str | None:
        """The result that the game was given, if its finished board says otherwise."""
        given = vars(self)["result"]
        return None if given in (UNKNOWN, self.result) else given

    @property
    def winner(self) -> Player | None:
        """The side that won according to `result`, or None for a draw or an unknown result."""
        return next((player for player in Player if _RESULT_FOR[player] == self.result), None)

    @property
    def root(self) -> Node:
        """The first position of the game's tree, with its comments and variations. `board` stays its main line."""
        # Most games have no comments, so a tree is made only when it is asked for.
        tree: Tree = vars(self).get("_tree") or vars(self).setdefault("_tree", Tree(self.board))
        return tree.root

    def as_rated(self) -> "Record":
        """An independent copy. A game that is tagged as rated gets the tournament rule, if its moves keep that rule."""
        board = self.board.copy()
        if tag_names.is_rated(self.tags) and board.rules.opening == "free":
            with contextlib.suppress(PenteError):
                board = board.with_rules(replace(board.rules, opening="tournament"))
        twin = Record(board, dict(self.tags), vars(self)["result"])
        if tree := vars(self).get("_tree"):
            vars(twin)["_tree"] = Tree(board, tree.rows())
        return twin

    def name(self, player: Player) -> str:
        """A player's name, or an empty string. It is the file's own text, so escape it before printing it."""
        return self.tags.get(tag_names.FIRST_NAME if player is Player.BLACK else tag_names.SECOND_NAME, "")

    def rating(self, player: Player) -> int | None:
        """A player's rating, or None if the game gives no number."""
        tag = tag_names.FIRST_RATING if player is Player.BLACK else tag_names.SECOND_RATING
        return rating_named(self.tags.get(tag, ""))

    def side_of(self, name: str) -> Player | None:
        """The side that this person played, or None. Case and the spaces round a name do not count."""
        if not isinstance(name, str):
            raise PenteError("expected text, not {value}", value=quote(name))
        wanted = _comparable(name)
        return next((side for side in Player if wanted and _comparable(self.name(side)) == wanted), None)

    def __str__(self) -> str:
        return pgn_of(tag_names.written_tags(self.tags, self.board, self.result), self.board.moves, root_to_read(self))

    def __repr__(self) -> str:
        first, second = (printable(str(self.name(side))[:_LONGEST_NAME], "?") or "?" for side in Player)
        return f"<Record {first} - {second}, {len(self.board.moves)} moves, {self.result}>"

    def _repr_svg_(self) -> str:
        return self.board.svg()


class RecordError(PenteError):
    """A `PenteError` for a game that cannot be read or written. `game` is its number in the file, from 1.

    If its only fault is a move after its end, `legal_part` is the game up to that end.
    """

    game: int = 1
    legal_part: Record | None = None


def root_to_read(record: Record) -> Node | None:
    """The root of the record's tree, if it has one. Unlike `Record.root`, this leaves the record just as it is."""
    tree: Tree | None = vars(record).get("_tree")
    return tree.root_to_read() if tree else None


def rating_named(text: str) -> int | None:
    number = _RATING.fullmatch(text)
    return int(number[1]) if number else None


@functools.lru_cache(maxsize=4096)
def _comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()
