from pente_core.engine.tactics.walk cimport Walk


cdef void play(Walk* walk, int cell) noexcept nogil
