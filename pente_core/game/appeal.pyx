"""How tempting each point looks to a player who does not look ahead."""

from pente_core.rules.board cimport Board, point_of
from pente_core.rules.position cimport EMPTY, cell_at, is_legal, stone_at


cdef enum:
    OWN = 0
    ENEMY = 1
    EDGE = 3
    NEARBY = 2
    CAPTURE_WORTH = 20
    GUARD_WORTH = 14
    LOOSE_PAIR_COST = 12

# By the number of stones that already stand in a stretch of five points.
cdef int[5] LINE_WORTH = [0, 1, 4, 16, 60]
cdef int[4] ACROSS = [1, 0, 1, 1]
cdef int[4] UP = [0, 1, 1, -1]
cdef double BLOCK_SHARE = 0.85
# Along a direction that goes unnoticed, even one's own line is only glimpsed.
cdef double GLIMPSED_SHARE = 0.2


def appeals(Board board not None, sees_lines, bint sees_pairs):
    """The legal moves near the stones, each with its worth. `sees_lines` is for across, up, rising and falling."""
    cdef int[4] is_seen = sees_lines
    cdef int[9] line
    cdef int row, column, direction, place
    cdef double worth
    cdef list found = []
    for row in range(board.state.size):
        for column in range(board.state.size):
            if not is_legal(&board.state, cell_at(column, row)) or not is_near_a_stone(board, column, row):
                continue
            worth = 0
            for direction in range(4):
                for place in range(-4, 5):
                    line[4 + place] = seen_at(board, column + place * ACROSS[direction], row + place * UP[direction])
                if is_seen[direction]:
                    worth += line_worth(line, OWN) + BLOCK_SHARE * line_worth(line, ENEMY)
                else:
                    worth += GLIMPSED_SHARE * line_worth(line, OWN)
                if sees_pairs:
                    worth += pair_worth(&line[4], 1) + pair_worth(&line[4], -1)
            found.append((point_of(cell_at(column, row)), worth))
    return found


cdef inline int seen_at(Board board, int column, int row) noexcept:
    if not (0 <= column < board.state.size and 0 <= row < board.state.size):
        return EDGE
    cdef int stone = stone_at(&board.state, cell_at(column, row))
    return EMPTY if stone == EMPTY else stone ^ board.state.turn


cdef bint is_near_a_stone(Board board, int column, int row) noexcept:
    cdef int across, up
    for across in range(-NEARBY, NEARBY + 1):
        for up in range(-NEARBY, NEARBY + 1):
            if seen_at(board, column + across, row + up) <= ENEMY:
                return True
    return False


cdef int line_worth(const int* line, int side) noexcept:
    cdef int start, place, stones, worth = 0
    for start in range(5):
        stones = 0
        for place in range(start, start + 5):
            if line[place] != side and line[place] != EMPTY:
                break
            stones += line[place] == side
        else:
            worth += LINE_WORTH[stones]
    return worth


cdef int pair_worth(const int* point, int step) noexcept:
    """What a stone on the point does to the pair on one side of it."""
    cdef int behind = point[-step], first = point[step], second = point[2 * step], third = point[3 * step]
    if first == ENEMY and second == ENEMY and third == OWN:
        return CAPTURE_WORTH
    if first == OWN and second == OWN and third == ENEMY:
        return GUARD_WORTH
    if first == OWN and (behind == ENEMY and second == EMPTY or behind == EMPTY and second == ENEMY):
        return -LOOSE_PAIR_COST
    return 0
