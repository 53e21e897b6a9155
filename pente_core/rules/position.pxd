# The rules, on bitboards. Nothing here checks its arguments: Board does.
#
# A cell is row * STRIDE + column. Every line of the board is one word for each colour:
#
#   direction   step      line                bit
#   0 across    +1        row                 PAD + column
#   1 up        +STRIDE   column              PAD + row
#   2 rising    +STRIDE+1 column - row + 18   PAD + column
#   3 falling   -STRIDE+1 column + row        PAD + column
#
# A word shifted right by a stone's place along the line has that stone at bit 4:
#
#   bit       8 7 6 5 4 3 2 1 0
#   forward   . X O O x . . . .    x captures with own bit 7 and enemy bits 5 and 6
#   backward  . . . . x O O X .    x captures with own bit 1 and enemy bits 2 and 3
#
# In Keryo a run of three is taken too: the own bit is then 8 or 0, with one more enemy bit before it.
#
# Bits off the board are zero in both colours, so the edge flanks nothing and no line wraps.
from libc.stdint cimport uint32_t
from libc.string cimport memset

from pente_core.support.compat cimport lowest_bit


cdef enum:
    BLACK = 0
    WHITE = 1
    EMPTY = 2

    MAX_SIZE = 19
    MAX_POINTS = 361
    # Each side can take fourteen stones without winning, which frees 28 points.
    MAX_GAME_LENGTH = 389
    MOST_CAPTURED = 24
    STRIDE = 32
    CELLS = 608
    LINES = 40
    PAD = 4

    # The places of the openings in `options.OPENINGS`. The others forbid no move.
    FREE_OPENING = 0
    TOURNAMENT_OPENING = 1
    G_OPENING = 2

    # The effect of a move: a bit for each of the eight rays that captured, one for five in a row, and one more for
    # each ray that took a third stone.
    CAPTURE_RAYS = 255
    MADE_FIVE = 256
    THIRD_STONES = 9


# The fields of `Rules`, as numbers.
cdef struct RuleParameters:
    int size
    int opening
    int longest_capture
    int stones_to_win


cdef struct Position:
    uint32_t lines[2][4][LINES]
    int taken[2]  # stones, by the colour that captured them
    int turn
    int stones
    RuleParameters rules


cdef inline int cell_at(int column, int row) noexcept nogil:
    return row * STRIDE + column


cdef inline int column_of(int cell) noexcept nogil:
    return cell & (STRIDE - 1)


cdef inline int row_of(int cell) noexcept nogil:
    return cell >> 5


cdef inline int step_of(int direction) noexcept nogil:
    return 1 if direction == 0 else STRIDE if direction == 1 else STRIDE + 1 if direction == 2 else 1 - STRIDE


cdef inline int ray_step(int ray) noexcept nogil:
    """Rays 2d and 2d + 1 run forward and backward along direction d."""
    return -step_of(ray >> 1) if ray & 1 else step_of(ray >> 1)


cdef inline int line_of(int cell, int direction) noexcept nogil:
    cdef int column = column_of(cell), row = row_of(cell)
    if direction < 2:
        return column if direction else row
    return column - row + MAX_SIZE - 1 if direction == 2 else column + row


cdef inline int place_of(int cell, int direction) noexcept nogil:
    return row_of(cell) if direction == 1 else column_of(cell)


cdef inline int cell_on_line(int direction, int line, int place) noexcept nogil:
    if direction < 2:
        return cell_at(line, place) if direction else cell_at(place, line)
    return cell_at(place, place - line + MAX_SIZE - 1 if direction == 2 else line - place)


cdef inline void clear_position(Position* position, RuleParameters rules) noexcept nogil:
    memset(position, 0, sizeof(Position))
    position.rules = rules


cdef inline bint takes_threes(const Position* position) noexcept nogil:
    return position.rules.longest_capture == 3


cdef inline int counter_of(const Position* position, int colour) noexcept nogil:
    """Captures as players count them: pairs in Pente, and stones in Keryo."""
    return position.taken[colour] if takes_threes(position) else position.taken[colour] >> 1


cdef inline int stone_at(const Position* position, int cell) noexcept nogil:
    cdef int row = row_of(cell), bit = column_of(cell) + PAD
    if position.lines[BLACK][0][row] >> bit & 1:
        return BLACK
    return WHITE if position.lines[WHITE][0][row] >> bit & 1 else EMPTY


cdef inline uint32_t empty_columns(const Position* position, int row) noexcept nogil:
    cdef uint32_t taken = position.lines[BLACK][0][row] | position.lines[WHITE][0][row]
    return ~(taken >> PAD) & ((1U << position.rules.size) - 1)


cdef inline bint is_full(const Position* position) noexcept nogil:
    return position.stones == position.rules.size * position.rules.size


cdef inline bint is_restricted(const Position* position) noexcept nogil:
    """Whether an opening rule binds this move, black's first or second."""
    return (
        (position.stones == 0 or position.stones == 2) and FREE_OPENING < position.rules.opening <= G_OPENING
        and position.turn == BLACK and position.taken[BLACK] + position.taken[WHITE] == 0
    )


