"""A game with its tags and result."""

import contextlib
from dataclasses import dataclass, field, replace

from pente_core.errors import PenteError, quote
from pente_core.records.tag_names import FIRST_NAME, RESULT, SECOND_NAME
from pente_core.records.tree import Node, Tree
from pente_core.rules import Board, Player
from pente_core.rules.board import checked_board

UNKNOWN = "*"
# Most games have no comments, so a record makes its tree only when it is asked for.
_TREE = "_tree"
_RESULT_FOR = {Player.BLACK: "1-0", Player.WHITE: "0-1", None: "1/2-1/2"}
_RESULTS = (*_RESULT_FOR.values(), UNKNOWN)
_PLAIN_SIGNS = str.maketrans({"–": "-", "½": "1/2", " ": None})


@dataclass(frozen=True)
class Record:
    """A game: the board after its last move, its PGN tags, and its result.

    `result` is `"1-0"` if the first player (black) won, `"0-1"`, `"1/2-1/2"`, or `"*"` for unknown.
    If it is left out, it comes from the `Result` tag, or else from the board.
    """

    board: Board
    tags: dict[str, str] = field(default_factory=dict)
    result: str = UNKNOWN

    def __post_init__(self) -> None:
        checked_board(self.board)
        if not isinstance(self.tags, dict):
            raise PenteError("tags must be a dict, not {value}", value=quote(self.tags))
        if self.result not in _RESULTS:
            raise PenteError("a result is 1-0, 0-1, 1/2-1/2 or *, not {value}", value=quote(self.result))
        if self.result == UNKNOWN:
            result = result_named(str(self.tags.get(RESULT)))
            if result == UNKNOWN and (outcome := self.board.outcome):
                result = _RESULT_FOR[outcome.winner]
            object.__setattr__(self, "result", result)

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
        if self.tags.get("Rated", "").upper() == "Y" and rules.opening == "free":
            with contextlib.suppress(PenteError):
                return on_board(self, self.board.with_rules(replace(rules, opening="tournament")))
        return on_board(self, self.board.copy())

    def name(self, player: Player) -> str:
        """A player's name, or an empty string. It is the file's own text, so escape it before printing it."""
        return self.tags.get(FIRST_NAME if player is Player.BLACK else SECOND_NAME, "")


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
    twin = Record(board, dict(record.tags), record.result)
    if has_tree(record):
        vars(twin)[_TREE] = vars(record)[_TREE].copy_for(board)
    return twin


def result_named(text: str) -> str:
    """The result that a tag or the end of a move list gives, in its usual spelling."""
    if text not in _RESULTS:
        text = text.translate(_PLAIN_SIGNS).replace("0-0", "1/2-1/2")
    return text if text in _RESULTS else UNKNOWN
