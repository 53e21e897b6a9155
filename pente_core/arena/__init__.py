"""Matches between players, their ratings, and the Go Text Protocol."""

from pente_core.arena.gtp.server import serve_gtp
from pente_core.arena.match import play_match
from pente_core.arena.rating import Sprt
from pente_core.arena.result import Game, MatchResult
from pente_core.arena.seats import Chooser

__all__ = ["Chooser", "Game", "MatchResult", "Sprt", "play_match", "serve_gtp"]
