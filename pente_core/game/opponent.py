"""Moved to `pente_core.game.ai.opponent`."""

from pente_core.game.ai.opponent import Opponent

__all__ = ["Opponent"]
