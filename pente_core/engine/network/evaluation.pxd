cimport cython
from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from pente_core.engine.network.layout cimport HIDDEN, LANES, Layers
from pente_core.engine.network.windows cimport CODES
from pente_core.engine.tactics.points cimport PointSet
from pente_core.rules.position cimport MAX_POINTS, MAX_SIZE, Position


cdef enum:
    # A ranked move is its priority times RANK_UNIT, plus its cell.
    RANK_UNIT = 1024
    PRIORITY_BITS = 6
    PRIORITY_PER_LOGIT = 1 << PRIORITY_BITS
    # A list of them is read this many at a time.
    RANK_BLOCK = 16


cdef struct Weights:
    int8_t features[CODES][LANES]
    Layers layers


# The network's view of the last position that it was asked about. It catches up stone by stone, so the many
# positions that are never evaluated cost it nothing. Points are indexed by row * MAX_SIZE + column.
cdef struct Accumulator:
    int16_t sums[MAX_POINTS][LANES]
    uint16_t pooled[LANES]
    # The first layer, and the key of its position. Moves are mostly ranked just after an estimate, and share it.
    uint32_t first[HIDDEN]
    uint64_t first_key
    uint32_t stones[2][MAX_SIZE]
    uint16_t codes[4][MAX_POINTS]
    uint8_t room[MAX_POINTS][4][2]
    const Weights* weights
    int size
    int vector_level


@cython.final
cdef class Network:
    cdef Weights* weights
    cdef readonly str variant


cdef void reset_accumulator(Accumulator* accumulator, int size) noexcept nogil
cdef int evaluate(Accumulator* accumulator, const Position* position, uint64_t key, int newest) noexcept nogil
cdef int rank_moves(
    Accumulator* accumulator, const Position* position, uint64_t key, const PointSet* moves, const int16_t* bonuses,
    int32_t* ranked,
) noexcept nogil
cdef int32_t highest_below(
    const Accumulator* accumulator, const int32_t* ranked, int count, int32_t limit
) noexcept nogil
