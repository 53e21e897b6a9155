"""What can be switched on beside the board: the engine, the graph, threats, the explorer and the proof."""

from pente_cli.i18n import N_, _
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command
from pente_cli.sessions.study import page
from pente_cli.sessions.study.browsing import no_collection
from pente_cli.sessions.study.live_lines import LiveLines
from pente_cli.sessions.study.proof_walk import ProofWalk
from pente_cli.sessions.study.workspace import Workspace
from pente_cli.wording.rounds import THREATS
from pente_cli.wording.threats import threat_lines, threat_marks
from pente_core import Point, SearchResult
from pente_core.proof import Proof, opening
from pente_core.study import Explorer, threats


class Aids:
    def __init__(self, workspace: Workspace, explorer: Explorer | None, proof: Proof | None) -> None:
        self._workspace, self._explorer = workspace, explorer
        self._lines = LiveLines(can_be_redrawn=workspace.look.has_mouse)
        self._walk = ProofWalk(proof, workspace.look) if proof else None
        self.is_engine_on = True
        self._pane = "proof" if proof else "explore" if explorer else ""

    def commands(self) -> list[Command]:
        return [
            Command((N_("engine"), "motor"), None, self._switch_engine),
            Command(("graph", "grafico"), None, self._switch_graph),
            Command(THREATS, None, lambda: self._switch("threats")),
            Command(("explore", "explorar"), None, self._switch_explorer),
            Command(("proof", "prova"), None, self._switch_proof),
        ]

    def added_to(self, screen: Screen, *, is_live: bool) -> Screen:
        board, look = screen.board, self._workspace.look
        results = self.best_lines() if is_live else ()
        found = threats(board, closed_threes=True) if self._pane == "threats" else ()
        news = threat_lines(found, board.turn, look.label) if self._pane == "threats" else ()
        screen = screen._replace(marks=page.engine_marks(results) | threat_marks(found, board.turn), pane=self._rows())
        return screen.with_news(*news, *page.engine_news(results, board, look))

    def best_lines(self) -> tuple[SearchResult, ...]:
        return self._lines.of(self._workspace.board()) if self.is_engine_on else ()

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

    def _rows(self) -> list[str]:
        if self._pane == "proof" and self._walk:
            return [] if self.is_behind() else self._walk.lines
        if self._pane == "graph" and (analysis := self._workspace.game.analysis):
            return page.graph_pane(analysis)
        if self._pane == "explore" and self._explorer:
            return page.explorer_pane(self._explorer, self._workspace.board())
        return []

    def _switch(self, pane: str) -> None:
        self._pane = "" if self._pane == pane else pane

    def _switch_engine(self) -> str:
        self.is_engine_on = not self.is_engine_on
        self.rest()
        return _("The engine is on.") if self.is_engine_on else _("The engine is off.")

    def _switch_graph(self) -> None:
        def work() -> None:
            self._workspace.game.analyse()
            self._switch("graph")

        self._workspace.work = work

    def _switch_explorer(self) -> str | None:
        if self._explorer is None:
            return no_collection()
        self._switch("explore")
        return None

    def _switch_proof(self) -> None:
        self._walk = self._walk or ProofWalk(opening(), self._workspace.look)
        self._switch("proof")
