"""The line of play that a search expects, read back from the table."""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint64_t

from pente_core.engine.search.hash_table cimport Entry, proves_loss
from pente_core.engine.search.ordering cimport cell_in, list_moves, moves_left, take_best
from pente_core.engine.search.root_moves cimport RootMove
from pente_core.engine.search.searcher cimport Searcher, descend, recall
from pente_core.engine.search.solver cimport FULL_EFFORT, prove_win
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, clear_points, pop_point, set_legal_points
from pente_core.engine.tactics.walk cimport (
    MAX_PLY, Bounds, Walk, add_win_points, can_win_now, is_in_check, set_answers, undo,
)
from pente_core.rules.position cimport has_just_won, is_full, is_legal


# Where the table has dropped part of a proof, the solver proves that part again. Each attempt tries harder.
cdef enum:
    ATTEMPTS = 6
    FIRST_ATTEMPT_NODES = 10000
    EFFORT_PER_ATTEMPT = 8


cdef struct Budget:
    int effort
    int64_t nodes_per_proof


cdef int expected_line(Searcher* searcher, const RootMove* move, int depth, int* cells) noexcept nogil:
    """Write up to MAX_PLY cells and return their number. A proved line runs to the winning move.

    The search's limits do not cover this, and its nodes are not counted.
    """
    cdef Walk* walk = &searcher.walk
    cdef Bounds bounds = walk.bounds
    cdef int64_t nodes = walk.nodes, most_nodes
    cdef bint stopped = walk.stopped, has_ended = False
    cdef uint64_t never = 0
    cdef int number, length = 0
    cdef Budget budget
    for number in range(ATTEMPTS):
        most_nodes = FIRST_ATTEMPT_NODES << number
        budget = Budget(FULL_EFFORT if number == ATTEMPTS - 1 else number * EFFORT_PER_ATTEMPT, most_nodes // 4)
        walk.bounds, walk.next_check, walk.stopped = Bounds(walk.nodes + most_nodes, INFINITY, &never), 0, False
        length = follow(searcher, &budget, move, depth, cells)
        has_ended = has_just_won(&walk.position, walk.frame.effect)
        while walk.ply:
            undo(walk)
        if has_ended or move.win_in == 0:
            break
    walk.bounds, walk.nodes, walk.next_check, walk.stopped = bounds, nodes, 0, stopped
    return length


cdef int follow(Searcher* searcher, const Budget* budget, const RootMove* move, int depth, int* cells) noexcept nogil:
    cdef Walk* walk = &searcher.walk
    cdef int length = 0, cell = move.cell, win_in = move.win_in
    cdef int plies = min(2 * win_in - 1 if win_in > 0 else -2 * win_in if win_in else max(depth, 1), <int>MAX_PLY)
    while cell != NO_CELL:
        cells[length] = cell
        length += 1
        descend(searcher, cell)
        if length == plies or has_just_won(&walk.position, walk.frame.effect) or is_full(&walk.position):
            break
        if win_in == 0:
            cell = stored_move(searcher)
        elif (plies - length) % 2:
            cell = winning_move(searcher, budget, (plies - length + 1) // 2)
        else:
            cell = toughest_move(searcher, budget, (plies - length) // 2)
    return length


cdef int stored_move(const Searcher* searcher) noexcept nogil:
    cdef int cell = recall(searcher).cell
    return cell if cell != NO_CELL and is_legal(&searcher.walk.position, cell) else NO_CELL


cdef inline int win_length(Searcher* searcher, const Budget* budget, int max_moves) noexcept nogil:
    return prove_win(searcher, budget.effort, max_moves, searcher.walk.nodes + budget.nodes_per_proof)


cdef int winning_move(Searcher* searcher, const Budget* budget, int max_moves) noexcept nogil:
    cdef PointSet wins
    if can_win_now(&searcher.walk):
        clear_points(&wins)
        add_win_points(&searcher.walk, &wins, searcher.walk.position.turn)
        return pop_point(&wins)
    return stored_move(searcher) if win_length(searcher, budget, max_moves) else NO_CELL


cdef int loss_length(Searcher* searcher, const Budget* budget, int cell, int max_moves) noexcept nogil:
    descend(searcher, cell)
    cdef int length = win_length(searcher, budget, max_moves)
    undo(&searcher.walk)
    return length


cdef int toughest_move(Searcher* searcher, const Budget* budget, int max_moves) noexcept nogil:
    """The defence that lasts longest, of those whose loss can be shown."""
    cdef Walk* walk = &searcher.walk
    cdef Entry entry = recall(searcher)
    cdef PointSet moves
    cdef int cell, length, longest = 0, toughest = stored_move(searcher)
    if proves_loss(&entry) and toughest != NO_CELL and loss_length(searcher, budget, toughest, max_moves):
        return toughest
    set_legal_points(&moves, &walk.position)
    if is_in_check(walk):
        set_answers(walk, &moves)
        # Even a hopeless block looks better than ignoring the threat.
        add_win_points(walk, &moves, walk.position.turn ^ 1)
    list_moves(searcher, &moves)
    toughest = NO_CELL
    while moves_left(searcher) and longest < max_moves:
        cell = cell_in(take_best(searcher))
        length = loss_length(searcher, budget, cell, max_moves)
        if length > longest:
            longest, toughest = length, cell
    return toughest
