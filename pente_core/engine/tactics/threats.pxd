# Threats, found with bit operations on whole lines. X is the side in question, and * the point:
#
#   FIVE             X X * X X      makes five
#   FOUR             X * X . X      makes a FIVE point
#   OPEN_FOUR        . X * X X .    makes two FIVE points
#   CAPTURE          * O O X        takes a pair
#   CAPTURE_THREAT   * O O .        makes a CAPTURE point
#   TWIN_CAPTURE     X O O * O O X  takes two pairs on one line
#
# In Keryo each O O may also be O O O.
#
# A Threats value records only which lines hold each kind. A move changes four lines for each stone that comes or
# goes, and the points themselves are worked out again when somebody asks.
from libc.stdint cimport uint32_t
from libc.string cimport memset

from pente_core.support.compat cimport lowest_bit
from pente_core.rules.position cimport (
    LINES, PAD, Position, cell_at, cell_on_line, effect_of, line_of, place_of, stones_in, takes_threes,
)
from pente_core.engine.tactics.points cimport PointSet, add_point, clear_points, pop_point


cdef enum:
    FIVE = 0
    FOUR = 1
    OPEN_FOUR = 2
    CAPTURE = 3
    CAPTURE_THREAT = 4
    TWIN_CAPTURE = 5
    KINDS = 6

    # Diagonals of fewer than four points hold no threat. Without them the rest fit one word.
    SHORT_DIAGONALS = 3


cdef struct Threats:
    uint32_t lines[KINDS][8]  # [kind][4 * colour + direction], with a bit for each line


cdef struct Geometry:
    uint32_t on_board[4][LINES]
    uint32_t line_bit[4][LINES]


cdef inline int first_line(int direction) noexcept nogil:
    return SHORT_DIAGONALS if direction >= 2 else 0


cdef inline void set_geometry(Geometry* geometry, int size) noexcept nogil:
    cdef int row, column, cell, direction, line
    memset(geometry, 0, sizeof(Geometry))
    for row in range(size):
        for column in range(size):
            cell = cell_at(column, row)
            for direction in range(4):
                line = line_of(cell, direction)
                geometry.on_board[direction][line] |= 1U << (place_of(cell, direction) + PAD)
                if 0 <= line - first_line(direction) < 32:
                    geometry.line_bit[direction][line] = 1U << (line - first_line(direction))


cdef inline uint32_t keryo_points(int kind, uint32_t own, uint32_t enemy, uint32_t empty) noexcept nogil:
    """The points of one of the three kinds of capture, of two stones or three."""
    cdef uint32_t flank = empty if kind == CAPTURE_THREAT else own
    cdef uint32_t forward = empty & enemy >> 1 & enemy >> 2 & (flank >> 3 | enemy >> 3 & flank >> 4)
    cdef uint32_t backward = empty & enemy << 1 & enemy << 2 & (flank << 3 | enemy << 3 & flank << 4)
    return forward & backward if kind == TWIN_CAPTURE else forward | backward


cdef inline uint32_t pattern_starts(int kind, uint32_t own, uint32_t enemy, uint32_t empty) noexcept nogil:
    """The lowest bit of each stretch of the line that holds this kind of threat, in Pente."""
    # two_1 marks two points of which one is empty and the rest are ours, and so on.
    cdef uint32_t two_0 = own & own >> 1, two_1 = own & empty >> 1 | empty & own >> 1, two_2 = empty & empty >> 1
    cdef uint32_t four_0 = two_0 & two_0 >> 2, four_1 = two_0 & two_1 >> 2 | two_1 & two_0 >> 2
    cdef uint32_t four_2 = two_0 & two_2 >> 2 | two_1 & two_1 >> 2 | two_2 & two_0 >> 2
    cdef uint32_t before_pair = enemy >> 1 & enemy >> 2
    if kind == FIVE:
        return four_0 & empty >> 4 | four_1 & own >> 4
    if kind == FOUR:
        return four_1 & empty >> 4 | four_2 & own >> 4
    if kind == OPEN_FOUR:
        return empty & four_1 >> 1 & empty >> 5
    if kind == TWIN_CAPTURE:
        return own & before_pair & empty >> 3 & before_pair >> 3 & own >> 6
    if kind == CAPTURE:
        return before_pair & (empty & own >> 3 | own & empty >> 3)
    return before_pair & empty & empty >> 3


cdef inline uint32_t pattern_points(int kind, uint32_t own, uint32_t enemy, uint32_t empty) noexcept nogil:
    """For any kind but TWIN_CAPTURE, whose points are CAPTURE points too."""
    cdef uint32_t starts = pattern_starts(kind, own, enemy, empty)
    cdef uint32_t inner = starts << 1 | starts << 2 | starts << 3 | starts << 4
    if kind == CAPTURE or kind == CAPTURE_THREAT:
        return (starts | starts << 3) & empty
    return (inner if kind == OPEN_FOUR else inner | starts) & empty


