"""The one tokeniser for moves: PGN, typed lists, spreadsheets and forum posts all pass through it, a line at a time."""

import enum
import re
from typing import NamedTuple


class Kind(enum.StrEnum):
    COMMENT = enum.auto()  # with its braces. It has no closing one if it goes on in the next line.
    LINE_COMMENT = enum.auto()  # what follows PGN's semicolon
    TAGS = enum.auto()  # the rest of the line, as when two files were joined
    OPEN = enum.auto()
    CLOSE = enum.auto()
    RESULT = enum.auto()
    ENDING = enum.auto()
    NUMBER = enum.auto()  # of a turn, with its dots
    SIDE = enum.auto()  # a colour in front of a move
    MOVE = enum.auto()  # one point's name or several run together, or a step from the centre
    NEAR_MOVE = enum.auto()  # no move, but so like one that it may be a typo
    MARK = enum.auto()
    LONE_QUERY = enum.auto()  # a `?` that ends a line: a mark, or the site's result for an unfinished game
    COLON = enum.auto()
    WORD = enum.auto()


class Token(NamedTuple):
    """`cell` counts the commas, semicolons, tabs and bars before it, and `end` is where it ends in its line."""

    kind: Kind
    text: str
    cell: int
    end: int


_MOVE = r"(?:[a-z][0-9]{1,2})+|[0-9]{1,2}[a-z]|(?<![/–-])(?<![0-9]:)0(?![/:–-])"
SIDE = r"(?:black|white|pret[oa]s?|branc[oa]s?|(?:player|jogador)\ ?[12])"
_NUMBER = r"[1-9][0-9]{0,2}"
# What matches none of these, such as quotes, bullets and dashes, cannot be a move and only separates the tokens.
_TOKEN = re.compile(
    rf"""
    (?P<comment>\{{[^}}]*\}}?)
    | (?P<skipped>
        \[/?(?:quote|code|pre|[biu])(?:=[^\]]{{0,40}})?\]
        | </?(?:br|p)\s?/?>
        | (?<![\w:])[0-9]{{1,2}}(?::[0-9]{{2}}){{1,2}}(?![\w:])
        | (?<!\S)[:;=]-?[()dp](?![\w(])
        | \b(?:turn|move|round|jogada|lance|turno)\s*\#?(?={_NUMBER}\b[\s.:,;|)-]*(?:{_MOVE})\b)
    )
    | (?P<tags>(?<=.)\[\w[\w\s]{{0,40}}["“].*)
    | (?P<cell>[,;\t|])
    | (?P<open>\() | (?P<close>\)) | (?P<colon>:)
    | (?P<result>(?<![\w/–-])(?:1[-–]0|0[-–][01]|1/2[-–]1/2|½[-–]½)(?![\w/–-]))
    | (?P<ending>\b(?:(?:{SIDE}\ )?(?:resign(?:s|ed)?|forfeits?)|{SIDE}\ (?:wins|won))\b)
    | (?P<side>\b(?:{SIDE}|[bw]|(?:[xo]|p[12])(?=:))\b:?(?=[\s,;|]*(?:{_MOVE})\b))
    | (?P<move>(?<![^\W_])(?:{_MOVE})(?![^\W_]))
    | (?P<number>(?<![^\W_]){_NUMBER}(?![^\W_])(?:[\s.]{{0,3}}(?:\.\.+|…))?)
    | (?P<lone_query>(?<!\S)\?(?=\s*(?:\[|$)))
    | (?P<mark>[!?]{{1,2}}|\$[0-9]+)
    | (?P<near_move>(?<![^\W_])(?=[^\W_]{{0,3}}\d)(?=[^\W_]{{0,3}}[^\W\d_])[^\W_]{{2,4}}(?![^\W_]))
    | (?P<word>[^\W_]+)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_KINDS = {kind.value: kind for kind in Kind}


def tokens_of(line: str) -> list[Token]:
    tokens, cell = [], 0
    for found in _TOKEN.finditer(line):
        if found.lastgroup == "cell":
            cell += 1
        elif kind := _KINDS.get(found.lastgroup or ""):
            tokens.append(Token(kind, found[0], cell, found.end()))
    return tokens


def first_semicolon(line: str) -> int | None:
    """Its place, not counting those in braces, tags and smileys."""
    return next((found.start() for found in _TOKEN.finditer(line) if found[0] == ";"), None)
