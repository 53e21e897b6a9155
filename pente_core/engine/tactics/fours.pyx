"""Wins in which every move makes a win point: fours, and captures or capture threats near five pairs.

The attacker's moves are chosen loosely and the defender gets every answer, so each win found is a proof.
"""

from libc.stdint cimport int64_t, uint32_t
from libc.stdlib cimport abs

from pente_core.rules.position cimport (
    CAPTURE_RAYS, PAIRS_TO_WIN, column_of, empty_columns, line_of, place_of, row_of, step_of, stones_around,
)
from pente_core.engine.tactics.moves cimport play
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, add_point, clear_points, has_point, pop_point, remove_point
from pente_core.engine.tactics.walk cimport (
    MAX_FOURS, Searcher, add_answers, add_points, add_win_points, can_win_now, is_in_check, must_stop, pass_turn,
    undo,
)
from pente_core.engine.tactics.threats cimport (
    CAPTURE, CAPTURE_THREAT, FOUR, OPEN_FOUR, can_reach_pairs, has_threat,
)


cdef struct Hunt:
    int64_t last_node
    int first_cell
    # When given, collects each point where one more defending stone could spoil the proof.
    PointSet* zone


cdef int win_by_fours(Searcher* searcher, int max_moves, int max_nodes, int* first_cell) noexcept nogil:
    """The length of a win for the side to move, or 0. It finds every win in two, whatever `max_nodes` is."""
    cdef Hunt hunt = Hunt(searcher.nodes + max_nodes, NO_CELL, NULL)
    cdef int length = attack(searcher, &hunt, min(max_moves, <int>MAX_FOURS), NO_CELL)
    first_cell[0] = hunt.first_cell
    return length


cdef int find_defences(Searcher* searcher, int max_moves, int max_nodes, PointSet* defences) noexcept nogil:
    """The length of the win that the opponent threatens, or 0. Any move outside `defences` loses to it.

    A quiet move changes the proof only if its stone takes a point that the attack uses, gives the defender a
    capture or a four on the way, or is itself captured. The zone holds all of those points.
    """
    cdef Hunt hunt = Hunt(searcher.nodes + max_nodes, NO_CELL, defences)
    cdef int row, length
    clear_points(defences)
    pass_turn(searcher)
    length = attack(searcher, &hunt, min(max_moves, <int>MAX_FOURS), NO_CELL)
    undo(searcher)
    if length:
        add_points(searcher, defences, CAPTURE, searcher.position.turn)
        # The proof may use points that only a capture empties.
        defences.used_rows = 0
        for row in range(searcher.position.size):
            defences.rows[row] &= empty_columns(&searcher.position, row)
            defences.used_rows |= <uint32_t>(defences.rows[row] != 0) << row
    return length


cdef inline bint are_in_line(int cell, int other) noexcept nogil:
    cdef int across = abs(column_of(cell) - column_of(other)), up = abs(row_of(cell) - row_of(other))
    return max(across, up) <= 4 and (across == 0 or up == 0 or across == up)


cdef inline bint races_for_pairs(const Searcher* searcher, int colour) noexcept nogil:
    """Whether one more capture threat could make a win point."""
    return searcher.position.pairs[colour] == PAIRS_TO_WIN - 1 or can_reach_pairs(
        &searcher.frame.threats, &searcher.geometry, &searcher.position, colour, PAIRS_TO_WIN - 1, NULL
    )


