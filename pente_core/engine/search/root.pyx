"""The root of a search: iterative deepening, taking turns with the threat solver."""

from libc.stdint cimport INT64_MAX, int32_t, int64_t

from pente_core.engine.tactics.moves cimport play
from pente_core.engine.network.evaluation cimport evaluate
from pente_core.engine.search.ordering cimport cell_in, list_moves, priority_in, take_best
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, clear_points, has_point
from pente_core.engine.scores cimport INFINITE, PLY, PROVED, moves_to_end
from pente_core.engine.search.alpha_beta cimport reduction, search_move
from pente_core.engine.search.solver cimport ANY_LENGTH, FULL_EFFORT, move_effort, prove_loss, prove_win
from pente_core.engine.tactics.walk cimport (
    Searcher, add_win_points, can_win_now, is_in_check, must_stop, recall, undo,
)
from pente_core.engine.search.hash_table cimport Entry, proves_win


cdef enum:
    # A search with this many nodes can afford to try every move for a short win.
    THOROUGH_NODES = 20000
    SOLVER_PERCENT = 8
    MIN_SOLVER_NODES = 100
    MAX_EFFORT = 200
    SHORTENING_EFFORT = 16
    SHORTENING_NODES = 20000
    FIRST_WINDOW = 30


cdef void list_root_moves(Searcher* searcher, Root* root, PointSet moves) noexcept nogil:
    """Sort the moves by policy and settle wins and losses in one, so that even the shortest search sees them."""
    cdef PointSet wins, blocks
    cdef int32_t ranked
    cdef int index, top = 0
    clear_points(&wins)
    add_win_points(searcher, &wins, searcher.position.turn)
    clear_points(&blocks)
    add_win_points(searcher, &blocks, searcher.position.turn ^ 1)
    list_moves(searcher, &moves)
    root.count = root.open_count = searcher.frame.move_count
    root.win_in = root.depth = root.solver_nodes = 0
    root.attack_effort, root.checked_cell = move_effort(0, 0), NO_CELL
    root.score = evaluate(&searcher.accumulator, &searcher.position)
    for index in range(root.count):
        ranked = take_best(searcher)
        if index == 0:
            top = priority_in(ranked)
        root.moves[index] = RootMove(cell_in(ranked), top - priority_in(ranked), 0)
    for index in range(root.count):
        if has_point(&wins, root.moves[index].cell):
            mark_win(root, index, 1)
            return
    for index in range(root.count - 1, -1, -1):
        play(searcher, root.moves[index].cell)
        if can_win_now(searcher):
            # Even a hopeless block looks better than ignoring the threat.
            if has_point(&blocks, root.moves[index].cell):
                root.moves[index].shortfall = -1
            mark_loss(root, index, 1)
        undo(searcher)
    searcher.nodes = 0


cdef void move_to(Root* root, int index, int target) noexcept nogil:
    cdef RootMove move = root.moves[index]
    cdef int step = 1 if target > index else -1
    while index != target:
        root.moves[index] = root.moves[index + step]
        index += step
    root.moves[target] = move


cdef void mark_win(Root* root, int index, int length) noexcept nogil:
    root.win_in = length
    move_to(root, index, 0)


cdef inline bint is_tougher(const RootMove* move, const RootMove* other) noexcept nogil:
    return move.loses_in > other.loses_in or move.loses_in == other.loses_in and move.shortfall < other.shortfall


cdef void mark_loss(Root* root, int index, int length) noexcept nogil:
    """Lost moves stay sorted by how long they last."""
    cdef int target
    if root.moves[index].loses_in == 0:
        root.open_count -= 1
    root.moves[index].loses_in = length
    target = max(index, root.open_count)
    while target + 1 < root.count and is_tougher(&root.moves[target + 1], &root.moves[index]):
        target += 1
    move_to(root, index, target)


cdef inline bint is_open(const Root* root) noexcept nogil:
    return root.win_in == 0 and root.open_count > 0


cdef void lead_search(Searcher* searcher, Root* root, int max_depth, int promised_win) noexcept nogil:
    """`promised_win` is the length of a win that the last search proved, or 0."""
    cdef bint is_thorough = searcher.node_limit >= THOROUGH_NODES
    if is_open(root):
        resume_win(searcher, root, promised_win)
    if is_open(root) and is_thorough:
        attack(searcher, root, FULL_EFFORT, EXACT_WIN, INT64_MAX)
    while is_open(root) and root.depth < max_depth and not must_stop(searcher):
        deepen(searcher, root)
        consult_solver(searcher, root, is_thorough)
    if root.win_in:
        shorten_win(searcher, root)
    elif root.open_count == 0:
        choose_longest_defence(searcher, root)


cdef void hunt_win(Searcher* searcher, Root* root, int max_moves) noexcept nogil:
    """Give the solver every node, to look for a win of at most `max_moves`."""
    cdef int effort = 0
    if is_open(root):
        deepen(searcher, root)
    while root.open_count and not 0 < root.win_in <= max_moves and effort < FULL_EFFORT and not must_stop(searcher):
        effort = FULL_EFFORT if max_moves <= EXACT_WIN or effort >= MAX_EFFORT else effort + 2 + effort // 8
        attack(searcher, root, effort, max_moves, INT64_MAX)
    if root.win_in == 0 and root.open_count == 0:
        choose_longest_defence(searcher, root)


cdef void help_search(Searcher* searcher, Root* root, int first_depth) noexcept nogil:
    """Fill the shared table for the leading thread."""
    root.depth = first_depth
    while is_open(root) and root.depth < MAX_DEPTH and not must_stop(searcher):
        deepen(searcher, root)


