"""Every position of many games, as keys that all eight images and all move orders share."""

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawRealloc
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from pente_core.rules.board cimport Board
from pente_core.rules.images cimport SYMMETRY_COUNT, image_of_cell
from pente_core.rules.position cimport LINES, PAD, Position, cell_at, take_back, takes_threes
from pente_core.support.compat cimport lowest_bit
from pente_core.support.random cimport scramble


# A Zobrist hash of each image of the stones in `rows`. From one move to the next, only a few of them change.
cdef struct ImageHashes:
    uint64_t images[SYMMETRY_COUNT]
    uint32_t rows[2][LINES]


cdef void follow(ImageHashes* hashes, const Position* position) noexcept nogil:
    cdef uint32_t stones, changed
    cdef int colour, row, symmetry, cell, size = position.rules.size
    for colour in range(2):
        for row in range(size):
            stones = position.lines[colour][0][row] >> PAD
            changed = stones ^ hashes.rows[colour][row]
            hashes.rows[colour][row] = stones
            while changed:
                for symmetry in range(SYMMETRY_COUNT):
                    cell = image_of_cell(cell_at(lowest_bit(changed), row), symmetry, size)
                    hashes.images[symmetry] ^= scramble(<uint64_t>(2 * cell + colour + 1) << 32)
                changed &= changed - 1


cdef uint64_t shared_key(ImageHashes* hashes, const Position* position) noexcept nogil:
    """It leaves out the opening rule, since a file of games mixes them."""
    cdef int symmetry, state = position.rules.size | position.turn << 6 | takes_threes(position) << 7
    state |= position.taken[0] << 8 | position.taken[1] << 16
    follow(hashes, position)
    cdef uint64_t lowest = hashes.images[0]
    for symmetry in range(1, SYMMETRY_COUNT):
        lowest = min(lowest, hashes.images[symmetry])
    return lowest ^ scramble(state)


def key_of(Board board not None):
    cdef ImageHashes hashes
    memset(&hashes, 0, sizeof(hashes))
    return shared_key(&hashes, &board.state)


@cython.final
cdef class PositionIndex:
    """The keys lie in one array, with a zero after each game. Scanning it is quick enough, so nothing is sorted."""

    cdef uint64_t* keys
    cdef Py_ssize_t length, capacity

    def __dealloc__(self):
        PyMem_RawFree(self.keys)

    def add(self, Board board not None):
        """Add a game's positions, from its first to its last."""
        cdef Position position = board.state
        cdef ImageHashes hashes
        cdef uint64_t* larger
        cdef int count
        if self.length + board.length + 2 > self.capacity:
            larger = <uint64_t*>PyMem_RawRealloc(self.keys, (2 * self.capacity + 1024) * sizeof(uint64_t))
            if larger == NULL:
                raise MemoryError
            self.keys, self.capacity = larger, 2 * self.capacity + 1024
        memset(&hashes, 0, sizeof(hashes))
        for count in range(board.length, -1, -1):
            self.keys[self.length + count] = shared_key(&hashes, &position)
            if count:
                take_back(&position, board.cells[count - 1], board.effects[count - 1])
        self.length += board.length + 2
        self.keys[self.length - 1] = 0

    def games_by_child(self, uint64_t key):
        """The indices of the games that reach a position, by the key of their next one. Zero is for those that end."""
        cdef dict games = {}
        cdef Py_ssize_t place, game = 0
        for place in range(self.length - 1):
            if self.keys[place] == 0:
                game += 1
            elif self.keys[place] == key:
                games.setdefault(self.keys[place + 1], []).append(game)
        return games

    def lines_after(self, uint64_t key, int most):
        """Yield the index of each game that reaches a position, with the keys of up to `most` positions after it."""
        cdef Py_ssize_t place, game = 0
        cdef list line
        for place in range(self.length - 1):
            if self.keys[place] == 0:
                game += 1
            elif self.keys[place] == key:
                line = []
                while len(line) < most and self.keys[place + 1 + len(line)]:
                    line.append(self.keys[place + 1 + len(line)])
                yield game, line
