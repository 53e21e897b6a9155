"""Wins in which every move makes a win point: fours, and captures or capture threats near the goal.

The attacker's moves are chosen loosely and the defender gets every answer, so each win found is a proof.
"""

from libc.stdint cimport int64_t, uint32_t
from libc.stdlib cimport abs

from pente_core.rules.position cimport (
    CAPTURE_RAYS, column_of, empty_columns, line_of, place_of, row_of, step_of, stones_around,
)
from pente_core.engine.tactics.moves cimport play
from pente_core.engine.tactics.points cimport (
    NO_CELL, PointSet, add_point, clear_points, has_point, pop_point, remove_point,
)
from pente_core.engine.tactics.walk cimport (
    MAX_FOURS, Walk, add_points, add_win_points, can_win_now, is_in_check, must_stop, pass_turn, set_answers,
    undo,
)
from pente_core.engine.tactics.threats cimport (
    CAPTURE, CAPTURE_THREAT, FOUR, OPEN_FOUR, can_capture_up_to, has_threat,
)


cdef struct Hunt:
    int64_t last_node
    int first_cell
    # When given, collects each point where one more defending stone could spoil the proof.
    PointSet* zone


cdef int win_by_fours(Walk* walk, int max_moves, int max_nodes, int* first_cell) noexcept nogil:
    """The length of a win for the side to move, or 0. It finds every win in two, whatever `max_nodes` is."""
    cdef Hunt hunt = Hunt(walk.nodes + max_nodes, NO_CELL, NULL)
    cdef int length = attack(walk, &hunt, min(max_moves, <int>MAX_FOURS), NO_CELL)
    first_cell[0] = hunt.first_cell
    return length


cdef int find_defences(Walk* walk, int max_moves, int max_nodes, PointSet* defences) noexcept nogil:
    """The length of the win that the opponent threatens, or 0. Any move outside `defences` loses to it.

    A quiet move changes the proof only if its stone takes a point that the attack uses, gives the defender a
    capture or a four on the way, or is itself captured. The zone holds all of those points.
    """
    cdef Hunt hunt = Hunt(walk.nodes + max_nodes, NO_CELL, defences)
    cdef int row, length
    clear_points(defences)
    pass_turn(walk)
    length = attack(walk, &hunt, min(max_moves, <int>MAX_FOURS), NO_CELL)
    undo(walk)
    if length:
        add_points(walk, defences, CAPTURE, walk.position.turn)
        # The proof may use points that only a capture empties.
        defences.used_rows = 0
        for row in range(walk.position.rules.size):
            defences.rows[row] &= empty_columns(&walk.position, row)
            defences.used_rows |= <uint32_t>(defences.rows[row] != 0) << row
    return length


cdef inline bint are_in_line(int cell, int other) noexcept nogil:
    cdef int across = abs(column_of(cell) - column_of(other)), up = abs(row_of(cell) - row_of(other))
    return max(across, up) <= 4 and (across == 0 or up == 0 or across == up)


cdef inline int last_lap(const Walk* walk) noexcept nogil:
    """The captured stones from which one more run can win."""
    return walk.position.rules.stones_to_win - walk.position.rules.longest_capture


cdef inline bint races_for_captures(const Walk* walk, int colour) noexcept nogil:
    """Whether one more capture threat could make a win point."""
    return walk.position.taken[colour] >= last_lap(walk) or can_capture_up_to(
        &walk.frame.threats, &walk.geometry, &walk.position, colour, last_lap(walk), NULL
    )


