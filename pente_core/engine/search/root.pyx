"""The root of a search: iterative deepening of one or several lines, taking turns with the threat solver."""

from libc.stdint cimport INT64_MAX, int32_t, int64_t

from pente_core.engine.scores cimport EXACT_WIN, INFINITE, PLY, PROVED, moves_to_end
from pente_core.engine.search.alpha_beta cimport FIRST_MOVE, reduction, search_move
from pente_core.engine.search.ordering cimport cell_in, list_moves, moves_left, priority_in, take_best
from pente_core.engine.search.parameters cimport (
    DEFENCE_DIVISOR, DEFENCE_MS, DEFENCE_NODES, FIRST_WINDOW, MAX_EFFORT, ROOT_REDUCTION, THOROUGH_NODES,
)
from pente_core.engine.search.root_moves cimport (
    Root, RootMove, end_of_open_lines, has_wins_within, is_open, mark_loss, mark_win, move_to, sort_open_lines,
)
from pente_core.engine.search.root_proofs cimport attack, consult_solver, resume_win, shorten_wins
from pente_core.engine.search.searcher cimport Searcher, estimate_of
from pente_core.engine.search.solver cimport FULL_EFFORT, move_effort
from pente_core.engine.tactics.moves cimport play
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, clear_points, has_point
from pente_core.engine.tactics.walk cimport Bounds, Walk, add_win_points, can_win_now, is_in_check, must_stop, undo
from pente_core.support.compat cimport clock


cdef void list_root_moves(Searcher* searcher, Root* root, PointSet moves, int lines) noexcept nogil:
    """Sort the moves by policy and settle wins and losses in one, so that even the shortest search sees them."""
    cdef Walk* walk = &searcher.walk
    cdef PointSet wins, blocks
    cdef int32_t ranked
    cdef int index, top = 0, estimate = estimate_of(searcher)
    list_moves(searcher, &moves)
    root.count = root.open_end = moves_left(searcher)
    root.lines = min(lines, root.count)
    root.won = root.depth = root.shortened_wins = root.solver_nodes = 0
    root.attack_effort, root.checked_cell = move_effort(0, 0), NO_CELL
    root.is_thorough = walk.bounds.nodes >= THOROUGH_NODES
    for index in range(root.count):
        ranked = take_best(searcher)
        if index == 0:
            top = priority_in(ranked)
        root.moves[index] = RootMove(cell_in(ranked), top - priority_in(ranked), 0, estimate, 0)

    clear_points(&wins)
    add_win_points(walk, &wins, walk.position.turn)
    for index in range(root.count):
        if has_point(&wins, root.moves[index].cell):
            mark_win(root, index, 1)
    if not is_open(root):
        return

    clear_points(&blocks)
    add_win_points(walk, &blocks, walk.position.turn ^ 1)
    for index in range(root.count - 1, root.won - 1, -1):
        play(walk, root.moves[index].cell)
        if can_win_now(walk):
            # Even a hopeless block looks better than ignoring the threat.
            if has_point(&blocks, root.moves[index].cell):
                root.moves[index].shortfall = -1
            mark_loss(root, index, 1)
        undo(walk)
    walk.nodes = 0


cdef void look_for_short_wins(Searcher* searcher, Root* root, int promised_win) noexcept nogil:
    """`promised_win` is the length of a win that the last search proved, or 0."""
    if is_open(root):
        resume_win(searcher, root, promised_win)
    if is_open(root) and root.is_thorough:
        attack(searcher, root, FULL_EFFORT, EXACT_WIN, INT64_MAX)
    shorten_wins(searcher, root)


cdef bint can_deepen(Searcher* searcher, const Root* root, int max_depth) noexcept nogil:
    return is_open(root) and root.depth < max_depth and not must_stop(&searcher.walk)


cdef void search_one_deeper(Searcher* searcher, Root* root) noexcept nogil:
    deepen(searcher, root)
    consult_solver(searcher, root)
    shorten_wins(searcher, root)


