"""Moved to `pente_core.game.save.tables`."""

from pente_core.game.save.tables import FILE_NAME

__all__ = ["FILE_NAME"]
