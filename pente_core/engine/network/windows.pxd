# The network's input: for each point and direction, the nine points centred on it, as one code.
#
#   code = centre + 3 * (behind + SIDES * ahead)
#
# The centre is 0 when empty, or 1 + its colour. Each side is up to four such digits in base 3, nearest first, plus
# an offset that says how many points fit before the edge. A stone therefore adds a constant to nine codes.


cdef enum:
    REACH = 4
    SIDES = 121
    CODES = 3 * SIDES * SIDES
    # A window and its mirror image share one pattern.
    PATTERNS = 3 * (SIDES * (SIDES + 1) // 2)


cdef inline int power_of_three(int exponent) noexcept nogil:
    return 1 if exponent == 0 else 3 if exponent == 1 else 9 if exponent == 2 else 27 if exponent == 3 else 81


cdef inline int empty_side(int length) noexcept nogil:
    return power_of_three(length) // 2


cdef inline int room(int column, int row, int direction, int sign, int size) noexcept nogil:
    """How many points of a window lie ahead of its centre (sign 1) or behind it (sign -1)."""
    cdef int across = size - 1 - column if sign > 0 else column
    cdef int up = size - 1 - row if (sign > 0) != (direction == 3) else row
    return min(<int>REACH, across if direction == 0 else up if direction == 1 else min(across, up))


cdef inline int empty_code(int column, int row, int direction, int size) noexcept nogil:
    cdef int behind = room(column, row, direction, -1, size), ahead = room(column, row, direction, 1, size)
    return 3 * (empty_side(behind) + SIDES * empty_side(ahead))


cdef inline int digit_weight(int offset) noexcept nogil:
    """What a digit is worth in the code of the window whose centre lies `offset` points ahead of it."""
    return power_of_three(offset) if offset >= 0 else SIDES * power_of_three(-offset)


cdef inline int index_step(int direction, int width) noexcept nogil:
    """One step ahead, in an array whose rows have this width."""
    return 1 if direction == 0 else width if direction == 1 else width + 1 if direction == 2 else 1 - width


cdef inline int pattern_of(int code) noexcept nogil:
    cdef int behind = code // 3 % SIDES, ahead = code // 3 // SIDES
    cdef int low = min(behind, ahead), high = max(behind, ahead)
    return code % 3 + 3 * (high * (high + 1) // 2 + low)


cdef inline int swapped_digits(int digits) noexcept nogil:
    cdef int swapped = 0, weight = 1
    while digits:
        swapped += weight * (digits * 2 % 3)
        digits //= 3
        weight *= 3
    return swapped


cdef inline int swapped_side(int side) noexcept nogil:
    cdef int length = REACH
    while empty_side(length) > side:
        length -= 1
    return empty_side(length) + swapped_digits(side - empty_side(length))


cdef inline int swapped_code(int code) noexcept nogil:
    """The same window with the colours exchanged."""
    return swapped_digits(code % 3) + 3 * (swapped_side(code // 3 % SIDES) + SIDES * swapped_side(code // 3 // SIDES))
