"""What can be switched on beside the board: the engine, the graph, threats, the explorer and the proof."""

import threading
from collections.abc import Sequence

from pente_cli.i18n import N_, _
from pente_cli.reports.graph import Graph
from pente_cli.sessions.screen import Row, Screen
from pente_cli.sessions.session import Command
from pente_cli.sessions.study import page
from pente_cli.sessions.study.browsing import no_collection
from pente_cli.sessions.study.collection import Collection
from pente_cli.sessions.study.explorer_pane import ExplorerPane
from pente_cli.sessions.study.live_lines import LiveLines
from pente_cli.sessions.study.proof_walk import ProofWalk
from pente_cli.sessions.study.workspace import Advice, Workspace
from pente_cli.wording.rounds import THREATS
from pente_cli.wording.threats import threat_lines, threat_marks
from pente_core import Point
from pente_core.proof import Proof, opening
from pente_core.study import threats

_FEWEST_MOVES_FOR_A_GRAPH = 6


class Aids:
    def __init__(self, workspace: Workspace, collection: Collection | None, proof: Proof | None) -> None:
        self._workspace, look = workspace, workspace.look
        self._lines = LiveLines(can_be_redrawn=look.has_mouse)
        self._walk = ProofWalk(proof, look) if proof else None
        self._explorer = None
        if collection:
            self._explorer = ExplorerPane(collection.explorer, look, is_for_player=collection.player is not None)
        self.is_engine_on = True
        self._pane = "proof" if proof else "explore" if collection else ""
        # Whether it was asked for or sent away. Until then it is shown where there is room for it.
        self._wants_graph: bool | None = None

    def commands(self) -> list[Command]:
        return [
            Command((N_("engine"), "motor"), None, self._switch_engine),
            Command(("graph", "grafico"), None, self._switch_graph),
            Command(THREATS, None, lambda: self._switch("threats")),
            Command(("explore", "explorar"), None, self._switch_explorer),
            Command(("proof", "prova"), None, self._switch_proof),
        ]

    def screen(self, *, is_live: bool) -> Screen:
        """The game's own screen, with all that is switched on."""
        game, look = self._workspace.game, self._workspace.look
        if is_live and look.has_mouse and len(game.record.board.moves) >= _FEWEST_MOVES_FOR_A_GRAPH:
            game.analyse_meanwhile()
        advice = self.advice() if is_live else game.advice(())
        # Beside a remark, one line is enough to read.
        told = advice._replace(lines=advice.lines[:1]) if advice.moment and look.is_terminal else advice
        screen = page.game_screen(self._workspace, advice.moment)
        board = screen.board
        found = threats(board, closed_threes=True) if self._pane == "threats" else ()
        news = threat_lines(found, board.turn, look.label) if self._pane == "threats" else ()
        screen = screen._replace(
            marks=page.engine_marks(told) | threat_marks(found, board.turn),
            pane=self._rows(advice),
            graph=self._graph(),
            prefers_graph=bool(self._wants_graph),
        )
        return screen.with_news(*news, *page.engine_news(told, board, look))

    def advice(self) -> Advice:
        board, tried = self._workspace.board(), self._workspace.cursor.tried_moves()
        return self._workspace.game.advice(self._lines.best(board, tried) if self.is_engine_on else ())

    def proof_move(self) -> Point | None:
        return self._walk.move if self._walk and self._pane == "proof" else None

    def is_behind(self) -> bool:
        """Whether the proof has yet to be followed to the position in view."""
        return self._pane == "proof" and self._walk is not None and self._walk.board != self._workspace.board()

    def catch_up(self) -> None:
        if self._walk and self.is_behind():
            self._walk.visit(self._workspace.board())

    def rest(self) -> None:
        self._lines.stop()
        if self._explorer:
            self._explorer.rest()

    def _rows(self, advice: Advice) -> Sequence[Row | str]:
        if self._pane == "proof" and self._walk:
            return [] if self.is_behind() else self._walk.lines
        if self._pane == "explore" and self._explorer:
            return self._explorer.rows(self._workspace.cursor, advice.lines)
        return []

    def _graph(self) -> Graph | None:
        game = self._workspace.game
        is_shown = self._workspace.look.has_mouse if self._wants_graph is None else self._wants_graph
        if game.analysis is None or not is_shown:
            return None
        return Graph.of(game.analysis, current=game.cursor.number if game.cursor.is_on_main_line else None)

    def _switch(self, pane: str) -> None:
        self._pane = "" if self._pane == pane else pane

    def _switch_engine(self) -> str:
        self.is_engine_on = not self.is_engine_on
        self.rest()
        return _("The engine is on.") if self.is_engine_on else _("The engine is off.")

    def _switch_graph(self) -> str | None:
        def analyse(cancel: threading.Event) -> str:
            self._workspace.game.analyse(cancel)
            return _("The graph is on.")

        # A graph that came by itself may have had no room beside the pane.
        is_in_view = self._graph() is not None and (self._wants_graph or self._pane in ("", "threats"))
        self._wants_graph = not is_in_view
        if not self._wants_graph:
            return _("The graph is off.")
        self._workspace.work = analyse
        return None

    def _switch_explorer(self) -> str | None:
        if self._explorer is None:
            return no_collection()
        self._switch("explore")
        return None

    def _switch_proof(self) -> None:
        self._walk = self._walk or ProofWalk(opening(), self._workspace.look)
        self._switch("proof")
