# Move ordering: the network's policy, plus a history of the moves that refuted others in this search.
from libc.stdint cimport INT32_MAX, INT32_MIN, int16_t, int32_t
from libc.string cimport memcpy

from pente_core.engine.network.evaluation cimport RANK_BLOCK, RANK_UNIT, highest_below, rank_moves
from pente_core.engine.search.parameters cimport MAX_HISTORY, OPENING_STONES
from pente_core.engine.search.searcher cimport FAVOURITES, MoveList, Searcher, Shortlist, expect_move, shortlist_of
from pente_core.engine.tactics.points cimport (
    NO_CELL, PointSet, keep_near_points, pop_point, remove_point, set_legal_points,
)
from pente_core.engine.tactics.walk cimport Walk
from pente_core.rules.position cimport MAX_POINTS


cdef inline int cell_in(int32_t ranked) noexcept nogil:
    return ranked & (RANK_UNIT - 1)


cdef inline int priority_in(int32_t ranked) noexcept nogil:
    return ranked >> 10


cdef inline void find_best(const Searcher* searcher, MoveList* listed) noexcept nogil:
    """It is found one move ahead, so that its entry comes from memory in time."""
    if listed.left:
        listed.best = highest_below(searcher.walk.vector_level, listed.ranked, listed.count, listed.best)
        expect_move(searcher, cell_in(listed.best))


cdef inline void close_list(Searcher* searcher, const int32_t* ranked, int count) noexcept nogil:
    """Make these the list of this ply, each with its history."""
    cdef MoveList* listed = &searcher.lists[searcher.walk.ply]
    cdef const int16_t* bonuses = searcher.history[searcher.walk.position.turn]
    cdef int index
    for index in range(count):
        listed.ranked[index] = ranked[index] + bonuses[cell_in(ranked[index])] * RANK_UNIT
    for index in range(RANK_BLOCK):
        listed.ranked[count + index] = INT32_MIN
    listed.count, listed.left, listed.best, listed.is_whole = count, count, INT32_MAX, True
    find_best(searcher, listed)


cdef inline void list_moves(Searcher* searcher, const PointSet* moves) noexcept nogil:
    cdef int32_t* ranked = searcher.lists[searcher.walk.ply].ranked
    close_list(searcher, ranked, rank_moves(&searcher.accumulator, &searcher.walk, moves, MAX_POINTS, ranked))


cdef inline void list_likely_first(Searcher* searcher) noexcept nogil:
    """List the policy's favourites, and leave the other legal moves until `has_moves` needs them.

    Each depth comes back to most positions of the last, so a position's favourites are kept.
    """
    cdef const Walk* walk = &searcher.walk
    cdef Shortlist* kept = shortlist_of(searcher, walk.frame.key)
    cdef int32_t* ranked = searcher.lists[walk.ply].ranked
    cdef PointSet moves
    if kept.key != walk.frame.key:
        set_legal_points(&moves, &walk.position)
        # After the opening the policy hardly ever favours a far point.
        if walk.position.stones >= OPENING_STONES:
            keep_near_points(&moves, &walk.position)
        kept.key, kept.count = walk.frame.key, rank_moves(&searcher.accumulator, walk, &moves, FAVOURITES, ranked)
        memcpy(kept.ranked, ranked, sizeof(kept.ranked))
    close_list(searcher, kept.ranked, kept.count)
    searcher.lists[walk.ply].is_whole = False


cdef inline bint has_moves(Searcher* searcher, const PointSet* wanted) noexcept nogil:
    """Once the favourites are used up, this lists the other `wanted` moves, or all others if that is NULL."""
    cdef MoveList* listed = &searcher.lists[searcher.walk.ply]
    cdef PointSet others
    cdef int index
    if listed.left == 0 and not listed.is_whole:
        if wanted == NULL:
            set_legal_points(&others, &searcher.walk.position)
        else:
            others = wanted[0]
        for index in range(listed.count):
            remove_point(&others, cell_in(listed.ranked[index]))
        if others.used_rows:
            list_moves(searcher, &others)
    return listed.left != 0


cdef inline void list_unranked(Searcher* searcher, PointSet moves) noexcept nogil:
    """For a few forced moves, which are not worth waking the network for."""
    cdef int32_t* ranked = searcher.lists[searcher.walk.ply].ranked
    cdef int count = 0
    while moves.used_rows:
        ranked[count] = pop_point(&moves)
        count += 1
    close_list(searcher, ranked, count)


cdef inline int moves_left(const Searcher* searcher) noexcept nogil:
    return searcher.lists[searcher.walk.ply].left


cdef inline int32_t take_best(Searcher* searcher) noexcept nogil:
    cdef MoveList* listed = &searcher.lists[searcher.walk.ply]
    cdef int32_t best = listed.best
    listed.left -= 1
    find_best(searcher, listed)
    return best


cdef inline int lead_of(const Searcher* searcher, int cell) noexcept nogil:
    """By how much the best listed move's priority leads all others. It is 0 if `cell` is another move."""
    cdef const MoveList* listed = &searcher.lists[searcher.walk.ply]
    cdef int32_t best = listed.best
    if listed.count < 2 or cell != NO_CELL and cell != cell_in(best):
        return 0
    return priority_in(best) - priority_in(highest_below(searcher.walk.vector_level, listed.ranked, listed.count, best))


cdef inline void adjust_history(Searcher* searcher, int cell, int change) noexcept nogil:
    """Move a cell's bonus toward the limit on the side of `change`."""
    cdef int16_t* bonus = &searcher.history[searcher.walk.position.turn][cell]
    bonus[0] += change - bonus[0] * (change if change > 0 else -change) // MAX_HISTORY
