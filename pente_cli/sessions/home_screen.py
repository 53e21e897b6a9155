"""The home screen and its menus. Each choice loads only when it is made, so this appears as quickly as the streak."""

import abc
import functools
import threading
from collections.abc import Sequence

from pente_cli.home import home_folder, is_newcomer, open_save, unfinished_game, warn_about
from pente_cli.i18n import N_, _, language
from pente_cli.render import Look
from pente_cli.sessions.screen import Figure, Item, Ladder, Screen
from pente_cli.sessions.session import Command, Page, Session, Turn
from pente_cli.sessions.streak import StreakSession, run_figures
from pente_cli.wording import rounds as words
from pente_cli.wording.games import game_name, game_result
from pente_cli.wording.rules import opening_text
from pente_core import Board, Player, Rules, Streak
from pente_core.game import FinishedGame, SavedPractice, SavedStreak
from pente_core.study.puzzles import Course, Puzzle, Tutorial

# For a player who has no game to show yet: black wins with five in a row.
_SAMPLE_GAME = "G7 F8 G9 G8 H8 F7 E8 G8 F10 F6 J7 J9 H8 E11 K6"
_GAMES_LISTED = 9
_AUTO, _TWO_PLAYERS = "auto", "none"
# The names and values of each setting of practice. Every opening rule can be played on each of these sizes.
_SETTINGS = {
    (N_("Level"), "level", "nivel"): (_AUTO, *map(str, range(1, Streak.TOP_LEVEL + 1)), _TWO_PLAYERS),
    (N_("Colour"), "colour", "color", "cor"): ("black", "white"),
    (N_("Board"), "size", "board", "tabuleiro"): ("9", "11", "13", "15", "17", "19"),
    (N_("Rules"), "variant", "rules", "regras"): ("pente", "keryo"),
    (N_("Opening"), "opening", "abertura"): ("free", "tournament", "g", "d", "swap2"),
}
_VALUES = {
    _TWO_PLAYERS: N_("No AI"),
    "black": N_("Black"),
    "white": N_("White"),
    "free": N_("Free"),
    "tournament": N_("Tournament"),
}


class _Menu(Session):
    """A menu, whose screen is made again each time that the player comes back to it."""

    is_closable = True

    def __init__(self, look: Look) -> None:
        self._look, self._screen = look, self._make_screen()
        self._farewell: Sequence[str] = ()

    @abc.abstractmethod
    def _make_screen(self) -> Screen: ...

    def turn(self) -> Turn:
        return Turn.MENU

    def screen(self) -> Screen:
        return self._screen

    def prompt(self) -> str:
        return _("Choose, or type a number") if self._look.has_mouse else _("Type a number, or quit")

    def on_return(self, finished: Session) -> None:
        self._screen, self._farewell = self._make_screen(), finished.farewell()

    def farewell(self) -> Sequence[str]:
        return self._farewell


