"""Principal-variation search.

No move is pruned while the best so far is a proved loss, unless it is proved to lose too.
That one rule keeps every winning or losing score a proof, however much is pruned elsewhere.
Windows stay within ±PROVED, so the first proof of a win ends a node. The root looks for shorter ones.
"""

from libc.stdint cimport int32_t, uint64_t

from pente_core.engine.network.evaluation cimport PRIORITY_PER_LOGIT
from pente_core.engine.scores cimport INFINITE, NO_SCORE, PLY, PROVED, is_proved, losing_score, winning_score
from pente_core.engine.search.hash_table cimport EXACT, LOWER, UNTHREATENED, UPPER, Entry, prefetch_entry, probe
from pente_core.engine.search.ordering cimport (
    adjust_history, cell_in, has_moves, lead_of, list_likely_first, list_unranked, priority_in, take_best,
)
from pente_core.engine.search.parameters cimport (
    ANSWER_COST, DEPTH_PER_BONUS, EXTENSION_DEPTH, EXTENSION_PER_LOGIT, FUTILITY_MARGIN, FUTILITY_PER_PLY,
    LEAF_FOURS_NODES, LEAST_BONUS, MAX_PUNISHED, MOST_BONUS, MOST_DEFICIT, PRUNING_DEPTH, RANK_DIVISOR,
    REDUCTION_ALLOWANCE, REDUCTION_PER_DEFICIT, REDUCTION_PER_LOGIT, THREAT_FOURS_NODES, UNKNOWN_DEPTH,
    UNKNOWN_REDUCTION,
)
from pente_core.engine.search.searcher cimport Searcher, estimate_of, remember, shortlist_of
from pente_core.engine.tactics.fours cimport find_defences, win_by_fours
from pente_core.engine.tactics.moves cimport make_move
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, has_point
from pente_core.engine.tactics.walk cimport (
    MAX_FOURS, MAX_PLY, Walk, can_win_now, effect_at, is_in_check, key_after, must_stop, set_answers, stone_key,
    turn_key, undo,
)
from pente_core.rules.position cimport is_full, is_legal
from pente_core.support.compat cimport highest_bit, prefetch


cdef inline bint is_futile(int estimate, int alpha, int beta, int depth) noexcept nogil:
    """Whether the network's estimate is so high that no reply is likely to bring it below beta."""
    cdef bint may_prune = beta - alpha == 1 and -PROVED < alpha < PROVED - 1
    cdef int margin = FUTILITY_MARGIN + FUTILITY_PER_PLY * depth // PLY
    return estimate >= beta and (depth <= 0 or may_prune and estimate - margin >= beta)


cdef int search_after(Searcher* searcher, int cell, int alpha, int beta, int depth) noexcept nogil:
    """The opponent's score after a move. The hash table settles about half of them, and those are never made."""
    cdef Walk* walk = &searcher.walk
    cdef int score, effect = effect_at(walk, cell)
    cdef uint64_t key = key_after(walk, cell, effect)
    cdef Entry entry = probe(searcher.table, key, walk.ply + 1)
    if is_proved(entry.score) or (
        entry.depth >= depth and beta - alpha == 1 and entry.bound & (LOWER if entry.score >= beta else UPPER)
    ):
        walk.nodes += 1
        return entry.score
    if entry.estimate != NO_SCORE and is_futile(entry.estimate, alpha, beta, depth):
        walk.nodes += 1
        return entry.estimate
    prefetch(shortlist_of(searcher, key))
    if entry.cell != NO_CELL:
        prefetch_entry(searcher.table, key ^ turn_key() ^ stone_key(walk.position.turn ^ 1, entry.cell))
    make_move(walk, cell, effect, key)
    score = search(searcher, alpha, beta, depth, entry)
    undo(walk)
    return score


