"""The line of play that a finished search expects, read back from the table."""

from libc.stdint cimport INT64_MAX

from pente_core.rules.position cimport has_just_won, is_full, is_legal
from pente_core.engine.tactics.moves cimport play
from pente_core.engine.search.ordering cimport cell_in, list_moves, take_best
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, clear_points, pop_point, set_legal_points
from pente_core.engine.search.solver cimport prove_win
from pente_core.engine.tactics.walk cimport (
    MAX_PLY, Searcher, add_answers, add_win_points, can_win_now, is_in_check, recall, undo,
)
from pente_core.engine.search.hash_table cimport Entry, proves_loss


cdef int expected_line(Searcher* searcher, int first_cell, int win_in, int depth, int* cells) noexcept nogil:
    """Write up to MAX_PLY cells and return their number. A proved line runs to the winning move."""
    cdef int length = 0, cell = first_cell
    cdef int plies = min(2 * win_in - 1 if win_in > 0 else -2 * win_in if win_in else max(depth, 1), <int>MAX_PLY)
    while cell != NO_CELL:
        cells[length] = cell
        length += 1
        play(searcher, cell)
        if length == plies or has_just_won(&searcher.position, searcher.frame.effect) or is_full(&searcher.position):
            break
        if win_in == 0:
            cell = stored_move(searcher)
        elif (plies - length) % 2:
            cell = winning_move(searcher, (plies - length + 1) // 2)
        else:
            cell = toughest_move(searcher, (plies - length) // 2)
    while searcher.ply:
        undo(searcher)
    return length


cdef int stored_move(const Searcher* searcher) noexcept nogil:
    cdef int cell = recall(searcher).cell
    return cell if cell != NO_CELL and is_legal(&searcher.position, cell) else NO_CELL


cdef int winning_move(Searcher* searcher, int max_moves) noexcept nogil:
    cdef PointSet wins
    if can_win_now(searcher):
        clear_points(&wins)
        add_win_points(searcher, &wins, searcher.position.turn)
        return pop_point(&wins)
    return stored_move(searcher) if prove_win(searcher, 0, max_moves, INT64_MAX) else NO_CELL


cdef int toughest_move(Searcher* searcher, int max_moves) noexcept nogil:
    cdef Entry entry = recall(searcher)
    cdef PointSet moves
    cdef int cell, length, longest = -1, toughest = stored_move(searcher)
    if proves_loss(&entry) and toughest != NO_CELL:
        return toughest
    if is_in_check(searcher):
        clear_points(&moves)
        add_answers(searcher, &moves)
    else:
        set_legal_points(&moves, &searcher.position)
    list_moves(searcher, &moves)
    while searcher.frame.move_count and longest < max_moves:
        cell = cell_in(take_best(searcher))
        play(searcher, cell)
        length = prove_win(searcher, 0, max_moves, INT64_MAX)
        undo(searcher)
        if length > longest:
            longest, toughest = length, cell
    return toughest
