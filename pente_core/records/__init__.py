"""Game files: PGN, SGF, zip downloads, and moves and boards as people paste them."""

import sys

from pente_core.records.game_file import GameFile
from pente_core.records.reading import parse, read
from pente_core.records.record import Record, RecordError
from pente_core.records.tree import Node
from pente_core.records.writing import losses, write

# The pickles of the first release name this module.
sys.modules[f"{__name__}._record"] = sys.modules[__name__]

__all__ = ["GameFile", "Node", "Record", "RecordError", "losses", "parse", "read", "write"]
