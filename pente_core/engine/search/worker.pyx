"""One searching thread's memory, and the edge between Python and the search. `Engine` checks the arguments."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint64_t

from pente_core.rules.board cimport Board, point_of
from pente_core.support.compat cimport clock, release, reserve, store_shared, vector_level
from pente_core.engine.search.line cimport expected_line
from pente_core.engine.network.evaluation cimport PRIORITY_PER_LOGIT, Network, evaluate
from pente_core.engine.search.ordering cimport cell_in, list_moves, priority_in, take_best
from pente_core.engine.tactics.points cimport PointSet, add_point, clear_points, set_legal_points
from pente_core.engine.search.root cimport EXACT_WIN, MAX_DEPTH, Root, help_search, hunt_win, lead_search, list_root_moves
from pente_core.engine.scores cimport POINTS_PER_LOGIT, PROVED, WIN, losing_score, winning_score
from pente_core.engine.tactics.walk cimport MAX_PLY, Searcher, load_position
from pente_core.engine.search.hash_table cimport Table

VECTOR_LEVEL = vector_level()
DEEPEST = MAX_DEPTH
LOGIT_SCORE = POINTS_PER_LOGIT
PROVED_SCORE = PROVED
WIN_SCORE = WIN
SHORT_WIN = EXACT_WIN


cdef enum:
    LINE_NODES = 10000


@cython.final
cdef class Signal:
    """A flag that searches read without the GIL."""

    cdef uint64_t is_set

    def set(self):
        store_shared(&self.is_set, 1)


@cython.final
cdef class Worker:
    cdef Searcher* searcher
    cdef Root root
    cdef Network network
    cdef Table table
    cdef Signal signal
    cdef uint64_t never

    def __cinit__(self, Network network not None, Table table not None, int widest_vectors):
        self.network, self.table = network, table
        self.searcher = <Searcher*>reserve(sizeof(Searcher))
        if self.searcher == NULL:
            raise MemoryError
        self.searcher.accumulator.weights = network.weights
        self.searcher.accumulator.vector_level = min(widest_vectors, VECTOR_LEVEL)
        self.searcher.table = &table.shared

    def __dealloc__(self):
        if self.searcher != NULL:
            release(self.searcher, sizeof(Searcher))

    @property
    def nodes(self):
        return self.searcher.nodes

    cdef int set_up(self, Board board) except -1:
        if board.is_over():
            raise ValueError("the game is over")
        load_position(self.searcher, &board.state)
        return 0

    def begin(self, Board board not None, moves, Signal signal not None, int64_t nodes, double seconds):
        """Start the clock for a search of these legal moves, or of all if `moves` is None."""
        cdef PointSet points
        self.searcher.deadline = clock() + seconds
        self.set_up(board)
        if moves is None:
            set_legal_points(&points, &board.state)
        else:
            clear_points(&points)
            for move in moves:
                add_point(&points, board.cell_of(move))
        self.signal = signal
        self.searcher.stop_signal, self.searcher.stopped = &signal.is_set, False
        self.searcher.node_limit, self.searcher.next_check = nodes, 0
        list_root_moves(self.searcher, &self.root, points)

    def help(self, int first_depth):
        with nogil:
            help_search(self.searcher, &self.root, first_depth)

    def lead(self, int max_depth, int promised_win, int wanted_win):
        """Search, and return the line, the score, the depth and `win_in` (0 when unproved)."""
        cdef Searcher* searcher = self.searcher
        cdef Root* root = &self.root
        cdef int[MAX_PLY] cells
        cdef int length, score
        cdef int64_t nodes
        with nogil:
            if wanted_win:
                hunt_win(searcher, root, wanted_win)
            else:
                lead_search(searcher, root, max_depth, promised_win)
            # Spelling out a proof may take a few more nodes, which the limits do not cover.
            nodes = searcher.nodes
            searcher.stopped, searcher.stop_signal, searcher.deadline = False, &self.never, INFINITY
            searcher.node_limit = searcher.next_check = nodes + LINE_NODES
            length = expected_line(searcher, root.moves[0].cell, root.win_in, root.depth, cells)
            searcher.nodes = nodes
        score = root.score
        if root.win_in:
            score = winning_score(0, root.win_in) if root.win_in > 0 else losing_score(0, -root.win_in)
        return tuple([point_of(cells[index]) for index in range(length)]), score, root.depth, root.win_in

    def glance(self, Board board not None):
        """What the network thinks with no search: its score, and each legal move's logit, best first."""
        cdef PointSet points
        cdef int32_t ranked
        cdef dict logits = {}
        self.set_up(board)
        set_legal_points(&points, &board.state)
        list_moves(self.searcher, &points)
        while self.searcher.frame.move_count:
            ranked = take_best(self.searcher)
            logits[point_of(cell_in(ranked))] = <double>priority_in(ranked) / PRIORITY_PER_LOGIT
        return evaluate(&self.searcher.accumulator, &self.searcher.position), logits
