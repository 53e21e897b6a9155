# A set of cells, as one word for each row.
from libc.stdint cimport uint32_t
from libc.string cimport memset

from pente_core.support.compat cimport lowest_bit
from pente_core.rules.position cimport MAX_SIZE, PAD, Position, cell_at, column_of, legal_columns, row_of


cdef enum:
    NO_CELL = 1023


cdef struct PointSet:
    uint32_t used_rows
    uint32_t rows[MAX_SIZE]


cdef inline void clear_points(PointSet* points) noexcept nogil:
    memset(points, 0, sizeof(PointSet))


cdef inline void add_point(PointSet* points, int cell) noexcept nogil:
    points.used_rows |= 1U << row_of(cell)
    points.rows[row_of(cell)] |= 1U << column_of(cell)


cdef inline bint has_point(const PointSet* points, int cell) noexcept nogil:
    return points.rows[row_of(cell)] >> column_of(cell) & 1


cdef inline void remove_point(PointSet* points, int cell) noexcept nogil:
    points.rows[row_of(cell)] &= ~(1U << column_of(cell))
    points.used_rows &= ~(<uint32_t>(points.rows[row_of(cell)] == 0) << row_of(cell))


cdef inline int pop_point(PointSet* points) noexcept nogil:
    """Remove and return the lowest cell of a set that is not empty."""
    cdef int row = lowest_bit(points.used_rows), cell = cell_at(lowest_bit(points.rows[row]), row)
    remove_point(points, cell)
    return cell


cdef inline void set_legal_points(PointSet* points, const Position* position) noexcept nogil:
    cdef int row
    clear_points(points)
    for row in range(position.rules.size):
        points.rows[row] = legal_columns(position, row)
        points.used_rows |= <uint32_t>(points.rows[row] != 0) << row


cdef inline void keep_near_points(PointSet* points, const Position* position) noexcept nogil:
    """Those within two steps of a stone along a line. `used_rows` may then name empty rows."""
    cdef uint32_t[MAX_SIZE + 4] stones
    cdef uint32_t beside, apart, reach
    cdef int row
    stones[0] = stones[1] = stones[MAX_SIZE + 2] = stones[MAX_SIZE + 3] = 0
    for row in range(MAX_SIZE):
        stones[row + 2] = position.lines[0][0][row] | position.lines[1][0][row]
    for row in range(MAX_SIZE):
        beside = stones[row + 1] | stones[row + 2] | stones[row + 3]
        apart = stones[row] | stones[row + 2] | stones[row + 4]
        reach = (beside | beside << 1 | beside >> 1 | apart | apart << 2 | apart >> 2) >> PAD
        points.rows[row] &= reach
