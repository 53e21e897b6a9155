"""The sums of the network's features, for each position on a walk's path.

A stone gives 33 points new states. A view shares all other states with its parent, so taking a move back costs nothing.
Views are made only when the network is asked, so the many lines that end without it cost nothing either.
"""

from libc.stdint cimport int8_t, int16_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from pente_core.engine.network.layout cimport CHANNELS, LANES
from pente_core.engine.network.windows cimport digit_weight, empty_code, index_step, room
from pente_core.engine.tactics.points cimport NO_CELL
from pente_core.engine.tactics.walk cimport Frame, Walk
from pente_core.rules.position cimport (
    MAX_POINTS, MAX_SIZE, MOST_CAPTURED, PAD, Position, captured_cells, column_of, row_of, take_back,
)
from pente_core.support.compat cimport Int8s, Int16s, UInt16s, lowest_bit, prefetch


cdef extern from * nogil:
    """
    PENTE_VECTORISE(pente_digit_kernel)
    """
    void run_digit_kernel "pente_digit_kernel_at"(int level, void* job)


cdef struct Change:
    Accumulator* accumulator
    View* view
    int point
    int64_t digit  # what is added to the point's digit


cdef struct Swap:
    size_t state
    const int8_t* old
    const int8_t* new


cdef void reset_accumulator(Accumulator* accumulator, int size) noexcept nogil:
    """Show the network an empty board."""
    cdef View* root = accumulator.views
    cdef int row, column, point, direction, lane, code, offset, count
    cdef Int16s sums
    accumulator.size, accumulator.last_ply = size, 0
    memset(accumulator.root_stones, 0, sizeof(accumulator.root_stones))
    memset(root, 0, sizeof(View))
    for row in range(size):
        for column in range(size):
            point, count = row * MAX_SIZE + column, 0
            root.state_of[point], accumulator.codes[point], sums = point, 0, accumulator.sums[point]
            for lane in range(LANES):
                sums[lane] = <int16_t>accumulator.weights.layers.feature_bias[lane % CHANNELS]
            for direction in range(4):
                code = empty_code(column, row, direction, size)
                accumulator.codes[point] |= <uint64_t>code << 16 * direction
                for lane in range(LANES):
                    sums[lane] += accumulator.weights.features[code][lane]
                for offset in range(-room(column, row, direction, -1, size), room(column, row, direction, 1, size) + 1):
                    accumulator.windows[point][count] = Window(
                        point + offset * index_step(direction, MAX_SIZE), digit_weight(offset), 16 * direction
                    )
                    count += 1
            accumulator.window_counts[point] = count
            for lane in range(LANES):
                root.pooled[lane] += activation(sums[lane])


cdef inline void swap_features(Int16s sums, Int16s old_sums, UInt16s pooled, Int8s old, Int8s new) noexcept nogil:
    cdef int lane
    for lane in range(LANES):
        sums[lane] = <int16_t>(old_sums[lane] + new[lane] - old[lane])
        pooled[lane] += <uint16_t>(activation(sums[lane]) - activation(old_sums[lane]))


cdef inline void digit_kernel "pente_digit_kernel"(void* argument) noexcept nogil:
    """Change one point in the 36 windows that hold it."""
    cdef Change change = (<Change*>argument)[0]
    cdef Accumulator* accumulator = change.accumulator
    cdef const Weights* weights = accumulator.weights
    cdef View* view = change.view
    cdef Window window
    cdef uint16_t[LANES] pooled
    cdef Swap[WINDOWS] swaps
    cdef uint64_t codes
    cdef size_t index, state, count = accumulator.window_counts[change.point], free = view.free_state
    cdef const Window* windows = accumulator.windows[change.point]
    cdef uint64_t* new_codes = &accumulator.codes[free]
    view.free_state += count

    # 1. Find all the features first, so that they come from memory together.
    for index in range(count):
        window = windows[index]
        swaps[index].state = state = view.state_of[window.centre]
        view.state_of[window.centre] = free + index
        codes = accumulator.codes[state]
        swaps[index].old = weights.features[<uint16_t>(codes >> window.shift)]
        new_codes[index] = codes = codes + (<uint64_t>change.digit * window.weight << window.shift)
        swaps[index].new = weights.features[<uint16_t>(codes >> window.shift)]
        prefetch(swaps[index].old)
        prefetch(swaps[index].new)

    # 2. Then change the sums.
    memcpy(pooled, view.pooled, sizeof(pooled))
    for index in range(count):
        swap_features(
            accumulator.sums[free + index], accumulator.sums[swaps[index].state], pooled, swaps[index].old,
            swaps[index].new,
        )
    memcpy(view.pooled, pooled, sizeof(pooled))


