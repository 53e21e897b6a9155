"""Making a move in a search. It is compiled once for each instruction set, since threats are found in eight lanes."""

from pente_core.rules.position cimport CAPTURE_RAYS, captured_cells, place_stone
from pente_core.engine.tactics.walk cimport Frame, Searcher, enter_frame, note_win_points, pairs_key, stone_key
from pente_core.engine.search.hash_table cimport prefetch_entry
from pente_core.engine.tactics.threats cimport refresh_threats


cdef extern from * nogil:
    """
    PENTE_VECTORISE(pente_move_kernel)
    """
    void run_move_kernel "pente_move_kernel_at"(int level, void* searcher)


cdef void play(Searcher* searcher, int cell) noexcept nogil:
    """Make a legal move. Each one counts as a node."""
    searcher.frame[1].cell = cell
    run_move_kernel(searcher.accumulator.vector_level, searcher)
    # Outside the kernel: it calls plain code, which stalls while the wide registers are in use.
    note_win_points(searcher)


cdef inline void move_kernel "pente_move_kernel"(void* argument) noexcept nogil:
    cdef Searcher* searcher = <Searcher*>argument
    cdef int cell = searcher.frame[1].cell, mover = searcher.position.turn
    cdef Frame* frame = enter_frame(searcher, cell)
    searcher.nodes += 1
    frame.key ^= stone_key(mover, cell)
    prefetch_entry(searcher.table, frame.key)
    frame.effect = place_stone(&searcher.position, cell)
    refresh_threats(&frame.threats, &searcher.geometry, &searcher.position, cell)
    if frame.effect & CAPTURE_RAYS:
        note_captures(searcher, mover)


cdef inline void note_captures(Searcher* searcher, int mover) noexcept nogil:
    cdef Frame* frame = searcher.frame
    cdef int[16] cells
    cdef int index, count = captured_cells(frame.cell, frame.effect, cells), pairs = searcher.position.pairs[mover]
    frame.key ^= pairs_key(mover, pairs) ^ pairs_key(mover, pairs - count // 2)
    for index in range(count):
        frame.key ^= stone_key(mover ^ 1, cells[index])
        refresh_threats(&frame.threats, &searcher.geometry, &searcher.position, cells[index])
