from pente_core.engine.tactics.walk cimport Searcher


cdef int reduction(Searcher* searcher, int depth, int rank, int shortfall) noexcept nogil
cdef int search_move(Searcher* searcher, int cell, int alpha, int beta, int depth, int reduced_by) noexcept nogil