cdef inline int search(Searcher* searcher, int alpha, int beta, int depth, Entry entry) noexcept nogil:
    """A fail-soft score. It means nothing once the walk has stopped."""
    cdef Walk* walk = &searcher.walk
    cdef int cell, length, ply = walk.ply

    # 1. The game ends here, or with the next move.
    if can_win_now(walk):
        return winning_score(ply, 1)
    if is_full(&walk.position):
        return 0
    if ply >= MAX_PLY:
        return estimate_of(searcher)

    # 2. A threat to win at once must be answered, at any depth.
    if is_in_check(walk):
        return search_moves(searcher, alpha, beta, depth, entry)

    # 3. Futility, for a position whose estimate the table did not have.
    if entry.estimate == NO_SCORE:
        entry.estimate = estimate_of(searcher)
    cdef int estimate = entry.estimate
    if is_futile(estimate, alpha, beta, depth):
        if not entry.bound:
            remember(searcher, Entry(estimate, estimate, NO_CELL, 0, LOWER))
        return estimate

    # 4. Look for a win by fours, unless an earlier visit did.
    if entry.depth == 0 and not entry.bound & UPPER:
        length = win_by_fours(walk, MAX_FOURS, LEAF_FOURS_NODES, &cell)
        if length:
            remember(searcher, Entry(winning_score(ply, length), estimate, cell, 0, LOWER))
            return winning_score(ply, length)

    # 5. A leaf takes the estimate. Any other node searches its moves, less deeply if it is new.
    if depth <= 0:
        if entry.depth == 0:
            remember(searcher, Entry(estimate, estimate, NO_CELL, 0, EXACT))
        return estimate
    if entry.cell == NO_CELL and depth > UNKNOWN_DEPTH:
        depth -= UNKNOWN_REDUCTION
    return search_moves(searcher, alpha, beta, depth, entry)


cdef inline int log2_eighths(int number) noexcept nogil:
    """8 log2(number), to within one."""
    cdef int whole = highest_bit(number)
    return 8 * whole + (number * 8 >> whole) - 8