cdef void hunt_win(Searcher* searcher, Root* root, int max_moves, int max_depth) noexcept nogil:
    """Look for a win of at most `max_moves`. Without one the move must still be sound, so a short search follows."""
    cdef Walk* walk = &searcher.walk
    cdef Bounds whole = walk.bounds
    cdef int effort
    if is_open(root):
        deepen(searcher, root)
    walk.bounds.nodes -= min(whole.nodes // DEFENCE_DIVISOR, <int64_t>DEFENCE_NODES)
    walk.bounds.deadline = whole.deadline - min((whole.deadline - clock()) / DEFENCE_DIVISOR, DEFENCE_MS / 1000.0)
    walk.next_check = 0
    effort = attack_harder(searcher, root, max_moves, max_depth)
    walk.bounds, walk.next_check, walk.stopped = whole, 0, False
    if is_open(root):
        walk.bounds.nodes = min(whole.nodes, walk.nodes + DEFENCE_NODES)
        while can_deepen(searcher, root, max_depth):
            search_one_deeper(searcher, root)
    root.depth = max(root.depth, min(effort, max_depth))


cdef int attack_harder(Searcher* searcher, Root* root, int max_moves, int max_depth) noexcept nogil:
    """Raise the solver's effort until it finds the win. Returns the last effort that it finished, as a depth."""
    cdef int effort = 0, finished = 0
    if max_moves <= EXACT_WIN and not has_wins_within(root, max_moves):
        attack(searcher, root, FULL_EFFORT, max_moves, INT64_MAX)
        return 0
    while root.open_end and not has_wins_within(root, max_moves) and not must_stop(&searcher.walk):
        effort = FULL_EFFORT if effort >= MAX_EFFORT else effort + 2 + effort // 8
        attack(searcher, root, effort, max_moves, INT64_MAX)
        if not searcher.walk.stopped:
            finished = effort
        if effort == FULL_EFFORT or effort >= max_depth and max_depth < MAX_DEPTH:
            break
    return finished


cdef void help_search(Searcher* searcher, Root* root, int first_depth) noexcept nogil:
    """Fill the shared table for the leading thread."""
    root.depth = first_depth
    while can_deepen(searcher, root, MAX_DEPTH):
        deepen(searcher, root)


cdef void deepen(Searcher* searcher, Root* root) noexcept nogil:
    """Search every open line one ply deeper."""
    cdef int index = root.won, proofs, won, cell, _contest

    # 1. Each line but the last is searched on its own. A proof reorders the lines, so then they start again.
    while index < end_of_open_lines(root) - 1 and not searcher.walk.stopped:
        proofs = root.won - root.open_end
        settle_line(searcher, root, index, False)
        index = index + 1 if proofs == root.won - root.open_end else root.won

    # 2. The last line defends its place against all other moves. If it rises, the new last line must do so too.
    for _contest in range(root.lines):
        if not is_open(root) or searcher.walk.stopped:
            break
        index = end_of_open_lines(root) - 1
        won = root.won
        settle_line(searcher, root, index, True)
        cell = root.moves[index].cell
        sort_open_lines(root)
        if root.moves[index].cell == cell and root.won == won:
            break
    sort_open_lines(root)
    root.depth += not searcher.walk.stopped


cdef void settle_line(Searcher* searcher, Root* root, int line, bint is_contested) noexcept nogil:
    """Search a line in a window round its last score, which widens until it holds the new one."""
    cdef int best, width = FIRST_WINDOW, alpha = -PROVED, beta = PROVED, won = root.won, open_end = root.open_end
    if root.depth >= 3:
        alpha, beta = root.moves[line].score - width, root.moves[line].score + width
    while True:
        best = search_root(searcher, root, line, is_contested, alpha, beta)
        if searcher.walk.stopped or alpha < best < beta or root.won != won:
            return
        if root.open_end <= line or root.open_end != open_end and not is_contested:
            return
        width *= 2
        if best <= alpha:
            alpha = max(best - width, -<int>PROVED)
        else:
            beta = min(best + width, <int>PROVED)


cdef int search_root(Searcher* searcher, Root* root, int line, bint is_contested, int alpha, int beta) noexcept nogil:
    """The best score of the move at `line` and, if it is contested, of the open moves after it. That move leads."""
    cdef Walk* walk = &searcher.walk
    cdef int score, reduced_by, index = line, best = -INFINITE, depth = (root.depth + 1) * PLY
    while index < root.open_end and best < beta and not must_stop(walk):
        reduced_by = reduction(depth, index, root.moves[index].shortfall) * ROOT_REDUCTION // 64
        if index == line:
            reduced_by = FIRST_MOVE
        if reduced_by > depth + PLY and not is_in_check(walk):
            index += 1
            continue
        score = search_move(searcher, root.moves[index].cell, alpha, beta, depth - PLY, reduced_by)
        if walk.stopped:
            break
        if score < -PROVED:
            mark_loss(root, index, moves_to_end(0, score))
        else:
            if score > PROVED:
                mark_win(root, index, moves_to_end(0, score))
            elif score > alpha or index == line:
                root.moves[index].score, alpha = score, max(alpha, score)
                move_to(root, index, line)
            best = max(best, score)
            index += 1
        if not is_contested:
            break
    return best
