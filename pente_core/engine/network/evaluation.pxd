cimport cython
from libc.stdint cimport int32_t

from pente_core.engine.network.accumulator cimport Accumulator, Weights
from pente_core.engine.tactics.points cimport PointSet
from pente_core.engine.tactics.walk cimport Walk


cdef enum:
    # A ranked move is its priority times RANK_UNIT, plus its cell.
    RANK_UNIT = 1024
    PRIORITY_BITS = 6
    PRIORITY_PER_LOGIT = 1 << PRIORITY_BITS
    # A list of them is read this many at a time.
    RANK_BLOCK = 16


@cython.final
cdef class Network:
    cdef Weights* weights
    cdef readonly str variant


cdef int evaluate(Accumulator* accumulator, const Walk* walk) noexcept nogil
cdef int rank_moves(
    Accumulator* accumulator, const Walk* walk, const PointSet* moves, int most, int32_t* ranked
) noexcept nogil
cdef int32_t highest_below(int vector_level, const int32_t* ranked, int count, int32_t limit) noexcept nogil
