"""Threats, the network, the solver and the search, under `Engine`."""

from pente_core.engine.engine import Engine
from pente_core.engine.live import LiveSearch
from pente_core.engine.result import SearchResult

__all__ = ["Engine", "LiveSearch", "SearchResult"]
