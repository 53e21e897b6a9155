import random

import pytest

from pente_core import Board, Engine, Opponent, Rules
from tests.engine.brute_force import loses_within, move_wins_within, wins_within
from tests.positions import random_board


def crowded_boards(count):
    """Small boards with few empty points, where brute force is quick and captures are everywhere."""
    chance = random.Random(1)
    for seed in range(count):
        size = chance.choice((5, 6, 7))
        board = random_board(seed, size, size * size - chance.randint(4, 12))
        if not wins_within(board, 1):
            yield board


def won_positions(count, size=13):
    """Positions from real play with a proved win of three moves or more."""
    for seed in range(count):
        board, players = Board(rules=Rules(size=size)), (Opponent(5, seed), Opponent(4, seed))
        while not board.outcome:
            if (Engine().search(board, nodes=3000).win_in or 0) >= 3:
                yield board
                break
            board.push(players[len(board.moves) % 2].choose(board))


def test_short_proofs_agree_with_brute_force():
    claims = set()
    for board in crowded_boards(400):
        result = Engine().search(board, nodes=20_000)
        claims.add(result.win_in)
        if result.win_in in (2, 3):
            assert move_wins_within(board, result.move, result.win_in), board
            assert not wins_within(board, result.win_in - 1), board
        elif result.win_in in (-1, -2):
            assert loses_within(board, -result.win_in), board
            assert not loses_within(board, -result.win_in - 1), board
        else:
            assert not wins_within(board, 2), board
    assert {2, 3, -1, -2, None} <= claims


@pytest.mark.parametrize("size", [9, 13])
def test_a_proved_win_holds_and_shortens_against_every_reply(size):
    checked = 0
    for board in won_positions(6, size):
        for reply in board.legal_moves():
            engine, game = Engine(), board.copy()
            first = engine.search(game, nodes=3000)
            game.push(first.move)
            if game[reply] is None:
                game.push(reply)
                assert 0 < engine.search(game, nodes=1).win_in < first.win_in, game
                checked += 1
    assert checked > 200


def test_a_proved_win_is_carried_out_against_the_best_defence():
    lengths = []
    for board in won_positions(40):
        winner, engine, defender = board.turn, Engine(), Engine()
        result = engine.search(board, nodes=3000)
        lengths.append(result.win_in)
        board.push(result.move)
        while not board.outcome:
            board.push(defender.search(board, nodes=5000).move)
            promised, result = result.win_in, engine.search(board, nodes=50)
            assert 0 < result.win_in < promised, board
            board.push(result.move)
        assert board.outcome.winner is winner
    assert max(lengths) >= 6


def test_the_line_of_a_proof_runs_to_the_winning_move():
    boards = list(won_positions(30))
    assert len(boards) > 20
    for board in boards:
        winner, result = board.turn, Engine().search(board, nodes=3000)
        assert len(result.line) <= 2 * result.win_in - 1
        for move in result.line:
            board.push(move)
        assert board.outcome.winner is winner


def test_when_lost_it_resists_longest():
    checked = 0
    for board in crowded_boards(400):
        result = Engine().search(board, nodes=20_000)
        if result.win_in in (-2, -3):
            board.push(result.move)
            assert not wins_within(board, -result.win_in - 1), board
            checked += 1
    assert checked > 10


def test_win_within_looks_only_for_a_win_of_that_length():
    for board in won_positions(12):
        length = Engine().search(board, nodes=100_000).win_in
        assert 0 < Engine().search(board, nodes=500_000, win_within=length).win_in <= length
        if length <= 4:
            assert not 0 < (Engine().search(board, nodes=50_000, win_within=length - 1).win_in or 0) < length


def test_a_growing_table_keeps_its_proofs():
    for board in won_positions(12):
        engine = Engine()
        proved = engine.search(board, nodes=3000)
        engine.search(Board("A1"), nodes=40_000)
        # Five nodes can recall a long proof, but cannot find one.
        assert engine.search(board, nodes=5, moves=[proved.move]).win_in == proved.win_in
