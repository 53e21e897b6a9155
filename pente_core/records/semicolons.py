"""A semicolon starts a comment in PGN, but separates the moves of lists and spreadsheets."""

import re

from pente_core.records.draft import Draft
from pente_core.records.tokens import Kind, Token, first_semicolon, tokens_of

_TURN_NUMBER = re.compile(r"\b[0-9]+\.")


class Semicolons:
    """Tells the two apart in one game. Once a semicolon has separated moves, all the later ones do."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._are_separators = draft, False

    def tokens_of(self, line: str, *, has_numbers: bool) -> list[Token]:
        """`has_numbers` says that earlier lines of the game had turn numbers."""
        place = first_semicolon(line) if ";" in line and not self._are_separators else None
        if place is None:
            return tokens_of(line)
        before, after = line[:place], line[place + 1 :]
        if self._starts_comment(before, after, has_numbers or _TURN_NUMBER.search(before) is not None):
            return [*tokens_of(before), Token(Kind.LINE_COMMENT, after.strip(), 0, len(line))]
        tokens = tokens_of(line)
        self._are_separators = any(token.kind is Kind.MOVE and token.end > place for token in tokens)
        return tokens

    def _starts_comment(self, before: str, after: str, has_numbers: bool) -> bool:
        has_tags = bool(self._draft.tags)
        moves = len(self._draft.line.moves) + sum(token.kind is Kind.MOVE for token in tokens_of(before))
        stands_apart = not before or before[-1].isspace()
        cell, another_semicolon, _ = after.partition(";")
        following = tokens_of(cell)
        if following and has_tags and has_numbers and stands_apart and moves > 1:
            # This is laid out as PGN, so only more semicolons between nothing but moves make it a list.
            return not another_semicolon or any(token.kind is Kind.WORD for token in tokens_of(after))
        if any(token.kind is Kind.WORD and not token.text.isdigit() for token in following):
            is_header = not moves and (bool(another_semicolon) or not has_tags)
            return not is_header and (stands_apart or has_numbers)
        if not following or following[0].kind is not Kind.MOVE or another_semicolon or not has_numbers:
            return False
        # Only points follow. That is a comment if the game looks like PGN in two ways out of three.
        return [has_tags, stands_apart, moves > 1].count(True) >= 2
