"""What stands beside the study board: the game's own notes, the engine's lines, the explorer and the proof."""

import os
import threading
from collections import deque
from collections.abc import Sequence

from pente_cli.i18n import _, ngettext, printable, sentence
from pente_cli.render import Look, Mark, Text, Tone, wrap_text
from pente_cli.reports.collection import aligned, branch_cells
from pente_cli.sessions.screen import Row, Screen
from pente_cli.sessions.study.game import OpenGame
from pente_cli.wording.coach import coach
from pente_cli.wording.rounds import listing, verdict
from pente_cli.wording.rules import rule_names, shown_date
from pente_core import Board, Engine, LiveSearch, PenteError, Player, Point, SearchResult
from pente_core.proof import Proof
from pente_core.study import Branch, Choice, Explorer, is_poor, practical_chance

Line = Choice | SearchResult

_RANKS = (Mark.BEST, Mark.SECOND, Mark.THIRD)
_MOVES_BEFORE, _MOVES_LINKED = 4, 7
_PANE_WIDTH, _BRANCHES_SHOWN, _DEFENCES_SHOWN = 30, 6, 5
# A screen that cannot be redrawn gets one short search, which is the same every time.
_STILL_NODES = 300_000
# A board that is left open should not keep the cores busy for ever.
_LONGEST_SECONDS = 600
# A look at the explorer's moves ends soon, so that the search for the best ones has the cores.
_EXPLORER_NODES = 1_500_000
_MOST_THREADS = 64


def title_of(game: OpenGame, name: str) -> str:
    rules = game.board().rules
    parts = [
        name,
        _("Move {number}/{total}").format(number=game.ply, total=len(game.line) - 1),
        _("Game {number}").format(number=game.number) if game.number else "",
        "" if game.is_on_main_line else _("Side line"),
        "" if rules == game.record.root.board().rules else _("Against the opening rule"),
    ]
    return "   ".join(filter(None, [*parts, *rule_names(rules)]))


def game_screen(game: OpenGame, look: Look) -> Screen:
    """The position in view, with what the game itself says about it."""
    board, record = game.board(), game.record
    date = shown_date(record.tags.get("Date", ""))
    tried = [f"{child.move}{child.mark}" for child in game.node.children]
    news = [
        verdict(board, None, look) if board.outcome else "",
        ": ".join(filter(None, [date, game.sides.ending()])) if game.ply == 0 and record.result != "*" else "",
        Text(printable(game.node.comment, " "), Tone.STRONG),
        _("Lines from here: {moves}.").format(moves=listing(tried)) if len(tried) > 1 else "",
    ]
    first = max(min(game.ply - _MOVES_BEFORE, len(game.line) - _MOVES_LINKED), 1)
    links = [
        (f"{'*' if ply == game.ply else ''}{ply}.{node.move}{node.mark}", f"go {ply}")
        for ply, node in enumerate(game.line[first : first + _MOVES_LINKED], first)
    ]
    return Screen(title_of(game, _("Study")), board, game.sides.person, news, links=links, names=_names(game, look))


def _names(game: OpenGame, look: Look) -> dict[Player, str]:
    """Those who played, with their ratings, and with their letters where stones are letters."""
    if game.sides.person or not any(game.record.name(side).strip() for side in Player):
        return {}
    names = {}
    for side in Player:
        letter, rating = "" if look.has_round_stones else f"{look.label(side)} ", game.record.rating(side)
        names[side] = letter + game.sides.name(side) + (f" ({rating})" if rating else "")
    return names


def with_lines(screen: Screen, lines: Sequence[Line], depth: int, look: Look) -> Screen:
    """The screen with the engine's lines in its news, and their first moves numbered on the board."""
    if not lines:
        return screen
    # A result that was plain without a search has no depth.
    heading = _("Best for {stone}, at depth {depth}:") if depth else _("Best for {stone}:")
    heading = heading.format(stone=look.name(screen.board.turn), depth=depth)
    # In the side panel, the dots after a line would take a row of their own.
    texts = (coach().line(line, len(screen.board.moves) + 1).removesuffix(" ...") for line in lines)
    rows = [heading, *(f"{rank}. {text}" for rank, text in enumerate(texts, 1))]
    marks = {line.move: mark for line, mark in zip(lines, _RANKS, strict=False)} | dict(screen.marks)
    return screen._replace(marks=marks).with_news("\n".join(rows))


