# Every number that steers the search. Matches chose them, and docs/engine.md says which techniques do not pay.
# Margins and windows are scores, and depths are in eighths of a ply.


cdef enum:
    # Alpha-beta. The first two are node budgets for a win by fours: at a leaf, and as the opponent's threat.
    LEAF_FOURS_NODES = 11
    THREAT_FOURS_NODES = 65
    FUTILITY_MARGIN = -12
    FUTILITY_PER_PLY = 122
    # What a move loses in depth for each logit by which it trails the policy's favourite, in 64ths of a ply.
    REDUCTION_PER_LOGIT = 66
    # The product of the logarithms of a move's rank and of the depth, in eighths, is divided by this.
    RANK_DIVISOR = 27
    # What a later move loses for each 1,024 points by which the estimate trails alpha, up to MOST_DEFICIT.
    REDUCTION_PER_DEFICIT = 49
    MOST_DEFICIT = 500
    # What every later move is spared of its reduction.
    REDUCTION_ALLOWANCE = 3
    # The share of its reduction, in 64ths, that a move gets at the root.
    ROOT_REDUCTION = 47
    # A move is pruned once its depth would fall this far below zero.
    PRUNING_DEPTH = 14
    # What the first move gains in depth for each logit by which it leads the others, in 64ths of a ply.
    # It needs the moves ranked, which pays only above EXTENSION_DEPTH.
    EXTENSION_PER_LOGIT = 22
    EXTENSION_DEPTH = 16
    # What a node above UNKNOWN_DEPTH loses when the hash table has no move for it.
    UNKNOWN_REDUCTION = 10
    UNKNOWN_DEPTH = 32
    # What the answer to a win point costs.
    ANSWER_COST = 0
    # With fewer stones than this on the board, far moves are ranked along with near ones.
    OPENING_STONES = 5

    # History: how many of the moves tried before a cutoff are penalised, and the size of the change.
    MAX_PUNISHED = 8
    LEAST_BONUS = 3
    MOST_BONUS = 40
    DEPTH_PER_BONUS = 3
    MAX_HISTORY = 96

    # The root. A search with THOROUGH_NODES can afford to try every move for a short win.
    FIRST_WINDOW = 46
    THOROUGH_NODES = 20000
    # A hunt for a win leaves this share of its limits for choosing a move if it fails, up to these nodes and this time.
    DEFENCE_DIVISOR = 4
    DEFENCE_NODES = 30000
    DEFENCE_MS = 20

    # The solver: its share of the nodes, and its budget for each win by fours.
    SOLVER_PERCENT = 7
    MIN_SOLVER_NODES = 100
    SOLVER_FOURS_NODES = 120
    # Effort limits how many unlikely moves the attacker may try in one line. No move costs more than DEAREST_MOVE.
    MAX_EFFORT = 200
    DEAREST_MOVE = 40
    # What is spent on making a proved win shorter, or a proved loss longer.
    SHORTENING_EFFORT = 16
    SHORTENING_NODES = 20000
    # What is spent on that after a limit has ended the search.
    LAST_NODES = 4000
