"""The words for a round. `you` is the player's side against the AI, or None when two people play."""

import math
from collections.abc import Iterable

from pente_cli.i18n import N_, _
from pente_cli.render import Look, Text, Tone, captures_of_last
from pente_cli.wording.rules import capture_goal, capture_text
from pente_core import Board, Player, Point, Rules
from pente_core.game import FinishedGame

# The names of commands that more than one kind of game knows.
HINT = (N_("hint"), "dica", "hints", "dicas")
THREATS = (N_("threats"), "ameacas", "threat", "ameaca")
UNDO = (N_("undo"), "desfazer", "back", "takeback", "voltar")
REVIEW = (N_("review"), "rever", "where", "see")
RETRY = (N_("retry"), "repetir")
PLAY = (N_("play"), "jogar", "streak", "sequencia")
LEARN = (N_("learn"), "aprender", "lessons", "licoes")
RESIGN = (N_("resign"), "desistir")
NEW = (N_("new"), "novo", "nova", "again", "restart")

# By five in a row, and by captures.
_ROUND_WINS = {
    Tone.GOOD: (N_("You win the round with five in a row: {line}."), N_("You win the round by capturing {goal}.")),
    Tone.BAD: (
        N_("You lose the round. The AI has five in a row: {line}."),
        N_("You lose the round. The AI has captured {goal}."),
    ),
}
_GAME_WINS = {
    Tone.GOOD: (N_("You win with five in a row: {line}."), N_("You win by capturing {goal}.")),
    Tone.BAD: (N_("You lose. The AI has five in a row: {line}."), N_("You lose. The AI has captured {goal}.")),
    Tone.STRONG: (N_("{stone} wins with five in a row: {line}."), N_("{stone} wins by capturing {goal}.")),
}
_RESULTS = {"won": N_("won by {ending}"), "drawn": N_("drawn"), "left": N_("left unfinished")}
_SHORT_RESULTS = {
    "won": N_("Won"),
    "lost": N_("Lost"),
    "resigned": N_("Lost"),
    "drawn": N_("Drawn"),
    "left": N_("Left"),
}


def goal(board: Board, look: Look) -> str:
    """What to do, for a player who has just sat down."""
    if look.has_mouse:
        text = _("Make five in a row or capture {goal}. Click a point, use the arrow keys, or type {example}.")
    else:
        text = _("Make five in a row or capture {goal}. Type a point such as {example}, or help.")
    return text.format(goal=capture_goal(board.rules), example=example_move(board))


def example_move(board: Board) -> Point:
    """The legal move nearest the centre."""
    centre = board.rules.centre
    return min(board.legal_moves(), key=lambda move: math.dist(move, centre), default=centre)


def move_prompt(you: Player, look: Look) -> str:
    """`Your move (X)`."""
    return _("Your move ({stone})").format(stone=look.label(you))


def menu_prompt(look: Look) -> str:
    return _("Choose, or type a number") if look.has_mouse else _("Type a number, or quit")


def listing(items: Iterable[object], joint: str = "") -> str:
    """`H7, J7 and K7`."""
    *others, last = map(str, items)
    return " ".join([", ".join(others), joint or _("and"), last]) if others else last


def last_move(board: Board, you: Player | None, look: Look) -> str:
    """Who made the last move, and what it captured."""
    taken, mover = board.last_captured, board.turn.other
    if you is None:
        text = _("{stone} plays {move} and captures {points}.") if taken else _("{stone} plays {move}.")
    elif mover is you:
        text = _("You play {move} and capture {points}.") if taken else _("You play {move}.")
    else:
        text = _("AI plays {move} and captures {points}.") if taken else _("AI plays {move}.")
    return text.format(stone=look.name(mover), move=board.moves[-1], points=taken and listing(taken))


def last_turn(board: Board, you: Player | None, look: Look) -> str:
    """The player's last capture, and the AI's move since. Empty when there is nothing to tell."""
    if not board.moves:
        return ""
    if you is None:
        return last_move(board, you, look)
    if board.turn is you:
        yours, reply = captures_of_last(board, 2)[:-1], [last_move(board, you, look)]
    else:
        yours, reply = captures_of_last(board, 1), []
    return " ".join([*(_("You captured {points}.").format(points=listing(taken)) for taken in yours if taken), *reply])


def verdict(board: Board, you: Player | None, look: Look, *, is_round: bool = False) -> Text:
    """Who won a game, or a round of the streak, and why. A board with no outcome was resigned."""
    outcome = board.outcome
    if outcome is None:
        return Text(_("You lose: you resigned the round."), Tone.BAD)
    if outcome.winner is None:
        if is_round:
            return Text(_("The board is full, so the round is a draw."), Tone.STRONG)
        return Text(_("The board is full, so the game is a draw."), Tone.STRONG)
    tone = Tone.STRONG if you is None else Tone.GOOD if outcome.winner is you else Tone.BAD
    five, pairs = (_ROUND_WINS if is_round else _GAME_WINS)[tone]
    line = " ".join(map(str, outcome.line))
    text = _(five if line else pairs).format(stone=look.name(outcome.winner), line=line, goal=capture_goal(board.rules))
    return Text(text, tone)


def rules(look: Look, played: Rules) -> list[str]:
    """The rules of a round, in six lines of the screen."""
    typing = _("To move, type a column and a row, such as G7. There is no column I.")
    clicking = _("To move, click a point, or use the arrow keys and Enter, or type G7.")
    return [
        _("Make five or more in a row, in any direction, or capture {goal}.").format(goal=capture_goal(played)),
        capture_text(played),
        "",
        clicking if look.has_mouse else typing,
    ]


def game_name(game: FinishedGame) -> str:
    text = _("{result}: level {level}, practice") if game.is_practice else _("{result}: level {level}")
    return text.format(result=_(_SHORT_RESULTS[game.result]), level=game.level)


def game_time(game: FinishedGame) -> str:
    return f"{game.ended:%Y-%m-%d %H:%M}"


def game_result(game: FinishedGame) -> str:
    """`lost by five in a row`."""
    text = _(_RESULTS[game.result]) if game.result in _RESULTS else _("lost by {ending}")
    if game.level is None and game.result not in ("drawn", "left"):
        is_blacks = (game.result == "won") == (game.colour is Player.BLACK)
        text = _("black won by {ending}") if is_blacks else _("white won by {ending}")
    return text.format(ending=game_ending(game))


def game_ending(game: FinishedGame) -> str:
    outcome, rules = game.board.outcome, game.board.rules
    ending = _("resignation") if outcome is None else _("five in a row") if outcome.line else capture_goal(rules)
    return _("{ending} (tournament)").format(ending=ending) if rules.tournament else ending
