"""The study board and its commands."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence

from pente_cli.files import assumptions, lossless_suffix
from pente_cli.i18n import N_, _, sentence
from pente_cli.render import Look, Text, Tone
from pente_cli.reports.graph import Graph
from pente_cli.sessions.practice import PracticeSession
from pente_cli.sessions.screen import Row, Screen
from pente_cli.sessions.session import BACK, FORWARD, Command, Playback, Question, Session, Turn, played_out
from pente_cli.sessions.study.game import SAVE, OpenGame
from pente_cli.sessions.study.game_list import Collection, GameList
from pente_cli.sessions.study.panes import ExplorerPane, Line, LiveLines, game_screen, proof_pane, with_lines
from pente_cli.sessions.study.set_up import SetUp
from pente_cli.wording.coach import coach, threat_lines, threat_marks
from pente_cli.wording.rounds import THREATS, UNDO
from pente_cli.wording.rules import Sides
from pente_core import Board, Opponent, PenteError, Point, Streak
from pente_core.game import Practice
from pente_core.proof import Proof, opening
from pente_core.records import Record
from pente_core.study import Choice, Moment, reconcile, threats

Outcome = Session | str | None
"""What a command leads to: a session on top of the board, a line to say, or nothing."""

_USUAL_LEVEL = 6
_SYMMETRIES = range(8)
_FEWEST_MOVES_FOR_A_GRAPH = 6
_BUTTONS = ("back", "next", "mistake", "show", "engine", "play", "save")
_KEYS = {"left": "back", "right": "next", "up": "up", "down": "down", "home": "start", "end": "end"}
_KEYS |= {"pagedown": "mistake", "f5": "play"}
# Two spaces part the commands from their meaning.
_HELP = (
    N_("back, next, go N  step through the game (arrows, wheel), or start, end"),
    N_("up, down, main  switch between the lines tried, or go to the main one"),
    N_("mistake  go to the next move that mattered (Page Down)"),
    N_("show  play out that mistake, or else the engine's best line"),
    N_("promote, delete  make this line the main one, or remove this move"),
    N_("comment TEXT  set this move's comment, or with no text remove it"),
    N_("setup  set up a position, stone by stone"),
    N_("engine, graph, threats, explore  switch these on and off"),
    N_("proof  show the proof that black wins, and let next follow it"),
    N_("games  list and sum up the games that reached this position"),
    N_("play N  play on from here against level N (F5)"),
    N_("save FILE  save as PGN, or as SGF if the name ends in .sgf"),
)


class StudyBoard(Session):
    """`pente study`. It starts on the collection's list if `lists_games`."""

    def __init__(
        self,
        game: OpenGame,
        look: Look,
        *,
        collection: Collection | None = None,
        proof: Proof | None = None,
        lists_games: bool = False,
    ) -> None:
        self._game, self._look, self._collection, self._proof = game, look, collection, proof
        self._edited_games: list[OpenGame] = []
        self._list: GameList | None = None
        # The notice stays until the player's next line, and the work is done before their next turn.
        self._notice = assumptions(game.record)
        self._work: Callable[[threading.Event], Outcome] | None = None
        self._lines, self._is_engine_on = LiveLines(look), True
        self._explorer = ExplorerPane(collection.explorer, collection.player, look) if collection else None
        self._pane = "proof" if proof else "explore" if collection else ""
        # The position that the proof was last asked about, with its answer.
        self._proof_board: Board | None = None
        self._proof_pane: tuple[list[str], Point | None] = [], None
        # Until the graph is asked for or sent away, it is shown where there is room for it.
        self._wants_graph: bool | None = None
        if lists_games:
            self._work = lambda _cancel: self._list_games()

    def turn(self) -> Turn:
        is_behind = self._pane == "proof" and self._proof_board != self._game.board()
        return Turn.WORK if self._work or is_behind else Turn.PLAYER

    def screen(self) -> Screen:
        game, look = self._game, self._look
        if self.is_live() and look.has_mouse and len(game.record.board.moves) >= _FEWEST_MOVES_FOR_A_GRAPH:
            game.analyse_meanwhile()
        lines, depth, moment = self._advice()
        screen = game_screen(game, look)
        news, board = [Text(self._notice, Tone.STRONG), *screen.news], screen.board
        pane: Sequence[Row] = ()
        if moment:
            news.append(self._remark(moment))
        if self._pane == "threats":
            found = threats(board, closed_threes=True)
            screen = screen._replace(marks=threat_marks(found, board.turn))
            news += threat_lines(found, board.turn, look.label)
        elif self._pane == "explore" and self._explorer:
            pane = self._explorer.rows(board, game.tried_moves(), lines)
        elif self._pane == "proof" and self._proof_board == board:
            pane = [*map(Row, self._proof_pane[0])]
        screen = screen._replace(news=news, pane=pane, graph=self._graph(), prefers_graph=bool(self._wants_graph))
        # Beside a remark, one line is enough to read.
        return with_lines(screen, lines[:1] if moment and look.is_terminal else lines, depth, look)

    def prompt(self) -> str:
        board = self._game.board()
        return _("Game over") if board.outcome else _("{stone} to move").format(stone=self._look.name(board.turn))

    def is_live(self) -> bool:
        return self._is_engine_on and self.turn() is Turn.PLAYER

    def keys(self) -> dict[str, str]:
        return _KEYS

    def commands(self) -> Sequence[Command]:
        game = self._game
        return [
            Command((*BACK, *UNDO), None, lambda: game.go(game.ply - 1)),
            Command(FORWARD, None, self._step_on),
            Command(("start", "inicio"), None, lambda: game.go(0)),
            Command(("end", "fim"), None, lambda: game.go(len(game.line))),
            Command(("go", "ir"), None, self._go, takes_text=True),
            Command(("main", "principal"), None, self._go_on_main_line, takes_text=True),
            Command(("up", "acima"), None, lambda: game.switch(-1)),
            Command(("down", "abaixo"), None, lambda: game.switch(1)),
            Command((N_("mistake"), "erro"), None, lambda: self._start(self.next_moment)),
            Command((N_("show"), "mostrar"), None, self.show),
            Command((N_("engine"), "motor"), None, self._switch_engine),
            Command(("graph", "grafico"), None, self._switch_graph),
            Command(THREATS, None, lambda: self._switch("threats")),
            Command(("explore", "explorar"), None, lambda: self._switch("explore")),
            Command(("proof", "prova"), None, lambda: self._switch("proof")),
            Command((N_("play"), "jogar"), None, self._play_on, takes_text=True),
            Command(("promote", "promover"), None, self._promote),
            Command(("delete", "apagar"), None, self._delete),
            Command(("comment", "comentar"), None, self._comment, takes_text=True),
            Command(("setup", "montar"), None, lambda: SetUp(game.board(), self._look, self._open_position)),
            Command(SAVE, None, lambda text: game.saver.save(text, self.screen()), takes_text=True),
            Command((N_("games"), "partidas"), None, self._list_games),
        ]

    def buttons(self) -> Sequence[Command]:
        names = (*_BUTTONS, "games") if self._collection else _BUTTONS
        return [command for command in self.commands() if command.names[0] in names]

    def play(self, move: Point) -> None:
        game = self._game
        with contextlib.nullcontext() if move in game.tried_moves() else self._changing():
            game.go_to(game.node.add(move))

    def proceed(self, cancel: threading.Event) -> Session | None:
        self._stop_searches()
        outcome = self._work(cancel) if self._work else None
        self._work, board = None, self._game.board()
        if self._pane == "proof" and self._proof_board != board:
            self._proof = self._proof or opening()
            self._proof_pane, self._proof_board = proof_pane(self._proof, board, self._look), board
        if isinstance(outcome, str):
            self._notice, outcome = outcome, None
        return outcome

    def on_line(self) -> None:
        self._notice = ""

    def work_notice(self) -> str:
        return _("Going through the game...") if self._work else _("Following the proof...")

    def guide(self) -> Sequence[str]:
        intro = _("Playing a move starts a side line. The numbers on the board are the engine's best moves.")
        return [intro, *(f"  {name:16}  {meaning}" for name, meaning in (_(row).split("  ") for row in _HELP))]

    def left_behind(self) -> Sequence[str]:
        return [line for game in self._edited_games for line in game.autosave.whereabouts()]

    def rest(self) -> None:
        self._stop_searches()
        self._game.rest()

    def _start(self, work: Callable[[threading.Event], Outcome]) -> None:
        self._work = work

    def _step_on(self) -> None:
        """At the end of the line it follows the proof, if that is shown."""
        game = self._game
        if game.node is game.line[-1] and self._pane == "proof" and (move := self._proof_pane[1]):
            game.go_to(game.node.add(move))
        else:
            game.go(game.ply + 1)

    def _go(self, text: str) -> str | None:
        if text not in map(str, range(len(self._game.line))):
            return _("Give a move's number from 0 to {last}.").format(last=len(self._game.line) - 1)
        self._game.go(int(text))
        return None

    def _go_on_main_line(self, text: str) -> str | None:
        self._game.go_on_main_line()
        return self._go(text) if text else None

    def _advice(self) -> tuple[Sequence[Line], int, Moment | None]:
        """The engine's lines for the position in view, their depth, and the coach's moment there, made to agree."""
        game, board = self._game, self._game.board()
        results = self._lines.best(board, game.tried_moves()) if self.is_live() else ()
        lines, moment = reconcile(game.analysis, board, results) if game.analysis else (results, None)
        return lines, results[0].depth if results else 0, moment if game.is_on_main_line else None

    def _remark(self, moment: Moment) -> Text:
        words = coach(self._game.sides.person).explain(moment, brief=True)
        return Text(words, Tone.PLAIN if moment.is_note else Tone.BAD)

    def next_moment(self, cancel: threading.Event) -> str | None:
        game = self._game
        if not (numbers := [moment.number for moment in game.analyse(cancel).moments]):
            return _("No single move stands out as an error.")
        game.go_on_main_line(next((number for number in numbers if number > game.ply), numbers[0]))
        return None

    def show(self) -> Outcome:
        lines, _depth, moment = self._advice()
        if moment:
            return self._play_out(moment, moment.played, moment.best)
        if not lines:
            return _("The engine has no line to show.")
        start = Screen(_("The engine's best line"), self._game.board(), self._game.sides.person)
        return Playback(played_out(start, lines[0].line, self._look), _("Press Enter to go back"))

    def _play_out(self, moment: Moment, *choices: Choice) -> Session:
        """How the move that was played goes wrong, or how the better one goes on, or both."""
        sides, screens = self._game.sides, list[Screen]()
        for choice in choices:
            if choice is moment.played:
                text = _("{move} loses by force:") if (choice.win_in or 0) < 0 else _("After {move}, play could go:")
            elif (choice.win_in or 0) > 0:
                text = _("{move} would have won by force:")
            else:
                text = _("{move} was better, and play could go:")
            news = [Text(text.format(move=choice.move), Tone.BAD if choice is moment.played else Tone.GOOD)]
            start = Screen(
                sides.heading(moment).rstrip(":"), self._game.line[moment.number - 1].board(), sides.person, news
            )
            screens += [*([start] if screens else []), *played_out(start, choice.reliable_line, self._look)]
        return Playback(screens, _("Press Enter to go back"))

    def _play_on(self, text: str) -> Outcome:
        if text not in ("", *map(str, range(1, Streak.TOP_LEVEL + 1))):
            return _("Give a level from 1 to {top}.").format(top=Streak.TOP_LEVEL)
        board, opponent = self._game.board(), Opponent(int(text or self._game.sides.level or _USUAL_LEVEL))
        return PracticeSession(Practice(board, opponent, board.turn), self._look, on_step=self._follow)

    def _follow(self, board: Board) -> None:
        self._game.go(0)
        for move in board.moves:
            self.play(move)

    def _switch(self, pane: str) -> str | None:
        if pane == "explore" and not self._collection:
            return _needs_a_collection()
        self._pane = "" if self._pane == pane else pane
        return None

    def _switch_engine(self) -> str:
        self._is_engine_on = not self._is_engine_on
        self._stop_searches()
        return _("The engine is on.") if self._is_engine_on else _("The engine is off.")

    def _stop_searches(self) -> None:
        self._lines.stop()
        if self._explorer:
            self._explorer.lines.stop()

    def _graph(self) -> Graph | None:
        game, is_shown = self._game, self._look.has_mouse if self._wants_graph is None else self._wants_graph
        analysis = game.analysis if is_shown else None
        return Graph.of(analysis, current=game.ply if game.is_on_main_line else None) if analysis else None

    def _switch_graph(self) -> str | None:
        # A graph that came by itself may have had no room beside the pane.
        self._wants_graph = not (self._graph() and (self._wants_graph or self._pane in ("", "threats")))
        if not self._wants_graph:
            return _("The graph is off.")
        self._start(self._draw_graph)
        return None

    def _draw_graph(self, cancel: threading.Event) -> str:
        self._game.analyse(cancel)
        return _("The graph is on.")

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        """Keep the change, and say so if it has changed a result that the game had."""
        record, before = self._game.record, self._game.record.result
        yield
        self._keep()
        if before not in ("*", record.result):
            notice = _("The result is now {result} and not {before}, to match the main line.")
            self._notice = notice.format(result=record.result, before=before)

    def _keep(self) -> None:
        self._game.autosave.write(self._game.record)
        if self._game not in self._edited_games:
            self._edited_games.append(self._game)

    def _promote(self) -> None:
        with self._changing():
            self._game.node.promote()

    def _comment(self, text: str) -> None:
        with self._changing():
            self._game.node.comment = text

    def _delete(self) -> Outcome:
        node, parent = self._game.node, self._game.node.parent
        if parent is None:
            return _("There is no move here to delete.")

        def delete() -> None:
            with self._changing():
                node.remove()
                self._game.go_to(parent)

        if node.children and self._look.is_terminal:
            return Question(
                self.screen(), _("Delete {move} and all the moves after it?").format(move=node.move), delete
            )
        delete()
        return None

    def _list_games(self) -> Outcome:
        if not (collection := self._collection):
            return _needs_a_collection()
        board = self._game.board()
        try:
            entries = collection.explorer.games(board if list(board) else None)
        except PenteError as error:
            return sentence(error)
        if not entries:
            return _("No game reached this position.")
        if [entry.number for entry in entries] == [self._game.number]:
            # A list of the open game alone is of no use to someone who wants the next one.
            entries = list(self._list.entries) if self._list else collection.explorer.games()
        # The same list comes back with its search and its page.
        if self._list is None or self._list.entries != entries:
            self._list = GameList(collection, entries, self._look, lambda number: self._open_listed(collection, number))
        self._list.is_open = True
        return self._list

    def _open_listed(self, collection: Collection, number: int) -> None:
        """A game that reached the position in view opens there, turned the same way if it has no notes."""
        view, edited = self._game.board(), next((game for game in self._edited_games if game.number == number), None)
        (record,) = [edited.record] if edited else collection.games({number})
        ply, symmetry = _where_reached(record.board, view) if list(view) else (None, 0)
        bare, notice = Record(record.board.copy(), record.tags, record.result), ""
        if symmetry and (edited or (str(record), lossless_suffix(record)) != (str(bare), lossless_suffix(bare))):
            notice = _("This game reached a mirror image. It is shown as played, since its notes may name points.")
        elif symmetry:
            record = Record(record.board.transform(symmetry), record.tags, record.result)
            notice = _("This game reached a mirror image, so it is turned to match your board.")
        self._open(edited or OpenGame(Sides(record), focus=collection.focus_in(record), number=number))
        if ply is not None:
            self._game.go_on_main_line(ply)
            self._notice = notice

    def _open_position(self, board: Board) -> None:
        self._open(OpenGame(Sides(Record(board))))
        self._keep()

    def _open(self, game: OpenGame) -> None:
        self._game.rest()
        self._game, self._notice = game, assumptions(game.record)


def _needs_a_collection() -> str:
    return _("That needs a file of several games, as in 'pente study download.zip'.")


def _where_reached(game: Board, view: Board) -> tuple[int | None, int]:
    """The number of moves after which the game had these stones, and the symmetry that makes them the same."""
    for symmetry in _SYMMETRIES:
        board = game.transform(symmetry)
        for ply in range(len(board.moves), -1, -1):
            if set(board) == set(view) and all(board[point] is view[point] for point in view):
                return ply, symmetry
            if ply:
                board.pop()
    return None, 0
