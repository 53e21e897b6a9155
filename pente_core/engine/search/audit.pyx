"""Ways for tests to look inside the search."""

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.string cimport memcmp

from pente_core.engine.network.accumulator cimport Accumulator, View, reset_accumulator, view_of
from pente_core.engine.network.evaluation cimport Network
from pente_core.engine.search.searcher cimport Searcher, estimate_of, load_position
from pente_core.engine.tactics.fours cimport find_defences
from pente_core.engine.tactics.moves cimport play
from pente_core.engine.tactics.points cimport PointSet, has_point, pop_point, set_legal_points
from pente_core.engine.tactics.threats cimport Threats
from pente_core.engine.tactics.walk cimport (
    MAX_PLY, Bounds, Walk, can_win_now, is_in_check, set_answers, start_walk, undo,
)
from pente_core.rules.board cimport Board, point_of
from pente_core.rules.position cimport (
    EMPTY, MADE_FIVE, MAX_SIZE, Position, cell_at, clear_position, effect_of, flip_stone, has_just_won, is_full,
    stone_at, stones_in,
)
from pente_core.support.compat cimport release, reserve, vector_level
from pente_core.support.random cimport random_below


def threat_and_defences(Board board, int max_moves, int max_nodes):
    """What `find_defences` says of a board on which neither side has a win point."""
    cdef uint64_t never = 0
    cdef PointSet defences
    cdef list points = []
    cdef Walk* walk = <Walk*>reserve(sizeof(Walk))
    if walk == NULL:
        raise MemoryError
    walk.bounds = Bounds(INT64_MAX, INFINITY, &never)
    start_walk(walk, &board.state)
    cdef int length = find_defences(walk, max_moves, max_nodes, &defences)
    release(walk, sizeof(Walk))
    while length and defences.used_rows:
        points.append(point_of(pop_point(&defences)))
    return length, points


def audit(Network network, Board start, int64_t moves, uint64_t seed):
    """Make this many random moves from `start`, unmaking some, and compare the state with a rebuild after each step.

    Return the most stones that one move captured, or raise AssertionError at a difference.
    """
    if start.is_over():
        raise ValueError("the game is over")
    cdef Searcher* searchers = <Searcher*>reserve(2 * sizeof(Searcher))
    if searchers == NULL:
        raise MemoryError
    searchers[0].accumulator.weights = searchers[1].accumulator.weights = network.weights
    searchers[0].walk.vector_level = vector_level()
    try:
        return wander(&searchers[0], &searchers[1], &start.state, moves, &seed)
    finally:
        release(searchers, 2 * sizeof(Searcher))


cdef int wander(Searcher* walker, Searcher* fresh, const Position* start, int64_t moves, uint64_t* seed) except -1:
    cdef Walk* walk = &walker.walk
    cdef int cell, dead_ends = 0, most = 0, size = start.rules.size
    load_position(walker, start)
    while moves > 0:
        cell = cell_at(random_below(seed, size), random_below(seed, size))
        if stone_at(&walk.position, cell) != EMPTY:
            continue
        play(walk, cell)
        moves -= 1
        most = max(most, stones_in(walk.frame.effect))
        if has_just_won(&walk.position, walk.frame.effect) or is_full(&walk.position):
            dead_ends += 1
            undo(walk)
        compare(walker, fresh)
        while walk.ply and random_below(seed, 4) == 0:
            undo(walk)
            compare(walker, fresh)
        if dead_ends == 20:
            dead_ends = 0
            load_position(walker, start)
        elif walk.ply == MAX_PLY:
            load_position(walker, &walk.position)
    return most


cdef int compare(Searcher* walker, Searcher* fresh) except -1:
    cdef Walk* walk = &walker.walk
    cdef Position rebuilt
    cdef int row, column, cell, colour, effect, size = walk.position.rules.size
    cdef bint[2] can_win = [False, False]
    clear_position(&rebuilt, walk.position.rules)
    rebuilt.turn, rebuilt.taken = walk.position.turn, walk.position.taken
    for row in range(size):
        for column in range(size):
            cell = cell_at(column, row)
            if stone_at(&walk.position, cell) != EMPTY:
                flip_stone(&rebuilt, stone_at(&walk.position, cell), cell)
                rebuilt.stones += 1
                continue
            for colour in range(2):
                effect = effect_of(&walk.position, colour, cell)
                if effect & MADE_FIVE or rebuilt.taken[colour] + stones_in(effect) >= rebuilt.rules.stones_to_win:
                    can_win[colour] = True
    load_position(fresh, &rebuilt)
    reset_accumulator(&fresh.accumulator, size)
    require(memcmp(&rebuilt, &walk.position, sizeof(Position)) == 0, "lines")
    require(walk.frame.key == fresh.walk.frame.key, "key")
    require(memcmp(&walk.frame.threats, &fresh.walk.frame.threats, sizeof(Threats)) == 0, "threats")
    require(walk.frame.can_win[0] == can_win[0] and walk.frame.can_win[1] == can_win[1], "win points")
    require(estimate_of(walker) == estimate_of(fresh), "score")
    if is_in_check(walk) and not can_win_now(walk):
        compare_answers(walk)
    compare_sums(&walker.accumulator, view_of(&walker.accumulator, walk), &fresh.accumulator)
    return 0


cdef int compare_answers(Walk* walk) except -1:
    cdef PointSet moves, answers
    cdef int cell, effect
    set_legal_points(&moves, &walk.position)
    set_answers(walk, &answers)
    while moves.used_rows:
        cell = pop_point(&moves)
        effect = effect_of(&walk.position, walk.position.turn, cell)
        play(walk, cell)
        require(walk.frame.effect == effect, "effect of a move")
        require(can_win_now(walk) or has_point(&answers, cell), "answers to a win point")
        undo(walk)
    return 0


cdef int compare_sums(const Accumulator* walked, const View* view, const Accumulator* fresh) except -1:
    cdef int row, point, state
    require(memcmp(view.pooled, fresh.views[0].pooled, sizeof(view.pooled)) == 0, "pooled features")
    for row in range(fresh.size):
        for point in range(row * MAX_SIZE, row * MAX_SIZE + fresh.size):
            state = view.state_of[point]
            require(walked.codes[state] == fresh.codes[point], "network's codes")
            require(memcmp(walked.sums[state], fresh.sums[point], sizeof(fresh.sums[0])) == 0, "network's sums")
    return 0


cdef inline int require(bint is_same, str what) except -1:
    if not is_same:
        raise AssertionError(f"a rebuild from scratch disagrees about the {what}")
    return 0
