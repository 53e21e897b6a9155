from pente_core.engine.tactics.walk cimport Searcher


cdef int expected_line(Searcher* searcher, int first_cell, int win_in, int depth, int* cells) noexcept nogil
