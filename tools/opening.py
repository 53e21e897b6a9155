"""Finds the shipped proof that black wins from the empty board: `python -m tools.opening FOLDER`."""

from pathlib import Path

import click

from pente_core import Board, Player, Point, proof
from pente_core.proof.claim import Claim, StoredMove, StoredMoves
from pente_core.proof.strategy import SHIPPED_PROOF, claim_of
from pente_core.rules.symmetry import distinct_moves

_FIRST_MOVE = Point.parse("G7")


def joined(proofs: list[proof.Proof]) -> proof.Proof:
    """One proof for the empty board, from one for each of white's replies."""
    moves = StoredMoves()
    # Where two have the same position, the shorter win serves both.
    steps = (item for each in proofs for item in claim_of(each).moves.steps.items())
    moves.steps = dict(sorted(steps, key=lambda item: -item[1][1].longest))
    longest = 1 + max(each.longest for each in proofs)
    moves.add(Board(), StoredMove(_FIRST_MOVE, longest))
    return proof.Proof(Claim(Board(), Player.BLACK, longest, moves))


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--scheduler", help="The address of a Dask cluster.")
def main(folder: Path, scheduler: str | None) -> None:
    """Prove each of white's replies in FOLDER, and then replace the shipped proof. The same command resumes."""
    start, proofs = Board([_FIRST_MOVE]), []
    for reply in distinct_moves(start, start.legal_moves()):
        path = folder / f"{reply}.proof"
        if not path.exists():
            found = proof.prove(Board([_FIRST_MOVE, reply]), folder=folder, scheduler=scheduler)
            if found is None or found.winner is not Player.BLACK:
                raise click.ClickException(f"black does not win after {_FIRST_MOVE} {reply}")
            found.save(path)
        proofs.append(proof.load(path))
        click.echo(f"{reply}: {len(proofs[-1])} stored moves")
    joined(proofs).save(SHIPPED_PROOF)
    click.echo(f"Wrote {SHIPPED_PROOF}. Now run: pente prove --check")


if __name__ == "__main__":
    main()
