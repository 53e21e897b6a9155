from pente_core.engine.search.root_moves cimport Root
from pente_core.engine.search.searcher cimport Searcher
from pente_core.engine.tactics.points cimport PointSet


cdef enum:
    MAX_DEPTH = 100


cdef void list_root_moves(Searcher* searcher, Root* root, PointSet moves, int lines) noexcept nogil
cdef void look_for_short_wins(Searcher* searcher, Root* root, int promised_win) noexcept nogil
cdef bint can_deepen(Searcher* searcher, const Root* root, int max_depth) noexcept nogil
cdef void search_one_deeper(Searcher* searcher, Root* root) noexcept nogil
cdef void hunt_win(Searcher* searcher, Root* root, int max_moves, int max_depth) noexcept nogil
cdef void help_search(Searcher* searcher, Root* root, int first_depth) noexcept nogil
