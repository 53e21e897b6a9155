"""Moved to `pente_cli.sessions.session`."""

from pente_cli.sessions.session import BACK, FORWARD, Playback, played_out

__all__ = ["BACK", "FORWARD", "Playback", "played_out"]
