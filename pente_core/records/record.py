"""A game with its tags and result."""

import contextlib
import functools
import re
import unicodedata
from dataclasses import dataclass, field, replace

from pente_core.errors import PenteError, printable, quote
from pente_core.records.tag_names import FIRST_NAME, FIRST_RATING, RATED, RESULT, SECOND_NAME, SECOND_RATING
from pente_core.records.tree import Node, Tree
from pente_core.rules import Board, Player
from pente_core.rules.board import checked_board

UNKNOWN = "*"
# Most games have no comments, so a record makes its tree only when it is asked for.
_TREE = "_tree"
_LONGEST_NAME = 30
_RESULT_FOR = {Player.BLACK: "1-0", Player.WHITE: "0-1", None: "1/2-1/2"}
_RESULTS = (*_RESULT_FOR.values(), UNKNOWN)
_RATING = re.compile(r"\s*([0-9]{1,5})(?:[.,][0-9]+)?\s*\??\s*")
_PLAIN_SIGNS = str.maketrans({"–": "-", "½": "1/2", " ": None})


class _Result:
    """A record's result: that of its board once the game is over, and until then the one that it was given."""

    def __get__(self, record: "Record | None", _kind: object = None) -> str:
        if record is None:
            return UNKNOWN
        outcome = record.board.outcome
        return _given_result(record) if outcome is None else _RESULT_FOR[outcome.winner]

    def __set__(self, record: "Record", result: str) -> None:
        vars(record)["result"] = result


@dataclass(frozen=True, repr=False)
class Record:
    """A game: the board after its last move, its PGN tags, and its result.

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
        if (result := _given_result(self)) not in _RESULTS:
            raise PenteError("a result is 1-0, 0-1, 1/2-1/2 or *, not {value}", value=quote(result))
        if result == UNKNOWN:
            object.__setattr__(self, "result", result_named(str(self.tags.get(RESULT))))

    @property
    def overruled_result(self) -> str | None:
        """The result that the game was given, if its finished board says otherwise."""
        given = _given_result(self)
        return None if given in (UNKNOWN, self.result) else given

    @property
    def winner(self) -> Player | None:
        """The side that won according to `result`, or None for a draw or an unknown result."""
        return next((player for player in Player if _RESULT_FOR[player] == self.result), None)

    @property
    def root(self) -> Node:
        """The first position of the game's tree, with its comments and variations. `board` stays its main line."""
        tree: Tree = vars(self).get(_TREE) or vars(self).setdefault(_TREE, Tree(self.board))
        return tree.root

    def as_rated(self) -> "Record":
        """An independent copy. A game that pente.org rated gets the tournament rule, if its moves keep that rule."""
        rules = self.board.rules
        if self.tags.get(RATED, "").upper() == "Y" and rules.opening == "free":
            with contextlib.suppress(PenteError):
                return on_board(self, self.board.with_rules(replace(rules, opening="tournament")))
        return on_board(self, self.board.copy())

    def name(self, player: Player) -> str:
        """A player's name, or an empty string. It is the file's own text, so escape it before printing it."""
        return self.tags.get(FIRST_NAME if player is Player.BLACK else SECOND_NAME, "")

    def rating(self, player: Player) -> int | None:
        """A player's rating, or None if the game gives no number."""
        return rating_named(self.tags.get(FIRST_RATING if player is Player.BLACK else SECOND_RATING, ""))

    def side_of(self, name: str) -> Player | None:
        """The side that this person played, or None. Case and the spaces round a name do not count."""
        if not isinstance(name, str):
            raise PenteError("expected text, not {value}", value=quote(name))
        wanted = _comparable(name)
        return next((side for side in Player if wanted and _comparable(self.name(side)) == wanted), None)

    def __str__(self) -> str:
        from pente_core.records.pgn import pgn_of  # It imports this module.

        return pgn_of(self)

    def __repr__(self) -> str:
        first, second = (printable(str(self.name(side))[:_LONGEST_NAME], "?") or "?" for side in Player)
        return f"<Record {first} - {second}, {len(self.board.moves)} moves, {self.result}>"

    def _repr_svg_(self) -> str:
        return self.board.svg()


class RecordError(PenteError):
    """A game that cannot be read. `game` is its number in the file, from 1.

    If its only fault is a move after its end, `legal_part` is the game up to that end.
    """

    game: int = 1
    legal_part: Record | None = None


def has_tree(record: Record) -> bool:
    return _TREE in vars(record)


def on_board(record: Record, board: Board) -> Record:
    """An independent copy of a record, with its tree, on another board with the same moves."""
    twin = Record(board, dict(record.tags), _given_result(record))
    if has_tree(record):
        vars(twin)[_TREE] = vars(record)[_TREE].copy_for(board)
    return twin


def _given_result(record: Record) -> str:
    result: str = vars(record)["result"]
    return result


@functools.lru_cache(maxsize=4096)
def _comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()


def rating_named(text: str) -> int | None:
    number = _RATING.fullmatch(text)
    return int(number[1]) if number else None


def result_named(text: str) -> str:
    """The result that a tag or the end of a move list gives, in its usual spelling."""
    if text not in _RESULTS:
        text = text.translate(_PLAIN_SIGNS).replace("0-0", "1/2-1/2")
    return text if text in _RESULTS else UNKNOWN
