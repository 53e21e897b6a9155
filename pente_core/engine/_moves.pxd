from pente_core.engine._state cimport Searcher


cdef void play(Searcher* searcher, int cell) noexcept nogil
