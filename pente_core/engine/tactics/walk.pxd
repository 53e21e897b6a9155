# A walk through the game from one root: moves made and taken back, their threats, and the limits that end it.
from libc.stdint cimport int64_t, uint32_t, uint64_t

from pente_core.engine.tactics.points cimport NO_CELL, PointSet, add_point, clear_points, pop_point
from pente_core.engine.tactics.threats cimport (
    CAPTURE, FIVE, Geometry, Threats, add_threat_points, can_capture_up_to, find_threats, finds_win_point,
    has_threat, refresh_threats, set_geometry,
)
from pente_core.rules.position cimport (
    CAPTURE_RAYS, CELLS, MOST_CAPTURED, PAD, Position, captured_cells, cell_at, effect_of, line_of, take_back,
    takes_threes,
)
from pente_core.support.compat cimport CacheLine, clock, load_shared, lowest_bit
from pente_core.support.random cimport scramble


cdef enum:
    # Searches stop going deeper at MAX_PLY, and a line of fours from there still fits.
    MAX_PLY = 120
    MAX_FOURS = 20
    FRAMES = MAX_PLY + 2 * MAX_FOURS + 8
    NODES_BETWEEN_CHECKS = 64


cdef struct Frame:
    CacheLine start
    Threats threats
    uint64_t key
    bint can_win[2]  # whether each colour has a win point
    int cell  # the move that led here, or NO_CELL
    int effect


cdef struct Bounds:
    int64_t nodes
    double deadline
    const uint64_t* stop_signal


cdef struct Walk:
    Position position
    Geometry geometry
    Frame* frame
    int ply
    int vector_level
    int64_t nodes
    int64_t next_check
    Bounds bounds
    bint stopped
    Frame frames[FRAMES]