cdef inline void refresh_threats(
    Threats* threats, const Threats* before, const Geometry* geometry, const Position* position, int cell
) noexcept nogil:
    """Look again at the four lines through a cell. Written as eight equal lanes, for the vectoriser."""
    cdef uint32_t[8] own, enemy, empty, bit
    cdef Threats after
    cdef int direction, line, lane, kind
    for direction in range(4):
        line = line_of(cell, direction)
        own[direction] = enemy[4 + direction] = position.lines[0][direction][line]
        enemy[direction] = own[4 + direction] = position.lines[1][direction][line]
        empty[direction] = empty[4 + direction] = geometry.on_board[direction][line]
        bit[direction] = bit[4 + direction] = geometry.line_bit[direction][line]
    for lane in range(8):
        empty[lane] &= ~(own[lane] | enemy[lane])
        mark_line(&after, before, FIVE, lane, bit[lane], own[lane], enemy[lane], empty[lane])
        mark_line(&after, before, FOUR, lane, bit[lane], own[lane], enemy[lane], empty[lane])
        mark_line(&after, before, OPEN_FOUR, lane, bit[lane], own[lane], enemy[lane], empty[lane])
        mark_line(&after, before, CAPTURE, lane, bit[lane], own[lane], enemy[lane], empty[lane])
        mark_line(&after, before, CAPTURE_THREAT, lane, bit[lane], own[lane], enemy[lane], empty[lane])
        mark_line(&after, before, TWIN_CAPTURE, lane, bit[lane], own[lane], enemy[lane], empty[lane])
    for kind in range(KINDS):
        for lane in range(8):
            threats.lines[kind][lane] = after.lines[kind][lane]
    if takes_threes(position):
        for kind in range(CAPTURE, KINDS):
            for lane in range(8):
                threats.lines[kind][lane] |= bit[lane] * (keryo_points(kind, own[lane], enemy[lane], empty[lane]) != 0)


cdef inline void mark_line(
    Threats* after, const Threats* before, int kind, int lane, uint32_t bit, uint32_t own, uint32_t enemy,
    uint32_t empty,
) noexcept nogil:
    cdef uint32_t absent = 0U - <uint32_t>(pattern_starts(kind, own, enemy, empty) == 0)
    after.lines[kind][lane] = (before.lines[kind][lane] | bit) ^ (bit & absent)


cdef inline void find_threats(Threats* threats, const Geometry* geometry, const Position* position) noexcept nogil:
    """Start from nothing. Every line meets the bottom row or one of the sides."""
    cdef int place
    memset(threats, 0, sizeof(Threats))
    for place in range(position.rules.size):
        refresh_threats(threats, threats, geometry, position, cell_at(place, 0))
        refresh_threats(threats, threats, geometry, position, cell_at(0, place))
        refresh_threats(threats, threats, geometry, position, cell_at(position.rules.size - 1, place))


cdef inline bint has_threat(const Threats* threats, int kind, int colour) noexcept nogil:
    cdef const uint32_t* lines = &threats.lines[kind][4 * colour]
    return (lines[0] | lines[1] | lines[2] | lines[3]) != 0


cdef inline void add_line_points(
    PointSet* points, const Geometry* geometry, const Position* position, int kind, int colour, int direction,
    uint32_t lines,
) noexcept nogil:
    cdef uint32_t own, enemy, empty, places
    cdef int line
    while lines:
        line = lowest_bit(lines) + first_line(direction)
        lines &= lines - 1
        own, enemy = position.lines[colour][direction][line], position.lines[colour ^ 1][direction][line]
        empty = geometry.on_board[direction][line] & ~(own | enemy)
        if kind >= CAPTURE and takes_threes(position):
            places = keryo_points(kind, own, enemy, empty)
        else:
            places = pattern_points(kind, own, enemy, empty)
        while places:
            add_point(points, cell_on_line(direction, line, lowest_bit(places) - PAD))
            places &= places - 1


cdef inline void add_threat_points(
    PointSet* points, const Threats* threats, const Geometry* geometry, const Position* position, int kind, int colour
) noexcept nogil:
    cdef int direction
    if has_threat(threats, kind, colour):
        for direction in range(4):
            add_line_points(
                points, geometry, position, kind, colour, direction, threats.lines[kind][4 * colour + direction]
            )


cdef inline int most_runs(const Threats* threats, int colour) noexcept nogil:
    """No move of this colour captures along more rays than this."""
    cdef int direction, count = 0
    for direction in range(4):
        count += threats.lines[CAPTURE][4 * colour + direction] != 0
        count += threats.lines[TWIN_CAPTURE][4 * colour + direction] != 0
    return count


cdef inline bint has_big_capture(
    const Threats* threats, const Geometry* geometry, const Position* position, int colour, int stones, PointSet* found
) noexcept nogil:
    cdef bint has_any = False
    cdef PointSet captures
    cdef int cell
    if stones <= 2 and found == NULL:
        return has_threat(threats, CAPTURE, colour)
    clear_points(&captures)
    add_threat_points(&captures, threats, geometry, position, CAPTURE, colour)
    while captures.used_rows:
        cell = pop_point(&captures)
        if stones_in(effect_of(position, colour, cell)) >= stones:
            has_any = True
            if found != NULL:
                add_point(found, cell)
    return has_any


cdef inline bint can_capture_up_to(
    const Threats* threats, const Geometry* geometry, const Position* position, int colour, int total, PointSet* found
) noexcept nogil:
    """Whether one capture takes this colour to `total` stones. Adds every such point to `found`, if given."""
    cdef int needed = max(total - position.taken[colour], 1)
    return most_runs(threats, colour) * position.rules.longest_capture >= needed and has_big_capture(
        threats, geometry, position, colour, needed, found
    )


cdef inline bint finds_win_point(
    const Threats* threats, const Geometry* geometry, const Position* position, int colour
) noexcept nogil:
    """A win point makes five in a row or captures enough to win."""
    return has_threat(threats, FIVE, colour) or can_capture_up_to(
        threats, geometry, position, colour, position.rules.stones_to_win, NULL
    )
