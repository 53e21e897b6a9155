"""Winning strategies that anyone can check, and the one for the empty board."""

from pente_core.proof.checking import Checked, check
from pente_core.proof.finder import prove
from pente_core.proof.runs import Progress
from pente_core.proof.strategy import Proof, load, opening

__all__ = ["Checked", "Progress", "Proof", "check", "load", "opening", "prove"]