class HomeSession(_Menu):
    """`pente`, at a terminal."""

    is_home = True

    def __init__(self, run: SavedStreak, look: Look) -> None:
        self._run, self._is_reporting = run, False
        super().__init__(look)

    def turn(self) -> Turn:
        return Turn.WORK if self._is_reporting else Turn.MENU

    def commands(self) -> Sequence[Command]:
        return [
            Command(words.PLAY, None, self._play),
            Command(words.LEARN, None, self._learn),
            Command(("practice", "practise", "treino", "treinar"), None, lambda: _PracticeMenu(self._look)),
            Command(("puzzles", "puzzle", "problemas", "problema"), None, self._solve_puzzles),
            Command(("review", "revisao", "rever"), None, functools.partial(self._review, is_listed=False)),
            Command(("progress", "stats", "progresso"), None, self._start_report),
            Command(("tournament", "torneio"), None, self._play_tournament),
            Command(("games", "jogos", "partidas"), None, functools.partial(self._review, is_listed=True)),
        ]

    def proceed(self, cancel: threading.Event) -> Page:
        from pente_cli.reports.stats import report_page

        self._is_reporting = False
        return Page(report_page(cancel))

    def work_notice(self) -> str:
        return _("Looking through your games...")

    def on_return(self, finished: Session) -> None:
        if self._run.over:
            self._run.new_run()
        super().on_return(finished)

    def _make_screen(self) -> Screen:
        run, save, tutorial = self._run, open_save(), Tutorial(home_folder(), warn_about)
        rating, tournament, lesson = save.rating(), save.totals(tournament=True), tutorial.next_lesson()
        last, grade = next(iter(save.recent_games(1)), None), Course(home_folder(), warn_about).grade
        is_running, is_practising = bool(run.wins or run.board.moves), unfinished_game() is not None

        streak = _("A new run. Your best is {best}") if run.best else _("Each win, a sharper AI")
        streak = (_("Round {round}, against level {level}") if is_running else streak).format(
            round=run.wins + 1, level=run.level, best=run.best
        )
        lessons = _("Next: {lesson}").format(lesson=tutorial.about(lesson, language())[0]) if lesson else _("All done")
        practice = _("Resume your unfinished game") if is_practising else _("Any level, with hints")
        fairer = _("Streak {streak}, best {best}") if tournament.rounds else _("A second, fairer streak")
        menu = [
            Item(_("Resume the streak") if is_running else _("Play the streak"), streak, "play", is_running),
            Item(_("Lessons"), lessons, "learn", lesson == 1 and not (last or is_running or is_practising)),
            Item(_("Practice"), practice, "practice", is_practising and not is_running),
            Item(_("Puzzles"), _("Wins and defences, at grade {grade}").format(grade=grade), "puzzles"),
            Item(_("Review"), _("Your last game, explained"), "review"),
            Item(_("Progress"), _("Your rating and mistakes"), "progress"),
            Item(_("Tournament"), fairer.format(**tournament._asdict()), "tournament"),
            Item(_("Past games"), _("Choose one to review"), "games"),
        ]
        if not any(item.is_default for item in menu):
            menu[0] = menu[0]._replace(is_default=True)

        if run.board.moves:
            board, caption = run.board, _("Your round against level {level} is under way.").format(level=run.level)
        elif last:
            board, caption = last.board, _("Your last game: {result}.").format(result=game_result(last))
        else:
            board, caption = Board(_SAMPLE_GAME), _("Make five in a row, or capture five pairs.")
        learning = Figure(_("Puzzles"), f"{grade}/{Puzzle.TOP_GRADE}")
        if lesson and grade == 1:
            learning = Figure(_("Lessons"), f"{len(tutorial.finished())}/{len(tutorial.TOPICS)}")
        figures = [*run_figures(run, rating, rating.change), learning]
        ladder = Ladder(run.wins, run.best_before, run.TOP_LEVEL)
        return Screen("Pente", board, None, [caption], ladder=ladder, menu=menu, figures=figures)

    def _play(self) -> Session:
        if self._run.over:
            self._run.new_run()
        return StreakSession(self._run, self._look, is_new=is_newcomer(self._run))

    def _play_tournament(self) -> Session:
        return StreakSession(SavedStreak(home_folder(), warn_about, tournament=True), self._look)

    def _learn(self) -> Session:
        from pente_cli.sessions.learn import LearnSession

        return LearnSession(self._look, start_game=self._play)

    def _solve_puzzles(self) -> Session:
        from pente_cli.sessions.puzzle import PuzzleSession

        course = Course(home_folder(), warn_about)
        return PuzzleSession(course, self._look, course.next(defend=None))

    def _review(self, *, is_listed: bool) -> Session | str:
        if games := open_save().recent_games(_GAMES_LISTED):
            return _GamesMenu(games, self._look) if is_listed else _review(games[0], self._look)
        return _("Finish a game first, and then review it here.")

    def _start_report(self) -> None:
        self._is_reporting = True


class _GamesMenu(_Menu):
    """The last games against the AI, to review."""

    def __init__(self, games: Sequence[FinishedGame], look: Look) -> None:
        self._games = {str(number): game for number, game in enumerate(games, 1)}
        super().__init__(look)

    def commands(self) -> Sequence[Command]:
        return [
            Command((line,), None, functools.partial(_review, game, self._look)) for line, game in self._games.items()
        ]

    def _make_screen(self) -> Screen:
        menu = [
            Item(game_name(game), f"{game.ended:%Y-%m-%d %H:%M}, {game_result(game)}", line)
            for line, game in self._games.items()
        ]
        return Screen(_("Past games"), self._games["1"].board, None, menu=menu)


