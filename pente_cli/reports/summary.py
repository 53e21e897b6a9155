"""What many analyses have in common: the mistakes that repeat, and the openings in which they are made."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pente_cli.i18n import _, ngettext
from pente_cli.reports.collection import WIDTH, aligned
from pente_cli.wording.rules import is_keryo
from pente_cli.wording.sides import safe_text
from pente_cli.wording.text import wrap_text
from pente_cli.wording.topics import topic_advice, topic_name
from pente_core import Board, Player, Rules
from pente_core.study import Analysis, Explorer

_TOPICS_SHOWN = 5
_OPENINGS_SHOWN = 5
_GAMES_NAMED = 8
_OPENING_MOVES = 3


class _Game(NamedTuple):
    """`side` is the player's, if there is one. `topics` has one for each of the mistakes that show an idea."""

    number: int
    opening: Board
    side: Player | None
    winner: Player | None
    topics: list[str]

    @property
    def is_lost(self) -> bool:
        return self.winner not in (None, self.side)


class Summary:
    """With a `player` it counts only that person's mistakes."""

    def __init__(self, player: str | None) -> None:
        self._player, self._name = player, ""
        self._games: list[_Game] = []
        self._rules = Rules()

    def __len__(self) -> int:
        return len(self._games)

    def add(self, analysis: Analysis, number: int) -> None:
        record = analysis.record
        side = None if self._player is None else record.side_of(self._player)
        if side and not self._name:
            self._name = safe_text(record.name(side))
        # Advice about pairs would mislead as soon as one game is of Keryo.
        if is_keryo(record.board.rules):
            self._rules = record.board.rules
        own = (moment for moment in analysis.moments if side in (None, moment.review.player) and not moment.is_note)
        topics = [moment.lesson.finding.pattern.topic for moment in own if moment.lesson]
        opening = analysis.board_before(min(_OPENING_MOVES, len(analysis.moves)) + 1)
        self._games.append(_Game(number, opening, side, record.winner, topics))

    def lines(self, pointer: str) -> list[str]:
        """`pointer` is the sentence that names some games, by their `numbers`."""
        if self._player is None:
            mistakes = self._mistakes(pointer, {})
            return [_("The mistakes that repeat, by either side:"), *mistakes] if mistakes else []
        if not self._games:
            return []
        openings = _opening_names(self._games)
        lines = [self._results(), ""]
        if mistakes := self._mistakes(pointer, openings):
            lines += [_("The mistakes that {name} repeats:").format(name=self._name), *mistakes]
        else:
            lines.append(_("{name} repeats no mistake in these games.").format(name=self._name))
        return [*lines, *self._opening_table(openings)]

    def _results(self) -> str:
        won = sum(game.winner is game.side for game in self._games)
        text = ngettext(
            "{name} played {count} game: won {won}, lost {lost}.",
            "{name} played {count} games: won {won}, lost {lost}.",
            len(self),
        )
        return text.format(name=self._name, count=len(self), won=won, lost=sum(game.is_lost for game in self._games))

    def _mistakes(self, pointer: str, openings: dict[int, str]) -> list[str]:
        lines = []
        for topic, count in _topic_counts(self._games).most_common(_TOPICS_SHOWN):
            if count == 1:
                break
            games = [game for game in self._games if topic in game.topics]
            sentences = [pointer.format(numbers=",".join(str(game.number) for game in games[:_GAMES_NAMED]))]
            usual = Counter(openings[game.number] for game in games if game.number in openings)
            for opening, times in usual.most_common(1):
                if times > 1:
                    sentences.insert(0, _("In {count} games after {moves}.").format(count=times, moves=opening))
            lines.append(f"{count:4}  {topic_name(topic, self._rules)}: {topic_advice(topic, self._rules)}")
            lines += (f"      {line}" for line in wrap_text(" ".join(sentences), WIDTH - 6))
        return lines

    def _opening_table(self, openings: dict[int, str]) -> list[str]:
        """The openings with the most mistakes. The same moves are another opening from the other side."""
        groups: dict[tuple[str, Player | None], list[_Game]] = defaultdict(list)
        for game in self._games:
            if game.number in openings:
                groups[openings[game.number], game.side].append(game)
        rows = [[_("Opening"), _("Moving"), _("Games"), _("Lost"), _("Mistakes"), _("Commonest")]]
        ranked = sorted(groups.items(), key=lambda group: (-_topic_counts(group[1]).total(), -len(group[1])))
        for (opening, side), games in ranked[:_OPENINGS_SHOWN]:
            counts = _topic_counts(games)
            commonest = "".join(f"{topic_name(topic, self._rules)} ({n})" for topic, n in counts.most_common(1))
            numbers = len(games), sum(game.is_lost for game in games), counts.total()
            rows.append([opening, _("1st") if side is Player.BLACK else _("2nd"), *map(str, numbers), commonest])
        return ["", *aligned(rows, left={0, 1, 5}), _("Mirror images count as one opening.")] if groups else []


def _topic_counts(games: Sequence[_Game]) -> Counter[str]:
    return Counter(topic for game in games for topic in game.topics)


def _opening_names(games: Sequence[_Game]) -> dict[int, str]:
    """The first moves of each game by its number, as the explorer names them. A set-up position has none."""
    explorer = Explorer(game.opening for game in games)
    kinds = {Rules(size=game.opening.rules.size, variant=game.opening.rules.variant) for game in games}
    lines = [Board(rules=rules) for rules in kinds]
    for _move in range(_OPENING_MOVES):
        lines = [Board((*line.moves, branch.move), line.rules) for line in lines for branch in explorer.moves(line)]
    # Where two lines meet in one position, the commoner comes first and so gives the name.
    return {
        games[entry.number - 1].number: " ".join(map(str, line.moves))
        for line in reversed(lines)
        for entry in explorer.games(line)
    }
