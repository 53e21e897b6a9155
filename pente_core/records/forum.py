"""The boards of pente.org's forum, and links to them. Nothing is ever fetched."""

import html
import re
import urllib.parse

from pente_core.errors import PenteError, quote
from pente_core.records import tag_names
from pente_core.records.draft import Draft, Stones

BOARD = re.compile(
    r"""\[(?P<name>board|game(?=\]\s*\w+=))\] (?P<fields>.*?) (?:(?P<end>\[/(?P=name)\])|$)
    | /(?:board|viewGameEmbed\.jsp)\? (?P<query>[^\s\[\]<>"')]*)""",
    re.IGNORECASE | re.VERBOSE,
)
_FIELD = re.compile(r"(\w+)=")
_KNOWN = {"g", "m", "wm", "bm", "wc", "bc", "gid", "wn", "bn"}
# The site calls the first player white.
_NAMES = {"wn": tag_names.FIRST_NAME, "bn": tag_names.SECOND_NAME}


def forum_draft(found: re.Match[str], line_number: int) -> Draft:
    draft = Draft()
    draft.size, draft.is_typed = tag_names.SITE_SIZE, False
    text = found["fields"] if found["name"] else urllib.parse.unquote_plus(html.unescape(found["query"])).rstrip(".")
    before, *parts = _FIELD.split(text.replace("&", " "))
    fields = {name.lower(): value.strip() for name, value in zip(parts[::2], parts[1::2], strict=True)}
    try:
        if found["name"] and not found["end"]:
            raise PenteError("[{name}] has no [/{name}]", name=found["name"].lower())
        if before.strip() or len(fields) != len(parts) // 2:
            raise PenteError("{text} is not a board of the forum", text=quote(text))
        _fill(draft, fields)
    except PenteError as problem:
        draft.note(line_number, problem)
    return draft


def _fill(draft: Draft, fields: dict[str, str]) -> None:
    draft.game = fields.get("g", "")
    draft.tags = {tag: fields[name] for name, tag in _NAMES.items() if fields.get(name)}
    if unknown := [name for name, value in fields.items() if name not in _KNOWN and re.search(r"[A-Za-z]\d", value)]:
        raise PenteError("the field {name} is not known, and may hold moves", name=quote(unknown[0]))
    if fields.keys().isdisjoint({"m", "wm", "bm"}):
        raise PenteError("this board or link holds no moves: download the game from pente.org")
    if re.search(r"(?:^|,)\s*,", fields.get("m", "")):
        raise PenteError("a cell is empty where a move should be")
    moves, first, second = (fields.get(name, "").replace(",", " ").split() for name in ("m", "wm", "bm"))
    draft.line.moves = moves
    counts = [fields.get(name) or "0" for name in ("bc", "wc")]
    if not all(re.fullmatch("[0-9]{1,2}", count) for count in counts):
        raise PenteError("captured must be two numbers of stones, not {value}", value=quote(counts))
    if first or second or counts != ["0", "0"]:
        # The site counts the stones that each side has lost.
        draft.start = Stones(first, second, (int(counts[0]), int(counts[1])), None)
