# What one searching thread knows, beyond its walk through the game. Nothing is allocated during a search.
from libc.stdint cimport int16_t, int32_t
from libc.string cimport memset

from pente_core.engine.network.evaluation cimport RANK_BLOCK, Accumulator, evaluate, reset_accumulator
from pente_core.engine.search.hash_table cimport Entry, Slots, prefetch_entry, probe, store
from pente_core.engine.search.plans cimport Plans
from pente_core.engine.tactics.moves cimport play
from pente_core.engine.tactics.points cimport PointSet
from pente_core.engine.tactics.walk cimport FRAMES, Walk, stone_key, start_walk, turn_key
from pente_core.rules.position cimport CELLS, MAX_POINTS, Position


cdef struct MoveList:
    int count
    int left
    int32_t last_taken
    PointSet far  # not ranked yet
    int32_t ranked[MAX_POINTS + RANK_BLOCK]


cdef struct Searcher:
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


cdef inline void descend(Searcher* searcher, int cell) noexcept nogil:
    """Play a move whose position will be looked up in the hash table."""
    cdef Walk* walk = &searcher.walk
    prefetch_entry(searcher.table, walk.frame.key ^ turn_key() ^ stone_key(walk.position.turn, cell))
    play(walk, cell)


cdef inline int estimate_of(Searcher* searcher) noexcept nogil:
    cdef const Walk* walk = &searcher.walk
    return evaluate(&searcher.accumulator, &walk.position, walk.frame.key, walk.frame.cell)


cdef inline Entry recall(const Searcher* searcher) noexcept nogil:
    return probe(searcher.table, searcher.walk.frame.key, searcher.walk.ply)


cdef inline void remember(const Searcher* searcher, Entry entry) noexcept nogil:
    store(searcher.table, searcher.walk.frame.key, searcher.walk.ply, entry)
