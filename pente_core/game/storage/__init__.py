"""Moved to `pente_core.game.save`."""
