# The moves of the root, kept in order. The first `lines` of them are the result of the search.
#
#   | proved wins, shortest first | open moves, best first | proved losses, longest first |
#   0                             won                      open_end                       count
from libc.stdint cimport int64_t

from pente_core.rules.position cimport MAX_POINTS


cdef struct RootMove:
    int cell
    int shortfall  # of its priority, against the policy's favourite
    int win_in  # negative for a loss, and 0 while the move is open
    int score  # of an open move. It is kept up to date only among the lines.
    int check_effort  # what the solver has spent on refuting it


cdef struct Root:
    RootMove moves[MAX_POINTS]
    int won
    int open_end
    int count
    int lines
    int depth
    int shortened_wins
    int attack_effort
    int checked_cell
    int64_t solver_nodes
    bint is_thorough


cdef inline bint is_open(const Root* root) noexcept nogil:
    """Whether any of the lines is still unproved."""
    return root.won < root.lines and root.won < root.open_end


cdef inline int end_of_open_lines(const Root* root) noexcept nogil:
    return min(root.lines, root.open_end)


cdef inline bint has_wins_within(const Root* root, int max_moves) noexcept nogil:
    """Whether every line is a win of at most that length."""
    return 0 < root.moves[root.lines - 1].win_in <= max_moves


cdef inline void move_to(Root* root, int index, int target) noexcept nogil:
    cdef RootMove move = root.moves[index]
    cdef int step = 1 if target > index else -1
    while index != target:
        root.moves[index] = root.moves[index + step]
        index += step
    root.moves[target] = move


cdef inline void sort_open_lines(Root* root) noexcept nogil:
    cdef int index, target
    for index in range(root.won + 1, end_of_open_lines(root)):
        target = index
        while target > root.won and root.moves[target - 1].score < root.moves[index].score:
            target -= 1
        move_to(root, index, target)


cdef inline void mark_win(Root* root, int index, int length) noexcept nogil:
    cdef int target = min(index, root.won)
    root.won += root.moves[index].win_in == 0
    root.moves[index].win_in = length
    while target and root.moves[target - 1].win_in > length:
        target -= 1
    move_to(root, index, target)


cdef inline bint is_tougher(const RootMove* move, const RootMove* other) noexcept nogil:
    return move.win_in < other.win_in or move.win_in == other.win_in and move.shortfall < other.shortfall


cdef inline void mark_loss(Root* root, int index, int length) noexcept nogil:
    """A move that this brings into the lines has no score yet, so it starts from that of the last line."""
    cdef int target
    if index < root.lines < root.open_end:
        root.moves[root.lines].score = root.moves[root.lines - 1].score
    root.open_end -= root.moves[index].win_in == 0
    root.moves[index].win_in = -length
    target = max(index, root.open_end)
    while target + 1 < root.count and is_tougher(&root.moves[target + 1], &root.moves[index]):
        target += 1
    move_to(root, index, target)
