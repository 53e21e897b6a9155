"""The home screen and its menus. Each choice loads only when it is made, so this appears as quickly as the streak."""

import abc
import functools
import threading
from collections.abc import Sequence
from typing import NamedTuple

from pente_cli.home import home_folder, is_newcomer, last_game, open_save, unfinished_game, warn_about
from pente_cli.i18n import _, language, without_accents
from pente_cli.render import Look
from pente_cli.sessions.screen import Figure, Item, Ladder, Screen
from pente_cli.sessions.session import Command, Page, Session, Turn
from pente_cli.sessions.streak import StreakSession, run_figures
from pente_cli.wording import rounds as words
from pente_cli.wording.rounds import game_name, game_result, game_time
from pente_cli.wording.rules import opening_text
from pente_core import Board, Player, Rules, Streak
from pente_core.game import FinishedGame, SavedPractice, SavedStreak
from pente_core.study.puzzles import Course, Puzzle, Tutorial

# For a player who has no game to show yet: black wins with five in a row.
_SAMPLE_GAME = "G7 F8 G9 G8 H8 F7 E8 G8 F10 F6 J7 J9 H8 E11 K6"
_GAMES_LISTED = 9
_AUTO, _TWO_PLAYERS = "auto", "none"


class _Setting(NamedTuple):
    """`names` are its commands, and `values` has the words that are shown for each value."""

    names: tuple[str, ...]
    label: str
    values: dict[str, str]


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
        return words.menu_prompt(self._look)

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
            Command(("review", "revisao", "rever"), None, self._review),
            Command(("progress", "stats", "progresso"), None, self._start_report),
            Command(("tournament", "torneio"), None, self._play_tournament),
            Command(("games", "jogos", "partidas"), None, lambda: self._review(is_listed=True)),
        ]

    def guide(self) -> Sequence[str]:
        return ["", *words.rules(self._look, Rules())]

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
        run, last, rating = self._run, last_game(), open_save().rating()
        if run.board.moves:
            board, caption = run.board, _("Your round is waiting for you.")
        elif last:
            board, caption = last.board, _("Your last game: {result}.").format(result=game_result(last))
        else:
            board, caption = Board(_SAMPLE_GAME), _("Make five in a row, or capture five pairs.")
        tutorial, grade = Tutorial(home_folder(), warn_about), Course(home_folder(), warn_about).grade
        lesson, learning = tutorial.next_lesson(), Figure(_("Puzzles"), f"{grade}/{Puzzle.TOP_GRADE}")
        if lesson and grade == 1:
            learning = Figure(_("Lessons"), f"{len(tutorial.finished())}/{len(tutorial.TOPICS)}")
        figures = [*run_figures(run, rating, rating.change), learning]
        menu, ladder = (
            self._items(lesson, grade, has_played=bool(last)),
            Ladder(run.wins, run.best_before, run.TOP_LEVEL),
        )
        return Screen("Pente", board, None, [caption], ladder=ladder, menu=menu, figures=figures)

    def _items(self, lesson: int | None, grade: int, *, has_played: bool) -> list[Item]:
        """What is unfinished is suggested first, then the rules to a newcomer, and otherwise a new run."""
        run, tournament, is_practising = self._run, open_save().totals(tournament=True), bool(unfinished_game())
        if run.wins or run.board.moves:
            label, streak, suggested = _("Resume the streak"), _("You are at level {level}"), "play"
        else:
            label, streak = (
                _("Play the streak"),
                _("A new run. Your best is {best}") if run.best else _("Each win, a sharper AI"),
            )
            suggested = "practice" if is_practising else "learn" if lesson == 1 and not has_played else "play"
        lessons = _("Next: {lesson}").format(lesson=Tutorial.about(lesson, language())[0]) if lesson else _("All done")
        fairer = _("Streak {streak}, best {best}") if tournament.rounds else _("A second, fairer streak")
        items = [
            (label, streak.format(level=run.level, best=run.best), "play"),
            (_("Lessons"), lessons, "learn"),
            (
                _("Practice"),
                _("Resume your unfinished game") if is_practising else _("Any level, with hints"),
                "practice",
            ),
            (_("Puzzles"), _("Wins and defences, grade {grade}").format(grade=grade), "puzzles"),
            (_("Review"), _("Your last game, explained"), "review"),
            (_("Progress"), _("Your rating and mistakes"), "progress"),
            (_("Tournament"), fairer.format(**tournament._asdict()), "tournament"),
            (_("Past games"), _("Choose one to review"), "games"),
        ]
        return [Item(label, detail, line, line == suggested) for label, detail, line in items]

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

    def _review(self, *, is_listed: bool = False) -> Session | str:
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
        games = self._games.items()
        return [Command((line,), None, functools.partial(_review, game, self._look)) for line, game in games]

    def _make_screen(self) -> Screen:
        menu = [Item(game_name(game), game_time(game), line) for line, game in self._games.items()]
        return Screen(_("Past games"), self._games["1"].board, None, menu=menu)


