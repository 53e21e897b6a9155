"""Scores as Python sees them. Only this file and its .pxd know how a proof is written as a number."""

from libc.math cimport exp

LOGIT_SCORE = POINTS_PER_LOGIT
SHORT_WIN = EXACT_WIN


def proof_score(int win_in):
    """The score of a win in this many moves, or of a loss if it is negative. Quick wins and slow losses score most."""
    return score_of_proof(win_in)


def win_in_of(int score):
    """The `win_in` that a score proves, or None for an estimate."""
    if not is_proved(score):
        return None
    return moves_to_end(0, score) if score > 0 else -moves_to_end(0, score)


def chance_of(int score):
    """The chance of winning. Only a proof gives exactly 0 or 1."""
    if is_proved(score):
        return float(score > 0)
    return 1 / (1 + exp(-<double>score / POINTS_PER_LOGIT))
