"""Game files: PGN, SGF, zip downloads, and moves and boards as people paste them."""

from pente_core.records.files import GameFile, losses, parse, read, write
from pente_core.records.record import Record, RecordError
from pente_core.records.tree import Node

__all__ = ["GameFile", "Node", "Record", "RecordError", "losses", "parse", "read", "write"]
