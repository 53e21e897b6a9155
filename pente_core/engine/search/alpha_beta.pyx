"""Principal-variation search.

No move is pruned while the best so far is a proved loss, unless it is proved to lose too.
That one rule keeps every winning or losing score a proof, however much is pruned elsewhere.
Windows stay within ±PROVED, so the first proof of a win ends a node. The root looks for shorter ones.
"""

from libc.stdint cimport int32_t

from pente_core.rules.position cimport is_full
from pente_core.engine.tactics.fours cimport find_defences, win_by_fours
from pente_core.engine.tactics.moves cimport play
from pente_core.engine.network.evaluation cimport PRIORITY_PER_LOGIT, evaluate
from pente_core.engine.search.ordering cimport adjust_history, cell_in, list_moves, list_unranked, priority_in, take_best
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, clear_points, has_point, set_legal_points
from pente_core.engine.scores cimport INFINITE, NO_SCORE, PLY, PROVED, is_proved, losing_score, winning_score
from pente_core.engine.tactics.walk cimport (
    MAX_FOURS, MAX_PLY, Searcher, add_answers, can_win_now, is_in_check, must_stop, recall, remember, undo,
)
from pente_core.engine.search.hash_table cimport EXACT, LOWER, UPPER, Entry


# Tuned by matches. docs/engine.md says what each technique is worth.
cdef enum:
    LEAF_FOURS_NODES = 20
    THREAT_FOURS_NODES = 40
    FUTILITY_MARGIN = 20
    FUTILITY_PER_PLY = 100
    # What a move loses in depth for each logit by which it trails the policy's favourite, in 64ths of a ply.
    REDUCTION_PER_LOGIT = 52
    # The product of the logarithms of a move's rank and of the depth, in eighths, is divided by this.
    RANK_DIVISOR = 30
    MAX_PUNISHED = 8
    LEAST_BONUS = 2
    MOST_BONUS = 40
    DEPTH_PER_BONUS = 3


cdef int search(Searcher* searcher, int alpha, int beta, int depth) noexcept nogil:
    """A fail-soft score. It means nothing once the searcher has stopped."""
    cdef int ply = searcher.ply
    if can_win_now(searcher):
        return winning_score(ply, 1)
    if is_full(&searcher.position):
        return 0

    cdef bint is_principal = beta - alpha > 1
    cdef Entry entry = recall(searcher)
    if is_proved(entry.score):
        return entry.score
    if entry.depth >= depth and not is_principal and entry.bound & (LOWER if entry.score >= beta else UPPER):
        return entry.score
    if ply >= MAX_PLY:
        return evaluate(&searcher.accumulator, &searcher.position)
    if is_in_check(searcher):
        return search_moves(searcher, alpha, beta, depth, entry)

    if entry.estimate == NO_SCORE:
        entry.estimate = evaluate(&searcher.accumulator, &searcher.position)
    cdef int cell, length, estimate = entry.estimate
    cdef bint may_prune = not is_principal and -PROVED < alpha < PROVED - 1
    cdef int margin = FUTILITY_MARGIN + FUTILITY_PER_PLY * depth // PLY
    if estimate >= beta and (depth <= 0 or may_prune and estimate - margin >= beta):
        if not entry.bound:
            remember(searcher, Entry(estimate, estimate, NO_CELL, 0, LOWER))
        return estimate

    if entry.depth == 0 and not entry.bound & UPPER:
        length = win_by_fours(searcher, MAX_FOURS, LEAF_FOURS_NODES, &cell)
        if length:
            remember(searcher, Entry(winning_score(ply, length), estimate, cell, 0, LOWER))
            return winning_score(ply, length)
    if depth <= 0:
        if entry.depth == 0:
            remember(searcher, Entry(estimate, estimate, NO_CELL, 0, EXACT))
        return estimate
    return search_moves(searcher, alpha, beta, depth, entry)


cdef inline int log2_eighths(int number) noexcept nogil:
    """8 log2(number), to within one."""
    cdef int whole = 0
    while number >> whole > 1:
        whole += 1
    return 8 * whole + (number * 8 >> whole) - 8