cdef int attack(Walk* walk, Hunt* hunt, int max_moves, int previous) noexcept nogil:
    """After the first move, plain fours must follow on from the `previous` one: others only reorder the line."""
    cdef int cell, length, attacker = walk.position.turn
    cdef PointSet sharp, fours, answers
    cdef bint must_answer = is_in_check(walk)

    # 1. The attacker wins now, or has nothing to force with.
    if can_win_now(walk):
        clear_points(&sharp)
        add_win_points(walk, &sharp, attacker)
        hunt.first_cell = pop_point(&sharp)
        if hunt.zone != NULL:
            add_point(hunt.zone, hunt.first_cell)
        return 1
    if max_moves < 2 or not (
        has_threat(&walk.frame.threats, FOUR, attacker) or has_threat(&walk.frame.threats, CAPTURE, attacker)
        or walk.position.taken[attacker] >= last_lap(walk)
    ):
        return 0

    # 2. Gather the forcing moves. Open fours and captures are sharp, and go before plain fours.
    clear_points(&sharp)
    clear_points(&fours)
    add_points(walk, &sharp, OPEN_FOUR, attacker)
    add_points(walk, &sharp, CAPTURE, attacker)
    if races_for_captures(walk, attacker):
        add_points(walk, &sharp, CAPTURE_THREAT, attacker)
    add_points(walk, &fours, FOUR, attacker)
    if must_answer:
        set_answers(walk, &answers)

    # 3. Try each. It counts only if it makes a win point, and leaves the defender none.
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
        # Out of nodes, the first move is still tried for a win in two.
        if walk.nodes >= hunt.last_node:
            if previous != NO_CELL:
                return 0
            max_moves = 2
        if must_stop(walk):
            return 0
        play(walk, cell)
        length = defend(walk, hunt, max_moves - 1) if is_in_check(walk) and not can_win_now(walk) else 0
        undo(walk)
        if length:
            hunt.first_cell = cell
            if hunt.zone != NULL:
                add_point(hunt.zone, cell)
                add_prey(walk, hunt.zone, cell)
            return length + 1
    return 0


cdef int defend(Walk* walk, Hunt* hunt, int max_moves) noexcept nogil:
    """The defender faces a win point and has none. Returns the attacker's longest win from here, or 0."""
    cdef int cell, length, longest = 1, defender = walk.position.turn, previous = walk.frame.cell
    cdef PointSet answers
    cdef bint has_captured = walk.frame.effect & CAPTURE_RAYS != 0
    set_answers(walk, &answers)
    while answers.used_rows:
        cell = pop_point(&answers)
        if must_stop(walk):
            return 0
        play(walk, cell)
        # A capture changes lines elsewhere, so any four may follow it.
        length = attack(walk, hunt, max_moves, NO_CELL if has_captured or walk.frame.effect else previous)
        undo(walk)
        if length == 0:
            return 0
        longest = max(longest, length)
    if hunt.zone != NULL:
        add_win_points(walk, hunt.zone, defender ^ 1)
        add_points(walk, hunt.zone, CAPTURE, defender)
        add_points(walk, hunt.zone, FOUR, defender)
        add_points(walk, hunt.zone, CAPTURE_THREAT, defender)
    return longest


cdef void add_prey(const Walk* walk, PointSet* zone, int cell) noexcept nogil:
    """Add the points where a defending stone would complete a run that the move on `cell` captures."""
    cdef int direction, sign, length, gap, gaps, attacker = walk.position.turn
    cdef uint32_t own, enemy, empty
    for direction in range(4):
        own = stones_around(&walk.position, attacker, cell, direction)
        enemy = stones_around(&walk.position, attacker ^ 1, cell, direction)
        empty = walk.geometry.on_board[direction][line_of(cell, direction)] >> place_of(cell, direction)
        empty &= ~(own | enemy)
        for sign in range(-1, 2, 2):
            gap = gaps = 0
            for length in range(1, walk.position.rules.longest_capture + 1):
                if empty >> (4 + length * sign) & 1:
                    gap, gaps = length, gaps + 1
                elif not enemy >> (4 + length * sign) & 1:
                    break
                if length > 1 and gaps == 1 and own >> (4 + (length + 1) * sign) & 1:
                    add_point(zone, cell + gap * sign * step_of(direction))
