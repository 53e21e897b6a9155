"""What the tests of the save share."""

import contextlib
import sqlite3

WON = "G7 A13 K2 A11 L3 A9 M4 A7 N5 C1 J1"
LOST = "G7 J1 A11 K2 A9 L3 A7 M4 A5 N5"


def execute(path, script):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        # Builds of SQLite differ in this, and without it recovery finds what was deleted.
        connection.execute("PRAGMA secure_delete = ON")
        connection.executescript(script)


def files_beside(path):
    """The names in the save's folder, but for the save and its empty lock."""
    return {each.name for each in path.parent.iterdir()} - {path.name, f"{path.name}.lock"}
