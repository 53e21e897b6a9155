"""Making a move in a search. It is compiled once for each instruction set, since threats are found in eight lanes."""

from libc.stdint cimport uint64_t

from pente_core.engine.tactics.threats cimport refresh_threats
from pente_core.engine.tactics.walk cimport Frame, Walk, note_win_points
from pente_core.rules.position cimport MOST_CAPTURED, captured_cells, put_stone


cdef extern from * nogil:
    """
    PENTE_VECTORISE(pente_move_kernel)
    """
    void run_move_kernel "pente_move_kernel_at"(int level, void* walk)


cdef void make_move(Walk* walk, int cell, int effect, uint64_t key) noexcept nogil:
    """`play`, for a caller that already knows the move's effect and the key after it."""
    cdef Frame* frame = walk.frame + 1
    frame.cell, frame.effect, frame.key = cell, effect, key
    walk.frame, walk.ply, walk.nodes = frame, walk.ply + 1, walk.nodes + 1
    put_stone(&walk.position, cell, effect)
    run_move_kernel(walk.vector_level, walk)
    # Outside the kernel: it calls plain code, which stalls while the wide registers are in use.
    note_win_points(walk)


cdef inline void move_kernel "pente_move_kernel"(void* argument) noexcept nogil:
    cdef Walk* walk = <Walk*>argument
    cdef Frame* frame = walk.frame
    cdef int[MOST_CAPTURED] cells
    cdef int index
    refresh_threats(&frame.threats, &(frame - 1).threats, &walk.geometry, &walk.position, frame.cell)
    for index in range(captured_cells(frame.cell, frame.effect, cells)):
        refresh_threats(&frame.threats, &frame.threats, &walk.geometry, &walk.position, cells[index])
