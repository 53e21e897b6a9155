"""Moved to `pente_cli.sessions.session`."""

from pente_cli.sessions.session import Question

__all__ = ["Question"]