cdef int attack(Searcher* searcher, Hunt* hunt, int max_moves, int previous) noexcept nogil:
    """After the first move, plain fours must follow on from the `previous` one: others only reorder the line."""
    cdef int cell, length, attacker = searcher.position.turn
    cdef PointSet sharp, fours, answers
    cdef bint must_answer = is_in_check(searcher)
    if can_win_now(searcher):
        clear_points(&sharp)
        add_win_points(searcher, &sharp, attacker)
        hunt.first_cell = pop_point(&sharp)
        if hunt.zone != NULL:
            add_point(hunt.zone, hunt.first_cell)
        return 1
    if max_moves < 2 or not (
        has_threat(&searcher.frame.threats, FOUR, attacker) or has_threat(&searcher.frame.threats, CAPTURE, attacker)
        or searcher.position.pairs[attacker] == PAIRS_TO_WIN - 1
    ):
        return 0

    clear_points(&sharp)
    clear_points(&fours)
    add_points(searcher, &sharp, OPEN_FOUR, attacker)
    add_points(searcher, &sharp, CAPTURE, attacker)
    if races_for_pairs(searcher, attacker):
        add_points(searcher, &sharp, CAPTURE_THREAT, attacker)
    add_points(searcher, &fours, FOUR, attacker)
    if must_answer:
        clear_points(&answers)
        add_answers(searcher, &answers)

    while sharp.used_rows or fours.used_rows:
        if sharp.used_rows:
            cell = pop_point(&sharp)
            remove_point(&fours, cell)
        else:
            cell = pop_point(&fours)
            if previous != NO_CELL and not must_answer and not are_in_line(cell, previous):
                continue
        if must_answer and not has_point(&answers, cell):
            continue
        if searcher.nodes >= hunt.last_node:
            if previous != NO_CELL:
                return 0
            max_moves = 2
        if must_stop(searcher):
            return 0
        play(searcher, cell)
        length = defend(searcher, hunt, max_moves - 1) if is_in_check(searcher) and not can_win_now(searcher) else 0
        undo(searcher)
        if length:
            hunt.first_cell = cell
            if hunt.zone != NULL:
                add_point(hunt.zone, cell)
                add_prey(searcher, hunt.zone, cell)
            return length + 1
    return 0


cdef int defend(Searcher* searcher, Hunt* hunt, int max_moves) noexcept nogil:
    """The defender faces a win point and has none. Returns the attacker's longest win from here, or 0."""
    cdef int cell, length, longest = 1, defender = searcher.position.turn, previous = searcher.frame.cell
    cdef PointSet answers
    cdef bint has_captured = searcher.frame.effect & CAPTURE_RAYS != 0
    clear_points(&answers)
    add_answers(searcher, &answers)
    while answers.used_rows:
        cell = pop_point(&answers)
        if must_stop(searcher):
            return 0
        play(searcher, cell)
        # A capture changes lines elsewhere, so any four may follow it.
        length = attack(searcher, hunt, max_moves, NO_CELL if has_captured or searcher.frame.effect else previous)
        undo(searcher)
        if length == 0:
            return 0
        longest = max(longest, length)
    if hunt.zone != NULL:
        add_answers(searcher, hunt.zone)
        add_points(searcher, hunt.zone, FOUR, defender)
        add_points(searcher, hunt.zone, CAPTURE_THREAT, defender)
    return longest


cdef void add_prey(const Searcher* searcher, PointSet* zone, int cell) noexcept nogil:
    """Add the points where a defending stone would complete a pair that the move on `cell` captures."""
    cdef int direction, sign, near, far, attacker = searcher.position.turn
    cdef uint32_t own, enemy, empty
    for direction in range(4):
        own = stones_around(&searcher.position, attacker, cell, direction)
        enemy = stones_around(&searcher.position, attacker ^ 1, cell, direction)
        empty = searcher.geometry.on_board[direction][line_of(cell, direction)] >> place_of(cell, direction)
        empty &= ~(own | enemy)
        for sign in range(-1, 2, 2):
            near, far = 4 + sign, 4 + 2 * sign
            if own >> (4 + 3 * sign) & 1:
                if empty >> near & enemy >> far & 1:
                    add_point(zone, cell + sign * step_of(direction))
                if enemy >> near & empty >> far & 1:
                    add_point(zone, cell + 2 * sign * step_of(direction))
