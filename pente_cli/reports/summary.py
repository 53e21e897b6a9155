"""The mistakes that repeat in many games, and the openings in which they are made."""

from collections import Counter

from pente_cli.i18n import _, ngettext
from pente_cli.render import wrap_text
from pente_cli.reports.collection import WIDTH, aligned
from pente_cli.wording.coach import coach
from pente_cli.wording.rules import safe_text
from pente_core import Player, study

_TOPICS_SHOWN = 5
_OPENINGS_SHOWN = 5
_GAMES_NAMED = 8


def summary_lines(summary: study.Summary, pointer: str) -> list[str]:
    """`pointer` is the sentence that names some games, by their `numbers`."""
    total, name = summary.tally(), safe_text(summary.name)
    openings = summary.openings() if summary.player is not None else {}
    opening_of = {number: moves for (moves, _side), tally in openings.items() for number in tally.games}
    mistakes = []
    for topic, count in total.mistakes.most_common(_TOPICS_SHOWN):
        if count > 1:
            games = summary.tally(topic).games
            usual = Counter(opening_of[number] for number in games if number in opening_of).most_common(1)
            where = [_("In {count} games after {moves}.").format(count=n, moves=moves) for moves, n in usual if n > 1]
            where.append(pointer.format(numbers=",".join(map(str, games[:_GAMES_NAMED]))))
            mistakes.append(f"{count:4}  {': '.join(coach().topic(topic, summary.rules))}")
            mistakes += (f"      {line}" for line in wrap_text(" ".join(where), WIDTH - 6))
    if summary.player is None or not summary:
        return [_("The mistakes that repeat, by either side:"), *mistakes] if mistakes else []

    results = ngettext(
        "{name} played {count} game: won {won}, lost {lost}.",
        "{name} played {count} games: won {won}, lost {lost}.",
        len(summary),
    ).format(name=name, count=len(summary), won=total.won, lost=total.lost)
    heading = _("The mistakes that {name} repeats:") if mistakes else _("{name} repeats no mistake in these games.")
    rows = [[_("Opening"), _("Moving"), _("Games"), _("Lost"), _("Mistakes"), _("Commonest")]]
    for (moves, side), tally in list(openings.items())[:_OPENINGS_SHOWN]:
        commonest = (f"{coach().topic(topic, summary.rules)[0]} ({n})" for topic, n in tally.mistakes.most_common(1))
        counts = map(str, (len(tally.games), tally.lost, tally.mistakes.total()))
        rows.append([moves, _("1st") if side is Player.BLACK else _("2nd"), *counts, "".join(commonest)])
    table = ["", *aligned(rows, left={0, 1, 5}), _("Mirror images count as one opening.")] if openings else []
    return [results, "", heading.format(name=name), *mistakes, *table]
