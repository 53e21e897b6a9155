"""What the tests of the save share."""

import contextlib
import shutil
import sqlite3
from pathlib import Path

WON = "G7 A13 K2 A11 L3 A9 M4 A7 N5 C1 J1"
LOST = "G7 J1 A11 K2 A9 L3 A7 M4 A5 N5"


def execute(path, script):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def copy_release(path, version):
    """Puts the save that a release wrote at this path."""
    newest = Path(__file__).parents[1] / "project" / "released" / "home-3" / path.name
    path.parent.mkdir(exist_ok=True)
    shutil.copy(newest if version == 3 else Path(__file__).with_name(f"save-version-{version}.sqlite3"), path)


def backup_of(path):
    return path.with_name(f"{path.name}.backup")


def files_beside(path):
    """The names in the save's folder, but for the save, its backup and its empty lock."""
    return {each.name for each in path.parent.iterdir()} - {path.name, backup_of(path).name, f"{path.name}.lock"}
