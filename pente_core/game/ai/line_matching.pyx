"""Matching a game against the start of earlier ones, in any of the eight images and shifted anywhere.

A list of points is packed as bytes: a column and a row for each.
"""

from libc.string cimport memset

from pente_core.rules.board cimport Board
from pente_core.rules.images cimport SYMMETRY_COUNT, image_of_cell
from pente_core.rules.position cimport CELLS, MAX_GAME_LENGTH, MAX_SIZE, cell_at, column_of, row_of


cdef struct Placing:
    int symmetry
    int across
    int up


def packed_moves(Board board not None):
    """The moves of the side that moved last, and those of the side to move."""
    cdef unsigned char[2][MAX_GAME_LENGTH + 1] points
    cdef int[2] lengths = [0, 0]
    cdef int index, side
    for index in range(board.length):
        side = (board.length - 1 - index) % 2
        points[side][lengths[side]] = column_of(board.cells[index])
        points[side][lengths[side] + 1] = row_of(board.cells[index])
        lengths[side] += 2
    return points[0][:lengths[0]], points[1][:lengths[1]]


def replies_in(list rounds not None, bytes theirs not None, bytes ours not None):
    """Compare a game with rounds, each the winner's points and the loser's.

    Return whether any winner began with the points `theirs`, and the (column, row) of what the loser played next
    wherever it began with `ours` too. Order does not matter within a beginning.
    """
    cdef int symmetry, cell, count = len(theirs) // 2, answered = len(ours) // 2
    cdef bint is_familiar = False
    cdef set replies = set()
    cdef bytes won, lost
    cdef Placing placing
    cdef long spread = spread_of(theirs, count)
    cdef unsigned char[CELLS] their_marks, our_marks
    mark(their_marks, theirs, count)
    mark(our_marks, ours, answered)
    for won, lost in rounds:
        if len(won) < 2 * count or spread_of(won, count) != spread:
            continue
        for symmetry in range(SYMMETRY_COUNT):
            placing = placing_onto(won, theirs, count, symmetry)
            if not covers(their_marks, won, count, &placing):
                continue
            is_familiar = True
            if len(lost) > 2 * answered and covers(our_marks, lost, answered, &placing):
                cell = placed(lost, answered, &placing)
                if cell >= 0:
                    replies.add(cell)
    return is_familiar, [(column_of(cell), row_of(cell)) for cell in replies]


cdef long spread_of(const unsigned char* points, int count) noexcept:
    """A number that no turn, shift or reordering changes. It rules out most rounds cheaply."""
    cdef long columns = 0, rows = 0, squares = 0
    cdef int index
    for index in range(0, 2 * count, 2):
        columns += points[index]
        rows += points[index + 1]
        squares += points[index] * points[index] + points[index + 1] * points[index + 1]
    return count * squares - columns * columns - rows * rows


cdef inline int turned(const unsigned char* points, int index, int symmetry) noexcept:
    return image_of_cell(cell_at(points[2 * index], points[2 * index + 1]), symmetry, MAX_SIZE)


cdef Placing placing_onto(const unsigned char* shape, const unsigned char* target, int count, int symmetry) noexcept:
    """The shift that takes the lowest cell of the turned shape to the target's."""
    cdef int index, start = CELLS, goal = CELLS
    for index in range(count):
        start, goal = min(start, turned(shape, index, symmetry)), min(goal, turned(target, index, 0))
    return Placing(symmetry, column_of(goal) - column_of(start), row_of(goal) - row_of(start))


cdef inline int placed(const unsigned char* points, int index, const Placing* placing) noexcept:
    """The cell where a point lands, or -1 beyond the largest board."""
    cdef int cell = turned(points, index, placing.symmetry)
    cdef int column = column_of(cell) + placing.across, row = row_of(cell) + placing.up
    return cell_at(column, row) if 0 <= column < MAX_SIZE and 0 <= row < MAX_SIZE else -1


cdef void mark(unsigned char* marks, const unsigned char* points, int count) noexcept:
    """Count how often each cell was played. A capture lets it be played again."""
    cdef int index
    memset(marks, 0, CELLS)
    for index in range(count):
        marks[turned(points, index, 0)] += 1


cdef bint covers(unsigned char* marks, const unsigned char* points, int count, const Placing* placing) noexcept:
    """Whether the first points land on exactly the marked cells."""
    cdef int index, cell, matched = 0
    while matched < count:
        cell = placed(points, matched, placing)
        if cell < 0 or marks[cell] == 0:
            break
        marks[cell] -= 1
        matched += 1
    for index in range(matched):
        marks[placed(points, index, placing)] += 1
    return matched == count
