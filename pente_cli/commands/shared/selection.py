"""These have moved to `pente_cli.files`."""

from pente_cli.files import Selection, colour_option, game_numbers

__all__ = ["Selection", "colour_option", "game_numbers"]
