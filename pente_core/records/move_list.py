"""Gathers the tokens of one game's moves, and checks them against its turn numbers, labels and columns."""

import re

from pente_core.errors import PenteError, quote
from pente_core.records.draft import Draft, Line
from pente_core.records.escapes import unescaped
from pente_core.records.notation import CENTRE
from pente_core.records.record import UNKNOWN
from pente_core.records.tag_names import SITE_SIZE
from pente_core.records.tokens import Kind, Token
from pente_core.records.tree import MARKS
from pente_core.rules.point import COLUMNS

_POINTS = {f"{letter}{row}" for letter in COLUMNS for row in range(1, SITE_SIZE + 1)}
_MOVES_BEFORE = {f"{turn}.": 2 * turn - 2 for turn in range(1, 200)}
_NAME = re.compile(r"[A-Za-z][0-9]+")


class MoveList:
    """Faults go to the draft, with the number of their line."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        # The main line and the open variations, each with the number of moves played before it.
        self._lines: list[tuple[Line, int]] = [(draft.line, 0)]
        self._open_comment: list[str] | None = None
        # What was read since the last move.
        self._number: Token | None = None
        self._side = self._ending = ""
        self._has_query = False
        # Numbers count turns or single moves, whichever fits them all.
        self._may_count_turns = self._may_count_moves = True
        self._last_number = 0
        # Whether each label and each column holds the first player's moves or the second's.
        self._owners: dict[str | int, int] = {}
        self._has_columns = self._has_typo = False
        self._columns: tuple[int, ...] = ()
        # For the checks that need the whole list.
        self._row_lengths: list[int] = []
        self._bare_brackets: list[int] = []
        self._may_start_with_a_name = False

    @property
    def is_open(self) -> bool:
        """Whether a comment or a variation is not closed yet."""
        return self._open_comment is not None or len(self._lines) > 1

    @property
    def is_numbered(self) -> bool:
        """Whether a number is waiting for the next move."""
        return self._number is not None

    @property
    def has_numbers(self) -> bool:
        return self._last_number > 0

    @property
    def rows(self) -> int:
        """The number of lines with moves so far."""
        return len(self._row_lengths)

    def expect_columns(self, columns: tuple[int, ...]) -> None:
        """A table with a column for each player has two moves to a number, even if one column is empty."""
        if columns:
            self._columns, self._may_count_moves = columns, False

    def without_notes(self, tokens: list[Token]) -> list[Token]:
        """Drop the words of a table's other columns. What looks like a move there stays, to be refused."""
        if not self._columns or not any(token.kind is Kind.MOVE for token in tokens):
            return tokens
        kept = Kind.MOVE, Kind.RESULT
        return [each for each in tokens if each.cell <= self._columns[1] or each.kind in kept]

    def take_plain(self, words: list[str]) -> bool:
        """The quick way, for a line of the site's own spelling whose numbers all fit. Otherwise nothing is taken.

        No comment or variation may be open.
        """
        moves = self._draft.line.moves
        if self._number or self._side or self._ending or self._has_columns or not self._may_count_turns:
            return False
        count, names, turn = len(moves), [], ""
        for word in words:
            if word in _POINTS:
                names.append(word)
            elif _MOVES_BEFORE.get(word) == count + len(names):
                turn = word
            else:
                return False
        if not turn and not count:
            return False  # The first line of a list may be a header.
        self._mark_query()
        moves += names
        self._row_lengths.append(len(names))
        self._may_count_moves &= turn in ("", "1.")
        self._last_number = int(turn[:-1]) if turn else self._last_number
        return True

    def go_on_with_comment(self, line: str) -> str:
        """If a comment is open, give it its part of this line. Return the rest."""
        if self._open_comment is None:
            return line
        text, brace, rest = line.partition("}")
        self._open_comment.append(text)
        if brace:
            pieces, self._open_comment = self._open_comment, None
            self._comment(" ".join(filter(None, map(str.strip, pieces))))
        return rest

    def starts_again(self, token: Token) -> bool:
        """Whether this is the first number of another game."""
        count = len(self._draft.line.moves)
        is_one = token.kind is Kind.NUMBER and token.text == "1"
        return is_one and not self.is_open and count > 1

    def take_row(self, tokens: list[Token], line_number: int) -> None:
        """Take the tokens of one line."""
        moves: list[Token] = []
        first = len(self._draft.line.moves)
        number_cell = -1
        for token in tokens:
            self._mark_query()
            if len(self._lines) > 1:
                self._take_in_variation(token)
            elif token.kind is Kind.MOVE:
                moves.append(token)
                self._take_move(token.text, line_number)
            elif token.kind in (Kind.WORD, Kind.NEAR_MOVE):
                # The board will refuse it by name, which says more than a number that no longer fits.
                self._draft.line.moves.append(token.text)
                self._has_typo = True
            elif token.kind is Kind.NUMBER:
                self._number, number_cell = token, token.cell if not moves else number_cell
            elif token.kind is Kind.SIDE:
                self._side = token.text.rstrip(":").lower()
            elif token.kind is Kind.ENDING:
                self._ending = token.text
            elif token.kind is Kind.LONE_QUERY:
                self._has_query = True
            else:
                self._take_remark(token)
        sides = sum(token.kind is Kind.SIDE for token in tokens)
        if sides and len(moves) > sides:
            self._fault(line_number, PenteError("each colour's name must stand before one move"))
        if self._columns and any(move.cell > self._columns[1] for move in moves):
            self._fault(line_number, PenteError("a move stands outside the two players' columns"))
        if not sides:
            self._check_cells(moves, first, number_cell, line_number)
        if moves:
            self._row_lengths.append(len(self._draft.line.moves) - first)
            self._may_start_with_a_name |= (
                first == 0 and len(moves) == 1 < self._row_lengths[0] and moves[0].text.islower()
            )

    def finish(self, line_number: int) -> None:
        count = len(self._draft.line.moves)
        if self._draft.result != UNKNOWN:
            self._mark_query()
        if self.is_open:
            self._draft.problem = self._draft.problem or PenteError("a comment or a variation is never closed")
        elif not self._may_count_turns and count > self._last_number:
            self._fault(line_number, PenteError("the numbers count single moves, but the last one has several"))
        elif self._bare_brackets[:1] == [1] and len(set(self._bare_brackets)) >= count - 1:
            self._fault(line_number, PenteError("the moves in brackets may be replies: write those without brackets"))
        elif not self._last_number:
            self._check_rows(line_number)

    def _mark_query(self) -> None:
        """A lone `?` is a mark only if more of the game follows it."""
        line = self._draft.line
        if self._has_query and line.moves:
            line.marks[len(line.moves)] = "?"
        self._has_query = False

    def _check_rows(self, line_number: int) -> None:
        """With no numbers to check, only the shape of the rows can show that something is missing or extra."""
        rows = self._row_lengths
        if rows[:1] == [2] and set(rows[:-1]) == {1, 2} and max(rows) == 2 and 2 * rows.count(2) >= len(rows):
            self._fault(line_number, PenteError("a row has one move where the others have two"))
        elif self._may_start_with_a_name and len(rows) > 1 and self._draft.line.moves[-1].isupper():
            self._fault(line_number, PenteError("the first line may be a name or moves: remove it, or add spaces"))

    def _take_move(self, text: str, line_number: int) -> None:
        moves = self._draft.line.moves
        if self._ending:
            moves.append(self._ending)
            self._has_typo = True
        if self._number and not self._fits(self._number, len(moves)):
            self._fault(
                line_number,
                PenteError(
                    "the number {number} comes after {count} moves, so a move is missing or one too many",
                    number=quote(self._number.text),
                    count=len(moves),
                ),
            )
        if self._side and not self._has_owner(self._side, len(moves)):
            self._fault(line_number, PenteError("{name} moves twice in a row", name=quote(self._side)))
        self._number, self._side, self._ending = None, "", ""
        moves += self.names_in(text)

    def names_in(self, text: str) -> list[str]:
        is_from_centre = self._draft.line.moves[:1] == [CENTRE]
        return [text] if is_from_centre or text[0].isdigit() else _NAME.findall(text)

    def _fits(self, token: Token, count: int) -> bool:
        number = int(token.text.rstrip(".… \t"))
        is_second = not token.text.isdigit() or (number == self._last_number and count % 2 == 1)
        self._may_count_turns &= count == (2 * number - 1 if is_second else 2 * number - 2)
        self._may_count_moves &= count == number - 1 and not is_second and number <= self._last_number + 1
        self._last_number = number
        return self._may_count_turns or self._may_count_moves

    def _has_owner(self, label: str | int, count: int) -> bool:
        return self._owners.setdefault(label, count % 2) == count % 2

    def _check_cells(self, moves: list[Token], first: int, number_cell: int, line_number: int) -> None:
        """In a table, an empty cell would swap the colours of all the moves after it."""
        if not moves or len(self._draft.line.moves) != first + len(moves):
            return
        cells = [move.cell for move in moves]
        if first <= 1 and len(set(cells)) == len(cells) == 2:
            self._has_columns = True
            self._owners[cells[0]] = 0
        if len(moves) > 2:
            has_gap = len(set(cells)) == len(cells) and cells[-1] - cells[0] >= len(cells) and number_cell < 0
        elif self._has_columns:
            has_gap = not all(self._has_owner(cell, count) for count, cell in enumerate(cells, first))
        else:
            has_gap = first == 0 and len(cells) == 1 and 0 <= number_cell < cells[0] - 1
        if has_gap:
            self._fault(line_number, PenteError("a cell is empty where a move should be"))

    def _take_in_variation(self, token: Token) -> None:
        line, before = self._lines[-1]
        if token.kind not in (Kind.OPEN, Kind.CLOSE, Kind.COMMENT, Kind.LINE_COMMENT):
            line.text.append(token.text)
        if token.kind is Kind.MOVE:
            line.moves += self.names_in(token.text)
        elif token.kind is Kind.NUMBER:
            count, number = before + len(line.moves), int(token.text.rstrip(".… \t"))
            line.is_prose |= number not in (count // 2 + 1, count + 1)
        elif token.kind in (Kind.WORD, Kind.NEAR_MOVE):
            line.is_prose = True
        else:
            self._take_remark(token)

    def _take_remark(self, token: Token) -> None:
        line, before = self._lines[-1]
        if token.kind is Kind.COMMENT:
            self._open_comment = []
            self.go_on_with_comment(token.text[1:])
        elif token.kind is Kind.LINE_COMMENT:
            self._comment(token.text)
        elif token.kind in (Kind.MARK, Kind.LONE_QUERY) and line.moves:
            numbered = {f"${number}": mark for number, mark in enumerate(MARKS, 1)}
            if (mark := numbered.get(token.text, token.text)) in MARKS:
                line.marks[len(line.moves)] = mark
            elif mark.startswith("$"):
                line.add_comment(mark)  # PGN has more numbered remarks than we have marks.
        elif token.kind is Kind.OPEN:
            index = max(len(line.moves) - 1, 0)
            self._lines.append((self._draft.branch(line, index), before + index))
        elif token.kind is Kind.CLOSE and len(self._lines) > 1:
            self._lines.pop()
            if len(self._lines) == 1 and len(line.moves) == 1 and line.text == line.moves:
                self._bare_brackets.append(len(self._draft.line.moves))
            self._draft.close(line, self._lines[-1][0])

    def _comment(self, text: str) -> None:
        line, text = self._lines[-1][0], unescaped(text)
        line.add_comment(text)
        line.text.append(f"{{{text}}}")

    def _fault(self, line_number: int, problem: PenteError) -> None:
        if not self._has_typo:
            self._draft.note(line_number, problem)
