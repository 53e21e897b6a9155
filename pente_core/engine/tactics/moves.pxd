from pente_core.engine.tactics.walk cimport Searcher


cdef void play(Searcher* searcher, int cell) noexcept nogil
