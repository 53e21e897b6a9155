"""The commands of the study board."""

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pente_cli.files import assumptions
from pente_cli.i18n import N_, _, quoted, sentence
from pente_cli.reports.remarked import main_line
from pente_cli.sessions.playback import BACK, FORWARD, Playback, played_out
from pente_cli.sessions.practice import PracticeSession
from pente_cli.sessions.question import Question
from pente_cli.sessions.review import review_of
from pente_cli.sessions.screen import Screen
from pente_cli.sessions.session import Command, Session, Turn
from pente_cli.sessions.study import page
from pente_cli.sessions.study.cursor import Cursor
from pente_cli.sessions.study.game_list import GameList
from pente_cli.sessions.study.keeping import Keeper, games_in
from pente_cli.sessions.study.live_lines import LiveLines
from pente_cli.sessions.study.proof_walk import ProofWalk
from pente_cli.sessions.study.set_up import SetUp
from pente_cli.wording import rounds as words
from pente_cli.wording.moments import moment_text
from pente_cli.wording.rules import rule_names
from pente_cli.wording.sides import Sides
from pente_cli.wording.text import Look, Text, Tone
from pente_cli.wording.threats import threat_lines, threat_marks
from pente_core import Board, Opponent, PenteError, Player, Point, Streak
from pente_core.game import Practice
from pente_core.proof import Proof, opening
from pente_core.records import Record
from pente_core.study import Analysis, Explorer, Moment, analyze, threats

_USUAL_LEVEL = 6
_KEYS = {"left": "back", "right": "next", "up": "up", "down": "down", "home": "start", "end": "end"}
_KEYS |= {"pagedown": "mistake", "f5": "play"}
# Two spaces part the commands from their meaning.
_HELP = (
    N_("back, next, start, end, go N  step through the game (arrows, Home, End)"),
    N_("up, down  switch between the lines tried for the last move (arrows)"),
    N_("mistake  go to the next move that mattered (Page Down)"),
    N_("show  play out that mistake, or else the engine's best line"),
    N_("promote, delete  make this line the main one, or remove this move"),
    N_("comment TEXT  set this move's comment, or with no text remove it"),
    N_("setup  set up a position, stone by stone"),
    N_("engine, graph, threats, explore  switch these on and off"),
    N_("proof  show the proof that black wins, and let next follow it"),
    N_("games  list the file's games that reached this position"),
    N_("play N  play on from here against level N (F5)"),
    N_("save FILE  save as PGN, or as SGF if the name ends in .sgf"),
)


class Shelf(NamedTuple):
    """A collection of games, and the way to open one by its number."""

    explorer: Explorer
    game: Callable[[int], Record]