cdef inline uint32_t legal_columns(const Position* position, int row) noexcept nogil:
    """The legal moves of one row, a bit for each column, given that the game is not over."""
    cdef uint32_t columns = empty_columns(position, row)
    cdef int centre = position.rules.size >> 1
    if not is_restricted(position):
        return columns
    if position.stones == 0:
        return 1U << centre if row == centre else 0
    if position.rules.opening == G_OPENING and -4 <= row - centre <= 4:
        columns &= ~(511U << centre >> 4 if row == centre else 1U << centre)
    return columns & ~(31U << (centre - 2)) if -2 <= row - centre <= 2 else columns


cdef inline bint is_legal(const Position* position, int cell) noexcept nogil:
    return legal_columns(position, row_of(cell)) >> column_of(cell) & 1


cdef inline void flip_stone(Position* position, int colour, int cell) noexcept nogil:
    cdef int direction
    for direction in range(4):
        position.lines[colour][direction][line_of(cell, direction)] ^= 1U << (place_of(cell, direction) + PAD)


cdef inline uint32_t stones_around(const Position* position, int colour, int cell, int direction) noexcept nogil:
    """One colour's stones along a line, with the cell at bit 4."""
    return position.lines[colour][direction][line_of(cell, direction)] >> place_of(cell, direction)


cdef inline uint32_t five_starts(uint32_t stones) noexcept nogil:
    cdef uint32_t twos = stones & stones >> 1
    return twos & twos >> 2 & stones >> 4


cdef inline int threes_taken(const Position* position, int colour, int cell) noexcept nogil:
    cdef uint32_t own, enemy, flanked
    cdef int direction, rays = 0
    for direction in range(4):
        own = stones_around(position, colour, cell, direction) | 16
        enemy = stones_around(position, colour ^ 1, cell, direction)
        flanked = own & enemy >> 1 & enemy >> 2 & enemy >> 3 & own >> 4
        rays |= (flanked >> 4 & 1 | (flanked & 1) << 1) << 2 * direction
    return rays | rays << THIRD_STONES


cdef inline int effect_of(const Position* position, int colour, int cell) noexcept nogil:
    """What a stone of this colour would do on the cell."""
    cdef uint32_t own, enemy, flanked, fives = 0
    cdef int direction, effect = 0
    for direction in range(4):
        own = stones_around(position, colour, cell, direction) | 16
        enemy = stones_around(position, colour ^ 1, cell, direction)
        fives |= five_starts(own)
        flanked = own & enemy >> 1 & enemy >> 2 & own >> 3
        if flanked & 18:
            effect |= (flanked >> 4 & 1 | flanked & 2) << 2 * direction
    if takes_threes(position):
        effect |= threes_taken(position, colour, cell)
    return effect | MADE_FIVE if fives & 31 else effect


cdef inline int run_taken(int effect, int ray) noexcept nogil:
    """The number of stones that a move took along one ray."""
    return 2 * (effect >> ray & 1) + (effect >> (THIRD_STONES + ray) & 1)


cdef inline int stones_in(int effect) noexcept nogil:
    cdef int count = 0, rays = effect & CAPTURE_RAYS
    while rays:
        count += run_taken(effect, lowest_bit(rays))
        rays &= rays - 1
    return count


cdef inline int captured_cells(int cell, int effect, int* cells) noexcept nogil:
    """Write the up to MOST_CAPTURED cells that a move emptied, and return their number."""
    cdef int ray, step, count = 0, rays = effect & CAPTURE_RAYS
    while rays:
        ray = lowest_bit(rays)
        rays, step = rays & rays - 1, ray_step(ray)
        # The third cell counts only if it was taken.
        cells[count], cells[count + 1], cells[count + 2] = cell + step, cell + 2 * step, cell + 3 * step
        count += run_taken(effect, ray)
    return count


cdef inline void flip_captured(Position* position, int cell, int effect, int sign) noexcept nogil:
    cdef int[MOST_CAPTURED] cells
    cdef int index, count = captured_cells(cell, effect, cells)
    for index in range(count):
        flip_stone(position, position.turn ^ 1, cells[index])
    position.taken[position.turn] += sign * count
    position.stones -= sign * count


cdef inline void put_stone(Position* position, int cell, int effect) noexcept nogil:
    flip_stone(position, position.turn, cell)
    if effect & CAPTURE_RAYS:
        flip_captured(position, cell, effect, 1)
    position.stones += 1
    position.turn ^= 1


cdef inline int place_stone(Position* position, int cell) noexcept nogil:
    """Play on an empty cell for the side to move, and return the move's effect."""
    cdef int effect = effect_of(position, position.turn, cell)
    put_stone(position, cell, effect)
    return effect


cdef inline void take_back(Position* position, int cell, int effect) noexcept nogil:
    position.turn ^= 1
    position.stones -= 1
    flip_stone(position, position.turn, cell)
    if effect & CAPTURE_RAYS:
        flip_captured(position, cell, effect, -1)


cdef inline bint has_taken_enough(const Position* position, int colour) noexcept nogil:
    return position.taken[colour] >= position.rules.stones_to_win


cdef inline bint has_just_won(const Position* position, int effect) noexcept nogil:
    """Whether the last move, which had this effect, won the game."""
    return effect != 0 and (effect & MADE_FIVE != 0 or has_taken_enough(position, position.turn ^ 1))
