"""The moves of PGN, typed lists, spreadsheets and forum posts, which all pass through one tokeniser a line at a time.

Two rules hold throughout: turn numbers are checked, and nothing that may be a move is dropped in silence.
"""

import itertools
import re
from typing import Literal, NamedTuple, cast

from pente_core.errors import PenteError, quote
from pente_core.records.builder import CENTRE, POINTS, Draft
from pente_core.records.tag_names import UNKNOWN
from pente_core.records.text import Lines, unescaped
from pente_core.records.tree import MARKS

# A line with this many moves may be a game, and not only a title.
MOVES_OF_A_GAME = 3

# The groups of `_TOKEN`, and what follows PGN's semicolon.
Kind = Literal[
    "comment", "tags", "open", "close", "colon", "result", "ending", "side", "move", "number", "lone_query", "mark",
    "near_move", "word", "line_comment",
]  # fmt: skip


class Token(NamedTuple):
    """`cell` counts the commas, semicolons, tabs and bars before it, and `end` is where it ends in its line."""

    kind: Kind
    text: str
    cell: int = 0
    end: int = 0


class Prose(NamedTuple):
    """Words that are not part of a move list. `moves` counts those that look like moves all the same."""

    text: str
    line_number: int
    moves: int = 0
    result: str = ""


