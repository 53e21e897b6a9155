# Every number that steers the search. Matches chose them, and docs/engine.md says what each technique is worth.
# Margins and windows are scores, and depths are in eighths of a ply.


cdef enum:
    # Alpha-beta. The first two are node budgets for a win by fours: at a leaf, and as the opponent's threat.
    LEAF_FOURS_NODES = 20
    THREAT_FOURS_NODES = 40
    FUTILITY_MARGIN = 20
    FUTILITY_PER_PLY = 100
    # What a move loses in depth for each logit by which it trails the policy's favourite, in 64ths of a ply.
    REDUCTION_PER_LOGIT = 52
    # The product of the logarithms of a move's rank and of the depth, in eighths, is divided by this.
    RANK_DIVISOR = 30
    # What a later move loses for each 1,024 points by which the estimate trails alpha.
    REDUCTION_PER_DEFICIT = 0
    # The share of its reduction, in 64ths, that a move gets on the principal line and at the root.
    PRINCIPAL_REDUCTION = 64
    ROOT_REDUCTION = 56
    # A move is pruned once its depth would fall this far below zero.
    PRUNING_DEPTH = 8
    # What the first move gains in depth for each logit by which it leads the others, in 64ths of a ply.
    EXTENSION_PER_LOGIT = 0
    # What a deep node loses when the hash table has no move for it.
    UNKNOWN_REDUCTION = 0
    ANSWER_COST = 0

    # History: how many of the moves tried before a cutoff are penalised, and the size of the change.
    MAX_PUNISHED = 8
    LEAST_BONUS = 2
    MOST_BONUS = 40
    DEPTH_PER_BONUS = 3
    MAX_HISTORY = 128

    # The root. A search with THOROUGH_NODES can afford to try every move for a short win.
    FIRST_WINDOW = 30
    THOROUGH_NODES = 20000

    # The solver: its share of the nodes, and its budget for each win by fours.
    SOLVER_PERCENT = 8
    MIN_SOLVER_NODES = 100
    SOLVER_FOURS_NODES = 120
    # Effort limits how many unlikely moves the attacker may try in one line. No move costs more than DEAREST_MOVE.
    MAX_EFFORT = 200
    DEAREST_MOVE = 40
    # What is spent on making a proved win shorter, or a proved loss longer.
    SHORTENING_EFFORT = 16
    SHORTENING_NODES = 20000