cdef int reduction(Searcher* searcher, int depth, int rank, int shortfall) noexcept nogil:
    """How much less deeply to search the move of this rank, whose priority falls short of the best by so much."""
    cdef int by_rank = log2_eighths(rank + 1) * log2_eighths(depth // PLY + 1) // RANK_DIVISOR
    return by_rank + shortfall * REDUCTION_PER_LOGIT // (PLY * PRIORITY_PER_LOGIT)


cdef int search_move(Searcher* searcher, int cell, int alpha, int beta, int depth, int reduced_by) noexcept nogil:
    """The score of a move that does not end the game. A `reduced_by` of -1 marks the first move."""
    cdef int score
    play(searcher, cell)
    if reduced_by < 0:
        score = -search(searcher, -beta, -alpha, depth)
    else:
        score = -search(searcher, -alpha - 1, -alpha, depth - reduced_by)
        if score > alpha and reduced_by > 0 and depth > 0:
            score = -search(searcher, -alpha - 1, -alpha, depth)
        if alpha < score < beta:
            score = -search(searcher, -beta, -alpha, depth)
    undo(searcher)
    return score


cdef inline void reward_refutation(Searcher* searcher, int cell, const int* tried, int count, int depth) noexcept nogil:
    """Raise the history of the move that cut the search off, and lower that of the moves tried before it."""
    cdef int index, bonus = min(LEAST_BONUS + depth // DEPTH_PER_BONUS, <int>MOST_BONUS)
    for index in range(count):
        adjust_history(searcher, tried[index], bonus if tried[index] == cell else -bonus)


cdef int search_moves(Searcher* searcher, int alpha, int beta, int depth, Entry entry) noexcept nogil:
    cdef PointSet moves, defences
    cdef bint is_forced = is_in_check(searcher), is_listed = False, has_asked_threat = is_forced
    cdef int best = -INFINITE, best_cell = NO_CELL, first_alpha = alpha
    cdef int cell, score, reduced_by, threat = 0, rank = 0, top = -INFINITE, shortfall = 0
    cdef int next_depth = depth if is_forced else depth - PLY
    cdef int32_t ranked
    cdef int[MAX_PUNISHED] tried
    if is_forced:
        clear_points(&moves)
        add_answers(searcher, &moves)
        best = losing_score(searcher.ply, 1)
    else:
        set_legal_points(&moves, &searcher.position)

    while best < beta:
        if rank == 0 and entry.cell != NO_CELL and has_point(&moves, entry.cell):
            cell = entry.cell
        else:
            if not is_listed:
                is_listed = True
                if is_forced:
                    list_unranked(searcher, moves)
                else:
                    list_moves(searcher, &moves)
            if searcher.frame.move_count == 0:
                break
            ranked = take_best(searcher)
            top = max(top, priority_in(ranked))
            cell, shortfall = cell_in(ranked), top - priority_in(ranked)
            if rank and cell == entry.cell or threat and not has_point(&defences, cell):
                continue

        reduced_by = -1 if rank == 0 else 0 if is_forced else reduction(searcher, depth, rank, shortfall)
        if best > -PROVED and not is_forced and rank > 0 and next_depth - reduced_by < -PLY:
            break
        if must_stop(searcher):
            return 0
        score = search_move(searcher, cell, alpha, beta, next_depth, reduced_by)
        if searcher.stopped:
            return 0
        if rank < MAX_PUNISHED:
            tried[rank] = cell
        rank += 1
        if score > best or best_cell == NO_CELL and score == best:
            best, best_cell = score, cell
            alpha = max(alpha, score)
        if score < -PROVED and best < beta and not has_asked_threat:
            has_asked_threat = True
            threat = find_defences(searcher, MAX_FOURS, THREAT_FOURS_NODES, &defences)
            if threat and not is_listed:
                moves = defences

    if threat and best < losing_score(searcher.ply, threat):
        best = losing_score(searcher.ply, threat)
    if best >= beta and depth > 0 and not is_forced:
        reward_refutation(searcher, best_cell, tried, min(rank, <int>MAX_PUNISHED), depth)
    cdef int bound = LOWER if best >= beta else EXACT if best > first_alpha else UPPER
    if bound == UPPER and best > -PROVED:
        best_cell = NO_CELL
    remember(searcher, Entry(best, entry.estimate, best_cell, depth, bound))
    return best
