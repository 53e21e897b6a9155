from libc.stdint cimport int64_t

from pente_core.engine.search.searcher cimport Searcher


cdef enum:
    ANY_LENGTH = 50
    # Enough effort to try every move. Half of it is still left at the end of a short win.
    FULL_EFFORT = 1000


cdef int move_effort(int rank, int shortfall) noexcept nogil
cdef int prove_win(Searcher* searcher, int effort, int max_moves, int64_t last_node) noexcept nogil
cdef int prove_loss(Searcher* searcher, int effort, int max_moves, int64_t last_node) noexcept nogil