class LiveLines:
    """Gives the deepest lines so far. Another question starts another search."""

    def __init__(self, look: Look) -> None:
        self._is_live = look.has_mouse
        self._engine: Engine | None = None
        self._search: LiveSearch | None = None
        self._question: object = None
        self._latest: deque[tuple[SearchResult, ...]] = deque()

    def best(self, board: Board, prefer: Sequence[Point]) -> tuple[SearchResult, ...]:
        """A move in `prefer` is named in place of its mirror images, since the engine keeps the first that it gets."""
        moves = sorted(board.legal_moves(), key=lambda move: move not in prefer) if prefer and list(board) else None
        # The screen needs little, so it gets a core to itself only where there are more than two.
        threads = min(max((os.cpu_count() or 1) - 1, 2), _MOST_THREADS)
        return self._answer(board, moves, len(_RANKS), threads, None)

    def of_each(self, board: Board, moves: Sequence[Point]) -> tuple[SearchResult, ...]:
        return self._answer(board, moves, len(moves), 1, _EXPLORER_NODES)

    def stop(self) -> None:
        if self._search:
            self._search.stop()
            self._search.wait()
        self._search, self._question, self._latest = None, None, deque(maxlen=1)

    def _answer(
        self, board: Board, moves: Sequence[Point] | None, lines: int, threads: int, nodes: int | None
    ) -> tuple[SearchResult, ...]:
        if board.outcome:
            self.stop()
        elif (board, moves) != self._question:
            self.stop()
            self._question = board, moves
            engine = self._engine = self._engine or Engine(threads if self._is_live else 1)
            if self._is_live:
                self._search = engine.analysis(board, lines=lines, moves=moves, nodes=nodes, seconds=_LONGEST_SECONDS)
                threading.Thread(target=self._latest.extend, args=[self._search], daemon=True).start()
            else:
                self._latest.append(engine.analysis(board, lines=lines, moves=moves, nodes=_STILL_NODES).wait())
        return self._latest[0] if self._latest else ()


class ExplorerPane:
    """What was played from here. The results are the player's, if there is one, and the engine speaks for the mover."""

    def __init__(self, explorer: Explorer, player: str | None, look: Look) -> None:
        self._explorer, self._player, self.lines = explorer, player, LiveLines(look)
        # The screen is drawn five times a second, and a large collection takes a good part of that to answer.
        self._question: object = None
        self._branches: list[Branch] = []

    def rows(self, board: Board, tried: Sequence[Point], best: Sequence[Line]) -> list[Row]:
        """There are no `best` lines while the engine is off."""
        try:
            if (board, tried) != self._question:
                self._branches = self._explorer.moves(board, prefer=tried)[:_BRANCHES_SHOWN]
                self._question = board, tried
        except PenteError as error:
            return [Row(line) for line in wrap_text(sentence(error), _PANE_WIDTH)]
        if not (moves := [branch.move for branch in self._branches]):
            return [Row(_("No game went on from here."))]
        results = self.lines.of_each(board, moves) if best else ()
        views = {each.move: _no_better_than(best[-1], each) for each in results} | {each.move: each for each in best}
        poor = {move for move, view in views.items() if is_poor(view, best[0])}
        heads = (_("Won"), _("Lost")) if self._player else (_("1st"), _("2nd"))
        cells = [["", _("Played"), *heads, _("Engine") if best else ""]]
        for branch in self._branches:
            move, *counts = branch_cells(branch, self._player)
            cells.append([f"{move}?" if branch.move in poor else move, *counts, _worth(views.get(branch.move))])
        head, *lines = aligned(cells, left={0}, gap=1)
        return [Row(head), *map(Row, lines, map(str, moves), (Tone.BAD if m in poor else Tone.PLAIN for m in moves))]


def _no_better_than(last_of_best: Line, result: Line) -> Line:
    """The search for the best lines ranked every other move below them, so an estimate above them would be untrue."""
    return result if result.win_in or last_of_best.win_in or result.score <= last_of_best.score else last_of_best


def _worth(view: Line | None) -> str:
    if view and view.win_in:
        return _("wins") if view.win_in > 0 else _("loses")
    return f"{practical_chance(view):.0%}" if view else ""


def proof_pane(proof: Proof, board: Board, look: Look) -> tuple[list[str], Point | None]:
    """What a proof says about a position, and the way on: its move, or the toughest defence. This can take seconds."""
    if board.outcome:
        return [], None
    if board.rules != proof.start.rules:
        return [_("The proof is for other rules.")], None
    if proof.follows(board) and board.turn is proof.winner and (count := proof.win_in(board)):
        move, text = proof.move(board), ngettext("{stone} wins at once.", "{stone} wins within {count} moves.", count)
        claim = text.format(stone=look.name(proof.winner), count=count)
        return [_("The proof plays {move}.").format(move=move), claim], move
    if proof.follows(board) and board.turn is not proof.winner and (defences := proof.defences(board)):
        rows = [_("The toughest defences:")]
        for move, count in list(defences.items())[:_DEFENCES_SHOWN]:
            text = ngettext("{move:4} loses at once", "{move:4} loses within {count} moves", count)
            rows.append(text.format(move=move, count=count))
        return rows, next(iter(defences))
    return [_("This is outside the proof."), _("Other moves may win too.")], None
