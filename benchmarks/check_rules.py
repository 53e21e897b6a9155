"""Check the rules against real games and known perft counts: `check_rules.py DATA_FOLDER`."""

import functools
import json
import sys
from pathlib import Path

from pente_core import Board, Player, Rules, perft


def game_agrees(line: str, variant: str = "pente") -> bool:
    result, ending, by_black, by_white, *moves = line.split()
    board = Board(moves, Rules(size=19, variant=variant))
    count = board.pairs if variant == "pente" else board.captured
    if [count(player) for player in Player] != [int(by_black), int(by_white)]:
        return False
    if board.outcome is None:
        return ending == "unfinished"
    return (ending, result) == (board.outcome.ending, "1-0" if board.outcome.winner is Player.BLACK else "0-1")


def perft_agrees(line: str) -> bool:
    case = json.loads(line)
    board = Board(case["moves"], Rules(size=case["size"]))
    return [perft(board, depth + 1) for depth in range(len(case["counts"]))] == case["counts"]


def main(folder: Path) -> int:
    failures = 0
    for name, agrees in (
        ("games.txt", game_agrees),
        ("keryo.txt", functools.partial(game_agrees, variant="keryo")),
        ("perft.jsonl", perft_agrees),
    ):
        verdicts = [agrees(line) for line in (folder / name).read_text().splitlines()]
        print(f"{name}: {sum(verdicts)} of {len(verdicts)} agree")
        failures += verdicts.count(False)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
