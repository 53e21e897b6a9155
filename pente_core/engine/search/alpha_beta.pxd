from pente_core.engine.search.searcher cimport Searcher


cdef enum:
    # In place of a reduction, for the first move of a node: it gets the whole window.
    FIRST_MOVE = -1


cdef int reduction(int depth, int rank, int shortfall) noexcept nogil
cdef int search_move(Searcher* searcher, int cell, int alpha, int beta, int depth, int reduced_by) noexcept nogil
