from pente_core.engine.tactics.points cimport PointSet
from pente_core.engine.tactics.walk cimport Searcher


cdef int win_by_fours(Searcher* searcher, int max_moves, int max_nodes, int* first_cell) noexcept nogil
cdef int find_defences(Searcher* searcher, int max_moves, int max_nodes, PointSet* defences) noexcept nogil
