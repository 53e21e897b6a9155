"""The one rule for writing a file where the user says: refuse what must stay, and keep whatever else would be lost."""

import contextlib
import itertools
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from pente_cli.failures import warn
from pente_cli.home import home_folder
from pente_cli.i18n import _

_BETWEEN_GAMES = re.compile(rb"\n\r?\n(?=[\[(])")


def check_destination(name: str | Path) -> None:
    """Refuse a place that must not or cannot be written. Call it before any long work."""
    path, real = Path(name), Path(os.path.realpath(name))
    if path.exists() and not path.is_file() and not path.is_dir():
        return  # A pipe or a device holds nothing.
    if path.is_dir() or str(name).endswith(("/", os.sep)) or not real.parent.is_dir():
        problem = _("{path} is not a place for a file")
    elif _is_a_save(real):
        problem = _("{path} is part of your saved progress: give another name")
    elif path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.R_OK | os.W_OK)):
        # The mode counts too, because root has access to everything.
        problem = _("{path} is write-protected: give another name")
    elif not path.exists() and not os.access(real.parent, os.W_OK):
        problem = _("the folder of {path} is write-protected")
    else:
        return
    raise click.ClickException(problem.format(path=repr(str(name))))


@contextlib.contextmanager
def replacing(name: str | Path, tell: Callable[[str], object] = warn) -> Iterator[None]:
    """A block that writes the file anew. What that loses is kept beside it, and `tell` gets a line that says where."""
    check_destination(name)
    path = Path(name)
    if not (old := content_of(path)):
        yield
        return
    # The copy comes first, so that a kill at any moment loses nothing.
    copy, is_new = _keep(path.resolve() if path.is_symlink() else path, old)
    try:
        yield
    finally:
        if not _games(old) <= _games(content_of(path)):
            tell(_("What {path} held before is now in {copy}.").format(path=repr(str(name)), copy=repr(str(copy))))
        elif is_new:
            copy.unlink(missing_ok=True)


def _is_a_save(real: Path) -> bool:
    """Whether it is one of the home folder's databases or a file that goes with one, even one that is yet to come."""
    home = home_folder()
    if ".sqlite3" in real.name.lower() and _is_same(real.parent, home):
        return True
    return any(_is_same(real, each) for each in home.glob("*.sqlite3*"))


def _is_same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def content_of(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _games(content: bytes) -> Counter[bytes]:
    """The text of each game, since an export can grow in its middle. Any other kind of file is one piece."""
    return Counter(piece.rstrip(b"\r\n") for piece in _BETWEEN_GAMES.split(content))


def _keep(path: Path, content: bytes) -> tuple[Path, bool]:
    """A copy beside the file, and whether it had to be made."""
    copies = (path.with_stem(f"{path.stem}.old-{number}") for number in itertools.count(1))
    copy = next(each for each in copies if not os.path.lexists(each) or content_of(each) == content)
    if copy.exists():
        return copy, False
    copy.touch(path.stat().st_mode & 0o777, exist_ok=False)
    try:
        with copy.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        copy.unlink()
        raise
    return copy, True
