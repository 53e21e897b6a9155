"""The screens and commands of practice."""

from collections.abc import Sequence

from pente_cli.i18n import N_, _, ngettext
from pente_cli.render import STONES, Mark, paint, recent_marks
from pente_cli.sessions.screen import Screen
from pente_cli.terminal.loop import Command, Turn
from pente_cli.wording import rounds as words
from pente_cli.wording.moments import percent
from pente_cli.wording.remarks import describe, stone_marks
from pente_cli.wording.threats import threat_lines, threat_marks
from pente_core import Player, Point
from pente_core.game.practice import Practice
from pente_core.study import Hint, hint, threats

_NEW = (N_("new"), "novo", "nova", "again", "restart")


class PracticeSession:
    """`pente practice` as a session of the game loop. `greeting` is shown until the first move."""

    def __init__(self, game: Practice, greeting: str = "") -> None:
        self._game = game
        # The side that is called "you". Two people are called by their stones.
        self._you = game.colour if game.opponent else None
        self._has_moved = False
        self._show([greeting or words.goal(game.board)])

    def commands(self) -> Sequence[Command]:
        return [
            Command(words.HINT, N_("suggest a move, and say why"), self._hint),
            Command(words.THREATS, N_("mark the loose pairs, threes and fours of both sides"), self._threats),
            Command(words.UNDO, N_("take back your last turn"), self._undo),
            Command(_NEW, N_("start again"), self._restart),
            Command(words.RESIGN, None, lambda: _("Practice has nothing to lose. Type undo, new or quit.")),
        ]

    def turn(self) -> Turn:
        return Turn.AI if self._game.awaits_reply else Turn.PLAYER

    def screen(self) -> Screen:
        board, opponent = self._game.board, self._game.opponent
        title = _("Practice   Level {level}").format(level=opponent.level) if opponent else _("Practice   Two players")
        last_turn = words.last_turn(board, self._you) if self._has_moved else ""
        news = [last_turn, words.verdict(board, self._you) if board.outcome else ""]
        key = [*words.key(self._you), *self._key, "", _("Commands: hint, threats, undo,"), _("new, help, quit")]
        status = [paint(title, bold=True), words.counters(board, self._you)]
        return Screen(status, board, list(filter(None, [*news, *self._notes])), recent_marks(board) | self._marks, key)

    def prompt(self) -> str:
        board = self._game.board
        if board.outcome:
            return _("Type undo, new or quit")
        return words.move_prompt(self._you) if self._you else _("{stone} to move").format(stone=STONES[board.turn])

    def play(self, move: Point) -> None:
        self._game.board.push(move)
        self._has_moved = True
        self._show([])

    def proceed(self) -> None:
        self._game.reply()
        self._has_moved = True

    def guide(self) -> Sequence[str]:
        return [*words.rules(), "", _("Practice never changes your streak or your stats, and it is not saved.")]

    def farewell(self) -> str:
        return _("Practice is over. Your streak is as it was.")

    def _show(self, notes: list[str], marks: dict[Point, Mark] | None = None, key: Sequence[str] = ()) -> None:
        self._notes, self._marks, self._key = notes, marks or {}, key

    def _hint(self) -> str | None:
        if self._game.board.outcome:
            return _("The game is over. Type undo, new or quit.")
        advice = hint(self._game.board)
        move, reason = advice.choice.move, advice.reason
        why = describe(reason) if reason else _("{move} is the engine's choice.").format(move=move)
        text = _("Hint: {reason} {outlook}").format(reason=why, outlook=_outlook(advice))
        marks = (stone_marks(reason) if reason else {}) | {move: Mark.CHANCE}
        legend = {Mark.CHANCE: _("the hint"), Mark.FOCUS: _("the stones named")}
        self._show(
            [text], marks, [words.meaning(mark, name) for mark, name in legend.items() if mark in marks.values()]
        )
        return None

    def _threats(self) -> None:
        found, side = threats(self._game.board), self._game.board.turn
        key = [
            words.meaning(Mark.FOCUS, _("stones in a threat")),
            words.meaning(Mark.CHANCE, _("a chance for {stone}").format(stone=STONES[side])),
            words.meaning(Mark.DANGER, _("a danger to {stone}").format(stone=STONES[side])),
        ]
        self._show(threat_lines(found, side, self._name), threat_marks(found, side), key if found else ())

    def _name(self, player: Player) -> str:
        if self._you is None:
            return STONES[player]
        return _("You") if player is self._you else _("AI")

    def _undo(self) -> str | None:
        moves = self._game.board.moves
        if not self._game.undo():
            return _("There is no move of yours to take back.")
        self._has_moved = False
        self._show([_("Took back {moves}.").format(moves=words.listing(moves[len(self._game.board.moves) :]))])
        return None

    def _restart(self) -> None:
        self._game.restart()
        self._has_moved = False
        self._show([_("Back at the start.")])


def _outlook(advice: Hint) -> str:
    win_in = advice.choice.win_in
    if not win_in:
        return _("Your chances look like {percent}%.").format(percent=percent(advice.choice))
    if win_in > 0:
        return ngettext("It wins at once.", "It forces a win in {count}.", win_in).format(count=win_in)
    return _("Every move loses to the best play, and this one lasts longest.")