_POINT = r"(?:[a-z][0-9]{1,2})+|[0-9]{1,2}[a-z]"
_MOVE = rf"{_POINT}|(?<![/–-])(?<![0-9]:)0(?![/:–-])"
_SIDE = r"(?:black|white|pret[oa]s?|branc[oa]s?|(?:player|jogador)\ ?[12])"
_NUMBER = r"[1-9][0-9]{0,2}"
# A spreadsheet may write turn 2 as `2.0`. But `1.0` opens on the centre, unless a name that is no step from it follows.
_DECIMALS = rf"(?!(?<=\b1).0\b(?!\W+(?![lrud])(?:{_POINT})))(?:\.0+\b|,0+(?=[;\t]))"
# What matches none of these, such as quotes, bullets and dashes, cannot be a move and only separates the tokens.
_TOKEN = re.compile(
    rf"""
    # With its braces. It has no closing one if it goes on in the next line.
    (?P<comment>\{{[^}}]*\}}?)
    | (?P<skipped>
        \[/?(?:quote|code|pre|[biu])(?:=[^\]]{{0,40}})?\]
        | </?(?:br|p)\s?/?>
        | (?<![\w:])[0-9]{{1,2}}(?::[0-9]{{2}}){{1,2}}(?![\w:])
        | (?<!\S)[:;=]-?[()dp](?![\w(])
        | \b(?:turn|move|round|jogada|lance|turno)\s*\#?(?={_NUMBER}\b[\s.:,;|)-]*(?:{_MOVE})\b)
    )
    # The rest of the line, as when two files were joined.
    | (?P<tags>(?<=.)\[\w[\w\s]{{0,40}}["“].*)
    | (?P<cell>[,;\t|])
    | (?P<open>\() | (?P<close>\)) | (?P<colon>:)
    | (?P<result>(?<![\w/–-])(?:1[-–]0|0[-–][01]|1/2[-–]1/2|½[-–]½)(?![\w/–-]))
    | (?P<ending>\b(?:(?:{_SIDE}\ )?(?:resign(?:s|ed)?|forfeits?)|{_SIDE}\ (?:wins|won))\b)
    # A colour in front of a move.
    | (?P<side>\b(?:{_SIDE}|[bw]|(?:[xo]|p[12])(?=:))\b:?(?=[\s,;|]*(?:{_MOVE})\b))
    # One point's name or several run together, or a step from the centre.
    | (?P<move>(?<![^\W_])(?:{_MOVE})(?![^\W_]))
    # That of a turn, with its dots and without the zeros that pad it.
    | (?<![^\W_])(?:0(?=[1-9][.)]\s))?(?P<number>{_NUMBER}(?![^\W_])(?:[\s.]{{0,3}}(?:\.\.+|…))?)(?:{_DECIMALS})?
    # A `?` that ends a line: a mark, or the site's result for an unfinished game.
    | (?P<lone_query>(?<!\S)\?(?=\s*(?:\[|$)))
    | (?P<mark>[!?]{{1,2}}|\$[0-9]+)
    # No move, but so like one that it may be a typo.
    | (?P<near_move>(?<![^\W_])(?=[^\W_]{{0,3}}\d)(?=[^\W_]{{0,3}}[^\W\d_])[^\W_]{{2,4}}(?![^\W_]))
    | (?P<word>[^\W_]+)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED_MARKS = {f"${number}": mark for number, mark in enumerate(MARKS, 1)}
_MOVES_BEFORE = {f"{turn}.": 2 * turn - 2 for turn in range(1, 200)}
HEADING = re.compile(r"\W*(?:game|partida|jogo)\W*\d", re.IGNORECASE)


def tokens_of(line: str) -> list[Token]:
    tokens, cell = [], 0
    for found in _TOKEN.finditer(line):
        if found.lastgroup == "cell":
            cell += 1
        elif found.lastgroup != "skipped":
            kind = cast("Kind", found.lastgroup)
            tokens.append(Token(kind, found[kind], cell, found.end()))
    return tokens


def only(tokens: list[Token], *kinds: Kind) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]


def _before(tokens: list[Token], *kinds: Kind) -> list[Token]:
    """The tokens up to the first of these kinds."""
    return list(itertools.takewhile(lambda token: token.kind not in kinds, tokens))


class MoveText:
    """The moves of one game, checked against its turn numbers, labels and columns. Faults go to the draft."""

    _open_comment: list[str] | None = None
    _are_semicolons_separators = False
    # What was read since the last move.
    _number: Token | None = None
    _side = _ending = ""
    _has_query = False
    # Since the last move too: the first prose, and the prose with the most words that look like moves.
    interruption: Prose | None = None
    suspect: Prose | None = None
    _may_suspect_be_title = False
    # Numbers count turns or single moves, whichever fits them all.
    _may_count_turns = _may_count_moves = True
    last_number = 0
    # The two players' cells, if a table's header names them, and whether the rows themselves have shown two columns.
    _columns: tuple[int, ...] = ()
    _has_columns = _has_index = _has_typo = _may_start_with_a_name = False

    def __init__(self, draft: Draft, lines: Lines) -> None:
        self._draft, self._lines, self._moves = draft, lines, draft.line.moves
        # The innermost open variation, or else the main line.
        self._line = draft.line
        # Whether each label and each column holds the first player's moves or the second's.
        self._owners: dict[str | int, int] = {}
        # For the checks that need the whole list: the moves in each row, and the places of single moves in brackets.
        self.rows: list[int] = []
        self._bare_brackets: list[int] = []

    @property
    def is_open(self) -> bool:
        """Whether a comment or a variation is not closed yet."""
        return self._open_comment is not None or self._line.depth > 0

    @property
    def is_in_comment(self) -> bool:
        return self._open_comment is not None

    def take_plain(self, words: list[str]) -> bool:
        """The quick way, for a line of the site's own spelling whose numbers all fit. Otherwise nothing is taken."""
        is_waiting = self._number or self._side or self._ending or self.interruption or self.suspect
        if is_waiting or self._has_columns or not self._may_count_turns:
            return False
        count, names, turn = len(self._moves), [], ""
        for word in words:
            if word in POINTS:
                names.append(word)
                count += 1
            elif _MOVES_BEFORE.get(word) == count:
                turn = word
            else:
                return False
        if not turn and not self._moves:
            return False  # The first line of a list may be a header.
        self._mark_query()
        self._moves += names
        self.rows.append(len(names))
        self._may_count_moves &= turn in ("", "1.")
        self.last_number = int(turn[:-1]) if turn else self.last_number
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

    def tokens_in(self, line: str) -> list[Token]:
        """A semicolon starts a comment in PGN, but separates the moves of lists. Once it has, all later ones do."""
        tokens = tokens_of(line)
        if ";" in line and not self._are_semicolons_separators:
            # Those in braces, tags and smileys do not count.
            place = next((found.start() for found in _TOKEN.finditer(line) if found[0] == ";"), None)
            if place is not None and self._starts_comment(line[:place], line[place + 1 :]):
                return [*tokens_of(line[:place]), Token("line_comment", line[place + 1 :].strip(), 0, len(line))]
            self._are_semicolons_separators = place is not None and any(t.end > place for t in only(tokens, "move"))
        return tokens

    def _starts_comment(self, before: str, after: str) -> bool:
        has_tags, has_numbers = bool(self._draft.tags), bool(self.last_number or re.search(r"\b[0-9]+\.", before))
        moves = len(self._moves) + len(only(tokens_of(before), "move"))
        stands_apart = not before or before[-1].isspace()
        cell, another_semicolon, _ = after.partition(";")
        following = tokens_of(cell)
        if following and has_tags and has_numbers and stands_apart and moves > 1:
            # This is laid out as PGN, so only more semicolons between nothing but moves make it a list.
            return not another_semicolon or bool(only(tokens_of(after), "word"))
        if any(not word.text.isdigit() for word in only(following, "word")):
            is_header = not moves and (bool(another_semicolon) or not has_tags)
            return not is_header and (stands_apart or has_numbers)
        if not following or following[0].kind != "move" or another_semicolon or not has_numbers:
            return False
        # Only points follow. That is a comment if the game looks like PGN in two ways out of three.
        return has_tags + stands_apart + (moves > 1) >= 2

    def prose_and_tokens(self, line: str, text: str) -> tuple[Prose | None, list[Token]]:
        """Tell a line's title, header or label, if any, from the tokens of its moves. `text` is the line, stripped."""
        tokens, is_first = self.tokens_in(line), not self._moves
        moves = [token.text.upper() for token in only(tokens, "move")]
        if moves and self._columns:
            # A first column that counts the rows from 0, as pandas writes it, holds neither moves nor turns.
            self._has_index |= is_first and tokens[0].text == CENTRE and tokens[0].cell < self._columns[0]
            tokens = tokens[1:] if self._has_index and tokens[0].text.isdigit() else tokens
            # The words of a table's other columns are notes. What looks like a move there stays, to be refused.
            tokens = [each for each in tokens if each.cell <= self._columns[1] or each.kind in ("move", "result")]
        elif is_first and not moves:
            self._take_header(line)
        lead = _before(tokens, "move", "open", "comment", "line_comment", "tags")
        has_words = any(len(word.text) > 1 and not word.text.isdigit() for word in only(lead, "word"))
        # Two columns named P1 and P2 are points too. Unless the rows below are numbered, that is refused.
        is_header = is_first and moves == ["P1", "P2"] and not only(tokens, "number")
        if is_header or (not has_words and _is_date_or_time(tokens)):
            return self._prose(text, tokens, 0 if has_words else len(moves)), only(tokens, "tags")
        if not has_words or (not is_first and tokens[0].kind == "number" and re.match(r"\W*\d+\.", text)):
            return None, tokens

        colon = max((index for index, token in enumerate(lead) if token.kind == "colon"), default=len(tokens))
        label, rest = tokens[:colon], tokens[colon + 1 :]
        if not (moves and rest) or _has_word_outside_brackets(rest):
            count = sum(max(len(re.findall(r"\d+", move)), 1) for move in moves)
            return self._prose(text, tokens, count), only(tokens, "tags")
        if len(moves) == 1 and not HEADING.match(text):
            # A player's name, or a word such as "Moves", before one move.
            return None, [Token("side", " ".join(token.text for token in label)), *rest]
        return self._prose(text, label, 0), rest

    def _prose(self, text: str, tokens: list[Token], moves: int) -> Prose:
        results = [] if moves or HEADING.match(text) else only(tokens, "result")
        return Prose(text, self._lines.number, moves, results[0].text if results else "")

    def _take_header(self, line: str) -> None:
        """A table with a column for each player has two moves to a number, even if one column is empty."""
        cells = [cell.strip().strip('"').lower() for cell in re.split(r"[,;\t|]", line)]
        columns = tuple(index for index, cell in enumerate(cells) if re.fullmatch(_SIDE, cell))
        if sum(bool(re.fullmatch("(game|partida|jogo) ?[0-9]+", cell)) for cell in cells) > 1:
            self._fault(PenteError("games side by side cannot be read: put each below the last"))
        elif len(columns) == 2 and "2" in cells[columns[0]]:
            self._fault(PenteError("the first player's column must come first"))
        elif len(columns) == 2:
            self._columns, self._may_count_moves = columns, False
        elif columns and len(cells) == 2 and cells[0] in ("turn", "move", "round", "turno", "jogada", "lance", "#"):
            self._fault(PenteError("this table has a column for only one player"))

    def take_prose(self, prose: Prose, *, is_after_blank_line: bool) -> None:
        if prose.moves > (self.suspect.moves if self.suspect else 0):
            self.suspect, self._may_suspect_be_title = prose, is_after_blank_line or not self._moves
        elif self._moves:
            self.interruption = self.interruption or prose

    def _check_prose(self, prose: Prose | None, *, may_be_title: bool = False) -> None:
        """Refuse a game in which skipping this prose could drop a move or join two games."""
        if prose and (not may_be_title or prose.moves >= MOVES_OF_A_GAME):
            text = quote(prose.text)
            if prose.moves:
                problem = PenteError("{text} may hold moves: write them alone, or put it in braces", text=text)
            else:
                problem = PenteError("{text} may start another game: number the moves, or put it in braces", text=text)
            self._draft.note(prose.line_number, problem)

    def take_row(self, tokens: list[Token]) -> None:
        """Take the tokens of one line."""
        moves: list[Token] = []
        first, number_cell = len(self._moves), -1
        if (self.suspect or self.interruption) and only(tokens, "move") and not self.is_open:
            # A turn number that fits proves that no move was skipped and no other game began.
            if not (self._number or only(_before(tokens, "move"), "number")):
                self._check_prose(self.suspect or self.interruption)
            elif not first:
                self._check_prose(self.suspect, may_be_title=True)
            self.interruption = self.suspect = None
        for token in tokens:
            if self._has_query:
                self._mark_query()
            if self._line.depth:
                self._take_in_variation(token)
            elif token.kind == "move":
                moves.append(token)
                self._take_move(token.text)
            elif token.kind in ("word", "near_move"):
                self._take_typo(token.text)
            elif token.kind == "number":
                self._number, number_cell = token, number_cell if moves else token.cell
            elif token.kind == "side":
                self._side = token.text.rstrip(":").lower()
            elif token.kind == "ending":
                self._ending = token.text
            elif token.kind == "lone_query":
                self._has_query = True
            else:
                self._take_remark(token)
        if moves:
            self._check_row(moves, first, number_cell, len(only(tokens, "side")))
            self.rows.append(len(self._moves) - first)
            self._may_start_with_a_name |= first == 0 and len(moves) == 1 < self.rows[0] and moves[0].text.islower()

    def names_in(self, text: str) -> list[str]:
        """The moves in one token."""
        is_one = text in POINTS or self._moves[:1] == [CENTRE] or text[0].isdigit()
        return [text] if is_one else re.findall("[A-Za-z][0-9]+", text)

    def _take_typo(self, word: str) -> None:
        # The board will refuse it by name, which says more than a number that no longer fits.
        self._moves.append(word)
        self._has_typo = True

    def _take_move(self, text: str) -> None:
        if self._ending:
            self._take_typo(self._ending)
        count = len(self._moves)
        if self._number and not self._fits(self._number, count):
            self._fault(
                PenteError(
                    "the number {number} comes after {count} moves, so a move is missing or one too many",
                    number=quote(self._number.text),
                    count=count,
                )
            )
        if self._side and not self._has_owner(self._side, count):
            self._fault(PenteError("{name} moves twice in a row", name=quote(self._side)))
        self._number, self._side, self._ending = None, "", ""
        self._moves += self.names_in(text)

    def _fits(self, token: Token, count: int) -> bool:
        number = _value(token)
        is_second = not token.text.isdigit() or (number == self.last_number and count % 2 == 1)
        self._may_count_turns &= count == (2 * number - 1 if is_second else 2 * number - 2)
        self._may_count_moves &= count == number - 1 and not is_second and number <= self.last_number + 1
        self.last_number = number
        return self._may_count_turns or self._may_count_moves

    def _has_owner(self, label: str | int, count: int) -> bool:
        return self._owners.setdefault(label, count % 2) == count % 2

    def _check_row(self, moves: list[Token], first: int, number_cell: int, sides: int) -> None:
        """`first` moves came before the row. In a table, an empty cell would swap the colours of all that follow."""
        cells = [move.cell for move in moves]
        if 0 < sides < len(moves):
            self._fault(PenteError("each colour's name must stand before one move"))
        if self._columns and cells[-1] > self._columns[1]:
            self._fault(PenteError("a move stands outside the two players' columns"))
        if sides or len(self._moves) != first + len(moves):
            return
        if first <= 1 and len(set(cells)) == len(cells) == 2:
            self._has_columns = True
            self._owners[cells[0]] = 0
        if len(moves) > 2:
            has_gap = len(set(cells)) == len(cells) and cells[-1] - cells[0] >= len(cells) and number_cell < 0
        elif self._has_columns:
            has_gap = not all(self._has_owner(cell, count) for count, cell in enumerate(cells, first))
        elif len(cells) == 1 and cells[0] in self._columns:
            has_gap = cells[0] != self._columns[first % 2]
        else:
            has_gap = first == 0 and len(cells) == 1 and 0 <= number_cell < cells[0] - 1
        if has_gap:
            self._fault(PenteError("a cell is empty where a move should be"))

    def _take_in_variation(self, token: Token) -> None:
        line = self._line
        if token.kind not in ("open", "close", "comment", "line_comment"):
            line.text.append(token.text)
        if token.kind == "move":
            line.moves += self.names_in(token.text)
        elif token.kind == "number":
            count = line.before + len(line.moves)
            line.is_prose |= _value(token) not in (count // 2 + 1, count + 1)
        elif token.kind in ("word", "near_move"):
            line.is_prose = True
        else:
            self._take_remark(token)

    def _take_remark(self, token: Token) -> None:
        line = self._line
        if token.kind == "comment":
            self._open_comment = []
            self.go_on_with_comment(token.text[1:])
        elif token.kind == "line_comment":
            self._comment(token.text)
        elif token.kind in ("mark", "lone_query") and line.moves:
            if (mark := _NUMBERED_MARKS.get(token.text, token.text)) in MARKS:
                line.marks[len(line.moves)] = mark
            else:
                line.add_comment(mark)  # PGN has more numbered remarks than we have marks.
        elif token.kind == "open":
            self._line = self._draft.branch(line, max(len(line.moves) - 1, 0))
        elif token.kind == "close" and line.parent:
            self._line = line.parent
            if line.depth == len(line.moves) == 1 and line.text == line.moves:
                self._bare_brackets.append(len(self._moves))

    def _comment(self, text: str) -> None:
        self._line.add_comment(text := unescaped(text))
        self._line.text.append(f"{{{text}}}")

    def _mark_query(self) -> None:
        """A lone `?` is a mark only if more of the game follows it."""
        if self._has_query and self._moves:
            self._draft.line.marks[len(self._moves)] = "?"
        self._has_query = False

    def finish(self, *, is_another_game_next: bool) -> None:
        """The checks that need the whole game."""
        draft, count, rows = self._draft, len(self._moves), self.rows
        may_be_title = not count or (is_another_game_next and self._may_suspect_be_title)
        self._check_prose(self.suspect, may_be_title=may_be_title)
        if draft.result != UNKNOWN:
            self._mark_query()
        if self.is_open:
            draft.problem = draft.problem or PenteError("a comment or a variation is never closed")
        elif not self._may_count_turns and count > self.last_number:
            self._fault(PenteError("the numbers count single moves, but the last one has several"))
        elif self._bare_brackets[:1] == [1] and len(set(self._bare_brackets)) >= count - 1:
            self._fault(PenteError("the moves in brackets may be replies: write those without brackets"))
        elif not self.last_number:
            # With no numbers to check, only the shape of the rows can show that something is missing or extra.
            if rows[:1] == [2] and set(rows[:-1]) == {1, 2} and max(rows) == 2 and 2 * rows.count(2) >= len(rows):
                self._fault(PenteError("a row has one move where the others have two"))
            elif self._may_start_with_a_name and len(rows) > 1 and self._moves[-1].isupper():
                self._fault(PenteError("the first line may be a name or moves: remove it, or add spaces"))
        is_one_move = self._moves == [CENTRE] and not (draft.problem or self._number)
        if not (draft.tags or draft.size or draft.start or is_one_move):
            # Any text has a word like "h1" here and there. A game opens on a point, or has two in a row.
            words = " ".join(self._moves) or (self.suspect.text if self.suspect else "")
            draft.is_other_text = not re.search(rf"(?i)(?:^|^0 |\b(?:{_POINT})\W+)(?:{_POINT})\b", words)

    def _fault(self, problem: PenteError) -> None:
        if not self._has_typo:
            self._draft.note(self._lines.number, problem)


def _value(number: Token) -> int:
    return int(number.text.replace(".", " ").replace("…", " "))


def _is_date_or_time(tokens: list[Token]) -> bool:
    """One number alone is neither, but that of the next turn."""
    figures = [token for token in tokens if token.kind != "colon"]
    is_one_number = [token.kind for token in figures] == ["number"]
    return bool(figures) and not is_one_number and all(t.text.isdigit() and t.kind != "move" for t in figures)


def _has_word_outside_brackets(tokens: list[Token]) -> bool:
    depth = 0
    for token in tokens:
        depth = max(depth + (token.kind == "open") - (token.kind == "close"), 0)
        if token.kind == "word" and not depth:
            return True
    return False
