"""Moves that are mirror images of each other."""

from libc.stdint cimport uint64_t

from pente_core.rules.board cimport Board, point_of
from pente_core.rules.images cimport SYMMETRY_COUNT, canonical_symmetry, image_of_cell, key_of_image
from pente_core.rules.position cimport Position, is_legal, place_stone, take_back


def twin_moves(Board board, move):
    """The move, and those that the position's own symmetry makes just as good."""
    cdef int symmetry, cell = board.cell_of(move)
    cdef uint64_t key = key_of_image(&board.state, 0)
    cdef set twins = set()
    for symmetry in range(SYMMETRY_COUNT):
        if key_of_image(&board.state, symmetry) == key:
            twins.add(point_of(image_of_cell(cell, symmetry, board.state.rules.size)))
    return sorted(twins)


def distinct_moves(Board board, moves):
    """These legal moves, less any that leads to a mirror image of an earlier one's position."""
    return list(moves_by_key(board, moves).values())


def moves_by_key(Board board, moves):
    """The same moves, each under the key of the canonical position that it leads to."""
    cdef Position position = board.state
    cdef dict first_moves = {}
    cdef int cell, effect
    for move in moves:
        cell = board.cell_of(move)
        if not is_legal(&position, cell):
            raise ValueError("the move is not legal")
        effect = place_stone(&position, cell)
        first_moves.setdefault(key_of_image(&position, canonical_symmetry(&position)), move)
        take_back(&position, cell, effect)
    return first_moves


def canonical_key(Board board):
    """The key and the symmetry that `board.canonical()` would give, without making that board."""
    cdef int symmetry = canonical_symmetry(&board.state)
    return key_of_image(&board.state, symmetry), symmetry
