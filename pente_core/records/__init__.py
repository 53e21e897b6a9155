"""Game files: pente.org's PGN and zip downloads, and move lists as people type them."""

from pente_core.records._reading import parse, read
from pente_core.records._record import Record, RecordError
from pente_core.records._writing import write

__all__ = ["Record", "RecordError", "parse", "read", "write"]
