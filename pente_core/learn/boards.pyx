"""Many positions stepped at once, and the planes that an agent sees. BatchEnv checks the arguments."""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport INT64_MIN, int8_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from pente_core.rules.board cimport Board, checked_board
from pente_core.rules.position cimport (
    BLACK, MAX_POINTS, PAD, Position, cell_at, counter_of, has_just_won, is_full, is_legal, legal_columns, place_stone,
)

import numpy as np

# Own stones, the opponent's stones, own captures, the opponent's captures, and whether the viewer is black.
cdef enum:
    PLANE_COUNT = 5
    # A row is written as three groups of eight bytes, whatever the size. The next row covers the excess.
    ROW_BYTES = 24

PLANES = PLANE_COUNT

# In place of an action, for a board that does not move.
cdef int64_t REST = INT64_MIN
RESTING = REST

cdef uint8_t[256][8] BYTES_OF_BITS
BYTES_OF_BITS = [[bits >> bit & 1 for bit in range(8)] for bits in range(256)]


@cython.final
cdef class Boards:
    """Positions under one set of rules, and the last finished game of each. The caller keeps threads apart."""

    cdef Position* positions
    # Allocated when the first game ends. A size of 0 marks a board that has finished none.
    cdef Position* finals
    cdef Position start
    cdef Py_ssize_t count
    cdef Board empty

    def __cinit__(self, Py_ssize_t count, Board empty not None):
        """The positions are not set yet."""
        self.start, self.empty, self.count = empty.state, empty, max(count, 0)
        self.positions = <Position*>PyMem_RawMalloc(self.count * sizeof(Position))
        if not self.positions:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.positions)
        PyMem_RawFree(self.finals)

    def restart(self):
        """Empty every board."""
        cdef Py_ssize_t index
        with nogil:
            for index in range(self.count):
                self.positions[index] = self.start

    def put(self, Py_ssize_t index, Board board not None):
        """Set a board's position, or its last finished game if this one is over."""
        self.check(index)
        if board.state.rules.size != self.start.rules.size:
            raise ValueError("the board has another size")
        if board.is_over():
            self.keep_final(index, &board.state)
        else:
            self.positions[index] = board.state

    def take(self, const int64_t[::1] indices not None):
        """New boards with the positions at these indices."""
        cdef Boards taken = Boards(indices.shape[0], self.empty)
        cdef Py_ssize_t index
        with nogil:
            for index in range(taken.count):
                self.check(indices[index])
                taken.positions[index] = self.positions[indices[index]]
                if self.finals and self.finals[indices[index]].rules.size:
                    taken.keep_final(index, &self.finals[indices[index]])
        return taken

    def first_illegal(self, const int64_t[::1] actions not None):
        """The first board whose action is neither a legal move nor RESTING, or -1."""
        cdef Py_ssize_t index = 0
        if actions.shape[0] != self.count:
            raise ValueError("one action is needed for each board")
        with nogil:
            while index < self.count and (actions[index] == REST or allows(&self.positions[index], actions[index])):
                index += 1
        return index if index < self.count else -1

    def advance(self, const int64_t[::1] actions or None):
        """Play the actions, if any, and return new arrays: observation, legal, reward and done."""
        cdef int size = self.start.rules.size, points = size * size
        cdef bint moving = actions is not None
        if moving and self.first_illegal(actions) >= 0:
            raise ValueError("illegal action")
        arrays = (
            np.empty((self.count, PLANE_COUNT, size, size), np.int8),
            np.empty((self.count, points), np.bool_),
            np.zeros(self.count, np.float32),
            np.zeros(self.count, np.bool_),
        )
        cdef int8_t[:, :, :, ::1] observation = arrays[0]
        cdef uint8_t[:, ::1] legal = arrays[1].view(np.uint8)
        cdef float[::1] reward = arrays[2]
        cdef uint8_t[::1] done = arrays[3].view(np.uint8)
        cdef Position* position
        cdef Py_ssize_t index
        cdef bint won
        with nogil:
            for index in range(self.count):
                position = &self.positions[index]
                if moving and actions[index] != REST:
                    won = has_just_won(position, place_stone(position, cell_of_action(position, <int>actions[index])))
                    if won or is_full(position):
                        reward[index], done[index] = won, True
                        self.keep_final(index, position)
                        position[0] = self.start
                write_planes(position, position.turn, &observation[index, 0, 0, 0])
                write_legal(position, &legal[index, 0])
        return arrays

    def board(self, Py_ssize_t index):
        self.check(index)
        return self.board_at(&self.positions[index])

    def final_board(self, Py_ssize_t index):
        self.check(index)
        return self.board_at(&self.finals[index]) if self.finals and self.finals[index].rules.size else None

    cdef Board board_at(self, const Position* position):
        cdef Board board = self.empty.copy()
        board.state = position[0]
        board.set_up(position.turn, position.taken[0], position.taken[1])
        return board

    cdef inline int check(self, Py_ssize_t index) except -1 nogil:
        if not 0 <= index < self.count:
            raise IndexError("no such board")
        return 0

    cdef inline int keep_final(self, Py_ssize_t index, const Position* position) except -1 nogil:
        if not self.finals:
            self.finals = <Position*>PyMem_RawCalloc(self.count, sizeof(Position))
            if not self.finals:
                raise MemoryError
        self.finals[index] = position[0]
        return 0


def view_of(board, bint as_white):
    """The planes of one board as a player sees them, and that player's legal moves: none out of turn."""
    cdef Board source = checked_board(board)
    cdef Position position = source.state
    cdef int size = position.rules.size
    arrays = np.empty((PLANE_COUNT, size, size), np.int8), np.zeros(size * size, np.int8)
    cdef int8_t[:, :, ::1] planes = arrays[0]
    cdef int8_t[::1] legal = arrays[1]
    write_planes(&position, as_white, &planes[0, 0, 0])
    if position.turn == as_white and not source.won:
        write_legal(&position, <uint8_t*>&legal[0])
    return arrays


cdef inline int cell_of_action(const Position* position, int action) noexcept nogil:
    return cell_at(action % position.rules.size, action // position.rules.size)


cdef inline bint allows(const Position* position, int64_t action) noexcept nogil:
    cdef int points = position.rules.size * position.rules.size
    return 0 <= action < points and is_legal(position, cell_of_action(position, <int>action))


cdef inline void write_row(uint32_t columns, uint8_t* target) noexcept nogil:
    memcpy(target, BYTES_OF_BITS[columns & 255], 8)
    memcpy(target + 8, BYTES_OF_BITS[columns >> 8 & 255], 8)
    memcpy(target + 16, BYTES_OF_BITS[columns >> 16 & 255], 8)


cdef inline void write_planes(const Position* position, int viewer, int8_t* planes) noexcept nogil:
    cdef int side, row, size = position.rules.size, points = size * size
    for side in range(2):
        for row in range(size):
            write_row(position.lines[viewer ^ side][0][row] >> PAD, <uint8_t*>planes + side * points + row * size)
    # The last row's excess lies inside the next plane, since even the smallest has 25 bytes.
    memset(planes + 2 * points, counter_of(position, viewer), points)
    memset(planes + 3 * points, counter_of(position, viewer ^ 1), points)
    memset(planes + 4 * points, viewer == BLACK, points)


cdef inline void write_legal(const Position* position, uint8_t* legal) noexcept nogil:
    cdef uint8_t[MAX_POINTS + ROW_BYTES] padded
    cdef int row, size = position.rules.size
    for row in range(size):
        write_row(legal_columns(position, row), &padded[row * size])
    memcpy(legal, padded, size * size)
