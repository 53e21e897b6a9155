"""The captures that are open on a board, whoever is to move."""

from pente_core.rules.board cimport Board, colour_of, point_of
from pente_core.rules.position cimport EMPTY, cell_at, effect_of, ray_step, run_taken, stone_at


def open_captures(Board board, player):
    """Each empty point where this player would capture, with the runs of stones that would fall there."""
    cdef int row, column, cell, effect, ray, step, colour = colour_of(player)
    cdef dict runs = {}
    for row in range(board.state.rules.size):
        for column in range(board.state.rules.size):
            cell = cell_at(column, row)
            effect = effect_of(&board.state, colour, cell) if stone_at(&board.state, cell) == EMPTY else 0
            for ray in range(8):
                if run_taken(effect, ray):
                    stones = [point_of(cell + step * ray_step(ray)) for step in range(1, run_taken(effect, ray) + 1)]
                    runs.setdefault(point_of(cell), []).append(tuple(sorted(stones)))
    return runs
