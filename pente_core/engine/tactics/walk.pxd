# What one searching thread knows. Nothing is allocated during a search.
from libc.stdint cimport int16_t, int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memset

from pente_core.support.compat cimport clock, load_shared, lowest_bit
from pente_core.rules.position cimport CELLS, MAX_POINTS, PAD, PAIRS_TO_WIN, Position, cell_at, take_back
from pente_core.support.random cimport scramble
from pente_core.engine.network.evaluation cimport Accumulator, reset_accumulator
from pente_core.engine.tactics.points cimport NO_CELL, PointSet
from pente_core.engine.search.hash_table cimport Entry, Slots, probe, store
from pente_core.engine.tactics.threats cimport (
    CAPTURE, FIVE, Geometry, Threats, add_threat_points, can_reach_pairs, find_threats, finds_win_point,
    set_geometry,
)


cdef enum:
    # Searches stop going deeper at MAX_PLY, and a line of fours from there still fits.
    MAX_PLY = 120
    MAX_FOURS = 20
    FRAMES = MAX_PLY + 2 * MAX_FOURS + 8
    NODES_BETWEEN_CHECKS = 64


cdef struct Frame:
    Threats threats
    uint64_t key
    bint can_win[2]  # whether each colour has a win point
    int cell  # the move that led here, or NO_CELL
    int effect
    int estimate
    int move_count
    int32_t moves[MAX_POINTS]


cdef struct Searcher:
    Accumulator accumulator
    Position position
    Geometry geometry
    Frame* frame
    int ply
    const Slots* table
    int64_t nodes
    int64_t next_check
    int64_t node_limit
    double deadline
    const uint64_t* stop_signal
    bint stopped
    int16_t history[2][CELLS]
    Frame frames[FRAMES]


cdef inline uint64_t stone_key(int colour, int cell) noexcept nogil:
    return scramble(<uint64_t>(2 * cell + colour + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline uint64_t pairs_key(int colour, int pairs) noexcept nogil:
    return stone_key(colour, CELLS + pairs)


cdef inline uint64_t turn_key() noexcept nogil:
    return stone_key(0, 2 * CELLS)


cdef inline uint64_t position_key(const Position* position) noexcept nogil:
    """Covers the rules too, since one table may serve games of several sizes."""
    cdef uint64_t key = stone_key(position.tournament, 2 * CELLS + position.size) ^ position.turn * turn_key()
    cdef uint32_t stones
    cdef int colour, row
    for colour in range(2):
        key ^= pairs_key(colour, position.pairs[colour])
        for row in range(position.size):
            stones = position.lines[colour][0][row] >> PAD
            while stones:
                key ^= stone_key(colour, cell_at(lowest_bit(stones), row))
                stones &= stones - 1
    return key


cdef inline bint must_stop(Searcher* searcher) noexcept nogil:
    if searcher.nodes >= searcher.next_check and not searcher.stopped:
        searcher.next_check = min(searcher.nodes + NODES_BETWEEN_CHECKS, searcher.node_limit)
        searcher.stopped = (
            searcher.nodes >= searcher.node_limit or load_shared(searcher.stop_signal) != 0
            or clock() >= searcher.deadline
        )
    return searcher.stopped


cdef inline void note_win_points(Searcher* searcher) noexcept nogil:
    cdef Frame* frame = searcher.frame
    frame.can_win[0] = finds_win_point(&frame.threats, &searcher.geometry, &searcher.position, 0)
    frame.can_win[1] = finds_win_point(&frame.threats, &searcher.geometry, &searcher.position, 1)


cdef inline void load_position(Searcher* searcher, const Position* position) noexcept nogil:
    """Make this the root."""
    if searcher.position.size != position.size:
        set_geometry(&searcher.geometry, position.size)
        reset_accumulator(&searcher.accumulator, position.size)
    searcher.position = position[0]
    searcher.frame, searcher.ply, searcher.nodes = searcher.frames, 0, 0
    searcher.frame.key = position_key(position)
    find_threats(&searcher.frame.threats, &searcher.geometry, position)
    note_win_points(searcher)
    memset(searcher.history, 0, sizeof(searcher.history))


cdef inline Frame* enter_frame(Searcher* searcher, int cell) noexcept nogil:
    cdef Frame* parent = searcher.frame
    cdef Frame* frame = parent + 1
    frame.threats, frame.key, frame.cell, frame.effect = parent.threats, parent.key ^ turn_key(), cell, 0
    searcher.frame = frame
    searcher.ply += 1
    return frame


cdef inline void pass_turn(Searcher* searcher) noexcept nogil:
    """Let the opponent move twice, to see what they threaten."""
    cdef Frame* parent = searcher.frame
    cdef Frame* frame = enter_frame(searcher, NO_CELL)
    frame.can_win[0], frame.can_win[1] = parent.can_win[0], parent.can_win[1]
    searcher.position.turn ^= 1


cdef inline void undo(Searcher* searcher) noexcept nogil:
    if searcher.frame.cell == NO_CELL:
        searcher.position.turn ^= 1
    else:
        take_back(&searcher.position, searcher.frame.cell, searcher.frame.effect)
    searcher.frame -= 1
    searcher.ply -= 1


cdef inline bint can_win_now(const Searcher* searcher) noexcept nogil:
    return searcher.frame.can_win[searcher.position.turn]


cdef inline bint is_in_check(const Searcher* searcher) noexcept nogil:
    """Whether the opponent has a win point."""
    return searcher.frame.can_win[searcher.position.turn ^ 1]


cdef inline void add_points(const Searcher* searcher, PointSet* points, int kind, int colour) noexcept nogil:
    add_threat_points(points, &searcher.frame.threats, &searcher.geometry, &searcher.position, kind, colour)


cdef inline void add_win_points(const Searcher* searcher, PointSet* points, int colour) noexcept nogil:
    add_points(searcher, points, FIVE, colour)
    can_reach_pairs(&searcher.frame.threats, &searcher.geometry, &searcher.position, colour, PAIRS_TO_WIN, points)


cdef inline void add_answers(const Searcher* searcher, PointSet* points) noexcept nogil:
    """Short of winning first, only taking a win point or capturing can stop one."""
    add_win_points(searcher, points, searcher.position.turn ^ 1)
    add_points(searcher, points, CAPTURE, searcher.position.turn)


cdef inline Entry recall(const Searcher* searcher) noexcept nogil:
    return probe(searcher.table, searcher.frame.key, searcher.ply)


cdef inline void remember(const Searcher* searcher, Entry entry) noexcept nogil:
    store(searcher.table, searcher.frame.key, searcher.ply, entry)
