"""Moved to `pente_cli.render`."""

from pente_cli.render import Look, Text, Tone, cut, padded, width_of, wrap_text

__all__ = ["Look", "Text", "Tone", "cut", "padded", "width_of", "wrap_text"]
