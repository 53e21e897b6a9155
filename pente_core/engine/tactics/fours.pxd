from pente_core.engine.tactics.points cimport PointSet
from pente_core.engine.tactics.walk cimport Walk


cdef int win_by_fours(Walk* walk, int max_moves, int max_nodes, int* first_cell) noexcept nogil
cdef int find_defences(Walk* walk, int max_moves, int max_nodes, PointSet* defences) noexcept nogil
