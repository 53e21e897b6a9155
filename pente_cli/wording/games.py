"""The words for a finished game, in a list."""

from pente_cli.i18n import N_, _
from pente_cli.wording.rules import capture_goal
from pente_core import Player
from pente_core.game import FinishedGame

_RESULTS = {"won": N_("won by {ending}"), "drawn": N_("drawn"), "left": N_("left unfinished")}
_SHORT_RESULTS = {"won": N_("Won"), "drawn": N_("Drawn"), "left": N_("Left")}


def game_name(game: FinishedGame) -> str:
    text = _("{result}: level {level}, practice") if game.is_practice else _("{result}: level {level}")
    return text.format(result=_(_SHORT_RESULTS.get(game.result, N_("Lost"))), level=game.level)


def game_time(game: FinishedGame) -> str:
    return f"{game.ended:%Y-%m-%d %H:%M}"


def game_result(game: FinishedGame) -> str:
    """`lost by five in a row`."""
    text = _(_RESULTS.get(game.result, N_("lost by {ending}")))
    if game.level is None and game.result not in ("drawn", "left"):
        is_blacks = (game.result == "won") == (game.colour is Player.BLACK)
        text = _("black won by {ending}") if is_blacks else _("white won by {ending}")
    return text.format(ending=game_ending(game))


def game_ending(game: FinishedGame) -> str:
    outcome, rules = game.board.outcome, game.board.rules
    ending = _("resignation") if outcome is None else _("five in a row") if outcome.line else capture_goal(rules)
    return _("{ending} (tournament)").format(ending=ending) if rules.tournament else ending
