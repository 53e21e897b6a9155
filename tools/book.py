"""Makes the opening book of the top levels: `python -m tools.book FOLDER`."""

import pickle
from collections.abc import Iterator
from pathlib import Path

import click

from pente_core import Board, Engine
from pente_core.game.ai.opponent import BOOK_VERSION, SHIPPED_BOOK
from pente_core.support.system import whole_file
from tools.book_tree import Node, Tree

_START = Board("G7")
# For variety, this many first replies share the attention by their values, once all have had a look.
_FIRST_REPLIES = 3
_FIRST_LOOK = 30
# A move enters the book if it is within this much of the best, and has had this share of the best one's visits.
_MARGIN, _LEAST_SHARE = 0.03, 0.3
_STEPS_BETWEEN_SAVES = 200


def first_replies(tree: Tree) -> list[tuple[str, Board, Node]]:
    options = [(str(move), after, node) for move, after, node in tree.options(_START) if node]
    return sorted(options, key=lambda option: -option[2].value)[:_FIRST_REPLIES]


def grow(tree: Tree) -> None:
    if _START.key() not in tree.nodes:
        tree.grow_white(_START)
    unseen = [after for _, after, node in tree.options(_START) if not node or node.visits < _FIRST_LOOK]
    _, neediest, _ = max(first_replies(tree), key=lambda option: option[2].value / option[2].visits)
    tree.grow_black(unseen[0] if unseen else neediest)


def book_lines(tree: Tree) -> Iterator[str]:
    """For each canonical position that the book can reach: its key, and its moves."""
    replies = first_replies(tree)
    yield f"{_START.key():016x} {' '.join(move for move, _, _ in replies)}"
    waiting, seen = [after for _, after, _ in replies], set()
    while waiting:
        for _, board, node in tree.options(waiting.pop()):
            tried = [(move, after, each) for move, after, each in tree.options(board) if each] if node else []
            if tried and node and node.value > 0 and board.key() not in seen:
                seen.add(board.key())
                best = max((each for _, _, each in tried), key=lambda each: each.value)
                kept = [
                    (move, after)
                    for move, after, each in tried
                    if each.value >= node.value - _MARGIN and each.visits >= _LEAST_SHARE * best.visits
                ]
                waiting += [after for _, after in kept]
                if kept:
                    yield f"{board.key():016x} {' '.join(str(move) for move, _ in kept)}"


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--steps", default=20_000, show_default=True)
@click.option("--black", "weights", multiple=True, help="More weights for the panel of blacks, besides the shipped.")
def main(folder: Path, steps: int, weights: tuple[str, ...]) -> None:
    """Grow the tree in FOLDER, and then replace the shipped book. The same command resumes."""
    folder.mkdir(parents=True, exist_ok=True)
    state = folder / "tree.pickle"
    done, nodes = pickle.loads(state.read_bytes()) if state.exists() else (0, {})
    tree = Tree(nodes, [Engine(hash_mb=4, weights=path) for path in (None, *weights)])
    for step in range(done + 1, steps + 1):
        grow(tree)
        if step % _STEPS_BETWEEN_SAVES == 0:
            with whole_file(state) as file:
                pickle.dump((step, nodes), file)
            click.echo(f"{step}: " + ", ".join(f"{move} {node.value:.0%}" for move, _, node in first_replies(tree)))
    with whole_file(SHIPPED_BOOK) as file:
        file.write("".join(f"{line}\n" for line in (BOOK_VERSION, *sorted(book_lines(tree)))).encode())
    click.echo(f"Wrote {SHIPPED_BOOK}")


if __name__ == "__main__":
    main()
