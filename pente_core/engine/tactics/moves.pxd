from libc.stdint cimport uint64_t

from pente_core.engine.tactics.walk cimport Walk, effect_at, key_after


cdef void make_move(Walk* walk, int cell, int effect, uint64_t key) noexcept nogil


cdef inline void play(Walk* walk, int cell) noexcept nogil:
    """Make a legal move. Each one counts as a node."""
    cdef int effect = effect_at(walk, cell)
    make_move(walk, cell, effect, key_after(walk, cell, effect))
