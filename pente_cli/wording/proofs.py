"""What a proof says."""

from pente_cli.i18n import ngettext
from pente_core import Player
from pente_core.proof import Proof


def claim_text(proof: Proof) -> str:
    count = proof.longest
    if proof.winner is Player.BLACK:
        text = ngettext("Black wins with its next move.", "Black wins within {count} of its moves.", count)
    else:
        text = ngettext("White wins with its next move.", "White wins within {count} of its moves.", count)
    return text.format(count=count)
