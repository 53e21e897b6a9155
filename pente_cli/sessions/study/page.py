"""What the study board says about the position in view."""

from pente_cli.i18n import _, printable
from pente_cli.render import Mark
from pente_cli.reports.collection import rated
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.study.cursor import Cursor
from pente_cli.sessions.study.workspace import Advice, OpenGame, Workspace
from pente_cli.wording.moments import engine_line, moment_text
from pente_cli.wording.rounds import listing, verdict
from pente_cli.wording.rules import rule_names
from pente_cli.wording.sides import safe_text
from pente_cli.wording.text import Look, Text, Tone
from pente_core import Board, Player, Point
from pente_core.study import Moment

_RANKS = (Mark.BEST, Mark.SECOND, Mark.THIRD)
_MOVES_BEFORE, _MOVES_LINKED = 4, 7


def game_screen(workspace: Workspace, moment: Moment | None) -> Screen:
    """The position in view, with what the game itself says about it."""
    game, cursor, board, look = workspace.game, workspace.cursor, workspace.board(), workspace.look
    news = [
        Text(workspace.notice, Tone.STRONG),
        verdict(board, None, look) if board.outcome else "",
        _introduction(game) if cursor.number == 0 else "",
        *_tree_news(cursor),
        _remark(moment, game) if moment else "",
    ]
    you = None if game.sides.level is None else game.sides.you
    return Screen(_title(game, board), board, you, news, links=_move_links(cursor), names=_names(game, look))


def _title(game: OpenGame, board: Board) -> str:
    cursor = game.cursor
    parts = [_("Study   Move {number}/{total}").format(number=cursor.number, total=len(cursor.line) - 1)]
    if game.number:
        parts.append(_("Game {number}").format(number=game.number))
    if not cursor.is_on_main_line:
        parts.append(_("Side line"))
    if board.rules != cursor.line[0].board().rules:
        parts.append(_("Against the opening rule"))
    return "   ".join([*parts, *rule_names(board.rules)])


def _names(game: OpenGame, look: Look) -> dict[Player, str]:
    """Those who played, with their ratings, and with their letters where stones are letters."""
    record = game.record
    if not any(record.name(side).strip() for side in Player):
        return {}
    names = {side: rated(game.sides.name(side), record.rating(side)) for side in Player}
    return names if look.has_round_stones else {side: f"{look.label(side)} {name}" for side, name in names.items()}


def _introduction(game: OpenGame) -> str:
    """When a game was played, and how it ended."""
    if game.record.result == "*":
        return ""
    date = safe_text(game.record.tags.get("Date", "")).strip("?./-")
    return f"{date}: {game.sides.ending()}" if date else game.sides.ending()


def _remark(moment: Moment, game: OpenGame) -> Text:
    return Text(moment_text(moment, game.sides, is_brief=True), Tone.PLAIN if moment.is_note else Tone.BAD)


def engine_news(advice: Advice, board: Board, look: Look) -> list[Text]:
    if not advice.lines:
        return []
    # A result that was plain without a search has no depth.
    heading = _("Best for {stone}, at depth {depth}:") if advice.depth else _("Best for {stone}:")
    head = heading.format(stone=look.name(board.turn), depth=advice.depth)
    # In the side panel, the dots after a line would take a row of their own.
    texts = (engine_line(line, len(board.moves) + 1).removesuffix(" ...") for line in advice.lines)
    first, *others = (f"{rank}. {text}" for rank, text in enumerate(texts, 1))
    return [Text(f"{head}\n{first}", Tone.STRONG), *map(Text, others)]


def engine_marks(advice: Advice) -> dict[Point, Mark]:
    return {line.move: mark for line, mark in zip(advice.lines, _RANKS, strict=False)}


def _tree_news(cursor: Cursor) -> list[Text]:
    """The move's comment, and the side lines that start here."""
    comment = printable(cursor.node.comment, " ")
    tried = [f"{child.move}{child.mark}" for child in cursor.node.children]
    lines = _("Lines from here: {moves}.").format(moves=listing(tried)) if len(tried) > 1 else ""
    return [Text(comment, Tone.STRONG), Text(lines)]


def _move_links(cursor: Cursor) -> list[tuple[str, str]]:
    """The moves round this one, each with the command that goes there."""
    first = max(min(cursor.number - _MOVES_BEFORE, len(cursor.line) - _MOVES_LINKED), 1)
    nodes = list(enumerate(cursor.line))[first : first + _MOVES_LINKED]
    return [
        (f"{'*' if number == cursor.number else ''}{number}.{node.move}{node.mark}", f"go {number}")
        for number, node in nodes
    ]