class _PracticeMenu(_Menu):
    """The settings of a new practice game. They start as those of the last one, at the even level."""

    def __init__(self, look: Look) -> None:
        levels = {str(level): str(level) for level in range(1, Streak.TOP_LEVEL + 1)}
        openings = {"free": _("Free"), "tournament": _("Tournament"), "g": "G", "d": "D", "swap2": "Swap2"}
        self._settings = [
            _Setting(("level", "nivel"), _("Level"), {_AUTO: "Auto", **levels, _TWO_PLAYERS: _("No AI")}),
            _Setting(("colour", "color", "cor"), _("Colour"), {"black": _("Black"), "white": _("White")}),
            # Every opening rule can be played on each of these.
            _Setting(("size", "board", "tabuleiro"), _("Board"), {str(n): f"{n}×{n}" for n in range(9, 20, 2)}),
            _Setting(("variant", "rules", "regras"), _("Rules"), {"pente": "Pente", "keryo": "Keryo"}),
            _Setting(("opening", "abertura"), _("Opening"), openings),
        ]
        last = unfinished_game() or next(open_save().practice_games(newest_first=True), None)
        rules, colour = (last.board.rules, last.colour) if last else (Rules(), Player.BLACK)
        size = rules.size if str(rules.size) in self._settings[2].values else Rules().size
        self._values = [_AUTO, colour.value, str(size), rules.variant, rules.opening]
        super().__init__(look)

    def commands(self) -> Sequence[Command]:
        changes = [(each.names, functools.partial(self._change, place)) for place, each in enumerate(self._settings)]
        return [
            Command(("start", "comecar", *words.NEW, *words.PLAY), None, self._start),
            Command(("resume", "continuar"), None, lambda: self._start(unfinished_game())),
            *(Command(names, None, change, takes_text=True) for names, change in changes),
        ]

    def guide(self) -> Sequence[str]:
        return [_("A setting can also be typed, as in: level 5, colour white, size 19 or rules keryo.")]

    def _make_screen(self) -> Screen:
        level, colour, size, variant, opening = self._values
        rules, game = Rules(size=int(size), variant=variant, opening=opening), unfinished_game()
        self._board, self._even_level = Board(rules=rules), open_save().rating().even_level(Player(colour), rules)
        even = _("Auto is now level {level}").format(level=self._even_level)
        details = (
            _("Two people share the keyboard") if level == _TWO_PLAYERS else even,
            _("Black moves first"),
            _("13×13 and 19×19 are rated"),
            _("Keryo captures threes too"),
            opening_text(rules) or _("Any stone goes anywhere"),
        )
        menu = [Item(_("Resume"), _("Your unfinished game"), "resume", is_default=True)] if game else []
        menu.append(Item(_("Start"), _("A new game, as below"), "start", is_default=not game))
        for ((name, *_others), label, values), value, detail in zip(self._settings, self._values, details, strict=True):
            menu.append(Item(label, detail, f"{name} +", value=values[value].capitalize(), previous=f"{name} -"))
        return Screen(_("Practice"), game.board if game and game.board.rules == rules else self._board, None, menu=menu)

    def _change(self, place: int, text: str) -> str | None:
        """`text` is a value, `-` for the one before, or `+` or nothing for the next."""
        shown = self._settings[place].values
        values, typed = list(shown), without_accents(text).lower()
        if step := {"": 1, "+": 1, "-": -1}.get(text):
            typed = values[(values.index(self._values[place]) + step) % len(values)]
        if not (found := [value for value in values if typed in (value, shown[value].lower())]):
            return _("Type one of: {words}.").format(words=words.listing(shown.values(), _("or")))
        self._values[place] = found[0]
        self._screen = self._make_screen()
        return None

    def _start(self, game: SavedPractice | None = None) -> Session:
        from pente_cli.sessions.practice import PracticeSession
        from pente_core import Opponent

        level, colour = self._values[0], Player(self._values[1])
        opponent = None if level == _TWO_PLAYERS else Opponent(self._even_level if level == _AUTO else int(level))
        game = game or SavedPractice(home_folder(), warn_about, start=self._board, opponent=opponent, colour=colour)
        return PracticeSession(game, self._look, is_auto=level == _AUTO and game.level == self._even_level)


def _review(game: FinishedGame, look: Look) -> Session:
    from pente_cli.sessions.review import Review

    return Review(game.record(), look, level=game.level, colour=game.colour)
