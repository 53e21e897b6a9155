"""Tells the words of a line, such as a title, a header or a label, from its moves."""

import re
from typing import NamedTuple

from pente_core.errors import PenteError, quote
from pente_core.records.draft import Draft
from pente_core.records.tokens import Kind, Token

# A line with this many moves may be a game, and not only a title.
MOVES_OF_A_GAME = 3

_HEADING = re.compile(r"\W*(?:game|partida|jogo)\W*\d", re.IGNORECASE)
_PLAYER_COLUMNS = ["P1", "P2"]


class Prose(NamedTuple):
    """Words that are not part of a move list. `moves` counts those that look like moves all the same."""

    text: str
    words: list[str]
    moves: int
    result: str
    is_heading: bool


class _Seen(NamedTuple):
    prose: Prose
    line_number: int
    stands_apart: bool


def prose_in(text: str, tokens: list[Token], *, is_first: bool) -> tuple[Prose | None, list[Token]]:
    """A line's prose, if any, and the tokens that are left for its moves. `is_first` says that no move came before."""
    tags = [token for token in tokens if token.kind is Kind.TAGS]
    kinds = [token.kind for token in tokens]
    moves = [token.text.upper() for token in tokens if token.kind is Kind.MOVE]
    ends_of_lead = (Kind.MOVE, Kind.OPEN, Kind.COMMENT, Kind.LINE_COMMENT, Kind.TAGS)
    lead = tokens[: next((index for index, kind in enumerate(kinds) if kind in ends_of_lead), len(tokens))]
    has_words = any(token.kind is Kind.WORD and len(token.text) > 1 and not token.text.isdigit() for token in lead)
    is_header = is_first and moves == _PLAYER_COLUMNS and Kind.NUMBER not in kinds

    if is_header or (not has_words and _is_only_figures(tokens)):
        # Two columns named P1 and P2 are points too. Unless the rows below are numbered, that is refused.
        return _prose(text, tokens, 0 if has_words else len(moves)), tags
    if not has_words or (not is_first and kinds[0] is Kind.NUMBER and re.match(r"\W*\d+\.", text)):
        return None, tokens

    colons = [index for index, token in enumerate(lead) if token.kind is Kind.COLON]
    rest = tokens[colons[-1] + 1 :] if colons else []
    if moves and rest and not any(token.kind is Kind.WORD for token in _outside_brackets(rest)):
        label = tokens[: colons[-1]]
        if len(moves) == 1 and not _HEADING.match(text):
            # A player's name, or a word such as "Moves", before one move.
            return None, [Token(Kind.SIDE, " ".join(token.text for token in label), 0, 0), *rest]
        return _prose(text, label, 0), rest
    return _prose(text, tokens, sum(max(len(re.findall(r"\d+", move)), 1) for move in moves)), tags


def _prose(text: str, tokens: list[Token], moves: int) -> Prose:
    words = [token.text for token in tokens if token.kind in (Kind.WORD, Kind.NEAR_MOVE, Kind.MOVE)]
    results = [token.text for token in tokens if token.kind is Kind.RESULT and not moves]
    is_heading = _HEADING.match(text) is not None
    return Prose(text, words, moves, "" if is_heading else "".join(results[:1]), is_heading)


def _is_only_figures(tokens: list[Token]) -> bool:
    """A date or a time. One number alone is that of the next turn."""
    figures = [token for token in tokens if token.kind is not Kind.COLON]
    is_one_number = [token.kind for token in figures] == [Kind.NUMBER]
    return bool(figures) and not is_one_number and all(t.text.isdigit() and t.kind is not Kind.MOVE for t in figures)


def _outside_brackets(tokens: list[Token]) -> list[Token]:
    depth, outside = 0, []
    for token in tokens:
        if token.kind is Kind.OPEN:
            depth += 1
        elif token.kind is Kind.CLOSE and depth:
            depth -= 1
        if depth == 0:
            outside.append(token)
    return outside


class ProseCheck:
    """Refuses a game in which skipping prose could drop a move or join two games."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        # Since the last move: the first prose, and the prose with the most words that look like moves.
        self._interruption: _Seen | None = None
        self._suspect: _Seen | None = None

    @property
    def is_clear(self) -> bool:
        return not (self._interruption or self._suspect)

    def clear(self) -> None:
        self._interruption = self._suspect = None

    def take(self, prose: Prose, line_number: int, *, is_after_blank_line: bool) -> None:
        has_moves = bool(self._draft.line.moves)
        if prose.moves and (self._suspect is None or prose.moves > self._suspect.prose.moves):
            self._suspect = _Seen(prose, line_number, is_after_blank_line or not has_moves)
        elif has_moves:
            self.interrupt(prose, line_number)

    def interrupt(self, prose: Prose, line_number: int) -> None:
        """Moves that follow this prose need a number."""
        self._interruption = self._interruption or _Seen(prose, line_number, stands_apart=False)

    def before_move(self, *, is_numbered: bool) -> None:
        # A turn number that fits proves that no move was skipped and no other game began.
        if not is_numbered:
            self._refuse(self._suspect or self._interruption)
        elif not self._draft.line.moves:
            self._check_suspect(may_be_title=True)
        self.clear()

    def finish(self, *, is_another_game_next: bool) -> None:
        may_head_next_game = is_another_game_next and self._suspect is not None and self._suspect.stands_apart
        self._check_suspect(may_be_title=may_head_next_game or not self._draft.line.moves)

    def _check_suspect(self, *, may_be_title: bool) -> None:
        if self._suspect and (not may_be_title or self._suspect.prose.moves >= MOVES_OF_A_GAME):
            self._refuse(self._suspect)

    def _refuse(self, seen: _Seen | None) -> None:
        if seen is None:
            return
        text = quote(seen.prose.text)
        if seen.prose.moves:
            problem = PenteError("{text} may hold moves: write them alone, or put it in braces", text=text)
        else:
            problem = PenteError("{text} may start another game: number the moves, or put it in braces", text=text)
        self._draft.note(seen.line_number, problem)
