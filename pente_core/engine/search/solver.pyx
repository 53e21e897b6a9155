"""The threat solver: wins in which every move makes a win point or threatens a win by fours.

That covers open threes, forks in the making and capture threats. `effort` limits how many unlikely moves the
attacker tries, and nothing limits the defender. Proofs go into the table, where the main search finds them.
"""

from libc.stdint cimport int32_t, int64_t, uint64_t

from pente_core.rules.position cimport CELLS
from pente_core.engine.tactics.fours cimport find_defences, win_by_fours
from pente_core.engine.tactics.moves cimport play
from pente_core.engine.network.evaluation cimport PRIORITY_PER_LOGIT
from pente_core.engine.search.ordering cimport cell_in, list_moves, list_unranked, priority_in, take_best
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, clear_points, set_legal_points
from pente_core.engine.scores cimport NO_SCORE, losing_score, moves_to_end, winning_score
from pente_core.engine.tactics.walk cimport (
    MAX_PLY, Searcher, add_answers, can_win_now, is_in_check, must_stop, recall, remember, stone_key, undo,
)
from pente_core.engine.search.hash_table cimport LOWER, UPPER, Entry, probe, proves_loss, proves_win, store


cdef enum:
    FOURS_NODES = 120


cdef int move_effort(int rank, int shortfall) noexcept nogil:
    """The cost of the attacker's move of this rank, whose priority falls short of the best by so much."""
    return min(2 + rank // 4 + shortfall // PRIORITY_PER_LOGIT, 40)


cdef inline bint is_spent(Searcher* searcher, int64_t last_node) noexcept nogil:
    return searcher.nodes >= last_node or must_stop(searcher)


cdef inline int won(Searcher* searcher, int cell, int length) noexcept nogil:
    remember(searcher, Entry(winning_score(searcher.ply, length), NO_SCORE, cell, 0, LOWER))
    return length


cdef int prove_win(Searcher* searcher, int effort, int max_moves, int64_t last_node) noexcept nogil:
    """The length of a win for the side to move, at most `max_moves`, or 0 if none was found."""
    if can_win_now(searcher):
        return 1
    if max_moves < 2 or searcher.ply >= MAX_PLY:
        return 0
    cdef Entry entry = recall(searcher)
    if proves_win(&entry) and moves_to_end(searcher.ply, entry.score) <= max_moves:
        return moves_to_end(searcher.ply, entry.score)
    # Failures are no use to the main search, so they have keys of their own.
    cdef uint64_t failure_key = searcher.frame.key ^ stone_key(0, 3 * CELLS + max_moves)
    cdef Entry failure = probe(searcher.table, failure_key, 0)
    if proves_loss(&entry) or failure.bound and failure.depth >= effort:
        return 0

    cdef int cell = NO_CELL, length = 0
    if not failure.bound:
        length = win_by_fours(searcher, max_moves, FOURS_NODES, &cell)
    if length == 0 and max_moves > 2:
        length = try_threats(searcher, effort, max_moves, last_node, &cell)
    if length:
        return won(searcher, cell, length)
    if not is_spent(searcher, last_node):
        store(searcher.table, failure_key, 0, Entry(0, NO_SCORE, NO_CELL, effort, UPPER))
    return 0


cdef int try_threats(Searcher* searcher, int effort, int max_moves, int64_t last_node, int* cell) noexcept nogil:
    cdef PointSet moves
    cdef int32_t ranked
    cdef int length, cost = 0, rank = 0, top = 0
    cdef bint is_forced = is_in_check(searcher)
    if is_forced:
        clear_points(&moves)
        add_answers(searcher, &moves)
        list_unranked(searcher, moves)
    elif effort < move_effort(0, 0):
        return 0
    else:
        set_legal_points(&moves, &searcher.position)
        list_moves(searcher, &moves)
    while searcher.frame.move_count and not is_spent(searcher, last_node):
        ranked = take_best(searcher)
        if rank == 0:
            top = priority_in(ranked)
        if not is_forced:
            cost = move_effort(rank, top - priority_in(ranked))
        if cost > effort:
            break
        cell[0] = cell_in(ranked)
        play(searcher, cell[0])
        length = prove_loss(searcher, effort - cost, max_moves - 1, last_node)
        undo(searcher)
        if length:
            return length + 1
        rank += 1
    return 0


cdef int prove_loss(Searcher* searcher, int effort, int max_moves, int64_t last_node) noexcept nogil:
    """The length of the opponent's win against every move, at most `max_moves`, or 0 if none was found."""
    if can_win_now(searcher) or max_moves < 1:
        return 0
    cdef Entry entry = recall(searcher)
    if proves_loss(&entry) and moves_to_end(searcher.ply, entry.score) <= max_moves:
        return moves_to_end(searcher.ply, entry.score)
    if proves_win(&entry):
        return 0

    cdef PointSet defences
    cdef int cell, length, longest = 1, toughest = NO_CELL
    if is_in_check(searcher):
        clear_points(&defences)
        add_answers(searcher, &defences)
        list_unranked(searcher, defences)
    else:
        longest = find_defences(searcher, max_moves, FOURS_NODES, &defences)
        if longest == 0:
            return 0
        list_moves(searcher, &defences)
    while searcher.frame.move_count:
        if is_spent(searcher, last_node):
            return 0
        cell = cell_in(take_best(searcher))
        play(searcher, cell)
        length = prove_win(searcher, effort, max_moves, last_node)
        undo(searcher)
        if length == 0:
            return 0
        if length > longest or length == longest and toughest == NO_CELL:
            longest, toughest = length, cell
    remember(searcher, Entry(losing_score(searcher.ply, longest), NO_SCORE, toughest, 0, UPPER))
    return longest
