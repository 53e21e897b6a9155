"""What the root asks of the solver: wins to find, lines to refute, and proofs to tighten."""

from libc.stdint cimport INT64_MAX, int64_t

from pente_core.engine.scores cimport EXACT_WIN, moves_to_end
from pente_core.engine.search.hash_table cimport Entry, proves_win
from pente_core.engine.search.parameters cimport (
    LAST_NODES, MAX_EFFORT, MIN_SOLVER_NODES, SHORTENING_EFFORT, SHORTENING_NODES, SOLVER_FOURS_NODES, SOLVER_PERCENT,
    THOROUGH_NODES,
)
from pente_core.engine.search.root_moves cimport (
    Root, RootMove, end_of_open_lines, has_wins_within, is_open, mark_loss, mark_win,
)
from pente_core.engine.search.searcher cimport Searcher, descend, recall
from pente_core.engine.search.solver cimport ANY_LENGTH, FULL_EFFORT, move_effort, prove_loss, prove_win
from pente_core.engine.tactics.fours cimport find_defences, win_by_fours
from pente_core.engine.tactics.points cimport PointSet, has_point
from pente_core.engine.tactics.walk cimport Walk, is_in_check, must_stop, undo


cdef bint attack(Searcher* searcher, Root* root, int effort, int max_moves, int64_t last_node) noexcept nogil:
    """Look for wins of at most `max_moves`, until every line has one. Returns whether it had the nodes to finish."""
    cdef Walk* walk = &searcher.walk
    cdef int index, cost, length
    for index in range(root.open_end):
        cost = move_effort(index, root.moves[index].shortfall) if index >= root.lines else 0
        if cost > effort or 0 < root.moves[index].win_in <= max_moves:
            continue
        if walk.nodes >= last_node or must_stop(walk):
            return False
        descend(searcher, root.moves[index].cell)
        length = prove_loss(searcher, effort - cost, max_moves - 1, last_node)
        undo(walk)
        if length:
            mark_win(root, index, length + 1)
            if has_wins_within(root, max_moves):
                break
    return walk.nodes < last_node


cdef bint refute(
    Searcher* searcher, Root* root, int index, int effort, int max_moves, int64_t last_node
) noexcept nogil:
    """Whether the solver proves that this move loses within `max_moves`."""
    if must_stop(&searcher.walk):
        return False
    descend(searcher, root.moves[index].cell)
    cdef int length = prove_win(searcher, effort, max_moves, last_node)
    undo(&searcher.walk)
    if length:
        mark_loss(root, index, length)
    return length != 0


cdef void resume_win(Searcher* searcher, Root* root, int promised_win) noexcept nogil:
    """A proved win goes on from the table or by fours. No limit may cut this short, or the win could vanish."""
    cdef Walk* walk = &searcher.walk
    cdef int64_t node_limit = walk.bounds.nodes
    cdef Entry entry
    cdef int index
    if promised_win:
        walk.bounds.nodes = max(node_limit, <int64_t>THOROUGH_NODES)
        walk.next_check = THOROUGH_NODES // 4
        prove_win(searcher, 0, promised_win, INT64_MAX)
    entry = recall(searcher)
    for index in range(root.won, root.open_end):
        if proves_win(&entry) and root.moves[index].cell == entry.cell:
            mark_win(root, index, moves_to_end(0, entry.score))
            break
    if promised_win:
        if not 0 < root.moves[0].win_in <= promised_win:
            attack(searcher, root, FULL_EFFORT, promised_win, THOROUGH_NODES)
        walk.bounds.nodes, walk.next_check, walk.stopped = node_limit, 0, False


