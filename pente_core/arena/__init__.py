"""Matches between players, their ratings, and the Go Text Protocol."""

from pente_core.arena.gtp_server import serve_gtp
from pente_core.arena.match import play_match
from pente_core.arena.players import Chooser
from pente_core.arena.rating import Sprt
from pente_core.arena.result import Game, MatchResult

__all__ = ["Chooser", "Game", "MatchResult", "Sprt", "play_match", "serve_gtp"]
