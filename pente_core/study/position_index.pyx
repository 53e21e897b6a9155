"""Every position of many games, as keys that all eight images and all move orders share."""

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawRealloc
from libc.stdint cimport uint64_t

from pente_core.rules.board cimport Board
from pente_core.rules.images cimport canonical_symmetry, key_of_image
from pente_core.rules.position cimport FREE_OPENING, Position, take_back


cdef inline uint64_t shared_key(const Position* position) noexcept nogil:
    return key_of_image(position, canonical_symmetry(position))


def key_of(Board board not None):
    """It is the same under every opening rule, since a file of games mixes them."""
    cdef Position position = board.state
    position.rules.opening = FREE_OPENING
    return shared_key(&position)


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
        cdef uint64_t* larger
        cdef int count
        if self.length + board.length + 2 > self.capacity:
            larger = <uint64_t*>PyMem_RawRealloc(self.keys, (2 * self.capacity + 1024) * sizeof(uint64_t))
            if larger == NULL:
                raise MemoryError
            self.keys, self.capacity = larger, 2 * self.capacity + 1024
        position.rules.opening = FREE_OPENING
        for count in range(board.length, -1, -1):
            self.keys[self.length + count] = shared_key(&position)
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
