"""What good play knows, found on the board: the threats of a position, and the ideas behind a move."""

from pente_core.study.ideas.patterns import Finding, Idea, Pattern
from pente_core.study.ideas.recognition import findings
from pente_core.study.ideas.shapes import Threat, threats

__all__ = ["Finding", "Idea", "Pattern", "Threat", "findings", "threats"]
