"""The evaluation and the move policy: a small network in whole numbers, laid out in docs/engine.md.

The loops are plain, and the C compiler vectorises them once for each instruction set.
"""

cimport cython
from libc.stdint cimport INT32_MIN, UINT32_MAX, int16_t, int32_t, int64_t, uint16_t, uint32_t
from libc.string cimport memcpy

from pente_core.engine.network.accumulator cimport Accumulator, View, Weights, activation, view_of
from pente_core.engine.network.layout cimport (
    CHANNELS, FEATURE_BITS, HIDDEN, HIDDEN_BITS, LANES, POOLED_BITS, WEIGHT_BITS, Layers, capture_stage,
)
from pente_core.engine.network.windows cimport CODES, PATTERNS, pattern_of, swapped_code
from pente_core.engine.scores cimport MAX_ESTIMATE, POINTS_PER_LOGIT
from pente_core.engine.tactics.points cimport PointSet
from pente_core.engine.tactics.walk cimport Walk
from pente_core.rules.position cimport MAX_SIZE, Position, cell_at
from pente_core.support.compat cimport HUGE_PAGE, UInt32s, lowest_bit, prefer_huge_pages, release, reserve


cdef extern from * nogil:
    """
    PENTE_VECTORISE(pente_value_kernel)
    PENTE_VECTORISE(pente_policy_kernel)
    PENTE_VECTORISE(pente_pick_kernel)
    """
    void run_value_kernel "pente_value_kernel_at"(int level, void* job)
    void run_policy_kernel "pente_policy_kernel_at"(int level, void* job)
    void run_pick_kernel "pente_pick_kernel_at"(int level, void* job)


cdef enum:
    FIRST_SHIFT = POOLED_BITS + WEIGHT_BITS - HIDDEN_BITS
    VALUE_SHIFT = HIDDEN_BITS + WEIGHT_BITS
    POLICY_SHIFT = FEATURE_BITS + HIDDEN_BITS - PRIORITY_BITS
    MAX_HIDDEN = 8191
    WIDEST_STEP = 8 * PRIORITY_PER_LOGIT * RANK_UNIT
    FINEST_STEP = WIDEST_STEP >> 4


cdef struct Job:
    Accumulator* accumulator
    View* view
    const Position* position
    const PointSet* moves
    int most
    int32_t* ranked
    int result


cdef struct Pick:
    const int32_t* ranked
    int count
    int32_t limit
    int32_t best


# Whole huge pages, which the system then aligns.
cdef size_t WEIGHTS_BYTES = (sizeof(Weights) + HUGE_PAGE - 1) // HUGE_PAGE * HUGE_PAGE


@cython.final
cdef class Network:
    """The weights for one variant, which any number of searches can share."""

    def __cinit__(self, bytes features, bytes layers, str variant):
        cdef const char* rows = features
        cdef int code
        if len(features) != PATTERNS * CHANNELS or len(layers) != sizeof(Layers):
            raise ValueError("these weights have the wrong size")
        self.variant = variant
        self.weights = <Weights*>reserve(WEIGHTS_BYTES)
        if self.weights == NULL:
            raise MemoryError
        prefer_huge_pages(self.weights, WEIGHTS_BYTES)
        for code in range(CODES):
            memcpy(self.weights.features[code], rows + pattern_of(code) * CHANNELS, CHANNELS)
            memcpy(&self.weights.features[code][CHANNELS], rows + pattern_of(swapped_code(code)) * CHANNELS, CHANNELS)
        memcpy(&self.weights.layers, <const char*>layers, sizeof(Layers))

    def __dealloc__(self):
        if self.weights != NULL:
            release(self.weights, WEIGHTS_BYTES)


cdef inline void dense(
    UInt32s outputs, int width, UInt32s inputs, int count, const void* weights, const uint32_t* biases, int shift,
    int floor,
) noexcept nogil:
    """`count` is a multiple of 32. Most hidden units are zero, and are skipped."""
    cdef uint32_t[LANES] totals
    cdef uint32_t active
    cdef int start, source, unit
    for unit in range(width):
        totals[unit] = biases[unit]
    for start in range(0, count, 32):
        active = 0
        for source in range(32):
            active |= <uint32_t>(inputs[start + source] != 0) << source
        while active:
            source = start + lowest_bit(active)
            active &= active - 1
            for unit in range(width):
                totals[unit] += inputs[source] * (<const uint32_t*>weights)[source * width + unit]
    for unit in range(width):
        outputs[unit] = <uint32_t>max(floor, min(<int32_t>totals[unit] >> shift, <int>MAX_HIDDEN))


cdef inline void first_layer(Job* job) noexcept nogil:
    cdef const Layers* layers = &job.accumulator.weights.layers
    cdef int channel, mover = job.position.turn
    cdef uint32_t[LANES] inputs
    if job.view.has_first:
        return
    job.view.has_first = True
    cdef const uint16_t* own = &job.view.pooled[mover * CHANNELS]
    cdef const uint16_t* enemy = &job.view.pooled[(mover ^ 1) * CHANNELS]
    for channel in range(CHANNELS):
        inputs[channel] = own[channel]
        inputs[CHANNELS + channel] = enemy[channel]
    cdef const int* taken = &job.position.taken[0]
    cdef const uint32_t* biases = layers.first_bias[capture_stage(taken[mover])][capture_stage(taken[mover ^ 1])]
    dense(job.view.first, HIDDEN, inputs, LANES, layers.first, biases, FIRST_SHIFT, 0)


