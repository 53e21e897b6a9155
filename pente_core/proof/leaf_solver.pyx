"""The winner's side of a proof where its stored moves end: the engine's threat solver.

Nothing here has to be trusted. A mistake can only make a check fail.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t, uint64_t

from pente_core.engine.network.evaluation cimport Network
from pente_core.engine.scores cimport moves_to_end
from pente_core.engine.search.hash_table cimport AGES, Entry, HashTable, proves_win
from pente_core.engine.search.parameters cimport MAX_EFFORT, SOLVER_FOURS_NODES
from pente_core.engine.search.plans cimport Plans
from pente_core.engine.search.searcher cimport Searcher, load_position, recall
from pente_core.engine.search.solver cimport ANY_LENGTH, prove_win
from pente_core.engine.tactics.fours cimport find_defences, win_by_fours
from pente_core.engine.tactics.points cimport NO_CELL, PointSet, pop_point, set_legal_points
from pente_core.engine.tactics.walk cimport MAX_FOURS, Bounds, Walk, can_win_now, move_root
from pente_core.proof.checker cimport Game, Strategy
from pente_core.rules.board cimport Board, point_of
from pente_core.support.compat cimport release, reserve, store_shared, vector_level

from pente_core.engine.network.weights import shipped_network


cdef enum:
    FIRST_NODES = 100000
    NODES_PER_AGE = 1 << 18


@cython.final
cdef class LeafSolver(Strategy):
    """It remembers proofs and plans, so what it can win depends on what it was asked before."""

    cdef Searcher* searcher
    cdef Board board
    cdef Network network
    cdef HashTable table
    cdef uint64_t is_stopped
    cdef public int64_t patience
    cdef public object fallback

    def __cinit__(self, Board board, int hash_mb, int64_t patience):
        """`patience` is the most nodes for one position. After those it asks `fallback`, if that has been set."""
        self.board, self.patience = board.copy(), patience
        self.network, self.table = shipped_network(board.game_rules.variant), HashTable(hash_mb)
        self.table.prepare(INFINITY)
        self.searcher = <Searcher*>reserve(sizeof(Searcher) + sizeof(Plans))
        if self.searcher == NULL:
            raise MemoryError
        self.searcher.plans, self.searcher.table = <Plans*>(self.searcher + 1), &self.table.shared
        self.searcher.accumulator.weights = self.network.weights
        self.searcher.walk.vector_level = vector_level()
        self.searcher.walk.bounds = Bounds(INT64_MAX, INFINITY, &self.is_stopped)
        load_position(self.searcher, &board.state)

    def __dealloc__(self):
        if self.searcher != NULL:
            release(self.searcher, sizeof(Searcher) + sizeof(Plans))

    @property
    def nodes(self):
        return self.searcher.walk.nodes

    def stop(self):
        """From another thread, make this and every later search fail at once."""
        store_shared(&self.is_stopped, 1)

    def win(self, Board board, int max_moves=ANY_LENGTH):
        """A winning move for the side to move and the most moves that it needs, or None."""
        cdef int length, cell = NO_CELL
        self.set_up(board)
        with nogil:
            length = win_by_fours(&self.searcher.walk, max_moves, SOLVER_FOURS_NODES, &cell)
            length = length or self.solve(max_moves, &cell)
        return (point_of(cell), length) if length else None

    def defences(self, Board board):
        """The replies that need a search, with the most moves of a win by fours after any other."""
        cdef Walk* walk = &self.searcher.walk
        cdef PointSet points
        cdef list replies = []
        self.set_up(board)
        cdef int length = 0 if can_win_now(walk) else find_defences(walk, ANY_LENGTH, SOLVER_FOURS_NODES, &points)
        if length == 0:
            set_legal_points(&points, &board.state)
        while points.used_rows:
            replies.append(point_of(pop_point(&points)))
        return replies, length

    cdef int set_up(self, Board board) except -1:
        if board.is_over() or board.game_rules != self.board.game_rules:
            raise ValueError("the game is over, or has other rules")
        move_root(&self.searcher.walk, &board.state)
        return 0

    cdef int move(self, const Game* game) noexcept nogil:
        cdef Walk* walk = &self.searcher.walk
        cdef Entry entry
        cdef int cell = NO_CELL
        move_root(walk, &game.position)
        if not can_win_now(walk):
            entry = recall(self.searcher)
            if proves_win(&entry) and moves_to_end(0, entry.score) <= game.moves_left:
                return entry.cell
        if win_by_fours(walk, game.moves_left, SOLVER_FOURS_NODES, &cell):
            return cell
        walk.frame.cell = game.cells[game.length - 1] if game.length else NO_CELL
        return cell if self.solve(game.moves_left, &cell) else NO_CELL

    cdef int forcing_move(self, const Game* game) noexcept nogil:
        cdef int cell = NO_CELL
        move_root(&self.searcher.walk, &game.position)
        cdef int length = win_by_fours(&self.searcher.walk, game.moves_left, SOLVER_FOURS_NODES, &cell)
        return cell if length else NO_CELL

    cdef int solve(self, int max_moves, int* cell) noexcept nogil:
        """The length of a win from the walk's root, or 0. The nodes grow until patience runs out."""
        cdef Walk* walk = &self.searcher.walk
        cdef int64_t nodes = FIRST_NODES, last_node = walk.nodes + self.patience
        cdef int fewer_moves, length = 0
        max_moves = min(max_moves, <int>ANY_LENGTH)
        self.table.shared.age = walk.nodes // NODES_PER_AGE % AGES
        while True:
            length = self.deepen(max_moves, min(walk.nodes + nodes, last_node), cell)
            if length or nodes >= self.patience or walk.nodes >= last_node:
                return length or self.ask_fallback(max_moves, cell)
            # A search for fours can lose its way in long lines, and miss a win that it sees with fewer moves.
            for fewer_moves in range(3, min(max_moves, <int>MAX_FOURS)):
                length = self.deepen(fewer_moves, min(walk.nodes + nodes // 32, last_node), cell)
                if length:
                    return length
            nodes *= 4

    cdef int ask_fallback(self, int max_moves, int* cell) noexcept with gil:
        if self.fallback is None or self.searcher.walk.stopped:
            return 0
        self.board.state, self.board.length = self.searcher.walk.position, 0
        win = self.fallback(self.board, max_moves)
        if win:
            cell[0] = self.board.cell_of(win[0])
        return win[1] if win else 0

    cdef int deepen(self, int max_moves, int64_t last_node, int* cell) noexcept nogil:
        cdef Walk* walk = &self.searcher.walk
        cdef int effort = 0, length = 0
        while length == 0 and effort <= MAX_EFFORT and walk.nodes < last_node and not walk.stopped:
            length = prove_win(self.searcher, effort, max_moves, last_node)
            effort += 2 + effort // 8
        if length:
            cell[0] = recall(self.searcher).cell
        return length
