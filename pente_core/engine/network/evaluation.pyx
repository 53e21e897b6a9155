"""The evaluation and the move policy: a small network in whole numbers, laid out in docs/engine.md.

The loops are plain, and the C compiler vectorises them once for each instruction set.
"""

cimport cython
from libc.stdint cimport UINT32_MAX, int16_t, int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from pente_core.support.compat cimport Int8s, Int16s, UInt16s, UInt32s, lowest_bit, prefer_huge_pages, release, reserve
from pente_core.rules.position cimport MAX_SIZE, PAD, Position, cell_at, column_of, row_of
from pente_core.engine.tactics.points cimport NO_CELL, PointSet
from pente_core.engine.scores cimport MAX_ESTIMATE, POINTS_PER_LOGIT
from pente_core.engine.network.layout cimport (
    CHANNELS, FEATURE_BITS, HIDDEN, HIDDEN_BITS, LANES, MAX_FEATURE, POOLED_BITS, WEIGHT_BITS, Layers, capture_stage,
)
from pente_core.engine.network.windows cimport (
    CODES, PATTERNS, REACH, digit_weight, empty_code, index_step, pattern_of, room, swapped_code,
)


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


cdef struct Job:
    Accumulator* accumulator
    const Position* position
    uint64_t key
    int newest
    const PointSet* moves
    const int16_t* bonuses
    int32_t* ranked
    int result


cdef struct Pick:
    const int32_t* ranked
    int count
    int32_t limit
    int32_t best


@cython.final
cdef class Network:
    """The weights for one variant, which any number of searches can share."""

    def __cinit__(self, bytes features, bytes layers, str variant):
        cdef const char* rows = features
        cdef int code
        if len(features) != PATTERNS * CHANNELS or len(layers) != sizeof(Layers):
            raise ValueError("these weights have the wrong size")
        self.variant = variant
        self.weights = <Weights*>reserve(sizeof(Weights))
        if self.weights == NULL:
            raise MemoryError
        prefer_huge_pages(self.weights, sizeof(Weights))
        for code in range(CODES):
            memcpy(self.weights.features[code], rows + pattern_of(code) * CHANNELS, CHANNELS)
            memcpy(&self.weights.features[code][CHANNELS], rows + pattern_of(swapped_code(code)) * CHANNELS, CHANNELS)
        memcpy(&self.weights.layers, <const char*>layers, sizeof(Layers))

    def __dealloc__(self):
        if self.weights != NULL:
            release(self.weights, sizeof(Weights))


cdef inline int16_t activation(int16_t total) noexcept nogil:
    cdef int16_t floor = 0, ceiling = MAX_FEATURE
    total = total if total > floor else floor
    return total if total < ceiling else ceiling


cdef void reset_accumulator(Accumulator* accumulator, int size) noexcept nogil:
    """Show the network an empty board."""
    cdef int row, column, point, direction, lane, code
    cdef Int16s sums
    accumulator.size, accumulator.first_key = size, 0
    memset(accumulator.stones, 0, sizeof(accumulator.stones))
    memset(accumulator.pooled, 0, sizeof(accumulator.pooled))
    for row in range(size):
        for column in range(size):
            point = row * MAX_SIZE + column
            sums = accumulator.sums[point]
            for lane in range(LANES):
                sums[lane] = <int16_t>accumulator.weights.layers.feature_bias[lane % CHANNELS]
            for direction in range(4):
                code = accumulator.codes[direction][point] = empty_code(column, row, direction, size)
                accumulator.room[point][direction][0] = room(column, row, direction, -1, size)
                accumulator.room[point][direction][1] = room(column, row, direction, 1, size)
                for lane in range(LANES):
                    sums[lane] += accumulator.weights.features[code][lane]
            for lane in range(LANES):
                accumulator.pooled[lane] += activation(sums[lane])


cdef inline void swap_features(Int16s sums, UInt16s pooled, Int8s old, Int8s new, bint is_kept) noexcept nogil:
    cdef int16_t before, after
    cdef int lane
    for lane in range(LANES):
        before = sums[lane]
        after = <int16_t>(before + new[lane] - old[lane])
        if is_kept:
            sums[lane] = after
        pooled[lane] += <uint16_t>(activation(after) - activation(before))


