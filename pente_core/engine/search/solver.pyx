"""The threat solver: wins in which every move makes a win point or threatens a win by fours.

That covers open threes, forks in the making and capture threats. `effort` limits how many unlikely moves the
attacker tries, and nothing limits the defender. Proofs go into the table, where the main search finds them.
At full effort it also finds the short wins that threaten nothing, so it misses no win within EXACT_WIN moves.
"""

from libc.stdint cimport int32_t, int64_t, uint64_t

from pente_core.engine.network.evaluation cimport PRIORITY_PER_LOGIT
from pente_core.engine.scores cimport EXACT_WIN, NO_SCORE, losing_score, moves_to_end, winning_score
from pente_core.engine.search.hash_table cimport LOWER, UPPER, Entry, probe, proves_loss, proves_win, store
from pente_core.engine.search.ordering cimport (
    cell_in, has_moves, list_moves, list_likely_first, list_unranked, priority_in, take_best,
)
from pente_core.engine.search.parameters cimport DEAREST_MOVE, SOLVER_FOURS_NODES
from pente_core.engine.search.plans cimport attack_key, note_plan, recall_plan
from pente_core.engine.search.searcher cimport Searcher, descend, recall, remember
from pente_core.engine.tactics.fours cimport find_defences, win_by_fours
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, set_legal_points
from pente_core.engine.tactics.walk cimport (
    MAX_PLY, Walk, can_win_now, is_in_check, must_stop, set_answers, stone_key, undo,
)
from pente_core.engine.tactics.zugzwang cimport can_wait, has_lonely_point
from pente_core.rules.position cimport CELLS, is_legal


