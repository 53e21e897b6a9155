from pente_core.rules.position cimport MAX_GAME_LENGTH, Position


# The game so far, as a strategy is shown it. `moves_left` is how many more moves the winner may take.
cdef struct Game:
    Position position
    int moves_left
    int length
    int cells[MAX_GAME_LENGTH]


cdef class Strategy:
    cdef int move(self, const Game* game) noexcept nogil
    cdef int forcing_move(self, const Game* game) noexcept nogil