cdef void consult_solver(Searcher* searcher, Root* root) noexcept nogil:
    """Spend the solver's share of the nodes."""
    cdef Walk* walk = &searcher.walk

    # 1. A thorough search shows no line that loses to a short win.
    cdef int index = root.won
    while root.is_thorough and index < end_of_open_lines(root):
        index += not refute(searcher, root, index, FULL_EFFORT, EXACT_WIN, INT64_MAX)

    cdef int64_t start = walk.nodes, share = start * SOLVER_PERCENT // 100 - root.solver_nodes
    if share < MIN_SOLVER_NODES:
        return

    # 2. Up to half of the share goes on looking for a win, with more effort each time.
    while is_open(root) and root.attack_effort < MAX_EFFORT:
        if not attack(searcher, root, root.attack_effort, ANY_LENGTH, start + share // 2):
            break
        root.attack_effort += 2

    # 3. The rest goes on trying to refute the lines, the least tested first.
    cdef RootMove* move
    while is_open(root) and walk.nodes < start + share and not walk.stopped:
        index = least_checked_line(root)
        move = &root.moves[index]
        if move.check_effort >= MAX_EFFORT:
            break
        if not refute(searcher, root, index, move.check_effort, ANY_LENGTH, start + share):
            move.check_effort += 2 * (walk.nodes < start + share)
    root.solver_nodes += walk.nodes - start


cdef int least_checked_line(Root* root) noexcept nogil:
    cdef int index, least = root.won
    # The table may have dropped the work on a move while another led, so a new leader starts again.
    if root.checked_cell != root.moves[least].cell:
        root.checked_cell, root.moves[least].check_effort = root.moves[least].cell, 0
    for index in range(root.won + 1, end_of_open_lines(root)):
        if root.moves[index].check_effort < root.moves[least].check_effort:
            least = index
    return least


cdef inline int shortening_effort(int max_moves) noexcept nogil:
    return FULL_EFFORT if max_moves <= EXACT_WIN else SHORTENING_EFFORT


cdef void shorten_wins(Searcher* searcher, Root* root) noexcept nogil:
    """The first proof of a win is seldom the shortest. Look for shorter ones, once after each new win."""
    cdef int max_moves = 2
    while root.won > root.shortened_wins and max_moves < root.moves[min(root.won, root.lines) - 1].win_in:
        attack(searcher, root, shortening_effort(max_moves), max_moves, searcher.walk.nodes + SHORTENING_NODES)
        max_moves += 1
    root.shortened_wins = root.won


cdef void drop_losing_lines(Searcher* searcher, Root* root) noexcept nogil:
    """Once a move has lost, a limit can leave untried ones in the lead. Drop those that lose to fours.

    As with losses in one, no limit cuts this short and its few nodes are not counted.
    """
    cdef Walk* walk = &searcher.walk
    cdef PointSet defences
    cdef int64_t nodes = walk.nodes
    cdef int cell, length, max_moves, index = root.won
    if not (walk.stopped and is_open(root) and root.open_end < root.count and root.moves[root.open_end].win_in < -1):
        return
    walk.stopped, walk.next_check = False, INT64_MAX
    cdef int threat = 0 if is_in_check(walk) else find_defences(walk, ANY_LENGTH, SOLVER_FOURS_NODES, &defences)
    # If every move loses, a few more nodes go on making the longest loss lead.
    while index < (root.lines if walk.nodes < nodes + LAST_NODES else end_of_open_lines(root)):
        max_moves = -root.moves[index].win_in - 1 if root.moves[index].win_in else ANY_LENGTH
        length = threat
        if not 0 < threat <= max_moves or has_point(&defences, root.moves[index].cell):
            descend(searcher, root.moves[index].cell)
            length = win_by_fours(walk, max_moves, SOLVER_FOURS_NODES, &cell)
            undo(walk)
        if 0 < length <= max_moves:
            mark_loss(root, index, length)
        else:
            index += 1
    walk.stopped, walk.nodes = True, nodes


cdef void choose_longest_defences(Searcher* searcher, Root* root) noexcept nogil:
    """The length of a loss is only a bound. For each line that loses, tighten the longest until it holds."""
    cdef Walk* walk = &searcher.walk
    cdef int index, max_moves
    for index in range(root.open_end, root.lines):
        max_moves = 2
        while max_moves < -root.moves[index].win_in and not walk.stopped:
            if refute(searcher, root, index, shortening_effort(max_moves), max_moves, walk.nodes + SHORTENING_NODES):
                max_moves = 2
            else:
                max_moves += 1
