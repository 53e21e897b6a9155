# Whether a side is sure to have a move that does it no harm.
#
# A stone can hurt its owner, by completing a run that is then captured. So on a crowded board a win need not begin
# with a threat: it may be enough that the defender has to move. A lonely point, with no stone next to it, is harmless
# for one move. To be harmless for two it must be so far from the stones that no forced reply can land next to it,
# and another lonely point must be left after one more stone of each side.
from libc.stdint cimport uint32_t

from pente_core.rules.position cimport MAX_SIZE, Position, empty_columns


cdef enum:
    # A stone spoils its own point and the eight around it.
    SPOILED_BY_A_STONE = 9
    FAR_FROM_PLAY = 3


cdef inline int count_clear_points(const Position* position, int reach, int enough) noexcept nogil:
    """The points with no stone within `reach` steps. Counting ends when there are enough."""
    cdef uint32_t[MAX_SIZE] near
    cdef uint32_t clear, whole_row = (1U << position.rules.size) - 1
    cdef int row, other, _step, count = 0
    for row in range(position.rules.size):
        near[row] = empty_columns(position, row) ^ whole_row
        for _step in range(reach):
            near[row] |= near[row] << 1 | near[row] >> 1
    for row in range(position.rules.size):
        clear = whole_row
        for other in range(max(row - reach, 0), min(row + reach + 1, position.rules.size)):
            clear &= ~near[other]
        while clear and count < enough:
            clear &= clear - 1
            count += 1
    return count


cdef inline bint has_lonely_point(const Position* position, int stones_to_come) noexcept nogil:
    """Whether one is left wherever that many more stones are played."""
    cdef int needed = stones_to_come * SPOILED_BY_A_STONE + 1
    return count_clear_points(position, 1, needed) == needed


cdef inline bint can_wait(const Position* position, int moves) noexcept nogil:
    """Whether the side to move has a move that is as good as a pass, for one or two moves of the opponent."""
    if moves == 1:
        return has_lonely_point(position, 0)
    return has_lonely_point(position, 2) and count_clear_points(position, FAR_FROM_PLAY, 1) == 1
