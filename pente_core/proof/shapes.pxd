# The sets of points that the checker's shortcuts need. A set is a word for each row, with a bit for each column.
# A set may hold more points than its name says, which only costs time. It must never hold fewer.
from libc.stdint cimport uint32_t
from libc.string cimport memset

from pente_core.rules.position cimport MAX_SIZE, PAD, Position, takes_threes


cdef enum:
    # Rows of nothing above and below the board, so that a shape may reach past the edge.
    MARGIN = 4
    # Rows are done in fours, which the compiler can do at once.
    ROWS = MAX_SIZE + 1

    # The side to move would capture here, or make five.
    SHARP = 0
    # A stone of the side to move here would be part of a capture or a five that it makes with its next move.
    HELPFUL = 1


cdef inline uint32_t seen(const uint32_t* row, int up, int right, int steps) noexcept nogil:
    """A bit for each column of this row that has a stone so many steps away."""
    return row[up * steps] >> (PAD + right * steps)


cdef inline uint32_t three_of(uint32_t a, uint32_t b, uint32_t c, uint32_t d) noexcept nogil:
    return a & b & (c | d) | (a | b) & c & d


cdef inline uint32_t along_ray(
    int kind, const uint32_t* own, const uint32_t* enemy, uint32_t keryo, int up, int right
) noexcept nogil:
    """`x1` is an own stone one step along the ray, `x_1` is one step back, and `o1` is an enemy stone.

    The stretches of five are those with the point at the near end, next to it, or in the middle. The opposite ray
    has the other two. `keryo` has every bit set if three stones can be captured.
    """
    cdef uint32_t x1 = seen(own, up, right, 1), x2 = seen(own, up, right, 2), x3 = seen(own, up, right, 3)
    cdef uint32_t x4 = seen(own, up, right, 4), x_1 = seen(own, up, right, -1), x_2 = seen(own, up, right, -2)
    cdef uint32_t o1 = seen(enemy, up, right, 1), o2 = seen(enemy, up, right, 2), o3 = seen(enemy, up, right, 3)
    if kind == SHARP:
        return o1 & o2 & (x3 | o3 & x4 & keryo) | x1 & x2 & (x3 & (x4 | x_1) | x_1 & x_2)
    cdef uint32_t fours = three_of(x1, x2, x3, x4) & ~o1 | three_of(x_1, x1, x2, x3) | three_of(x_2, x_1, x1, x2)
    return o1 & o2 & (~o3 | keryo) | fours


cdef inline void add_points(uint32_t* points, const Position* position, int kind) noexcept nogil:
    """Add the points of a kind to a set of ROWS words. They may be occupied, or off the board."""
    cdef uint32_t[ROWS + 2 * MARGIN] own, enemy
    cdef uint32_t keryo = 0U - <uint32_t>takes_threes(position)
    cdef const uint32_t* x
    cdef const uint32_t* o
    cdef int row
    memset(own, 0, sizeof(own))
    memset(enemy, 0, sizeof(enemy))
    for row in range(MAX_SIZE):
        own[MARGIN + row] = position.lines[position.turn][0][row]
        enemy[MARGIN + row] = position.lines[position.turn ^ 1][0][row]
    for row in range((position.rules.size + 3) & ~3):
        x, o = own + MARGIN + row, enemy + MARGIN + row
        points[row] |= (
            along_ray(kind, x, o, keryo, 0, 1) | along_ray(kind, x, o, keryo, 0, -1)
            | along_ray(kind, x, o, keryo, 1, 0) | along_ray(kind, x, o, keryo, -1, 0)
            | along_ray(kind, x, o, keryo, 1, 1) | along_ray(kind, x, o, keryo, -1, -1)
            | along_ray(kind, x, o, keryo, 1, -1) | along_ray(kind, x, o, keryo, -1, 1)
        )
