"""Whole trees and whole games, counted without leaving compiled code."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from pente_core.rules.board cimport Board, checked_board
from pente_core.support.compat cimport lowest_bit
from pente_core.rules.position cimport (
    BLACK, EMPTY, MAX_GAME_LENGTH, MAX_POINTS, MOST_CAPTURED, WHITE, Position, captured_cells, cell_at, empty_columns,
    has_just_won, is_legal, is_restricted, legal_columns, place_stone, take_back,
)
from pente_core.support.random cimport random_below, scramble

from dataclasses import dataclass

from pente_core.errors import seed_number, whole_number

# Work is done without the GIL in pieces of a few milliseconds, so that Ctrl-C is heard between them.
cdef enum:
    UNBROKEN_DEPTH = 3
    UNBROKEN_GAMES = 1000


@dataclass(frozen=True)
class PlayoutTotals:
    """Games won by each colour, games drawn, and moves played in all."""

    black: int
    white: int
    draws: int
    moves: int


def perft(board, depth):
    """Count the legal move sequences of exactly `depth` moves from this position."""
    cdef Board start = checked_board(board).copy()
    cdef int moves = whole_number("depth", depth, 0, MAX_GAME_LENGTH)
    cdef uint64_t count
    if moves == 0 or start.is_over():
        return int(moves == 0)
    if moves <= UNBROKEN_DEPTH:
        with nogil:
            count = count_sequences(&start.state, moves)
        return count
    total = 0
    for move in start.legal_moves():
        PyErr_CheckSignals()
        start.push(move)
        total += perft(start, moves - 1)
        start.pop()
    return total


def playouts(board, games=1000, seed=0):
    """Finish the game `games` times with uniformly random moves, and return the totals."""
    cdef Board start = checked_board(board).copy()
    cdef int64_t remaining = whole_number("games", games, 0, 10**15), moves = 0
    cdef uint64_t random_state = scramble(seed_number(seed))
    cdef int64_t[3] wins = [0, 0, 0]
    cdef int batch
    if start.won:
        wins[start.state.turn ^ 1], remaining = remaining, 0
    while remaining:
        batch = min(remaining, UNBROKEN_GAMES)
        with nogil:
            moves += play_games(&start.state, batch, &random_state, wins)
        remaining -= batch
        PyErr_CheckSignals()
    return PlayoutTotals(wins[BLACK], wins[WHITE], wins[EMPTY], moves)


cdef uint64_t count_sequences(Position* position, int depth) noexcept nogil:
    cdef uint64_t count = 0
    cdef uint32_t columns
    cdef int row, cell, effect
    if depth == 1 and not is_restricted(position):
        return position.rules.size * position.rules.size - position.stones
    if depth == 0:
        return 1
    for row in range(position.rules.size):
        columns = legal_columns(position, row)
        while columns:
            cell = cell_at(lowest_bit(columns), row)
            columns &= columns - 1
            effect = place_stone(position, cell)
            if not has_just_won(position, effect):
                count += count_sequences(position, depth - 1)
            take_back(position, cell, effect)
    return count


cdef int64_t play_games(const Position* start, int games, uint64_t* random_state, int64_t* wins) noexcept nogil:
    """Add each game to `wins`, with draws under EMPTY, and return the moves played."""
    cdef uint16_t[MAX_POINTS] first_empties, empties
    cdef int[MOST_CAPTURED] captured
    cdef Position position
    cdef uint64_t state = random_state[0]
    cdef int64_t moves = 0
    cdef int row, column, index, cell, effect, left, winner, first_left = 0
    for row in range(start.rules.size):
        for column in range(start.rules.size):
            if empty_columns(start, row) >> column & 1:
                first_empties[first_left] = cell_at(column, row)
                first_left += 1
    for _ in range(games):
        position, left, winner = start[0], first_left, EMPTY
        memcpy(empties, first_empties, left * sizeof(uint16_t))
        while left:
            index = random_below(&state, left)
            cell = empties[index]
            if is_restricted(&position) and not is_legal(&position, cell):
                continue
            left -= 1
            empties[index] = empties[left]
            moves += 1
            effect = place_stone(&position, cell)
            if effect:
                if has_just_won(&position, effect):
                    winner = position.turn ^ 1
                    break
                for index in range(captured_cells(cell, effect, captured)):
                    empties[left] = captured[index]
                    left += 1
        wins[winner] += 1
    random_state[0] = state
    return moves
