# Move ordering: the network's policy, plus a history of the moves that refuted others in this search.
from libc.stdint cimport int16_t, int32_t

from pente_core.engine.network.evaluation cimport RANK_UNIT, rank_moves, take_highest
from pente_core.engine.tactics.points cimport PointSet, pop_point
from pente_core.engine.tactics.walk cimport Frame, Searcher


cdef enum:
    MAX_HISTORY = 128


cdef inline int cell_in(int32_t ranked) noexcept nogil:
    return ranked & (RANK_UNIT - 1)


cdef inline int priority_in(int32_t ranked) noexcept nogil:
    return ranked >> 10


cdef inline void list_moves(Searcher* searcher, const PointSet* moves) noexcept nogil:
    cdef Frame* frame = searcher.frame
    frame.move_count = rank_moves(
        &searcher.accumulator, &searcher.position, moves, searcher.history[searcher.position.turn], frame.moves
    )


cdef inline void list_unranked(Searcher* searcher, PointSet moves) noexcept nogil:
    """For a few forced moves, which are not worth waking the network for."""
    cdef Frame* frame = searcher.frame
    cdef int cell
    frame.move_count = 0
    while moves.used_rows:
        cell = pop_point(&moves)
        frame.moves[frame.move_count] = searcher.history[searcher.position.turn][cell] * RANK_UNIT + cell
        frame.move_count += 1


cdef inline int32_t take_best(Searcher* searcher) noexcept nogil:
    searcher.frame.move_count -= 1
    return take_highest(&searcher.accumulator, searcher.frame.moves, searcher.frame.move_count + 1)


cdef inline void adjust_history(Searcher* searcher, int cell, int change) noexcept nogil:
    """Move a cell's bonus toward the limit on the side of `change`."""
    cdef int16_t* bonus = &searcher.history[searcher.position.turn][cell]
    bonus[0] += change - bonus[0] * (change if change > 0 else -change) // MAX_HISTORY
