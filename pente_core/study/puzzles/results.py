"""Moved to `pente_core.study.puzzles.course`."""

from pente_core.study.puzzles.course import FILE_NAME, SCHEMA, read_results

__all__ = ["FILE_NAME", "SCHEMA", "read_results"]
