"""Moved to `pente_core.game.ai.openings`."""

from pente_core.game.ai.openings import even_openings

__all__ = ["even_openings"]