cdef inline void change_digit(
    Accumulator* accumulator, UInt16s pooled, int point, int change, bint is_kept
) noexcept nogil:
    """Change one point in the 36 windows that hold it. Unless the change is kept, only `pooled` learns of it."""
    cdef const Weights* weights = accumulator.weights
    cdef int16_t[LANES] own_sums
    cdef int direction, offset, lane, centre, old, new, behind, ahead
    memcpy(own_sums, accumulator.sums[point], sizeof(own_sums))
    for direction in range(4):
        behind, ahead = accumulator.room[point][direction][0], accumulator.room[point][direction][1]
        for offset in range(-REACH, REACH + 1):
            if -behind <= offset <= ahead:
                centre = point + offset * index_step(direction, MAX_SIZE)
                old = accumulator.codes[direction][centre]
                new = old + change * digit_weight(offset)
                if is_kept:
                    accumulator.codes[direction][centre] = new
                if offset:
                    swap_features(
                        accumulator.sums[centre], pooled, weights.features[old], weights.features[new], is_kept
                    )
                else:
                    # The point itself is the centre of four windows, and is pooled once after them all.
                    for lane in range(LANES):
                        own_sums[lane] += weights.features[new][lane] - weights.features[old][lane]
    for lane in range(LANES):
        pooled[lane] += <uint16_t>(activation(own_sums[lane]) - activation(accumulator.sums[point][lane]))
    if is_kept:
        memcpy(accumulator.sums[point], own_sums, sizeof(own_sums))


cdef inline void catch_up(Accumulator* accumulator, const Position* position, int newest, UInt16s seen) noexcept nogil:
    """Write the position's pooled features to `seen`.

    Most positions are left again at once, so a `newest` stone is only looked at, and need not be taken off later.
    """
    cdef uint16_t[LANES] pooled
    cdef uint32_t[2][MAX_SIZE] stones
    cdef uint32_t black, white, old_black, old_white, changed, rows = 0
    cdef int row, column, change, owner = position.turn ^ 1
    memcpy(stones[0], position.lines[0][0], sizeof(stones[0]))
    memcpy(stones[1], position.lines[1][0], sizeof(stones[1]))
    for row in range(MAX_SIZE):
        changed = stones[0][row] ^ accumulator.stones[0][row] | stones[1][row] ^ accumulator.stones[1][row]
        rows |= <uint32_t>(changed != 0) << row
    if newest != NO_CELL and accumulator.stones[owner][row_of(newest)] >> (column_of(newest) + PAD) & 1:
        newest = NO_CELL
    if newest != NO_CELL:
        stones[owner][row_of(newest)] ^= 1U << (column_of(newest) + PAD)
    memcpy(pooled, accumulator.pooled, sizeof(pooled))
    while rows:
        row = lowest_bit(rows)
        rows &= rows - 1
        old_black, old_white = accumulator.stones[0][row], accumulator.stones[1][row]
        black = accumulator.stones[0][row] = stones[0][row]
        white = accumulator.stones[1][row] = stones[1][row]
        changed = black ^ old_black | white ^ old_white
        while changed:
            column = lowest_bit(changed)
            changed &= changed - 1
            change = <int>(black >> column & 1) + 2 * <int>(white >> column & 1)
            change -= <int>(old_black >> column & 1) + 2 * <int>(old_white >> column & 1)
            change_digit(accumulator, pooled, row * MAX_SIZE + column - PAD, change, True)
    memcpy(accumulator.pooled, pooled, sizeof(pooled))
    if newest != NO_CELL:
        change_digit(accumulator, pooled, row_of(newest) * MAX_SIZE + column_of(newest), 1 + owner, False)
    memcpy(seen, pooled, sizeof(pooled))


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
    cdef Accumulator* accumulator = job.accumulator
    cdef const Layers* layers = &accumulator.weights.layers
    cdef int channel, mover = job.position.turn
    cdef uint32_t[LANES] inputs
    cdef uint16_t[LANES] pooled
    catch_up(accumulator, job.position, job.newest, pooled)
    if accumulator.first_key == job.key:
        return
    accumulator.first_key = job.key
    cdef const uint16_t* own = &pooled[mover * CHANNELS]
    cdef const uint16_t* enemy = &pooled[(mover ^ 1) * CHANNELS]
    for channel in range(CHANNELS):
        inputs[channel] = own[channel]
        inputs[CHANNELS + channel] = enemy[channel]
    cdef const int* taken = &job.position.taken[0]
    cdef const uint32_t* biases = layers.first_bias[capture_stage(taken[mover])][capture_stage(taken[mover ^ 1])]
    dense(accumulator.first, HIDDEN, inputs, LANES, layers.first, biases, FIRST_SHIFT, 0)


