"""Time the analysis of real games, and check it against proved tactics: `check_analysis.py DATA_FOLDER`."""

import json
import statistics
import sys
import time
from pathlib import Path

from pente_core import Board, Rules
from pente_core.study import analyze

GAMES, MOVES = 30, 40


def seconds_for(moves: list[str]) -> float:
    started = time.process_time()
    analyze(Board(moves, Rules(size=19)))
    return time.process_time() - started


def tactic_agrees(case: dict) -> bool:
    """Analyse the position as the start of a game whose one move is a poor one."""
    board = Board.from_position(Board(case["moves"]).position())
    board.push(board.legal_moves()[0])
    win_in = analyze(board).moves[0].best.win_in or 0
    return (1 <= win_in <= case["within"]) == (case["kind"] == "win")


def main(folder: Path) -> int:
    games = [line.split()[4:] for line in (folder / "games.txt").read_text().splitlines()]
    times = [seconds_for(moves) for moves in [moves for moves in games if len(moves) == MOVES][:GAMES]]
    print(f"{len(times)} games of {MOVES} moves: median {statistics.median(times):.1f} s, most {max(times):.1f} s")
    cases = [json.loads(line) for line in (folder / "tactics.jsonl").read_text().splitlines()]
    wins = [tactic_agrees(case) for case in cases if case["kind"] == "win" and case["within"] <= 3]
    mirages = [tactic_agrees(case) for case in cases if case["kind"] == "mirage"]
    print(f"wins within three moves: {sum(wins)} of {len(wins)} marked")
    print(f"false wins: {sum(mirages)} of {len(mirages)} left unmarked")
    return int(not all(wins + mirages))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