cdef inline uint64_t stone_key(int colour, int cell) noexcept nogil:
    return scramble(<uint64_t>(2 * cell + colour + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline uint64_t captures_key(int colour, int stones) noexcept nogil:
    return stone_key(colour, CELLS + (stones >> 1) + 32 * (stones & 1))


cdef inline uint64_t turn_key() noexcept nogil:
    return stone_key(0, 2 * CELLS)


cdef inline uint64_t position_key(const Position* position) noexcept nogil:
    """Covers the rules too, since one table may serve games of several sizes."""
    cdef int opening = position.rules.opening
    cdef int rules = position.rules.size + 32 * (opening >> 1) + 128 * takes_threes(position)
    cdef uint64_t key = stone_key(opening & 1, 2 * CELLS + rules) ^ position.turn * turn_key()
    cdef uint32_t stones
    cdef int colour, row
    for colour in range(2):
        key ^= captures_key(colour, position.taken[colour])
        for row in range(position.rules.size):
            stones = position.lines[colour][0][row] >> PAD
            while stones:
                key ^= stone_key(colour, cell_at(lowest_bit(stones), row))
                stones &= stones - 1
    return key


cdef inline uint64_t key_after(const Walk* walk, int cell, int effect) noexcept nogil:
    """The key after a move with this effect, which has not been made yet."""
    cdef int[MOST_CAPTURED] cells
    cdef int index, count, mover = walk.position.turn, taken = walk.position.taken[mover]
    cdef uint64_t key = walk.frame.key ^ turn_key() ^ stone_key(mover, cell)
    if effect & CAPTURE_RAYS:
        count = captured_cells(cell, effect, cells)
        key ^= captures_key(mover, taken) ^ captures_key(mover, taken + count)
        for index in range(count):
            key ^= stone_key(mover ^ 1, cells[index])
    return key


cdef inline int effect_at(const Walk* walk, int cell) noexcept nogil:
    """The effect of a move. The threats show at a glance that most have none."""
    cdef const Threats* threats = &walk.frame.threats
    cdef uint32_t lines, crossed = 0
    cdef int direction, turn = walk.position.turn
    for direction in range(4):
        lines = threats.lines[CAPTURE][4 * turn + direction] | threats.lines[FIVE][4 * turn + direction]
        crossed |= lines & walk.geometry.line_bit[direction][line_of(cell, direction)]
    return effect_of(&walk.position, turn, cell) if crossed else 0


cdef inline bint must_stop(Walk* walk) noexcept nogil:
    if walk.nodes >= walk.next_check and not walk.stopped:
        walk.next_check = min(walk.nodes + NODES_BETWEEN_CHECKS, walk.bounds.nodes)
        walk.stopped = (
            walk.nodes >= walk.bounds.nodes or load_shared(walk.bounds.stop_signal) != 0
            or clock() >= walk.bounds.deadline
        )
    return walk.stopped


cdef inline void note_win_points(Walk* walk) noexcept nogil:
    cdef Frame* frame = walk.frame
    frame.can_win[0] = finds_win_point(&frame.threats, &walk.geometry, &walk.position, 0)
    frame.can_win[1] = finds_win_point(&frame.threats, &walk.geometry, &walk.position, 1)


cdef inline void start_walk(Walk* walk, const Position* position) noexcept nogil:
    """Make this the root."""
    if walk.position.rules.size != position.rules.size:
        set_geometry(&walk.geometry, position.rules.size)
    walk.position = position[0]
    walk.frame, walk.ply, walk.nodes = walk.frames, 0, 0
    walk.frame.key, walk.frame.cell = position_key(position), NO_CELL
    find_threats(&walk.frame.threats, &walk.geometry, position)
    note_win_points(walk)


cdef inline void move_root(Walk* walk, const Position* position) noexcept nogil:
    """From the root, make this the root. It has the same rules, and few stones differ."""
    cdef Frame* frame = walk.frame
    cdef Position old = walk.position
    cdef uint32_t changed
    cdef int colour, row, cell
    walk.position = position[0]
    frame.key, frame.cell = frame.key ^ (old.turn ^ position.turn) * turn_key(), NO_CELL
    for colour in range(2):
        frame.key ^= captures_key(colour, old.taken[colour]) ^ captures_key(colour, position.taken[colour])
        for row in range(position.rules.size):
            changed = (old.lines[colour][0][row] ^ position.lines[colour][0][row]) >> PAD
            while changed:
                cell = cell_at(lowest_bit(changed), row)
                changed &= changed - 1
                frame.key ^= stone_key(colour, cell)
                refresh_threats(&frame.threats, &frame.threats, &walk.geometry, position, cell)
    note_win_points(walk)


cdef inline void pass_turn(Walk* walk) noexcept nogil:
    """Let the opponent move twice, to see what they threaten."""
    cdef Frame* frame = walk.frame + 1
    frame[0] = walk.frame[0]
    frame.key, frame.cell, frame.effect = frame.key ^ turn_key(), NO_CELL, 0
    walk.frame, walk.ply = frame, walk.ply + 1
    walk.position.turn ^= 1


cdef inline void undo(Walk* walk) noexcept nogil:
    if walk.frame.cell == NO_CELL:
        walk.position.turn ^= 1
    else:
        take_back(&walk.position, walk.frame.cell, walk.frame.effect)
    walk.frame -= 1
    walk.ply -= 1


cdef inline bint can_win_now(const Walk* walk) noexcept nogil:
    return walk.frame.can_win[walk.position.turn]


cdef inline bint is_in_check(const Walk* walk) noexcept nogil:
    """Whether the opponent has a win point."""
    return walk.frame.can_win[walk.position.turn ^ 1]


cdef inline void add_points(const Walk* walk, PointSet* points, int kind, int colour) noexcept nogil:
    add_threat_points(points, &walk.frame.threats, &walk.geometry, &walk.position, kind, colour)


cdef inline void add_win_points(const Walk* walk, PointSet* points, int colour) noexcept nogil:
    cdef int goal = walk.position.rules.stones_to_win
    add_points(walk, points, FIVE, colour)
    can_capture_up_to(&walk.frame.threats, &walk.geometry, &walk.position, colour, goal, points)


cdef inline bint may_spoil_win(const Walk* walk, int cell) noexcept nogil:
    """Whether this capture touches every line of a five to come, or with no five, some line of a capture."""
    cdef int[MOST_CAPTURED + 1] cells
    cdef int direction, index, turn = walk.position.turn
    cdef int count = captured_cells(cell, effect_of(&walk.position, turn, cell), cells)
    cdef uint32_t[4] touched = [0, 0, 0, 0]
    cdef uint32_t fives_left = 0, captures_touched = 0
    cells[count] = cell
    for index in range(count + 1):
        for direction in range(4):
            touched[direction] |= walk.geometry.line_bit[direction][line_of(cells[index], direction)]
    for direction in range(4):
        fives_left |= walk.frame.threats.lines[FIVE][4 * (turn ^ 1) + direction] & ~touched[direction]
        captures_touched |= walk.frame.threats.lines[CAPTURE][4 * (turn ^ 1) + direction] & touched[direction]
    return fives_left == 0 and (captures_touched != 0 or has_threat(&walk.frame.threats, FIVE, turn ^ 1))


cdef inline void set_answers(const Walk* walk, PointSet* answers) noexcept nogil:
    """Short of winning first, only taking a lone win point or capturing can stop one. Any other move loses at once."""
    cdef PointSet captures
    clear_points(answers)
    add_win_points(walk, answers, walk.position.turn ^ 1)
    cdef int cell = pop_point(answers)
    if answers.used_rows:
        clear_points(answers)
    else:
        add_point(answers, cell)
    if has_threat(&walk.frame.threats, CAPTURE, walk.position.turn):
        clear_points(&captures)
        add_points(walk, &captures, CAPTURE, walk.position.turn)
        while captures.used_rows:
            cell = pop_point(&captures)
            if may_spoil_win(walk, cell):
                add_point(answers, cell)
