"""`pente prove`: find a proof of who wins, or check one."""

import itertools
import math
import re
import time
from typing import Any

import click

from pente_cli.destination import check_destination, replacing
from pente_cli.failures import quiet_dask, warn
from pente_cli.files import Reading, assumptions, reading_options
from pente_cli.home import home_folder
from pente_cli.i18n import _, ngettext
from pente_cli.options import Asked, default_of, rule_options
from pente_cli.reports.progress import ProgressLine
from pente_core import Board, Player, proof, records

_MEMORY_MB = default_of(proof.prove, "memory_mb")


@click.command()
@click.argument("file", required=False, type=click.Path(readable=False))
@click.option("--check", is_flag=True, help="Check the proof in FILE, or the shipped one for the empty board.")
@click.option("--share", metavar="K/N", help="Check only the Kth of N shares.")
@click.option("--moves", metavar="TEXT", help="The moves or the position to prove. The default is the empty board.")
@click.option("--size", type=int, metavar="N", help="The board, if the game gives none.")
@rule_options
@reading_options
@click.option("--out", metavar="FILE", help="Write the proof to this file.")
@click.option("--seconds", type=float, metavar="S", help="Give up after this long.")
@click.option("--workers", type=int, metavar="N", help="Threads on this machine.  [default: one for each core]")
@click.option(
    "--memory",
    type=click.IntRange(32, 65536),
    default=_MEMORY_MB,
    show_default=True,
    metavar="MB",
    help="The most memory to use.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address.")
def prove(
    file: str | None,
    check: bool,
    share: str | None,
    moves: str | None,
    size: int | None,
    asked: Asked,
    reading: Reading,
    out: str | None,
    seconds: float | None,
    workers: int | None,
    memory: int,
    scheduler: str | None,
) -> None:
    """Find a strategy that wins against every defence, or check one.

    After an interruption the same command resumes.

    \b
    Example:
      pente prove --moves "G7 A1 E7 G9" --out win.proof
      pente prove --check win.proof
      pente prove --check --share 1/200
    """
    if check and (asked or reading or any(option is not None for option in (moves, size, out, seconds))):
        raise click.UsageError(_("--check reads a proof, so it takes no position, --out or --seconds"))
    if not check and (file is not None or share is not None):
        raise click.UsageError(_("a file and --share go with --check: to find a proof, give --moves"))
    settings = {"workers": workers, "memory_mb": memory, "scheduler": scheduler, "folder": home_folder() / "proofs"}
    with quiet_dask():
        if check:
            _check(proof.opening() if file is None else proof.load(file), _share(share or "1/1"), settings)
        else:
            record = records.parse(moves or "", size=size, **reading, **asked)
            if assumed := assumptions(record):
                warn(assumed)
            _find(record.board, out, {"seconds": seconds, **settings})


def _find(board: Board, out: str | None, settings: dict[str, Any]) -> None:
    if out is not None:
        check_destination(out)
    if board == Board():
        warn(_("The empty board takes hours. Its proof is shipped: see 'pente study --proof'."))
    text = _("{done} hard positions won, {left} open")
    deadline = time.monotonic() + (settings["seconds"] or math.inf)
    with ProgressLine() as line:
        found = proof.prove(
            board, progress=lambda now: line.tell(text.format(done=now.done, left=now.left)), **settings
        )
    if found is None:
        unfinished = _("no proof was found in that time: the same command goes on from here")
        raise click.ClickException(unfinished if time.monotonic() >= deadline else _("neither side can force a win"))
    if out is not None:
        with replacing(out):
            found.save(out)
    click.echo(_claim_text(found))
    if board.turn is found.winner:
        click.echo(_("Against stubborn defence: {line}").format(line=" ".join(map(str, found.line(board)))))
    advice = (
        _("Give --out FILE to keep the proof.")
        if out is None
        else _("The proof is in {path}. Now --check can test it.")
    )
    click.echo(advice.format(path=repr(out)))


def _check(found: proof.Proof, share: tuple[int, int], settings: dict[str, Any]) -> None:
    reports = itertools.count()

    def show(now: proof.Progress) -> None:
        if next(reports) == 0 and now.done:
            warn(_("Parts that an earlier run checked: {count}.").format(count=now.done))
        line.update(now.done, now.done + now.left)

    with ProgressLine(_("parts")) as line:
        checked = proof.check(found, share=share, progress=show, **settings)
    start = found.start
    click.echo(
        _("From the empty 13×13 board.") if start == Board() else _("From {position}").format(position=start.position())
    )
    if share[1] == 1:
        click.echo(_("The proof holds.") + " " + _claim_text(found))
    else:
        text = _("Share {number} of {shares} holds. The proof holds only if every share does.")
        click.echo(text.format(number=share[0], shares=share[1]))
    text = _("Positions tried: {positions}. The winner's most moves in one game: {longest}.")
    click.echo(text.format(positions=checked.positions, longest=checked.longest))


def _share(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text.strip())):
        raise click.UsageError(_("--share takes two numbers, such as 2/5"))
    return int(match[1]), int(match[2])


def _claim_text(found: proof.Proof) -> str:
    count = found.longest
    if found.winner is Player.BLACK:
        text = ngettext("Black wins with its next move.", "Black wins within {count} of its moves.", count)
    else:
        text = ngettext("White wins with its next move.", "White wins within {count} of its moves.", count)
    return text.format(count=count)
