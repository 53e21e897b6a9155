# The eight images of a position, and its key. A symmetry has three bits, applied in this order:
# 1 mirrors the columns, 2 mirrors the rows, and 4 swaps columns with rows.
from libc.stdint cimport uint32_t, uint64_t

from pente_core.rules.position cimport (
    CAPTURE_RAYS, MADE_FIVE, PAD, THIRD_STONES, Position, cell_at, clear_position, column_of, counter_of, flip_stone,
    ray_step, row_of, takes_threes,
)
from pente_core.support.compat cimport lowest_bit
from pente_core.support.random cimport scramble


cdef enum:
    SYMMETRY_COUNT = 8


cdef inline int image_of_cell(int cell, int symmetry, int size) noexcept nogil:
    cdef int column = size - 1 - column_of(cell) if symmetry & 1 else column_of(cell)
    cdef int row = size - 1 - row_of(cell) if symmetry & 2 else row_of(cell)
    return cell_at(row, column) if symmetry & 4 else cell_at(column, row)


cdef inline int image_of_effect(int effect, int symmetry) noexcept nogil:
    """The same effect, with each capturing ray turned."""
    cdef int ray, other, step, image = effect & MADE_FIVE, middle = cell_at(1, 1)
    for ray in range(8 if effect & CAPTURE_RAYS else 0):
        if effect >> ray & 1:
            step = image_of_cell(middle + ray_step(ray), symmetry, 3) - middle
            for other in range(8):
                if ray_step(other) == step:
                    image |= (effect >> ray & (1 | 1 << THIRD_STONES)) << other
    return image


cdef inline void draw_image(Position* image, const Position* position, int symmetry) noexcept nogil:
    cdef uint32_t stones
    cdef int colour, row, size = position.rules.size
    clear_position(image, position.rules)
    image.turn, image.stones = position.turn, position.stones
    for colour in range(2):
        image.taken[colour] = position.taken[colour]
        for row in range(size):
            stones = position.lines[colour][0][row] >> PAD
            while stones:
                flip_stone(image, colour, image_of_cell(cell_at(lowest_bit(stones), row), symmetry, size))
                stones &= stones - 1


cdef inline uint32_t reversed_bits(uint32_t word) noexcept nogil:
    word = word >> 1 & 0x55555555U | (word & 0x55555555U) << 1
    word = word >> 2 & 0x33333333U | (word & 0x33333333U) << 2
    word = word >> 4 & 0x0F0F0F0FU | (word & 0x0F0F0F0FU) << 4
    word = word >> 8 & 0x00FF00FFU | (word & 0x00FF00FFU) << 8
    return word >> 16 | word << 16


cdef inline uint64_t row_of_image(const Position* position, int symmetry, int row) noexcept nogil:
    """One row of an image, with black's stones in the high half and white's in the low."""
    cdef int direction = symmetry >> 2
    cdef bint is_from_far_side = symmetry & (1 if direction else 2), is_reversed = symmetry & (2 if direction else 1)
    cdef int line = position.rules.size - 1 - row if is_from_far_side else row
    cdef uint32_t black = position.lines[0][direction][line] >> PAD, white = position.lines[1][direction][line] >> PAD
    if is_reversed and black | white:
        black = reversed_bits(black) >> (32 - position.rules.size)
        white = reversed_bits(white) >> (32 - position.rules.size)
    return <uint64_t>black << 32 | white


cdef inline int canonical_symmetry(const Position* position) noexcept nogil:
    """The first symmetry whose image has the highest rows, compared from the bottom."""
    cdef uint64_t ours = 0, theirs = 0
    cdef int symmetry, row, best = 0
    for symmetry in range(1, SYMMETRY_COUNT):
        for row in range(position.rules.size):
            ours, theirs = row_of_image(position, symmetry, row), row_of_image(position, best, row)
            if ours != theirs:
                break
        if ours > theirs:
            best = symmetry
    return best


cdef inline uint64_t key_of_image(const Position* position, int symmetry) noexcept nogil:
    """What `Board.key()` gives for this image. People store it, so it must never change."""
    cdef int row, opening = position.rules.opening
    cdef int state = position.rules.size | (opening & 1) << 5 | position.turn << 6 | takes_threes(position) << 7
    state |= counter_of(position, 0) << 8 | counter_of(position, 1) << 16 | opening >> 1 << 24
    cdef uint64_t word, key = scramble(state)
    for row in range(position.rules.size):
        word = row_of_image(position, symmetry, row)
        if word:
            key ^= scramble(word | <uint64_t>(row + 1) << 56)
    return key
