"""Threats, the network, the solver and the search, under `Engine`."""

from pente_core.engine.engine import Engine, SearchResult

__all__ = ["Engine", "SearchResult"]