cdef inline void value_kernel "pente_value_kernel"(void* argument) noexcept nogil:
    cdef Job* job = <Job*>argument
    cdef const Layers* layers = &job.accumulator.weights.layers
    cdef uint32_t* first = job.view.first
    cdef uint32_t[HIDDEN] second
    cdef uint32_t total = layers.value_bias[0]
    cdef int unit
    first_layer(job)
    dense(second, HIDDEN, first, HIDDEN, layers.second, layers.second_bias, WEIGHT_BITS, 0)
    for unit in range(HIDDEN):
        total += second[unit] * layers.value[unit]
    job.result = <int>(<int64_t><int32_t>total * POINTS_PER_LOGIT >> VALUE_SHIFT)


cdef inline int keep_best(int32_t* ranked, int count, int most) noexcept nogil:
    """Bisect for a floor that leaves at most so many, which is quicker than sorting."""
    cdef int32_t floor = INT32_MIN, step = WIDEST_STEP
    cdef int index, kept
    for index in range(count):
        floor = max(floor, ranked[index])
    while step >= FINEST_STEP:
        kept = 0
        for index in range(count):
            kept += ranked[index] >= floor - step
        floor -= step * (kept <= most)
        step >>= 1
    kept = 0
    for index in range(count):
        ranked[kept] = ranked[index]
        kept += ranked[index] >= floor
    return kept


cdef inline void policy_kernel "pente_policy_kernel"(void* argument) noexcept nogil:
    cdef Job* job = <Job*>argument
    cdef const Layers* layers = &job.accumulator.weights.layers
    cdef uint32_t* first = job.view.first
    cdef uint32_t[CHANNELS] wide_weights
    cdef int16_t[CHANNELS] policy_weights
    cdef const int16_t* sums
    cdef uint32_t columns, rows = job.moves.used_rows
    cdef int channel, row, column, total, count = 0, first_lane = job.position.turn * CHANNELS
    first_layer(job)
    dense(wide_weights, CHANNELS, first, HIDDEN, layers.policy, layers.policy_bias, WEIGHT_BITS, -MAX_HIDDEN)
    for channel in range(CHANNELS):
        policy_weights[channel] = <int16_t>wide_weights[channel]
    while rows:
        row = lowest_bit(rows)
        rows &= rows - 1
        columns = job.moves.rows[row]
        while columns:
            column = lowest_bit(columns)
            columns &= columns - 1
            sums = &job.accumulator.sums[job.view.state_of[row * MAX_SIZE + column]][first_lane]
            total = 0
            for channel in range(CHANNELS):
                total += activation(sums[channel]) * policy_weights[channel]
            job.ranked[count] = (total >> POLICY_SHIFT) * RANK_UNIT + cell_at(column, row)
            count += 1
    job.result = keep_best(job.ranked, count, job.most) if count > job.most else count


cdef inline void pick_kernel "pente_pick_kernel"(void* argument) noexcept nogil:
    cdef Pick* pick = <Pick*>argument
    # A move at or above the limit wraps round to the widest gaps, so the loop needs no branch.
    cdef uint32_t gap = UINT32_MAX, most = <uint32_t>pick.limit - 1
    cdef const int32_t* ranked = pick.ranked
    cdef int index
    for index in range((pick.count + RANK_BLOCK - 1) & -RANK_BLOCK):
        gap = min(gap, most - <uint32_t>ranked[index])
    pick.best = <int32_t>(most - gap)


cdef int evaluate(Accumulator* accumulator, const Walk* walk) noexcept nogil:
    """An estimate for the side to move, in a game that is not over."""
    cdef Job job = Job(accumulator, view_of(accumulator, walk), &walk.position, NULL, 0, NULL, 0)
    run_value_kernel(walk.vector_level, &job)
    return max(-<int>MAX_ESTIMATE, min(job.result, <int>MAX_ESTIMATE))


cdef int rank_moves(
    Accumulator* accumulator, const Walk* walk, const PointSet* moves, int most, int32_t* ranked
) noexcept nogil:
    """Write up to `most` of the best moves, unsorted, and return their number. `ranked` must have room for all."""
    cdef Job job = Job(accumulator, view_of(accumulator, walk), &walk.position, moves, most, ranked, 0)
    run_policy_kernel(walk.vector_level, &job)
    return job.result


cdef int32_t highest_below(int vector_level, const int32_t* ranked, int count, int32_t limit) noexcept nogil:
    """Most lists are barely begun, so none is sorted. INT32_MIN must fill the list's last block."""
    cdef Pick pick = Pick(ranked, count, limit, 0)
    run_pick_kernel(vector_level, &pick)
    return pick.best
