"""The tags that a game is written with."""

import re

from pente_core.errors import PenteError, quote
from pente_core.records import tag_names
from pente_core.records.escapes import escaped_tag
from pente_core.records.record import Record, result_named
from pente_core.rules import Board
from pente_core.rules.options import OPENINGS
from pente_core.rules.replay import start_of


def written_tags(record: Record) -> dict[str, str]:
    """The record's own tags, with those that describe its board and result put right."""
    tags = {}
    for name, value in record.tags.items():
        if not isinstance(name, str) or not name.strip() or not re.fullmatch(tag_names.NAME, escaped_tag(name)):
            raise PenteError("{name} cannot be the name of a tag", name=quote(name))
        if not isinstance(value, str) or "\n" in value or "\r" in value:
            raise PenteError(
                "the tag {name} must be one line of text, not {value}", name=quote(name), value=quote(value)
            )
        tags[tag_names.usual_name(name)] = value
    start, rules = start_of(record.board), record.board.rules
    game = tag_names.game_for(rules)
    # Another spelling of the same game stays, such as its Speed form.
    spelling = tags.setdefault(tag_names.GAME, game.name) or tags.get(tag_names.GAME_TYPE, "")
    if (tag_names.game_named(spelling) or tag_names.SITE_GAMES[0]) != game:
        tags[tag_names.GAME] = game.name
    if tag_names.RESULT not in tags or result_named(tags[tag_names.RESULT]) != record.result:
        tags[tag_names.RESULT] = record.result
    if rules.size != tag_names.SITE_SIZE or tag_names.SIZE in tags:
        tags[tag_names.SIZE] = str(rules.size)
    if rules.opening != game.opening:
        tags[tag_names.OPENING_RULE] = str(rules.opening)
    elif tags.get(tag_names.OPENING_RULE) in OPENINGS:
        del tags[tag_names.OPENING_RULE]
    if tag_names.POSITION in tags or start != Board((), rules):
        tags[tag_names.POSITION] = start.position()
    return tags
