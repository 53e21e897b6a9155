# What one searching thread knows, beyond its walk through the game. Nothing is allocated during a search.
from libc.stdint cimport int16_t, int32_t, uint64_t
from libc.string cimport memset

from pente_core.engine.network.accumulator cimport Accumulator, reset_accumulator
from pente_core.engine.network.evaluation cimport RANK_BLOCK, evaluate
from pente_core.engine.search.hash_table cimport Entry, Slots, prefetch_entry, probe, store
from pente_core.engine.search.plans cimport Plans
from pente_core.engine.tactics.moves cimport play
from pente_core.engine.tactics.walk cimport FRAMES, Walk, key_after, start_walk
from pente_core.rules.position cimport CELLS, MAX_POINTS, Position


cdef enum:
    # As many as fill two cache lines.
    FAVOURITES = 29
    SHORTLISTS = 4096


cdef struct Shortlist:
    uint64_t key
    int count
    int32_t ranked[FAVOURITES]


cdef struct MoveList:
    int count
    int left
    int32_t best  # of those left
    bint is_whole
    int32_t ranked[MAX_POINTS + RANK_BLOCK]


cdef struct Searcher:
    Shortlist shortlists[SHORTLISTS]
    Accumulator accumulator
    Walk walk
    const Slots* table
    Plans* plans  # NULL, except for proofs
    int16_t history[2][CELLS]
    MoveList lists[FRAMES]  # by ply


cdef inline void load_position(Searcher* searcher, const Position* position) noexcept nogil:
    """Make this the root."""
    if searcher.accumulator.size != position.rules.size:
        reset_accumulator(&searcher.accumulator, position.rules.size)
    start_walk(&searcher.walk, position)
    memset(searcher.history, 0, sizeof(searcher.history))


cdef inline Shortlist* shortlist_of(Searcher* searcher, uint64_t key) noexcept nogil:
    return &searcher.shortlists[key % SHORTLISTS]


cdef inline void expect_move(const Searcher* searcher, int cell) noexcept nogil:
    """Start to fetch the entry of the position after a move, as if it captured nothing."""
    prefetch_entry(searcher.table, key_after(&searcher.walk, cell, 0))


cdef inline void descend(Searcher* searcher, int cell) noexcept nogil:
    """Play a move whose position will be looked up in the hash table."""
    expect_move(searcher, cell)
    play(&searcher.walk, cell)


cdef inline int estimate_of(Searcher* searcher) noexcept nogil:
    return evaluate(&searcher.accumulator, &searcher.walk)


cdef inline Entry recall(const Searcher* searcher) noexcept nogil:
    return probe(searcher.table, searcher.walk.frame.key, searcher.walk.ply)


cdef inline void remember(const Searcher* searcher, Entry entry) noexcept nogil:
    store(searcher.table, searcher.walk.frame.key, searcher.walk.ply, entry)