class StudySession(Session):
    """`pente study`. With no record it starts on the shelf's list. `level` marks a round of the player's own.

    One that `can_close` is the review of a lost round: it opens where that was lost, and returns to the streak.
    """

    def __init__(
        self,
        record: Record | None,
        look: Look,
        *,
        shelf: Shelf | None = None,
        path: Path | None = None,
        level: int | None = None,
        can_close: bool = False,
        proof: Proof | None = None,
    ) -> None:
        self._look, self._shelf, self._can_close = look, shelf, can_close
        self._lines = LiveLines(can_be_redrawn=look.has_mouse)
        self._notice = ""
        self._keepers: list[Keeper] = []
        self._is_engine_on, self._is_closed, self._pane = True, False, "explore" if shelf else ""
        self._walk = ProofWalk(proof, look) if proof else None
        self._pane = "proof" if proof else self._pane
        self._open(record or Record(Board(rules=shelf.explorer.rules if shelf else None)), path, level)
        # What is to be done before the player's next turn.
        self._work: Callable[[], Session | str | None] | None = None
        if record is None:
            self._work = self._list_games
        elif can_close:
            self._work = self._go_to_turning_point

    def turn(self) -> Turn:
        return Turn.OVER if self._is_closed else Turn.WORK if self._work or self._is_walk_behind() else Turn.PLAYER

    def screen(self) -> Screen:
        cursor, board = self._cursor, self._cursor.node.board()
        results = self._lines.of(board) if self.is_live() else ()
        found = threats(board, closed_threes=True) if self._pane == "threats" else ()
        moment = self._moment_here()
        news = [
            self._notice,
            words.verdict(board, None, self._look) if board.outcome else "",
            *page.tree_news(cursor),
            Text(moment_text(moment, self._sides), Tone.BAD) if moment else "",
            *(threat_lines(found, board.turn, self._look.name) if self._pane == "threats" else ()),
            *page.engine_news(results, board, self._look),
        ]
        title = _("Study   Move {number}/{total}").format(number=cursor.number, total=len(cursor.line) - 1)
        title += "" if cursor.is_on_main_line else "   " + _("Side line")
        title = "   ".join([title, *rule_names(board.rules)])
        marks = page.engine_marks(results) | threat_marks(found, board.turn)
        return Screen(title, board, None, news, marks, pane=self._pane_lines(board), links=page.move_links(cursor))

    def prompt(self) -> str:
        return _("{stone} to move").format(stone=self._look.name(self._cursor.node.board().turn))

    def is_live(self) -> bool:
        return self._is_engine_on and self.turn() is Turn.PLAYER

    def keys(self) -> dict[str, str]:
        return _KEYS

    def commands(self) -> Sequence[Command]:
        cursor = self._cursor
        return [
            Command((*BACK, *words.UNDO), None, lambda: cursor.go(cursor.number - 1)),
            Command(FORWARD, None, self._step_on),
            Command((N_("mistake"), "erro"), None, lambda: self._after_analysis(self._go_to_next_moment)),
            Command((N_("show"), "mostrar"), None, self._play_out),
            Command((N_("engine"), "motor"), None, self._switch_engine),
            Command((N_("play"), "jogar"), None, self._play_on, takes_text=True),
            Command((N_("save"), "salvar"), None, self._save, takes_text=True),
            *[Command((N_("close"), "fechar"), None, self._close)] * self._can_close,
            Command(("start", "inicio"), None, lambda: cursor.go(0)),
            Command(("end", "fim"), None, lambda: cursor.go(len(cursor.line))),
            Command(("go", "ir"), None, self._go, takes_text=True),
            Command(("up", "acima"), None, lambda: cursor.switch(-1)),
            Command(("down", "abaixo"), None, lambda: cursor.switch(1)),
            Command(("promote", "promover"), None, self._promote),
            Command(("delete", "apagar"), None, self._delete),
            Command(("comment", "comentar"), None, self._comment, takes_text=True),
            Command(("setup", "montar"), None, self._set_up),
            Command(("graph", "grafico"), None, lambda: self._after_analysis(lambda: self._show("graph"))),
            Command(words.THREATS, None, lambda: self._show("threats")),
            Command(("explore", "explorar"), None, lambda: self._show("explore") if self._shelf else self._no_shelf()),
            Command(("proof", "prova"), None, self._show_proof),
            Command(("games", "partidas"), None, self._list_games),
        ]

    def buttons(self) -> Sequence[Command]:
        return self.commands()[: 7 + self._can_close]

    def play(self, move: Point) -> None:
        count = len(self._cursor.node.children)
        child = self._cursor.node.add(move)
        if len(self._cursor.node.children) > count:
            self._changed()
        self._cursor.go_to(child)

    def proceed(self, cancel: threading.Event) -> Session | None:
        outcome = self._work() if self._work else None
        self._work = None
        if self._walk and self._is_walk_behind():
            self._walk.visit(self._cursor.node.board())
        self._notice = outcome if isinstance(outcome, str) else self._notice
        return outcome if isinstance(outcome, Session) else None

    def on_line(self) -> None:
        self._notice = ""

    def work_notice(self) -> str:
        return _("Going through the game...") if self._work else _("Following the proof...")

    def guide(self) -> Sequence[str]:
        intro = _("Playing a move starts a side line. The numbers on the board are the engine's best moves.")
        return [intro, *(f"  {name:15}  {meaning}" for name, meaning in (_(row).split("  ") for row in _HELP))]

    def farewell(self) -> Sequence[str]:
        return [line for keeper in self._keepers for line in keeper.farewell()]

    def rest(self) -> None:
        self._lines.stop()

    def _open(self, record: Record, path: Path | None = None, level: int | None = None) -> None:
        self._record, self._cursor, self._sides = record, Cursor(record), Sides(record, level)
        self._keepers.append(Keeper(record, path))
        self._analysis: Analysis | None = None
        self._notice = assumptions(record)
        # Pasted moves are there for their last position, and a whole game to be gone through.
        self._cursor.go(len(self._cursor.line) if record.result == "*" else 0)

    def _changed(self) -> None:
        self._keepers[-1].changed()
        if self._analysis and self._analysis.record.board.moves != self._record.board.moves:
            self._analysis = None

    def _after_analysis(self, action: Callable[[], str | None]) -> None:
        def work() -> str | None:
            self.rest()
            self._analysis = self._analysis or analyze(self._record, focus=Player.BLACK if self._sides.level else None)
            return action()

        self._work = work

    def _moment_here(self) -> Moment | None:
        moments = self._analysis.moments if self._analysis and self._cursor.is_on_main_line else ()
        return next((moment for moment in moments if moment.review.number == self._cursor.number), None)

    def _go_to_turning_point(self) -> str:
        self._analysis = analyze(self._record, focus=Player.BLACK)
        own = [moment.review for moment in self._analysis.ranked_moments if moment.review.player is Player.BLACK]
        self._cursor.go(own[0].number if own else len(self._cursor.line))
        return _("Type show to see it played out.") if own else _("No single move stands out as an error.")

    def _go_to_next_moment(self) -> str | None:
        numbers = [moment.review.number for moment in self._analysis.moments] if self._analysis else []
        if not numbers:
            return _("No single move stands out as an error.")
        number = next((number for number in numbers if number > self._cursor.number), numbers[0])
        self._cursor.go_to(main_line(self._record.root)[number])
        return None

    def _show_proof(self) -> None:
        self._walk = self._walk or ProofWalk(opening(), self._look)
        self._show("proof")

    def _is_walk_behind(self) -> bool:
        return self._pane == "proof" and self._walk is not None and self._walk.board != self._cursor.node.board()

    def _step_on(self) -> None:
        cursor = self._cursor
        if cursor.node is cursor.line[-1] and self._pane == "proof" and self._walk and self._walk.move:
            cursor.go_to(cursor.node.add(self._walk.move))
        else:
            cursor.go(cursor.number + 1)

    def _pane_lines(self, board: Board) -> list[str]:
        if self._pane == "proof" and self._walk:
            return [] if self._is_walk_behind() else self._walk.lines
        if self._pane == "graph" and self._analysis:
            return page.graph_pane(self._analysis)
        return page.explorer_pane(self._shelf.explorer, board) if self._pane == "explore" and self._shelf else []

    def _show(self, pane: str) -> None:
        self._pane = "" if self._pane == pane else pane

    def _switch_engine(self) -> str:
        self._is_engine_on = not self._is_engine_on
        self.rest()
        return _("The engine is on.") if self._is_engine_on else _("The engine is off.")

    def _go(self, text: str) -> str | None:
        last = len(self._cursor.line) - 1
        if text not in map(str, range(last + 1)):
            return _("Give a move's number from 0 to {last}.").format(last=last)
        self._cursor.go(int(text))
        return None

    def _play_out(self) -> Session | str:
        board = self._cursor.node.board()
        if self._analysis and (moment := self._moment_here()):
            return review_of(self._analysis.board_before(moment.review.number), moment, self._sides, self._look)
        if not (results := self._lines.of(board) if self._is_engine_on else ()):
            return _("The engine has no line to show.")
        start = Screen(_("The engine's best line"), board, None)
        return Playback(played_out(start, results[0].line, self._look), _("Press Enter to go back"))

    def _play_on(self, text: str) -> Session | str:
        board = self._cursor.node.board()
        if text not in ("", *map(str, range(1, Streak.TOP_LEVEL + 1))):
            return _("Give a level from 1 to {top}.").format(top=Streak.TOP_LEVEL)
        opponent = Opponent(int(text or self._sides.level or _USUAL_LEVEL))
        return PracticeSession(Practice(board, opponent, board.turn), self._look, can_close=True)

    def _promote(self) -> None:
        self._cursor.node.promote()
        self._changed()

    def _delete(self) -> Session | str | None:
        node = self._cursor.node
        if node.parent is None:
            return _("There is no move here to delete.")

        def delete() -> None:
            node.remove()
            self._cursor.go_to(node.parent or node)
            self._changed()

        if node.children and self._look.is_terminal:
            return Question(
                self.screen(), _("Delete {move} and all the moves after it?").format(move=node.move), delete
            )
        delete()
        return None

    def _comment(self, text: str) -> None:
        self._cursor.node.comment = text
        self._changed()

    def _set_up(self) -> Session:
        def study(board: Board) -> None:
            self._open(Record(board))
            self._changed()

        return SetUp(self._cursor.node.board(), self._look, study)

    def _list_games(self) -> Session | str:
        if not (shelf := self._shelf):
            return self._no_shelf()
        board = self._cursor.node.board()
        if not (entries := shelf.explorer.games(board if list(board) else None)):
            return _("No game reached this position.")
        return GameList(Screen("", board, None), entries, lambda number: self._open(shelf.game(number)))

    def _no_shelf(self) -> str:
        return _("That needs a file of several games, as in 'pente study download.zip'.")

    def _save(self, text: str) -> Session | str:
        keeper = self._keepers[-1]
        path = Path(os.path.expanduser(text.strip("\"'"))) if text else keeper.path or Path("study.pgn")  # noqa: PTH111

        def save() -> str:
            try:
                keeper.save(path)
            except PenteError as error:
                return sentence(error)
            except OSError as error:
                return _("{name} was not saved: {reason}.").format(
                    name=quoted(str(path)), reason=_(error.strerror or str(error))
                )
            return _("Saved as {name}.").format(name=quoted(str(path)))

        if "\0" in text or not keeper.would_replace(path):
            return save()
        if (count := games_in(path)) > 1:
            text = _("{name} holds {count} games, which would be lost. Give another name.")
            return text.format(name=quoted(str(path)), count=count)
        question = _("{name} exists. Replace it?").format(name=quoted(str(path)))
        return Question(self.screen(), question, lambda: setattr(self, "_notice", save()))

    def _close(self) -> None:
        self._is_closed = True