cdef inline void value_kernel "pente_value_kernel"(void* argument) noexcept nogil:
    cdef Job* job = <Job*>argument
    cdef const Layers* layers = &job.accumulator.weights.layers
    cdef uint32_t* first = job.accumulator.first
    cdef uint32_t[HIDDEN] second
    cdef uint32_t total = layers.value_bias[0]
    cdef int unit
    first_layer(job)
    dense(second, HIDDEN, first, HIDDEN, layers.second, layers.second_bias, WEIGHT_BITS, 0)
    for unit in range(HIDDEN):
        total += second[unit] * layers.value[unit]
    job.result = <int>(<int64_t><int32_t>total * POINTS_PER_LOGIT >> VALUE_SHIFT)


cdef inline void policy_kernel "pente_policy_kernel"(void* argument) noexcept nogil:
    cdef Job* job = <Job*>argument
    cdef const Layers* layers = &job.accumulator.weights.layers
    cdef uint32_t* first = job.accumulator.first
    cdef uint32_t[CHANNELS] wide_weights
    cdef int16_t[CHANNELS] policy_weights
    cdef const int16_t* sums
    cdef uint32_t columns, rows = job.moves.used_rows
    cdef int channel, row, column, cell, total, count = 0, first_lane = job.position.turn * CHANNELS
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
            sums = &job.accumulator.sums[row * MAX_SIZE + column][first_lane]
            total = 0
            for channel in range(CHANNELS):
                total += activation(sums[channel]) * policy_weights[channel]
            cell = cell_at(column, row)
            job.ranked[count] = ((total >> POLICY_SHIFT) + job.bonuses[cell]) * RANK_UNIT + cell
            count += 1
    job.result = count


cdef inline void pick_kernel "pente_pick_kernel"(void* argument) noexcept nogil:
    cdef Pick* pick = <Pick*>argument
    # A move at or above the limit wraps round to the widest gaps, so the loop needs no branch.
    cdef uint32_t gap = UINT32_MAX, most = <uint32_t>pick.limit - 1
    cdef const int32_t* ranked = pick.ranked
    cdef int index
    for index in range((pick.count + RANK_BLOCK - 1) & -RANK_BLOCK):
        gap = min(gap, most - <uint32_t>ranked[index])
    pick.best = <int32_t>(most - gap)


cdef int evaluate(Accumulator* accumulator, const Position* position, uint64_t key, int newest) noexcept nogil:
    """An estimate for the side to move, in a game that is not over. `newest` is the last move, or NO_CELL."""
    cdef Job job
    job.accumulator, job.position, job.key, job.newest = accumulator, position, key, newest
    run_value_kernel(accumulator.vector_level, &job)
    return max(-<int>MAX_ESTIMATE, min(job.result, <int>MAX_ESTIMATE))


cdef int rank_moves(
    Accumulator* accumulator, const Position* position, uint64_t key, const PointSet* moves, const int16_t* bonuses,
    int32_t* ranked,
) noexcept nogil:
    """Write each move as a ranked move, unsorted, and return their number. `bonuses` adds a priority by cell."""
    cdef Job job = Job(accumulator, position, key, NO_CELL, moves, bonuses, ranked, 0)
    run_policy_kernel(accumulator.vector_level, &job)
    return job.result


cdef int32_t highest_below(
    const Accumulator* accumulator, const int32_t* ranked, int count, int32_t limit
) noexcept nogil:
    """Most lists are barely begun, so none is sorted. INT32_MIN must fill the list's last block."""
    cdef Pick pick = Pick(ranked, count, limit, 0)
    run_pick_kernel(accumulator.vector_level, &pick)
    return pick.best
