"""Forced wins worked out with nothing but Board, to check the engine's proofs."""


def wins_within(board, moves):
    """Whether the side to move can force a win by that many of its own moves."""
    return moves > 0 and any(move_wins_within(board, move, moves) for move in board.legal_moves())


def move_wins_within(board, move, moves):
    board.push(move)
    wins = board.outcome.winner is not None if board.outcome else loses_within(board, moves - 1)
    board.pop()
    return wins


def loses_within(board, moves):
    """Whether every move loses by that many of the opponent's."""
    if moves == 0:
        return False
    for move in board.legal_moves():
        board.push(move)
        loses = not board.outcome and wins_within(board, moves)
        board.pop()
        if not loses:
            return False
    return True
