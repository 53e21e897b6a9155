"""Making a move in a search. It is compiled once for each instruction set, since threats are found in eight lanes."""

from pente_core.rules.position cimport CAPTURE_RAYS, MOST_CAPTURED, captured_cells, place_stone
from pente_core.engine.tactics.walk cimport Frame, Walk, captures_key, enter_frame, note_win_points, stone_key
from pente_core.engine.tactics.threats cimport refresh_threats


cdef extern from * nogil:
    """
    PENTE_VECTORISE(pente_move_kernel)
    """
    void run_move_kernel "pente_move_kernel_at"(int level, void* walk)


cdef void play(Walk* walk, int cell) noexcept nogil:
    """Make a legal move. Each one counts as a node."""
    walk.frame[1].cell = cell
    run_move_kernel(walk.vector_level, walk)
    # Outside the kernel: it calls plain code, which stalls while the wide registers are in use.
    note_win_points(walk)


cdef inline void move_kernel "pente_move_kernel"(void* argument) noexcept nogil:
    cdef Walk* walk = <Walk*>argument
    cdef int cell = walk.frame[1].cell, mover = walk.position.turn
    cdef Frame* frame = enter_frame(walk, cell)
    walk.nodes += 1
    frame.key ^= stone_key(mover, cell)
    frame.effect = place_stone(&walk.position, cell)
    refresh_threats(&frame.threats, &walk.geometry, &walk.position, cell)
    if frame.effect & CAPTURE_RAYS:
        note_captures(walk, mover)


cdef inline void note_captures(Walk* walk, int mover) noexcept nogil:
    cdef Frame* frame = walk.frame
    cdef int[MOST_CAPTURED] cells
    cdef int index, count = captured_cells(frame.cell, frame.effect, cells), taken = walk.position.taken[mover]
    frame.key ^= captures_key(mover, taken) ^ captures_key(mover, taken - count)
    for index in range(count):
        frame.key ^= stone_key(mover ^ 1, cells[index])
        refresh_threats(&frame.threats, &walk.geometry, &walk.position, cells[index])
