cimport cython
from libc.stdint cimport uint16_t, uint32_t

from pente_core.rules.position cimport MAX_GAME_LENGTH, Position


@cython.final
cdef class Board:
    cdef Position state
    cdef uint16_t[MAX_GAME_LENGTH] cells
    cdef uint32_t[MAX_GAME_LENGTH] effects
    cdef int length
    cdef bint won
    cdef object game_rules
    cdef object __weakref__

    cdef bint is_over(self) noexcept
    cdef Board start(self)
    cdef Board image(self, int symmetry)
    cdef int set_up(self, int turn, int by_black, int by_white) except -1
    cdef int cell_of(self, object point) except -1
    cdef int refuse(self, int cell) except -1
    cdef tuple winning_line(self, int colour)
    cdef list rows(self)


cpdef Board checked_board(object board)
cdef object point_of(int cell)
cdef int colour_of(object player) except -1
cpdef object each_move(object moves)
