"""One searching thread's memory, and the edge between Python and the search. `Engine` checks the arguments."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint64_t

from pente_core.engine.network.evaluation cimport PRIORITY_PER_LOGIT, Network
from pente_core.engine.scores cimport EXACT_WIN, score_of_proof
from pente_core.engine.search.hash_table cimport HashTable
from pente_core.engine.search.line cimport expected_line
from pente_core.engine.search.ordering cimport cell_in, list_moves, moves_left, priority_in, take_best
from pente_core.engine.search.parameters cimport LEAF_FOURS_NODES
from pente_core.engine.search.root cimport (
    MAX_DEPTH, can_deepen, help_search, hunt_win, list_root_moves, look_for_short_wins, search_one_deeper,
)
from pente_core.engine.search.root_moves cimport Root, RootMove
from pente_core.engine.search.root_proofs cimport choose_longest_defences, drop_losing_lines
from pente_core.engine.search.searcher cimport Searcher, estimate_of, load_position
from pente_core.engine.tactics.fours cimport win_by_fours
from pente_core.engine.tactics.points cimport PointSet, add_point, clear_points, set_legal_points
from pente_core.engine.tactics.walk cimport MAX_FOURS, MAX_PLY, Bounds, is_in_check
from pente_core.rules.board cimport Board, point_of
from pente_core.support.compat cimport clock, instruction_set, release, reserve, store_shared, vector_level

VECTOR_LEVEL = vector_level()
INSTRUCTION_SET = instruction_set(vector_level()).decode()
DEEPEST = MAX_DEPTH


@cython.final
cdef class Signal:
    """A flag that searches read without the GIL."""

    cdef uint64_t is_set

    def set(self):
        store_shared(&self.is_set, 1)


@cython.final
cdef class SearchThread:
    cdef Searcher* searcher
    cdef Root root
    cdef object networks
    cdef Network network
    cdef HashTable table
    cdef Signal signal

    def __cinit__(self, networks, HashTable table, int widest_vectors):
        """`networks` gives the network for a variant's name."""
        self.networks, self.table = networks, table
        self.searcher = <Searcher*>reserve(sizeof(Searcher))
        if self.searcher == NULL:
            raise MemoryError
        self.searcher.walk.vector_level = min(widest_vectors, VECTOR_LEVEL)
        self.searcher.table = &table.shared

    def __dealloc__(self):
        if self.searcher != NULL:
            release(self.searcher, sizeof(Searcher))

    @property
    def nodes(self):
        return self.searcher.walk.nodes

    @property
    def depth(self):
        return self.root.depth

    cdef int set_up(self, Board board) except -1:
        if board.is_over():
            raise ValueError("the game is over")
        if self.network is None or self.network.variant != board.game_rules.variant:
            self.network = self.networks(board.game_rules.variant)
            self.searcher.accumulator.weights, self.searcher.accumulator.size = self.network.weights, 0
        load_position(self.searcher, &board.state)
        return 0

    def begin(self, Board board, moves, int lines, Signal signal, int64_t nodes, double seconds):
        """Start the clock for a search of these legal moves, or of all if `moves` is None."""
        cdef PointSet points
        self.signal = signal
        self.searcher.walk.bounds = Bounds(nodes, clock() + seconds, &signal.is_set)
        self.searcher.walk.stopped, self.searcher.walk.next_check = False, 0
        self.set_up(board)
        if moves is None:
            set_legal_points(&points, &board.state)
        else:
            clear_points(&points)
            for move in moves:
                add_point(&points, board.cell_of(move))
        list_root_moves(self.searcher, &self.root, points, lines)

    def help(self, int first_depth):
        with nogil:
            help_search(self.searcher, &self.root, first_depth)

    def lead(self, int max_depth, int promised_win, int wanted_win, report):
        """Search, or hunt a win of at most `wanted_win` moves. Any `report` is called between two depths."""
        cdef bint is_watched = report is not None
        with nogil:
            if wanted_win:
                hunt_win(self.searcher, &self.root, wanted_win, max_depth)
            else:
                look_for_short_wins(self.searcher, &self.root, promised_win)
            while not wanted_win and can_deepen(self.searcher, &self.root, max_depth):
                if is_watched and self.root.depth:
                    with gil:
                        report()
                search_one_deeper(self.searcher, &self.root)
            drop_losing_lines(self.searcher, &self.root)
            choose_longest_defences(self.searcher, &self.root)

    def lines(self):
        """The expected play and the score of each line, best first."""
        cdef int[MAX_PLY] cells
        cdef const RootMove* move
        cdef int index, length
        cdef list found = []
        for index in range(self.root.lines):
            move = &self.root.moves[index]
            # Only a long proof can take long enough to be worth waiting for the GIL afterwards.
            if abs(move.win_in) > EXACT_WIN:
                with nogil:
                    length = expected_line(self.searcher, move, self.root.depth, cells)
            else:
                length = expected_line(self.searcher, move, self.root.depth, cells)
            line = tuple([point_of(cell) for cell in cells[:length]])
            found.append((line, score_of_proof(move.win_in) if move.win_in else move.score))
        return found

    def evaluate(self, Board board):
        self.set_up(board)
        return estimate_of(self.searcher)

    def is_forced(self, Board board):
        """Whether the side to move must answer a win point."""
        self.set_up(board)
        return is_in_check(&self.searcher.walk)

    def wins_by_fours(self, Board board):
        """Whether a leaf of the search would find a win for the side to move, and so need no estimate."""
        cdef uint64_t never = 0
        cdef int cell
        self.set_up(board)
        self.searcher.walk.bounds, self.searcher.walk.stopped = Bounds(INT64_MAX, INFINITY, &never), False
        return win_by_fours(&self.searcher.walk, MAX_FOURS, LEAF_FOURS_NODES, &cell) != 0

    def logits(self, Board board):
        """The network's logit for each legal move, best first."""
        cdef PointSet points
        cdef int32_t ranked
        cdef dict logits = {}
        self.set_up(board)
        set_legal_points(&points, &board.state)
        list_moves(self.searcher, &points)
        while moves_left(self.searcher):
            ranked = take_best(self.searcher)
            logits[point_of(cell_in(ranked))] = <double>priority_in(ranked) / PRIORITY_PER_LOGIT
        return logits
