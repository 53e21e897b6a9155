"""A debug check: walk at random, and compare all incremental state with a rebuild after each step."""

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcmp

from pente_core.support.compat cimport release, reserve, vector_level
from pente_core.rules.position cimport (
    EMPTY, MADE_FIVE, PAIRS_TO_WIN, Position, cell_at, clear_position, effect_of, flip_stone,
    has_just_won, is_full, pairs_in, stone_at,
)
from pente_core.support.random cimport random_below
from pente_core.engine.tactics.moves cimport play
from pente_core.engine.network.evaluation cimport Network, evaluate, reset_accumulator
from pente_core.engine.tactics.walk cimport MAX_PLY, Searcher, load_position, undo
from pente_core.engine.search.hash_table cimport Table
from pente_core.engine.tactics.threats cimport Threats


def audit(Network network not None, int size, int64_t moves, uint64_t seed):
    """Make this many moves, unmaking some. Return the pairs captured, or raise AssertionError at a difference."""
    if not 5 <= size <= 19:
        raise ValueError("no such size")
    cdef Table table = Table(1)
    cdef Searcher* searchers = <Searcher*>reserve(2 * sizeof(Searcher))
    if searchers == NULL:
        raise MemoryError
    searchers[0].table = &table.shared
    searchers[0].accumulator.weights = searchers[1].accumulator.weights = network.weights
    searchers[0].accumulator.vector_level = searchers[1].accumulator.vector_level = vector_level()
    try:
        return walk(&searchers[0], &searchers[1], size, moves, &seed)
    finally:
        release(searchers, 2 * sizeof(Searcher))


cdef int64_t walk(Searcher* walker, Searcher* fresh, int size, int64_t moves, uint64_t* seed) except -1:
    cdef Position start
    cdef int64_t pairs = 0
    cdef int cell, dead_ends = 0
    clear_position(&start, size, False)
    load_position(walker, &start)
    while moves > 0:
        cell = cell_at(random_below(seed, size), random_below(seed, size))
        if stone_at(&walker.position, cell) != EMPTY:
            continue
        play(walker, cell)
        moves -= 1
        pairs += pairs_in(walker.frame.effect)
        if has_just_won(&walker.position, walker.frame.effect) or is_full(&walker.position):
            dead_ends += 1
            undo(walker)
        compare(walker, fresh)
        while walker.ply and random_below(seed, 4) == 0:
            undo(walker)
            compare(walker, fresh)
        if dead_ends == 20:
            dead_ends = 0
            load_position(walker, &start)
        elif walker.ply == MAX_PLY:
            load_position(walker, &walker.position)
    return pairs


cdef int compare(Searcher* walker, Searcher* fresh) except -1:
    cdef Position rebuilt
    cdef int row, column, cell, colour, effect, size = walker.position.size
    cdef bint[2] can_win = [False, False]
    clear_position(&rebuilt, size, False)
    rebuilt.turn, rebuilt.pairs = walker.position.turn, walker.position.pairs
    for row in range(size):
        for column in range(size):
            cell = cell_at(column, row)
            if stone_at(&walker.position, cell) != EMPTY:
                flip_stone(&rebuilt, stone_at(&walker.position, cell), cell)
                rebuilt.stones += 1
                continue
            for colour in range(2):
                effect = effect_of(&walker.position, colour, cell)
                if effect & MADE_FIVE or rebuilt.pairs[colour] + pairs_in(effect) >= PAIRS_TO_WIN:
                    can_win[colour] = True
    load_position(fresh, &rebuilt)
    reset_accumulator(&fresh.accumulator, size)
    cdef int score = evaluate(&walker.accumulator, &walker.position)
    cdef int fresh_score = evaluate(&fresh.accumulator, &rebuilt)
    require(memcmp(&rebuilt, &walker.position, sizeof(Position)) == 0, "lines")
    require(walker.frame.key == fresh.frame.key, "key")
    require(memcmp(&walker.frame.threats, &fresh.frame.threats, sizeof(Threats)) == 0, "threats")
    require(walker.frame.can_win[0] == can_win[0] and walker.frame.can_win[1] == can_win[1], "win points")
    require(memcmp(&walker.accumulator, &fresh.accumulator, sizeof(walker.accumulator)) == 0, "network's sums")
    require(score == fresh_score, "score")
    return 0


cdef inline int require(bint is_same, str what) except -1:
    if not is_same:
        raise AssertionError(f"a rebuild from scratch disagrees about the {what}")
    return 0
