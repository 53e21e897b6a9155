from libc.stdint cimport int64_t

from pente_core.rules.position cimport MAX_POINTS
from pente_core.engine.tactics.points cimport PointSet
from pente_core.engine.tactics.walk cimport Searcher


cdef enum:
    MAX_DEPTH = 100
    # The solver misses no win this short, since its first move must threaten a win by fours.
    EXACT_WIN = 3


cdef struct RootMove:
    int cell
    int shortfall  # of its priority, against the policy's favourite
    int loses_in  # 0 until it is proved to lose


# The best move comes first. The `open_count` moves that are not known to lose come before the others.
cdef struct Root:
    RootMove moves[MAX_POINTS]
    int count
    int open_count
    int win_in
    int score
    int depth
    int attack_effort
    int check_effort
    int checked_cell
    int64_t solver_nodes


cdef void list_root_moves(Searcher* searcher, Root* root, PointSet moves) noexcept nogil
cdef void lead_search(Searcher* searcher, Root* root, int max_depth, int promised_win) noexcept nogil
cdef void hunt_win(Searcher* searcher, Root* root, int max_moves) noexcept nogil
cdef void help_search(Searcher* searcher, Root* root, int first_depth) noexcept nogil
