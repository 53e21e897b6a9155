"""The lines above a list of moves that say something about it: its rules, its size or its columns."""

import re

from pente_core.errors import PenteError
from pente_core.records.draft import Draft
from pente_core.records.tokens import SIDE

_SETTING = re.compile(
    r"""(?:game\ ?(?:type)?|variante?|rules|regras|jogo)\s*[:=]\s*
        (?P<game>(?:speed\ )?(?:\w+-)?(?:pente|keryo|gomoku|connect6|go))
    | (?:board\ size|board|size|tamanho|tabuleiro)\s*[:=]\s*(?P<size>[1-9][0-9]?)(?:\s*[x×]\s*(?P=size))?""",
    re.VERBOSE | re.IGNORECASE,
)
_SIDE = re.compile(rf'\s*"?{SIDE}"?\s*', re.IGNORECASE)
_TURN = re.compile(r'\s*"?(?:turn|move|round|turno|jogada|lance|#)"?\s*', re.IGNORECASE)
_GAME = re.compile(r'\s*"?(?:game|partida|jogo) ?[0-9]+"?\s*', re.IGNORECASE)


def is_setting(text: str) -> bool:
    """Whether it is a line such as `Game: Keryo-Pente` or `Size: 19`."""
    return _SETTING.fullmatch(text) is not None


def take_setting(text: str, draft: Draft) -> None:
    if found := _SETTING.fullmatch(text):
        draft.game, draft.size = found["game"] or draft.game, int(found["size"] or 0) or draft.size


def move_columns(line: str) -> tuple[int, ...]:
    """The cells of the two players, if this is the header of a table with a column for each."""
    cells = re.split(r"[,;\t|]", line)
    if sum(_GAME.fullmatch(cell) is not None for cell in cells) > 1:
        raise PenteError("games side by side cannot be read: put each below the last")
    columns = tuple(index for index, cell in enumerate(cells) if _SIDE.fullmatch(cell))
    if len(columns) == 2 and "2" in cells[columns[0]]:
        raise PenteError("the first player's column must come first")
    if len(columns) == 1 and len(cells) == 2 and _TURN.fullmatch(cells[0]):
        raise PenteError("this table has a column for only one player")
    return columns if len(columns) == 2 else ()
