from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from pente_core.engine.network.layout cimport HIDDEN, LANES, MAX_FEATURE, Layers
from pente_core.engine.network.windows cimport CODES, REACH
from pente_core.engine.tactics.walk cimport FRAMES, Walk
from pente_core.rules.position cimport MAX_POINTS, MAX_SIZE, MOST_CAPTURED
from pente_core.support.compat cimport CacheLine


cdef enum:
    WINDOWS = 4 * (2 * REACH + 1)
    # The root's points, and those of every stone that can come or go on one path.
    STATES = MAX_POINTS + WINDOWS * (FRAMES + 3 * MOST_CAPTURED)


cdef struct Weights:
    int8_t features[CODES][LANES]
    Layers layers


# A window that holds a stone. The stone's digit counts `weight` times in the centre's code at bit `shift`.
cdef struct Window:
    uint16_t centre
    uint16_t weight
    uint16_t shift


# One position, as the network sees it. Points are indexed by row * MAX_SIZE + column.
cdef struct View:
    CacheLine start
    uint16_t pooled[LANES]
    # The first layer. Moves are mostly ranked after an estimate, and share it.
    uint32_t first[HIDDEN]
    uint64_t key
    int free_state
    bint has_first
    uint16_t state_of[MAX_POINTS]


cdef struct Accumulator:
    int16_t sums[STATES][LANES]
    View views[FRAMES]  # by ply, up to `last_ply`
    uint64_t codes[STATES]  # sixteen bits for each direction
    Window windows[MAX_POINTS][WINDOWS]
    uint8_t window_counts[MAX_POINTS]
    uint32_t root_stones[2][MAX_SIZE]
    const Weights* weights
    int last_ply
    int size


cdef inline int16_t activation(int16_t total) noexcept nogil:
    cdef int16_t floor = 0, ceiling = MAX_FEATURE
    total = total if total > floor else floor
    return total if total < ceiling else ceiling


cdef void reset_accumulator(Accumulator* accumulator, int size) noexcept nogil
cdef View* view_of(Accumulator* accumulator, const Walk* walk) noexcept nogil
