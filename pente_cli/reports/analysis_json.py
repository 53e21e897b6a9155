"""An analysis as one line of JSON."""

import json

from pente_core.study import Analysis, Choice, Lesson, practical_chance


def json_line(analysis: Analysis, number: int) -> str:
    record = analysis.record
    moves = [
        {
            "number": review.number,
            "player": review.player.value,
            "move": str(review.played.move),
            "best": str(review.best.move),
            **_worth(review.best),
            "played": _worth(review.played),
        }
        for review in analysis.moves
    ]
    moments = [
        {
            "number": moment.review.number,
            "kind": moment.kind,
            "deciding": moment.deciding,
            "note": moment.is_note,
            "lesson": moment.lesson and _lesson(moment.lesson),
        }
        for moment in analysis.moments
    ]
    candidates = [{"move": str(choice.move), **_worth(choice)} for choice in analysis.candidates]
    rules = {name: getattr(record.board.rules, name) for name in ("size", "tournament", "variant", "opening")}
    game = {"game": number, **rules, "result": record.result, "tags": record.tags}
    return json.dumps({**game, "moves": moves, "moments": moments, "candidates": candidates})


def _lesson(lesson: Lesson) -> dict[str, object]:
    finding = lesson.finding
    places = {"stones": finding.stones, "points": finding.points, "line_stones": finding.line_stones}
    names = {"about": lesson.about, "topic": finding.pattern.topic, "pattern": finding.pattern.value}
    return {**names, "move": str(finding.move), **{name: list(map(str, points)) for name, points in places.items()}}


def _worth(choice: Choice) -> dict[str, object]:
    return {
        "score": choice.score,
        "win_in": choice.win_in,
        "practical_chance": round(practical_chance(choice), 3),
        "line": list(map(str, choice.line)),
    }
