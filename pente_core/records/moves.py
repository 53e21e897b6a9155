"""A move list in any of its spellings, played out on a board."""

import re

from pente_core.errors import IllegalMoveError, PenteError, quote
from pente_core.records.tag_names import SITE_SIZE
from pente_core.rules import Board, Point, Rules
from pente_core.rules.point import COLUMNS

_CENTRE = "0"
_SITE_CENTRE = "K10"
_USUAL_SIZE = Rules().size
_POINTS = {f"{letter}{row}" for letter in COLUMNS for row in range(1, SITE_SIZE + 1)}
_FAR_POINTS = _POINTS - {f"{letter}{row}" for letter in COLUMNS[:_USUAL_SIZE] for row in range(1, _USUAL_SIZE + 1)}
_NUMBERS = {f"{number}." for number in range(1, 200)}
_ENDINGS = {"RESIGN", "RESIGNS", "RESIGNED", "FORFEIT", "FORFEITS"}

# Separators, remarks, PGN's numbered remarks, and move numbers with their dots.
_NOT_A_MOVE = re.compile(
    r"[,;|!?*…\ufeff\u200b]|\$\d+|(?<=\d)[-–/](?=[A-Za-z])|(?<!\w)[1-9]\d{0,2}(?:\s?[.):]+|(?![\w/–-]))|(?<!\w)\.+|\.+(?!\w)"
)
_MOVE_LIKE = re.compile(r"(?<![^\W\d])(?:[A-Z]\d\d?){1,2}(?!\w)|(?<![\w/:–-])0(?![\w/:–-])", re.IGNORECASE)
_OFFSET = re.compile(r"(?:([LR])([0-9]{1,2}))?(?:([UD])([0-9]{1,2}))?")


def is_position(text: str) -> bool:
    """Whether this is the text of `Board.position()`."""
    return re.match(r"\s*pente/\d", text) is not None


def count_moves(text: str) -> int:
    """How many words look like moves."""
    return len(_MOVE_LIKE.findall(text))


def move_words(text: str) -> list[str]:
    """The moves of a list, without its numbers, remarks and last word. Words that are no moves stay in."""
    words = [word for word in text.split() if word not in _NUMBERS]
    if _POINTS.issuperset(words):
        return words
    words = _NOT_A_MOVE.sub(" ", text).split()
    return words[:-1] if words and words[-1].upper() in _ENDINGS else words


def likely_size(words: list[str]) -> int:
    """The board that a list with no size was played on."""
    names = [word.upper() for word in words]
    is_large = names[:1] in ([_CENTRE], [_SITE_CENTRE]) or not _FAR_POINTS.isdisjoint(names)
    return SITE_SIZE if is_large else _USUAL_SIZE


def play(board: Board, words: list[str]) -> None:
    """Play the moves. They are counted from the centre if the first is `0`."""
    from_centre = words[:1] == [_CENTRE]
    for index, word in enumerate(words):
        try:
            board.push(_from_centre(word, board.rules.size) if from_centre else word)
        except PenteError as error:
            raise IllegalMoveError(
                "move {number} (turn {turn}): {reason}", number=index + 1, turn=index // 2 + 1, reason=error
            ) from None


def _from_centre(word: str, size: int) -> Point:
    if size % 2 == 0:
        raise PenteError("a board of size {size} has no centre to count from", size=size)
    offset = _OFFSET.fullmatch("" if word == _CENTRE else word.upper())
    if offset is None:
        raise PenteError("{text} is not counted from the centre, as 0, R3 and L2U1 are", text=quote(word))
    column = size // 2 + int(offset[2] or 0) * (-1 if offset[1] == "L" else 1)
    row = size // 2 + int(offset[4] or 0) * (-1 if offset[3] == "D" else 1)
    if not (0 <= column < size and 0 <= row < size):
        raise PenteError("{text} is off the {size}×{size} board", text=quote(word), size=size)
    return Point(column, row)
