# Move ordering: the network's policy, plus a history of the moves that refuted others in this search.
from libc.stdint cimport INT32_MAX, INT32_MIN, int16_t, int32_t

from pente_core.engine.network.evaluation cimport RANK_BLOCK, RANK_UNIT, highest_below, rank_moves
from pente_core.engine.search.parameters cimport MAX_HISTORY, OPENING_STONES
from pente_core.engine.search.searcher cimport MoveList, Searcher
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, pop_point, split_by_distance
from pente_core.engine.tactics.walk cimport Walk


cdef inline int cell_in(int32_t ranked) noexcept nogil:
    return ranked & (RANK_UNIT - 1)


cdef inline int priority_in(int32_t ranked) noexcept nogil:
    return ranked >> 10


cdef inline void close_list(MoveList* listed) noexcept nogil:
    cdef int index
    for index in range(RANK_BLOCK):
        listed.ranked[listed.count + index] = INT32_MIN
    listed.left, listed.last_taken = listed.count, INT32_MAX
    listed.far.used_rows = 0


cdef inline void list_moves(Searcher* searcher, const PointSet* moves) noexcept nogil:
    cdef MoveList* listed = &searcher.lists[searcher.walk.ply]
    cdef const Walk* walk = &searcher.walk
    cdef const int16_t* bonuses = searcher.history[walk.position.turn]
    listed.count = rank_moves(&searcher.accumulator, &walk.position, walk.frame.key, moves, bonuses, listed.ranked)
    close_list(listed)


cdef inline void list_near_first(Searcher* searcher, const PointSet* moves) noexcept nogil:
    """After the opening the policy hardly ever favours a far point, so those wait until `has_moves` needs them."""
    cdef PointSet near, far
    if searcher.walk.position.stones < OPENING_STONES:
        list_moves(searcher, moves)
    else:
        split_by_distance(moves, &searcher.walk.position, &near, &far)
        list_moves(searcher, &near)
        searcher.lists[searcher.walk.ply].far = far


cdef inline bint has_moves(Searcher* searcher) noexcept nogil:
    cdef MoveList* listed = &searcher.lists[searcher.walk.ply]
    if listed.left == 0 and listed.far.used_rows:
        list_moves(searcher, &listed.far)
    return listed.left != 0


cdef inline void list_unranked(Searcher* searcher, PointSet moves) noexcept nogil:
    """For a few forced moves, which are not worth waking the network for."""
    cdef MoveList* listed = &searcher.lists[searcher.walk.ply]
    cdef int cell
    listed.count = 0
    while moves.used_rows:
        cell = pop_point(&moves)
        listed.ranked[listed.count] = searcher.history[searcher.walk.position.turn][cell] * RANK_UNIT + cell
        listed.count += 1
    close_list(listed)


cdef inline int moves_left(const Searcher* searcher) noexcept nogil:
    return searcher.lists[searcher.walk.ply].left


cdef inline int32_t take_best(Searcher* searcher) noexcept nogil:
    cdef MoveList* listed = &searcher.lists[searcher.walk.ply]
    listed.left -= 1
    listed.last_taken = highest_below(&searcher.accumulator, listed.ranked, listed.count, listed.last_taken)
    return listed.last_taken


cdef inline int lead_of(const Searcher* searcher, int cell) noexcept nogil:
    """By how much the best listed move's priority leads all others. It is 0 if `cell` is another move."""
    cdef const MoveList* listed = &searcher.lists[searcher.walk.ply]
    cdef int32_t best = highest_below(&searcher.accumulator, listed.ranked, listed.count, INT32_MAX)
    if listed.count < 2 or cell != NO_CELL and cell != cell_in(best):
        return 0
    return priority_in(best) - priority_in(highest_below(&searcher.accumulator, listed.ranked, listed.count, best))


cdef inline void adjust_history(Searcher* searcher, int cell, int change) noexcept nogil:
    """Move a cell's bonus toward the limit on the side of `change`."""
    cdef int16_t* bonus = &searcher.history[searcher.walk.position.turn][cell]
    bonus[0] += change - bonus[0] * (change if change > 0 else -change) // MAX_HISTORY
