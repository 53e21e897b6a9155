"""Choosing some of a file's games, by their numbers or by who played them."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import click

from pente_cli.files import Game, record_in, warn_of_faults
from pente_cli.i18n import N_, _, quoted
from pente_cli.reports.collection import searchable
from pente_cli.reports.progress import ProgressLine
from pente_core import PenteError, Player
from pente_core.records import Record, RecordError
from pente_core.study import Explorer

_RANGE = re.compile(r"([0-9]{1,18})(?:[-–]([0-9]{1,18}))?")
_NAMES_OFFERED = 3
_GAMES_BETWEEN_REPORTS = 5000
# The explorer numbers games by their place, and leaves out an error.
_LEFT_OUT = PenteError()

colour_option = click.option(
    "--colour",
    "--color",
    type=click.Choice([player.value for player in Player], case_sensitive=False),
    callback=lambda _context, _option, name: name and Player(name),
    help=N_("With --player: only their games with these stones. Black is the first player."),
)


def game_numbers(text: str) -> list[range]:
    """Read numbers and ranges, such as `1-5,9`."""
    ranges = []
    for part in re.findall(r"[^,\s]+", re.sub(r"\s*([-–])\s*", r"\1", text)) or [""]:
        match = _RANGE.fullmatch(part)
        if match is None or not 1 <= int(match[1]) <= int(match[2] or match[1]):
            problem = _("--game takes numbers from 1 up, such as 3 or 1-5,9, not {text}")
            raise click.UsageError(problem.format(text=quoted(text)))
        ranges.append(range(int(match[1]), int(match[2] or match[1]) + 1))
    return ranges


@dataclass(frozen=True)
class Selection:
    """With no `numbers` and no `player` it takes every game. `colour` is the player's."""

    numbers: Sequence[range] = ()
    player: str | None = None
    colour: Player | None = None

    def __post_init__(self) -> None:
        if self.colour and self.player is None:
            raise click.UsageError(_("--colour needs --player"))

    def side_in(self, record: Record) -> Player | None:
        return None if self.player is None else record.side_of(self.player)

    def of(self, games: Iterable[Game]) -> Iterator[tuple[int, Game]]:
        """The chosen games with their numbers in the file. It ends by raising if what was asked for is not there.

        A game that cannot be read may be anyone's, so its error is passed on.
        """
        last = max((each[-1] for each in self.numbers), default=None)
        others: Counter[str] = Counter()
        number, has_found, is_cut_short = 0, False, False
        for number, game in enumerate(games, 1):
            if not isinstance(game, Record | RecordError):
                # The rest of that file cannot be read, so nothing is known to be missing.
                yield number, game
                is_cut_short = True
            elif not self.numbers or any(number in each for each in self.numbers):
                record = record_in(game)
                if record is None or self.takes(record):
                    has_found |= record is not None
                    yield number, game
                elif not has_found:
                    others.update(name for side in Player if (name := record.name(side).strip()))
            if number == last:
                break
        if is_cut_short:
            return
        if last and number < last:
            raise PenteError("there is no game {wanted}: the number of games is {count}", wanted=last, count=number)
        if self.player is not None and not has_found:
            raise click.ClickException(self._absence(self.player, others))

    def takes(self, record: Record) -> bool:
        side = self.side_in(record)
        return self.player is None or (side is not None and self.colour in (None, side))

    def _absence(self, player: str, names: Counter[str]) -> str:
        nearest = _nearest(player, names)
        if self.colour and nearest and nearest[0].casefold() == player.strip().casefold():
            text = _("{name} has no game here with that colour")
        elif nearest and self.numbers:
            text = _("{name} played none of those games: the nearest names in them are {names}")
        elif nearest:
            text = _("{name} has no game here: the nearest names are {names}")
        else:
            text = _("{name} has no game here: these games name no players")
        return text.format(name=quoted(player), names=", ".join(map(quoted, nearest)))


def explorer_of(games: Iterable[tuple[int, Game]], player: str | None) -> Explorer:
    """An index in which the games keep their numbers. Their faults are reported as they are read."""

    def in_place(progress: ProgressLine) -> Iterator[Game]:
        before = 0
        for count, (number, game) in enumerate(games, 1):
            yield from [_LEFT_OUT] * (number - before - 1)
            if not isinstance(game, Record) or game.overruled_result:
                progress.make_room()
                warn_of_faults(game, number)
            yield record_in(game) or _LEFT_OUT
            before = number
            if count % _GAMES_BETWEEN_REPORTS == 0:
                progress.tell(_("{count} games read").format(count=count))

    with ProgressLine() as progress:
        return Explorer(in_place(progress), player=player)


def _nearest(wanted: str, names: Counter[str]) -> list[str]:
    """Names that contain it come first. Of two that are as near, the commoner does."""
    wanted = searchable(wanted.strip())

    def nearness(name: str) -> tuple[bool, float, int]:
        plain = searchable(name)
        return wanted in plain, difflib.SequenceMatcher(None, wanted, plain[:100]).ratio(), names[name]

    return sorted(names, key=nearness, reverse=True)[:_NAMES_OFFERED]
