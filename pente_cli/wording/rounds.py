"""The words for a round. `you` is the player's side against the AI, or None when two people play."""

import math
from collections.abc import Iterable

from pente_cli.i18n import N_, _
from pente_cli.render import STONES, Mark, captures_of_last, paint, paint_side
from pente_core import Board, Player, Point
from pente_core.rules.options import PAIRS_TO_WIN

# The names of commands that more than one kind of game knows.
HINT = (N_("hint"), "dica", "hints", "dicas")
THREATS = (N_("threats"), "ameacas", "threat", "ameaca")
UNDO = (N_("undo"), "desfazer", "back", "takeback", "voltar")
RESIGN = (N_("resign"), "desistir")


def goal(board: Board) -> str:
    """What to do, for a player who has just sat down."""
    text = _("Make five in a row or capture five pairs. Type a point such as {example}, or help.")
    return text.format(example=example_move(board))


def example_move(board: Board) -> Point:
    """The legal move nearest the centre."""
    centre = board.rules.centre
    return min(board.legal_moves(), key=lambda move: math.dist(move, centre), default=centre)


def counters(board: Board, you: Player | None) -> str:
    """`You 1/5   AI 0/5`."""
    if you is None:
        return "   ".join(paint_side(f"{STONES[side]} {board.pairs(side)}/{PAIRS_TO_WIN}", side) for side in Player)
    yours = _("You {pairs}/{goal}").format(pairs=board.pairs(you), goal=PAIRS_TO_WIN)
    theirs = _("AI {pairs}/{goal}").format(pairs=board.pairs(you.other), goal=PAIRS_TO_WIN)
    return f"{paint_side(yours, you)}   {paint_side(theirs, you.other)}"


def move_prompt(you: Player) -> str:
    """`Your move (X)`."""
    return _("Your move ({stone})").format(stone=STONES[you])


def listing(items: Iterable[object]) -> str:
    """`H7, J7 and K7`."""
    *others, last = map(str, items)
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def last_turn(board: Board, you: Player | None) -> str:
    """The player's last capture, and the AI's move since. Empty when there is nothing to tell."""
    if not board.moves:
        return ""
    if you is None:
        (taken,) = captures_of_last(board, 1)
        text = _("{stone} plays {move} and captures {points}.") if taken else _("{stone} plays {move}.")
        return text.format(stone=STONES[board.turn.other], move=board.moves[-1], points=taken and listing(taken))
    ai_moved_last = board.turn is you
    *earlier, latest = captures_of_last(board, 2 if ai_moved_last else 1)
    yours = (earlier[0] if earlier else ()) if ai_moved_last else latest
    sentences = [_("You captured {points}.").format(points=listing(yours))] if yours else []
    if ai_moved_last and latest:
        sentences.append(
            _("AI plays {move} and captures {points}.").format(move=board.moves[-1], points=listing(latest))
        )
    elif ai_moved_last:
        sentences.append(_("AI plays {move}.").format(move=board.moves[-1]))
    return " ".join(sentences)


def verdict(board: Board, you: Player | None) -> str:
    """Who won the round and why. A board with no outcome was resigned."""
    outcome = board.outcome
    if outcome is None:
        return paint(_("You lose: you resigned the round."), "red", bold=True)
    if outcome.winner is None:
        return paint(_("The board is full, so the round is a draw."), bold=True)
    if you is None:
        text = (
            _("{stone} wins with five in a row: {line}.")
            if outcome.line
            else _("{stone} wins by capturing five pairs.")
        )
        return paint(text.format(stone=STONES[outcome.winner], line=" ".join(map(str, outcome.line))), bold=True)
    is_won = outcome.winner is you
    if outcome.line:
        text = (
            _("You win the round with five in a row: {line}.")
            if is_won
            else _("You lose the round. The AI has five in a row: {line}.")
        ).format(line=" ".join(map(str, outcome.line)))
    else:
        text = (
            _("You win the round by capturing five pairs.")
            if is_won
            else _("You lose the round. The AI has captured five pairs.")
        )
    return paint(text, "green" if is_won else "red", bold=True)


def key(you: Player | None) -> list[str]:
    """What the symbols on the board mean."""
    owners = {you: _("your stones"), you.other: _("the AI's stones")} if you else {}
    stones = [f" {paint_side(STONES[side], side)}  {owner}" for side, owner in owners.items()]
    return [*stones, meaning(Mark.LAST, _("last move")), meaning(Mark.CAPTURED, _("just captured"))]


def meaning(mark: Mark, text: str) -> str:
    """A line of the key."""
    opening, closing = mark.brackets[0], mark.brackets[1]
    return f"{paint(opening + mark.empty.replace('.', ' ') + closing, mark.colour, bold=bool(mark.colour))} {text}"


def rules() -> list[str]:
    """The rules of a round, in six lines of the screen."""
    return [
        _("Make five or more in a row, in any direction, or capture five pairs."),
        _(
            "To capture, close both ends of exactly two enemy stones: X O O X takes the two O stones, and their "
            "points are free again. One stone or three are safe, the edge closes nothing, and it is safe to move "
            "in between two enemy stones."
        ),
        "",
        _("To move, type a column and a row, such as G7. There is no column I."),
    ]