cdef int move_effort(int rank, int shortfall) noexcept nogil:
    """The cost of the attacker's move of this rank, whose priority falls short of the best by so much."""
    return min(2 + rank // 4 + shortfall // PRIORITY_PER_LOGIT, <int>DEAREST_MOVE)


cdef inline bint is_spent(Walk* walk, int64_t last_node) noexcept nogil:
    return walk.nodes >= last_node or must_stop(walk)


cdef inline bint is_exhaustive(int effort) noexcept nogil:
    return effort >= FULL_EFFORT // 2


cdef int prove_win(Searcher* searcher, int effort, int max_moves, int64_t last_node) noexcept nogil:
    """The length of a win for the side to move, at most `max_moves`, or 0 if none was found."""
    cdef Walk* walk = &searcher.walk
    if can_win_now(walk):
        return 1
    if max_moves < 2 or walk.ply >= MAX_PLY:
        return 0

    # 1. Ask the table. Failures are no use to the main search, so they have keys of their own.
    cdef Entry entry = recall(searcher)
    if proves_win(&entry) and moves_to_end(walk.ply, entry.score) <= max_moves:
        return moves_to_end(walk.ply, entry.score)
    cdef uint64_t failure_key = walk.frame.key ^ stone_key(0, 3 * CELLS + max_moves)
    cdef Entry failure = probe(searcher.table, failure_key, 0)
    if proves_loss(&entry) or failure.bound and failure.depth >= effort:
        return 0

    # 2. Try fours, and then other moves. Only where the defender cannot wait does a win in two need those.
    cdef int cell = NO_CELL, length = 0
    if not failure.bound:
        length = win_by_fours(walk, max_moves, SOLVER_FOURS_NODES, &cell)
    if length == 0 and (max_moves > 2 or is_exhaustive(effort) and not has_lonely_point(&walk.position, 1)):
        if searcher.plans != NULL and not is_in_check(walk):
            length = try_plans_first(searcher, effort, max_moves, last_node, &cell)
        else:
            length = try_threats(searcher, effort, max_moves, last_node, &cell)

    # 3. Store the proof, or a failure that was not for lack of nodes.
    if length:
        remember(searcher, Entry(winning_score(walk.ply, length), NO_SCORE, cell, 0, LOWER))
    elif not is_spent(walk, last_node):
        store(searcher.table, failure_key, 0, Entry(0, NO_SCORE, NO_CELL, effort, UPPER))
    return length


cdef int try_plans_first(Searcher* searcher, int effort, int max_moves, int64_t last_node, int* cell) noexcept nogil:
    """A move that won with the same stones costs no effort."""
    cdef Walk* walk = &searcher.walk
    cdef uint64_t attack = attack_key(&walk.position)
    cdef int length = 0, reply = walk.frame.cell
    cdef int lesser_effort = 0
    cell[0] = recall_plan(searcher.plans, attack, reply)
    if cell[0] == NO_CELL and walk.ply == 0:
        cell[0] = recall_plan(searcher.plans, attack, NO_CELL)
    if cell[0] != NO_CELL and is_legal(&walk.position, cell[0]):
        descend(searcher, cell[0])
        length = prove_loss(searcher, effort, max_moves - 1, last_node)
        length += length != 0
        undo(walk)
    while length == 0 and lesser_effort < effort and not is_spent(walk, last_node):
        lesser_effort = min(lesser_effort + 2, effort)
        length = try_threats(searcher, lesser_effort, max_moves, last_node, cell)
    if length:
        note_plan(searcher.plans, attack, reply, cell[0])
        note_plan(searcher.plans, attack, NO_CELL, cell[0])
    return length


cdef int try_threats(Searcher* searcher, int effort, int max_moves, int64_t last_node, int* cell) noexcept nogil:
    cdef Walk* walk = &searcher.walk
    cdef PointSet moves
    cdef int32_t ranked
    cdef int length, cost = 0, rank = 0, top = 0
    cdef bint is_forced = is_in_check(walk)
    if is_forced:
        set_answers(walk, &moves)
        list_unranked(searcher, moves)
    elif effort < move_effort(0, 0):
        return 0
    else:
        list_likely_first(searcher)
    while has_moves(searcher, NULL) and not is_spent(walk, last_node):
        ranked = take_best(searcher)
        if rank == 0:
            top = priority_in(ranked)
        if not is_forced:
            cost = move_effort(rank, top - priority_in(ranked))
        if cost > effort:
            break
        cell[0] = cell_in(ranked)
        descend(searcher, cell[0])
        length = prove_loss(searcher, effort - cost, max_moves - 1, last_node)
        undo(walk)
        if length:
            return length + 1
        rank += 1
    return 0


cdef int prove_loss(Searcher* searcher, int effort, int max_moves, int64_t last_node) noexcept nogil:
    """The length of the opponent's win against every move, at most `max_moves`, or 0 if none was found."""
    cdef Walk* walk = &searcher.walk
    if can_win_now(walk) or max_moves < 1:
        return 0

    # 1. Ask the table.
    cdef Entry entry = recall(searcher)
    if proves_loss(&entry) and moves_to_end(walk.ply, entry.score) <= max_moves:
        return moves_to_end(walk.ply, entry.score)
    if proves_win(&entry):
        return 0

    # 2. List the moves that could stop the threat. With no threat, the defender is safe if it can wait.
    cdef PointSet defences
    cdef int cell, length, longest = 1, toughest = NO_CELL
    if is_in_check(walk):
        set_answers(walk, &defences)
        list_unranked(searcher, defences)
    else:
        longest = find_defences(walk, max_moves, SOLVER_FOURS_NODES, &defences)
        if longest == 0:
            if not is_exhaustive(effort) or max_moves >= EXACT_WIN or can_wait(&walk.position, max_moves):
                return 0
            set_legal_points(&defences, &walk.position)
        list_moves(searcher, &defences)

    # 3. Each of them must lose. A full board has none, and is a draw.
    while has_moves(searcher, NULL):
        if is_spent(walk, last_node):
            return 0
        cell = cell_in(take_best(searcher))
        descend(searcher, cell)
        length = prove_win(searcher, effort, max_moves, last_node)
        undo(walk)
        if length == 0:
            return 0
        if length > longest or length == longest and toughest == NO_CELL:
            longest, toughest = length, cell
    if longest:
        remember(searcher, Entry(losing_score(walk.ply, longest), NO_SCORE, toughest, 0, UPPER))
    return longest
