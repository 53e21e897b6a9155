"""The Windows wheel's speed under Wine, as a share of this system's. Run `make test-windows` first.

Usage: python -m benchmarks.wine_speed
"""

import statistics
import subprocess
import sys

_RUNS = 5
_LEAST_SHARE = 0.8
_LINUX = [sys.executable]
# With -I it imports the installed wheel, and not the source in this folder.
_WINE = ["build/emulated/windows/python", "-I"]
# The searches of `pente bench`, in processor time so that other programs do not count.
_SEARCHES = """
import time
from pente_core.engine.speed import INSTRUCTION_SET, search_speed
search_speed(1000)
started = time.process_time()
nodes, _seconds, signature = search_speed()
print(round(nodes / (time.process_time() - started)), INSTRUCTION_SET, signature)
"""


def nodes_per_second(name: str, python: list[str]) -> int:
    # Python under Wine needs all three streams to be pipes.
    done = subprocess.run([*python, "-"], input=_SEARCHES, capture_output=True, text=True, check=True)
    speed, instruction_set, signature = done.stdout.split()
    print(f"{name:6}{int(speed):>11,} nodes a second, {instruction_set}, signature {signature}")
    return int(speed)


def main() -> None:
    shares = []
    for _ in range(_RUNS):
        native = nodes_per_second("Linux", _LINUX)
        shares.append(nodes_per_second("Wine", _WINE) / native)
    share = statistics.median(shares)
    print(f"Wine has {share:.0%} of Linux's speed (from {min(shares):.0%} to {max(shares):.0%})")
    sys.exit(share < _LEAST_SHARE)


if __name__ == "__main__":
    main()