cdef int reduction(int depth, int rank, int shortfall) noexcept nogil:
    """How much less deeply to search the move of this rank, whose priority falls short of the best by so much."""
    cdef int by_rank = log2_eighths(rank + 1) * log2_eighths(depth // PLY + 1) // RANK_DIVISOR
    return by_rank + shortfall * REDUCTION_PER_LOGIT // (PLY * PRIORITY_PER_LOGIT)


cdef int search_move(Searcher* searcher, int cell, int alpha, int beta, int depth, int reduced_by) noexcept nogil:
    """The score of a move that does not end the game."""
    if reduced_by == FIRST_MOVE:
        return -search_after(searcher, cell, -beta, -alpha, depth)
    # A later move must beat alpha at its reduced depth, and then at the full depth, to earn the whole window.
    cdef int score = -search_after(searcher, cell, -alpha - 1, -alpha, depth - reduced_by)
    if score > alpha and reduced_by > 0 and depth > 0 and not must_stop(&searcher.walk):
        score = -search_after(searcher, cell, -alpha - 1, -alpha, depth)
    if alpha < score < beta and not must_stop(&searcher.walk):
        score = -search_after(searcher, cell, -beta, -alpha, depth)
    return score


cdef inline void reward_refutation(Searcher* searcher, int cell, const int* tried, int count, int depth) noexcept nogil:
    """Raise the history of the move that cut the search off, and lower that of the moves tried before it."""
    cdef int index, bonus = min(LEAST_BONUS + depth // DEPTH_PER_BONUS, <int>MOST_BONUS)
    for index in range(count):
        adjust_history(searcher, tried[index], bonus if tried[index] == cell else -bonus)


cdef int search_moves(Searcher* searcher, int alpha, int beta, int depth, Entry entry) noexcept nogil:
    cdef Walk* walk = &searcher.walk
    cdef PointSet answers, defences
    cdef bint is_forced = is_in_check(walk), is_listed = False
    cdef bint has_asked_threat = is_forced or entry.bound & UNTHREATENED
    cdef int best = -INFINITE, best_cell = NO_CELL, first_alpha = alpha
    cdef int cell, score, reduced_by, threat = 0, rank = 0, top = -INFINITE, shortfall = 0, extension = 0, deficit = 0
    cdef int32_t ranked
    cdef int[MAX_PUNISHED] tried

    # 1. Against a win point only the answers count. They cost no depth, and every other move loses at once.
    #    Otherwise an obvious first move gets more depth, and the rest get less the further behind the side is.
    cdef int next_depth = depth - (ANSWER_COST if is_forced else PLY)
    if is_forced:
        set_answers(walk, &answers)
        best = losing_score(walk.ply, 1)
    else:
        if depth > EXTENSION_DEPTH:
            is_listed = True
            list_likely_first(searcher)
            extension = min(lead_of(searcher, entry.cell) * EXTENSION_PER_LOGIT // (PLY * PRIORITY_PER_LOGIT), PLY - 1)
        deficit = max(-<int>MOST_DEFICIT, min(alpha - entry.estimate, <int>MOST_DEFICIT))
        deficit = deficit * REDUCTION_PER_DEFICIT // 1024

    while best < beta:
        # 2. The hash table's move goes first. If it cuts off, the others are never ranked.
        if rank == 0 and entry.cell != NO_CELL and (
            has_point(&answers, entry.cell) if is_forced else is_legal(&walk.position, entry.cell)
        ):
            cell = entry.cell
        else:
            if not is_listed:
                is_listed = True
                if is_forced:
                    list_unranked(searcher, answers)
                else:
                    list_likely_first(searcher)
            if not has_moves(searcher, &defences if threat else NULL):
                break
            ranked = take_best(searcher)
            top = max(top, priority_in(ranked))
            cell, shortfall = cell_in(ranked), top - priority_in(ranked)
            if rank and cell == entry.cell or threat and not has_point(&defences, cell):
                continue

        # 3. Late moves get less depth. Once there is none left, the rest are pruned, unless all so far lose.
        if rank == 0 or is_forced:
            reduced_by = FIRST_MOVE if rank == 0 else 0
        else:
            reduced_by = max(reduction(depth, rank, shortfall) + deficit - REDUCTION_ALLOWANCE, 0)
        if best > -PROVED and not is_forced and rank > 0 and next_depth - reduced_by < -PRUNING_DEPTH:
            break

        # 4. Search the move.
        if must_stop(walk):
            return 0
        score = search_move(searcher, cell, alpha, beta, next_depth + (0 if rank else extension), reduced_by)
        if walk.stopped:
            return 0
        if rank < MAX_PUNISHED:
            tried[rank] = cell
        rank += 1
        if score > best or best_cell == NO_CELL and score == best:
            best, best_cell = score, cell
            alpha = max(alpha, score)

        # 5. A move that loses suggests a threat. If the opponent has a win by fours, only its defences are left.
        if score < -PROVED and best < beta and not has_asked_threat:
            has_asked_threat = True
            threat = find_defences(walk, MAX_FOURS, THREAT_FOURS_NODES, &defences)

    # 6. The moves that step 5 skipped lose to the threat, which may still take longer than the ones searched.
    if threat and best < losing_score(walk.ply, threat):
        best = losing_score(walk.ply, threat)

    # 7. Learn from a cutoff, and store the result.
    if best >= beta and depth > 0 and not is_forced:
        reward_refutation(searcher, best_cell, tried, min(rank, <int>MAX_PUNISHED), depth)
    cdef int bound = LOWER if best >= beta else EXACT if best > first_alpha else UPPER
    if bound == UPPER and best > -PROVED:
        best_cell = NO_CELL
    if has_asked_threat and not threat:
        bound |= UNTHREATENED
    remember(searcher, Entry(best, entry.estimate, best_cell, depth, bound))
    return best
