"""Score the engine on a file of proved positions: python benchmarks/tactics.py tactics.jsonl --seconds 0.05"""

import json
from collections import Counter
from pathlib import Path

import click

from pente_core import Board, Engine, SearchResult


def passes(kind: str, within: int, answers: list[str], result: SearchResult) -> bool:
    if kind == "win":
        return (result.win_in or 0) > 0
    if kind == "defend":
        return str(result.move) in answers
    return not 1 <= (result.win_in or 0) <= within


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--seconds", type=float)
@click.option("--nodes", type=int)
@click.option("--weights")
def main(file: Path, seconds: float | None, nodes: int | None, weights: str | None) -> None:
    passed: Counter[str] = Counter()
    total: Counter[str] = Counter()
    results = []
    for number, line in enumerate(file.read_text().splitlines(), 1):
        row = json.loads(line)
        result = Engine(weights=weights).search(Board(row["moves"]), seconds=seconds, nodes=nodes)
        results.append(result)
        total[row["kind"]] += 1
        if passes(row["kind"], row["within"], row.get("answers", []), result):
            passed[row["kind"]] += 1
        else:
            print(f"line {number} fails: {row['kind']} within {row['within']}, {result.move}, win_in {result.win_in}")
    print(", ".join(f"{kind} {passed[kind]}/{count}" for kind, count in total.items()))
    spent = sum(result.seconds for result in results)
    speed = sum(result.nodes for result in results) / spent
    print(
        f"{spent:.1f} s in all, {max(result.seconds for result in results):.3f} s at most, {speed:,.0f} nodes a second"
    )


if __name__ == "__main__":
    main()
