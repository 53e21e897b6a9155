# Scores are for the side to move. Estimates stay within MAX_ESTIMATE, and anything beyond PROVED is a proof.


cdef enum:
    POINTS_PER_LOGIT = 200
    MAX_ESTIMATE = 3000
    PROVED = 29000
    WIN = 30000
    INFINITE = 30001
    NO_SCORE = -32000

    # A thorough search misses no win of this many moves or fewer.
    EXACT_WIN = 3

    # Depth is counted in fractions of a ply.
    PLY = 8


cdef inline int winning_score(int ply, int moves) noexcept nogil:
    """The score at this ply of a win by the mover's `moves`-th move."""
    return WIN - ply - (2 * moves - 1)


cdef inline int losing_score(int ply, int moves) noexcept nogil:
    """The score at this ply of a loss by the opponent's `moves`-th move."""
    return -winning_score(ply + 1, moves)


cdef inline int score_of_proof(int win_in) noexcept nogil:
    """The score at the root of a win in so many moves, or of a loss if the number is negative."""
    return winning_score(0, win_in) if win_in > 0 else losing_score(0, -win_in)


cdef inline int moves_to_end(int ply, int score) noexcept nogil:
    """The winner's number of moves in a proved score."""
    return (WIN - ply - (score if score > 0 else -score) + 1) // 2


cdef inline bint is_proved(int score) noexcept nogil:
    return score > PROVED or score < -PROVED