class _PracticeMenu(_Menu):
    """The settings of a new practice game. They start as those of the last one, at the even level."""

    def __init__(self, look: Look) -> None:
        last = unfinished_game() or next(open_save().practice_games(newest_first=True), None)
        rules, colour = (last.board.rules, last.colour) if last else (Rules(), Player.BLACK)
        wanted = _AUTO, colour.value, str(rules.size), rules.variant, rules.opening
        # Only a size can be one that the menu lacks.
        self._values = {
            names: each if each in _SETTINGS[names] else "13" for names, each in zip(_SETTINGS, wanted, strict=True)
        }
        super().__init__(look)

    def commands(self) -> Sequence[Command]:
        return [
            Command(("start", "comecar", *words.NEW, *words.PLAY), None, self._start),
            Command(("resume", "continuar"), None, self._resume),
            *(Command(names[1:], None, functools.partial(self._change, names), takes_text=True) for names in _SETTINGS),
        ]

    def _make_screen(self) -> Screen:
        level, colour, size, variant, opening = self._values.values()
        self._rules, self._colour = Rules(size=int(size), variant=variant, opening=opening), Player(colour)
        self._even_level = open_save().rating().even_level(self._colour, self._rules)
        details = (
            _("Two people share the keyboard") if level == _TWO_PLAYERS else _("Auto gives you an even game"),
            _("Black moves first"),
            _("13×13 and 19×19 are rated"),
            _("Keryo also captures three in a row"),
            opening_text(self._rules) or _("Any stone goes anywhere"),
        )
        shown = {_AUTO: f"Auto ({self._even_level})", size: f"{size}×{size}"}
        menu = [Item(_("Start"), _("A new game, with these settings"), "start", is_default=True)]
        for (names, value), detail in zip(self._values.items(), details, strict=True):
            text = shown[value] if value == _AUTO or names[1] == "size" else _(_VALUES.get(value, value.capitalize()))
            menu.append(Item(_(names[0]), detail, f"{names[1]} +", value=text, previous=f"{names[1]} -"))
        if game := unfinished_game():
            detail = _("Your unfinished game, at move {number}").format(number=len(game.board.moves) + 1)
            menu[:1] = [Item(_("Resume"), detail, "resume", is_default=True), menu[0]._replace(is_default=False)]
        return Screen(_("Practice"), game.board if game else Board(rules=self._rules), None, menu=menu)

    def _change(self, names: tuple[str, ...], text: str) -> str | None:
        """`text` is a value, `-` for the one before, or `+` or nothing for the next."""
        values, step = _SETTINGS[names], {"": 1, "+": 1, "-": -1}.get(text)
        if step:
            text = values[(values.index(self._values[names]) + step) % len(values)]
        elif text.lower() not in values:
            return _("Type one of: {words}.").format(words=words.listing(values, _("or")))
        self._values[names] = text.lower()
        self._screen = self._make_screen()
        return None

    def _start(self) -> Session:
        from pente_cli.sessions.practice import ANOTHER_GAME, PracticeSession
        from pente_core import Opponent

        level = next(iter(self._values.values()))
        opponent = None if level == _TWO_PLAYERS else Opponent(self._even_level if level == _AUTO else int(level))
        game = SavedPractice(
            home_folder(), warn_about, start=Board(rules=self._rules), opponent=opponent, colour=self._colour
        )
        return PracticeSession(game, self._look, _(ANOTHER_GAME) if unfinished_game() else "", is_auto=level == _AUTO)

    def _resume(self) -> Session:
        from pente_cli.sessions.practice import WELCOME_BACK, PracticeSession

        if game := unfinished_game():
            return PracticeSession(game, self._look, _(WELCOME_BACK), is_auto=game.level == self._even_level)
        return self._start()


def _review(game: FinishedGame, look: Look) -> Session:
    from pente_cli.sessions.review import Review

    return Review(game.record(), look, level=game.level, colour=game.colour)
