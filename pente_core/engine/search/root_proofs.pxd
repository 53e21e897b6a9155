from libc.stdint cimport int64_t

from pente_core.engine.search.root_moves cimport Root
from pente_core.engine.search.searcher cimport Searcher


cdef bint attack(Searcher* searcher, Root* root, int effort, int max_moves, int64_t last_node) noexcept nogil
cdef void resume_win(Searcher* searcher, Root* root, int promised_win) noexcept nogil
cdef void consult_solver(Searcher* searcher, Root* root) noexcept nogil
cdef void shorten_wins(Searcher* searcher, Root* root) noexcept nogil
cdef void drop_losing_lines(Searcher* searcher, Root* root) noexcept nogil
cdef void choose_longest_defences(Searcher* searcher, Root* root) noexcept nogil