cdef void resume_win(Searcher* searcher, Root* root, int promised_win) noexcept nogil:
    """A proved win goes on from the table or by fours. No limit may cut this short, or the win could vanish."""
    cdef int64_t node_limit = searcher.node_limit
    cdef Entry entry
    cdef int index
    if promised_win:
        searcher.node_limit = max(node_limit, <int64_t>THOROUGH_NODES)
        searcher.next_check = THOROUGH_NODES // 4
        prove_win(searcher, 0, promised_win, INT64_MAX)
    entry = recall(searcher)
    for index in range(root.open_count):
        if proves_win(&entry) and root.moves[index].cell == entry.cell:
            mark_win(root, index, moves_to_end(0, entry.score))
            break
    if promised_win:
        if not 0 < root.win_in <= promised_win:
            attack(searcher, root, FULL_EFFORT, promised_win, THOROUGH_NODES)
        searcher.node_limit, searcher.next_check, searcher.stopped = node_limit, 0, False


cdef void deepen(Searcher* searcher, Root* root) noexcept nogil:
    """Search one ply deeper, in a window round the last score that widens until it holds the new one."""
    cdef int best, width = FIRST_WINDOW, alpha = -PROVED, beta = PROVED
    if root.depth >= 3:
        alpha, beta = root.score - width, root.score + width
    while True:
        best = search_root(searcher, root, alpha, beta, (root.depth + 1) * PLY)
        if searcher.stopped:
            return
        if alpha < best < beta or not is_open(root):
            root.depth += 1
            return
        width *= 2
        if best <= alpha:
            alpha = max(best - width, -<int>PROVED)
        else:
            beta = min(best + width, <int>PROVED)


cdef int search_root(Searcher* searcher, Root* root, int alpha, int beta, int depth) noexcept nogil:
    cdef int score, reduced_by, index = 0, best = -INFINITE
    while index < root.open_count and best < beta and not must_stop(searcher):
        reduced_by = reduction(searcher, depth, index, root.moves[index].shortfall) * 7 // 8 if index else -1
        if reduced_by > depth + PLY and not is_in_check(searcher):
            index += 1
            continue
        score = search_move(searcher, root.moves[index].cell, alpha, beta, depth - PLY, reduced_by)
        if searcher.stopped:
            break
        if score < -PROVED:
            mark_loss(root, index, moves_to_end(0, score))
            continue
        if score > PROVED:
            mark_win(root, index, moves_to_end(0, score))
        elif score > alpha:
            alpha = root.score = score
            move_to(root, index, 0)
        elif index == 0:
            root.score = score
        best = max(best, score)
        index += 1
    return best


cdef bint attack(Searcher* searcher, Root* root, int effort, int max_moves, int64_t last_node) noexcept nogil:
    """Ask the solver for a win of at most `max_moves`. Returns whether it had the nodes to finish."""
    cdef int index, cost, length
    for index in range(root.open_count):
        cost = move_effort(index, root.moves[index].shortfall) if index else 0
        if cost > effort:
            continue
        if searcher.nodes >= last_node or must_stop(searcher):
            return False
        play(searcher, root.moves[index].cell)
        length = prove_loss(searcher, effort - cost, max_moves - 1, last_node)
        undo(searcher)
        if length:
            mark_win(root, index, length + 1)
            break
    return searcher.nodes < last_node


cdef bint refute_best(Searcher* searcher, Root* root, int effort, int max_moves, int64_t last_node) noexcept nogil:
    """Whether the solver proves that the best move loses within `max_moves`."""
    if must_stop(searcher):
        return False
    play(searcher, root.moves[0].cell)
    cdef int length = prove_win(searcher, effort, max_moves, last_node)
    undo(searcher)
    if length:
        mark_loss(root, 0, length)
    return length != 0


cdef void consult_solver(Searcher* searcher, Root* root, bint is_thorough) noexcept nogil:
    """Spend the solver's share of the nodes, half on attack and half on checking the best move."""
    while is_thorough and is_open(root) and refute_best(searcher, root, FULL_EFFORT, EXACT_WIN, INT64_MAX):
        pass
    cdef int64_t start = searcher.nodes, share = start * SOLVER_PERCENT // 100 - root.solver_nodes
    if share < MIN_SOLVER_NODES:
        return
    while is_open(root) and root.attack_effort < MAX_EFFORT:
        if not attack(searcher, root, root.attack_effort, ANY_LENGTH, start + share // 2):
            break
        root.attack_effort += 2
    while is_open(root) and searcher.nodes < start + share and not searcher.stopped:
        if root.checked_cell != root.moves[0].cell:
            root.checked_cell, root.check_effort = root.moves[0].cell, 0
        if root.check_effort >= MAX_EFFORT:
            break
        if not refute_best(searcher, root, root.check_effort, ANY_LENGTH, start + share):
            root.check_effort += 2 * (searcher.nodes < start + share)
    root.solver_nodes += searcher.nodes - start


cdef inline int shortening_effort(int max_moves) noexcept nogil:
    return FULL_EFFORT if max_moves <= EXACT_WIN else SHORTENING_EFFORT


cdef void shorten_win(Searcher* searcher, Root* root) noexcept nogil:
    cdef int max_moves = 2
    while max_moves < root.win_in:
        attack(searcher, root, shortening_effort(max_moves), max_moves, searcher.nodes + SHORTENING_NODES)
        max_moves += 1


cdef void choose_longest_defence(Searcher* searcher, Root* root) noexcept nogil:
    """Every move loses, but each length is only a bound. Tighten the longest until it holds."""
    cdef int max_moves = 2
    while max_moves < root.moves[0].loses_in and not searcher.stopped:
        if refute_best(searcher, root, shortening_effort(max_moves), max_moves, searcher.nodes + SHORTENING_NODES):
            max_moves = 2
        else:
            max_moves += 1
    root.win_in = -root.moves[0].loses_in
