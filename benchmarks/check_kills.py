"""Kills `pente play` at random moments, and compares its save with that of a game that is never killed.

python benchmarks/check_kills.py --kills 200
"""

import argparse
import collections
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pente_core import Opponent, PenteError, Player
from pente_core.game import Save, SavedStreak

PENTE = [sys.executable, "-c", "from pente_cli.main import main; main()"]
_SEED = 7
_PLAYER_LEVEL = 6
# The player resigns here, which keeps every reply quick.
_LAST_LEVEL = 4


def read_to_prompt(descriptor: int) -> str:
    """The game's output up to its next prompt, or to its end."""
    output = b""
    while not output.endswith(b"> ") and (more := os.read(descriptor, 65536)):
        output += more
    return output.decode()


def _raise(trouble: PenteError) -> None:
    raise trouble


def _contents(folder: Path) -> object:
    save, run = Save(folder, _raise), SavedStreak(folder, _raise, seed=_SEED)
    return save.totals(), [(each.result, each.board.moves) for each in save.rounds()], run.state()


class _Twin:
    """The same game in this process, one saved step at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.run = SavedStreak(folder, _raise, seed=_SEED)

    def next_line(self) -> str:
        if self.run.level == _LAST_LEVEL:
            return "resign"
        return str(Opponent(_PLAYER_LEVEL, seed=Save(self.folder).totals().rounds).choose(self.run.board))

    def step(self) -> None:
        if self.run.board.turn is Player.WHITE:
            self.run.reply()
        elif (line := self.next_line()) == "resign":
            self.run.resign()
        else:
            self.run.play(line)
        if self.run.over:
            self.run.new_run()

    def reply_if_due(self) -> None:
        if self.run.board.turn is Player.WHITE:
            self.step()


def check_kills(folder: Path, *, kills: int, seed: int) -> dict[str, int]:
    """Raise if a kill loses or changes anything that a prompt acknowledged. Return counts of what happened."""
    chance, twin, saved = random.Random(seed), _Twin(folder / "twin"), folder / "killed"
    environment = os.environ | {"PENTE_HOME": str(folder / "killed")}
    counts: collections.Counter[str] = collections.Counter()
    # The time that a start and a turn last took. Each kill falls within one of them.
    start_seconds, turn_seconds = 0.1, 0.01
    for _ in range(kills):
        command = [*PENTE, "play", "--seed", str(_SEED)]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, bufsize=0
        ) as game:
            assert game.stdin
            assert game.stdout
            began, window = time.monotonic(), start_seconds
            if chance.random() < 0.8:
                is_waiting = read_to_prompt(game.stdout.fileno()).endswith("> ")
                start_seconds = time.monotonic() - began
                twin.reply_if_due()
                for turns_left in reversed(range(chance.randint(1, 5))):
                    if not is_waiting:
                        break
                    game.stdin.write(f"{twin.next_line()}\n".encode())
                    began, window = time.monotonic(), turn_seconds
                    if turns_left:
                        is_waiting = read_to_prompt(game.stdout.fileno()).endswith("> ")
                        turn_seconds = time.monotonic() - began
                        twin.step()
                        twin.reply_if_due()
                        counts["moves"] += 1
            time.sleep(chance.uniform(0, window))
            game.kill()
        # The last line was not acknowledged, so the save may hold nothing of it, the move, or the reply too.
        found = _contents(saved)
        for ahead in range(3):
            if found == _contents(twin.folder):
                counts[f"kills {ahead} steps after the last prompt"] += 1
                break
            twin.step()
        else:
            raise AssertionError(f"the save holds {found}")
    return {**dict(sorted(counts.items())), "rounds": Save(saved).totals().rounds}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        print("Nothing was lost:", check_kills(Path(temporary), kills=options.kills, seed=options.seed))
