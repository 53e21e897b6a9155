from pente_core.engine.search.root_moves cimport RootMove
from pente_core.engine.search.searcher cimport Searcher


cdef int expected_line(Searcher* searcher, const RootMove* move, int depth, int* cells) noexcept nogil
