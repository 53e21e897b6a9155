"""Scores for moves from the lines and pairs that they touch, with no look-ahead."""

from pente_core.rules.board cimport Board, point_of
from pente_core.rules.position cimport (
    EMPTY, MADE_FIVE, Position, cell_at, effect_of, flip_stone, is_legal, ray_step, stone_at,
)


cdef enum:
    OWN = 0
    ENEMY = 1
    EDGE = 3
    NEARBY = 2
    CAPTURE_WORTH = 20
    GUARD_WORTH = 14
    EXPOSURE_COST = 12
    # A stone that makes an open three lies in two stretches of five that already hold two stones.
    THREE_WORTH = 8

# By the number of stones that already stand in a stretch of five points.
cdef int[5] LINE_WORTH = [0, 1, 4, 16, 60]
cdef int[4] ACROSS = [1, 0, 1, 1]
cdef int[4] UP = [0, 1, 1, -1]
# In a direction that goes unnoticed, enemy lines count for nothing and the mover's own for this share.
cdef double UNNOTICED_SHARE = 0.2


def move_scores(Board board not None, sees_lines, bint sees_pairs, double blocking, double greed):
    """The legal moves near the stones, each with its score. `sees_lines` is for across, up, rising and falling."""
    cdef int[4] is_seen = sees_lines
    cdef int[9] line
    cdef int row, column, direction
    cdef double worth
    cdef list found = []
    cdef Position position = board.state
    for row in range(board.state.rules.size):
        for column in range(board.state.rules.size):
            if not is_legal(&board.state, cell_at(column, row)) or not is_near_a_stone(board, column, row):
                continue
            worth = greed if captures(board, column, row) else 0
            for direction in range(4):
                read_line(board, column, row, direction, line)
                if is_seen[direction]:
                    worth += line_worth(line, OWN) + blocking * line_worth(line, ENEMY)
                else:
                    worth += UNNOTICED_SHARE * line_worth(line, OWN)
                if sees_pairs:
                    worth += capture_worth(&position, cell_at(column, row), direction, &line[4])
            found.append((point_of(cell_at(column, row)), worth))
    return found


def is_tempting(Board board not None, move):
    """Whether a legal move captures, or builds a line of three or more."""
    cdef int[9] line
    cdef int direction, column = move.column, row = move.row
    for direction in range(4):
        read_line(board, column, row, direction, line)
        if line_worth(line, OWN) >= THREE_WORTH:
            return True
    return captures(board, column, row)


cdef inline bint captures(Board board, int column, int row) noexcept:
    return effect_of(&board.state, board.state.turn, cell_at(column, row)) & ~MADE_FIVE != 0


cdef void read_line(Board board, int column, int row, int direction, int* line) noexcept:
    cdef int place
    for place in range(-4, 5):
        line[4 + place] = seen_at(board, column + place * ACROSS[direction], row + place * UP[direction])


cdef inline int seen_at(Board board, int column, int row) noexcept:
    if not (0 <= column < board.state.rules.size and 0 <= row < board.state.rules.size):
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
            if line[place] == side:
                stones += 1
        else:
            worth += LINE_WORTH[stones]
    return worth


cdef int capture_worth(Position* position, int cell, int direction, const int* point) noexcept:
    """What a stone on the cell takes, guards and exposes along one line. `point` is its place in that line."""
    cdef int ray, step, end, worth = 0, mover = position.turn
    cdef int takes = effect_of(position, mover, cell), guards = effect_of(position, mover ^ 1, cell)
    flip_stone(position, mover, cell)
    for ray in range(2 * direction, 2 * direction + 2):
        if takes >> ray & 1:
            worth += CAPTURE_WORTH
        if guards >> ray & 1:
            worth += GUARD_WORTH
        step, end = -1 if ray & 1 else 1, 1
        while end < 4 and point[end * step] == OWN:
            end += 1
        if point[end * step] == EMPTY and effect_of(position, mover ^ 1, cell + end * ray_step(ray)) >> (ray ^ 1) & 1:
            worth -= EXPOSURE_COST
    flip_stone(position, mover, cell)
    return worth