cdef inline void change_digit(Accumulator* accumulator, int level, View* view, int point, int digit) noexcept nogil:
    cdef Change change = Change(accumulator, view, point, digit)
    run_digit_kernel(level, &change)


cdef void change_root(Accumulator* accumulator, int level, int point, int digit) noexcept nogil:
    """The root's states go back to the numbers of their points, so that they never run out."""
    cdef View* root = accumulator.views
    cdef int index, centre
    root.free_state = MAX_POINTS
    change_digit(accumulator, level, root, point, digit)
    for index in range(accumulator.window_counts[point]):
        centre = accumulator.windows[point][index].centre
        memcpy(accumulator.sums[centre], accumulator.sums[MAX_POINTS + index], sizeof(accumulator.sums[0]))
        root.state_of[centre], accumulator.codes[centre] = centre, accumulator.codes[MAX_POINTS + index]


cdef void follow_root(Accumulator* accumulator, const Walk* walk) noexcept nogil:
    """Change the stones that differ from those of the last root."""
    cdef Position position = walk.position
    cdef uint32_t black, white, old_black, old_white, changed
    cdef int ply, row, bit, digit
    for ply in range(walk.ply, 0, -1):
        if walk.frames[ply].cell == NO_CELL:
            position.turn ^= 1
        else:
            take_back(&position, walk.frames[ply].cell, walk.frames[ply].effect)
    for row in range(accumulator.size):
        old_black, old_white = accumulator.root_stones[0][row], accumulator.root_stones[1][row]
        black = accumulator.root_stones[0][row] = position.lines[0][0][row]
        white = accumulator.root_stones[1][row] = position.lines[1][0][row]
        changed = black ^ old_black | white ^ old_white
        while changed:
            bit = lowest_bit(changed)
            changed &= changed - 1
            digit = <int>(black >> bit & 1) + 2 * <int>(white >> bit & 1)
            digit -= <int>(old_black >> bit & 1) + 2 * <int>(old_white >> bit & 1)
            change_root(accumulator, walk.vector_level, row * MAX_SIZE + bit - PAD, digit)
    cdef View* root = accumulator.views
    root.key, root.free_state, root.has_first = walk.frames[0].key, MAX_POINTS, False


cdef inline int point_at(int cell) noexcept nogil:
    return row_of(cell) * MAX_SIZE + column_of(cell)


cdef View* view_of(Accumulator* accumulator, const Walk* walk) noexcept nogil:
    """Make the views that the path lacks, and return the last."""
    cdef int[MOST_CAPTURED] cells
    cdef const Frame* frame
    cdef int index, mover, ply = min(accumulator.last_ply, walk.ply)
    while accumulator.views[ply].key != walk.frames[ply].key:
        if ply:
            ply -= 1
        else:
            follow_root(accumulator, walk)
            accumulator.last_ply = 0
    cdef View* view = &accumulator.views[ply]
    while ply < walk.ply:
        ply += 1
        memcpy(view[1].pooled, view.pooled, sizeof(view.pooled))
        memcpy(view[1].state_of, view.state_of, sizeof(view.state_of))
        frame = &walk.frames[ply]
        view[1].key, view[1].free_state, view[1].has_first = frame.key, view.free_state, False
        view, mover, accumulator.last_ply = view + 1, (walk.position.turn + walk.ply - ply + 1) & 1, ply
        if frame.cell != NO_CELL:
            change_digit(accumulator, walk.vector_level, view, point_at(frame.cell), 1 + mover)
            for index in range(captured_cells(frame.cell, frame.effect, cells)):
                change_digit(accumulator, walk.vector_level, view, point_at(cells[index]), mover - 2)
    return view
