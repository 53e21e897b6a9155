"""Moved to `pente_core.game.ai.levels`."""

from pente_core.game.ai.levels import TOP_LEVEL

__all__ = ["TOP_LEVEL"]
