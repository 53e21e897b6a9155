# Move ordering: the network's policy, plus a history of the moves that refuted others in this search.
from libc.stdint cimport INT32_MIN, int16_t, int32_t

from pente_core.engine.network.evaluation cimport RANK_UNIT, rank_moves, take_highest
from pente_core.engine.search.parameters cimport MAX_HISTORY
from pente_core.engine.search.searcher cimport MoveList, Searcher
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, pop_point


cdef inline int cell_in(int32_t ranked) noexcept nogil:
    return ranked & (RANK_UNIT - 1)


cdef inline int priority_in(int32_t ranked) noexcept nogil:
    return ranked >> 10


cdef inline void list_moves(Searcher* searcher, const PointSet* moves) noexcept nogil:
    cdef MoveList* listed = &searcher.lists[searcher.walk.ply]
    cdef const int16_t* bonuses = searcher.history[searcher.walk.position.turn]
    listed.count = rank_moves(&searcher.accumulator, &searcher.walk.position, moves, bonuses, listed.ranked)


cdef inline void list_unranked(Searcher* searcher, PointSet moves) noexcept nogil:
    """For a few forced moves, which are not worth waking the network for."""
    cdef MoveList* listed = &searcher.lists[searcher.walk.ply]
    cdef int cell
    listed.count = 0
    while moves.used_rows:
        cell = pop_point(&moves)
        listed.ranked[listed.count] = searcher.history[searcher.walk.position.turn][cell] * RANK_UNIT + cell
        listed.count += 1


cdef inline int moves_left(const Searcher* searcher) noexcept nogil:
    return searcher.lists[searcher.walk.ply].count


cdef inline int32_t take_best(Searcher* searcher) noexcept nogil:
    cdef MoveList* listed = &searcher.lists[searcher.walk.ply]
    listed.count -= 1
    return take_highest(&searcher.accumulator, listed.ranked, listed.count + 1)


cdef inline int lead_of(const Searcher* searcher, int cell) noexcept nogil:
    """By how much the best listed move's priority leads all others. It is 0 if `cell` is another move."""
    cdef const MoveList* listed = &searcher.lists[searcher.walk.ply]
    cdef int32_t best = INT32_MIN, second = INT32_MIN
    cdef int index
    for index in range(listed.count):
        second = max(second, min(best, listed.ranked[index]))
        best = max(best, listed.ranked[index])
    if listed.count < 2 or cell != NO_CELL and cell != cell_in(best):
        return 0
    return priority_in(best) - priority_in(second)


cdef inline void adjust_history(Searcher* searcher, int cell, int change) noexcept nogil:
    """Move a cell's bonus toward the limit on the side of `change`."""
    cdef int16_t* bonus = &searcher.history[searcher.walk.position.turn][cell]
    bonus[0] += change - bonus[0] * (change if change > 0 else -change) // MAX_HISTORY
