"""The one rule for writing a file where the user says."""

import os
import sys

import click
import pytest

from pente_cli.destination import check_destination, replacing
from pente_core import Board, records

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, modes and pipes")
GAMES = [Board("G7"), Board("G7 H8"), Board("G7 G8")]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "club").mkdir()
    return tmp_path / "club"


def write(path, content):
    """The lines that were told."""
    told = []
    with replacing(path, told.append):
        path.write_bytes(content) if isinstance(content, bytes) else records.write(content, path)
    return told


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_each_content_that_would_be_lost_is_kept_once(folder):
    told = [write(folder / "w.bin", content) for content in (b"\0one", b"\0two", b"\0one", b"\0two", b"\0two")]
    assert files_in(folder) == {"w.bin": b"\0two", "w.old-1.bin": b"\0one", "w.old-2.bin": b"\0two"}
    assert [len(lines) for lines in told] == [0, 1, 1, 1, 0]
    assert "w.old-1.bin" in told[1][0]


@pytest.mark.parametrize("name", ["all.pgn", "all.sgf"])
def test_an_export_that_grows_anywhere_or_repeats_leaves_no_copy(folder, name):
    for games in ([], GAMES[:1], GAMES[::2], GAMES, GAMES):
        assert write(folder / name, games) == []
    assert list(files_in(folder)) == [name]
    assert len(write(folder / name, GAMES[1:])) == 1
    assert [game.board for game in records.read(folder / name.replace(".", ".old-1."))] == GAMES


def test_a_note_that_was_added_to_an_export_is_kept(folder):
    write(folder / "all.pgn", GAMES)
    noted = (folder / "all.pgn").read_bytes().replace(b"H8", b"H8 {mine}")
    (folder / "all.pgn").write_bytes(noted)
    write(folder / "all.pgn", GAMES)
    assert files_in(folder)["all.old-1.pgn"] == noted


def test_work_that_fails_leaves_the_folder_as_it_was(folder):
    write(folder / "a.txt", b"notes")
    with pytest.raises(KeyboardInterrupt), replacing(folder / "a.txt"):
        raise KeyboardInterrupt
    assert files_in(folder) == {"a.txt": b"notes"}


@posix_only
def test_a_save_is_refused_by_any_name(pente_home, folder):
    pente_home.mkdir()
    (pente_home / "streak.sqlite3").write_bytes(b"rounds")
    (folder / "soft.pgn").symlink_to(pente_home / "streak.sqlite3")
    (folder / "hard.pgn").hardlink_to(pente_home / "streak.sqlite3")
    (folder / "home").symlink_to(pente_home)
    for name in ("soft.pgn", "hard.pgn", "home/streak.sqlite3", "home/puzzles.sqlite3", "home/streak.sqlite3-journal"):
        with pytest.raises(click.ClickException, match="saved progress"):
            write(folder / name, b"games")
    write(pente_home / "games.pgn", b"games")
    assert files_in(pente_home) == {"streak.sqlite3": b"rounds", "games.pgn": b"games"}


def test_a_write_protected_file_is_refused(folder):
    write(folder / "a.pgn", b"mine")
    (folder / "a.pgn").chmod(0o444)
    with pytest.raises(click.ClickException, match="write-protected"):
        write(folder / "a.pgn", GAMES)
    assert files_in(folder) == {"a.pgn": b"mine"}


@pytest.mark.parametrize("name", ["", "{}", "{}/new/", "{}/missing/a.pgn"])
def test_what_is_no_place_for_a_file_is_refused(folder, name):
    with pytest.raises(click.ClickException, match="not a place"):
        check_destination(name.format(folder))


@posix_only
def test_the_copy_of_a_private_file_is_private(folder):
    (folder / "a.pgn").touch(0o600)
    write(folder / "a.pgn", b"mine")
    write(folder / "a.pgn", GAMES)
    assert (folder / "a.old-1.pgn").stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_pipe_is_written_and_stays_a_pipe(folder):
    os.mkfifo(folder / "pipe")
    with os.fdopen(os.open(folder / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert write(folder / "pipe", GAMES) == []
        assert b"G8" in reader.read()
    assert [path.is_fifo() for path in folder.iterdir()] == [True]
