import random

import pytest

from pente_core import Board, Engine, Opponent, PenteError, Player, Rules
from pente_core.engine.network.weights import shipped_network
from pente_core.engine.search.audit import threat_and_defences
from pente_core.engine.search.hash_table import HashTable
from pente_core.engine.search.search_thread import VECTOR_LEVEL, SearchThread, Signal
from tests.engine.brute_force import loses_within, move_wins_within, wins_within
from tests.positions import random_board
from tests.proof.boards import after, after_a_pass

both_variants = pytest.mark.parametrize("variant", ["pente", "keryo"])


def crowded_boards(count, variant="pente"):
    """Small boards with few empty points, where brute force is quick and captures are everywhere."""
    rng = random.Random(1)
    for seed in range(count):
        size = rng.choice((5, 6, 7))
        board = random_board(seed, size, size * size - rng.randint(4, 12), variant)
        if not wins_within(board, 1):
            yield board


def won_positions(count, size=13, variant="pente"):
    """Positions from real play with a proved win of three moves or more."""
    for seed in range(count):
        board, players = Board(rules=Rules(size=size, variant=variant)), (Opponent(5, seed), Opponent(4, seed))
        while not board.outcome:
            if (Engine().search(board, nodes=3000).win_in or 0) >= 3:
                yield board
                break
            board.push(players[len(board.moves) % 2].choose(board))


@both_variants
def test_short_proofs_agree_with_brute_force(variant):
    claims = set()
    for board in crowded_boards(400, variant):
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


@pytest.mark.parametrize(("size", "variant"), [(9, "pente"), (13, "pente"), (9, "keryo")])
def test_a_proved_win_holds_and_shortens_against_every_reply(size, variant):
    checked = 0
    for board in won_positions(6, size, variant):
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
    boards = list(won_positions(12))
    assert len(boards) > 8
    for board in boards:
        length = Engine().search(board, nodes=100_000).win_in
        assert 0 < Engine().search(board, nodes=500_000, win_within=length).win_in <= length
        if length <= 4:
            assert not 0 < (Engine().search(board, nodes=50_000, win_within=length - 1).win_in or 0) < length


def loses_soon(board, move, within):
    reply = Engine(hash_mb=1).search(after(board, move), nodes=10**6, depth=1, win_within=within)
    return 0 < (reply.win_in or 0) <= within


def test_a_hunt_that_finds_no_win_still_defends():
    board = Board(
        "G7 J7 G9 G8 J9 L9 H9 F9 E10 K8 H6 F8 H7 M10 N11 F9 F7 J5 H6 H8 K6 H8 J8 H5 H6 K5 G5 J7 F4 J10 E3 D2 J8 J6"
    )
    for limit in ({"win_within": 2}, {"win_within": 5, "nodes": 3000}, {"win_within": 5, "nodes": 100_000}):
        assert not loses_soon(board, Engine().search(board, **limit).move, 3)


@pytest.mark.parametrize(
    "moves",
    [
        "G7 F8 F7 E7 G6 H7 G7 G8 F6 G5 G7 H8 J8 E8 D8 H6",
        "G7 F8 G8 G9 F7 E7 D6 H7 D5 H10 J11 H9 H11 H8 H6 J7",
        "G7 G8 F7 H7 F8 E7 G7 F9 E10 K5 J6 E9 J5 H6 J4 J7 J2 J3 H5 G5",
    ],
)
def test_a_short_search_that_has_seen_its_move_lose_plays_no_worse_one(moves):
    for nodes in range(50, 500, 50):
        result = Engine(hash_mb=1).search(Board(moves), nodes=nodes)
        assert not loses_soon(Board(moves), result.move, 2)
        assert result.nodes <= nodes


def test_a_growing_table_keeps_its_proofs():
    boards = list(won_positions(12))
    assert len(boards) > 8
    for board in boards:
        engine = Engine()
        proved = engine.search(board, nodes=3000)
        engine.search(Board("A1"), nodes=40_000)
        # Five nodes can recall a long proof, but cannot find one.
        assert engine.search(board, nodes=5, moves=[proved.move]).win_in == proved.win_in


def test_a_win_need_not_begin_with_a_threat():
    board = Board.from_position("pente/1 6 standard XXOOOO/XOOXX1/XXXOXX/OXXOXX/X1XOOO/OOXOOO 0-0 black")
    for result in (Engine().search(board, win_within=3), Engine().search(board, nodes=20_000, depth=1)):
        assert (str(result.move), result.win_in) == ("B2", 3)


def nearly_full_boards(count, variant, gaps=(2, 6)):
    """Stones put down without regard to play, with many stones taken, so that having to move often loses."""
    rng, counts = random.Random(2), (4, 6, 8, 8) if variant == "pente" else range(7, 15)
    for _ in range(count):
        size = rng.choice((5, 6))
        points = Board(rules=Rules(size=size)).legal_moves()
        rng.shuffle(points)
        stones, captured = points[rng.randint(*gaps) :], [rng.choice(counts) for _ in Player]
        try:
            board = Board.from_stones(
                stones[::2], stones[1::2], turn=Player.BLACK, captured=captured, rules=Rules(size=size, variant=variant)
            )
        except PenteError:
            continue
        if not board.outcome:
            yield board


@both_variants
def test_wins_within_three_are_exact(variant):
    engine, quiet_wins = Engine(hash_mb=1), set()
    for board in [*nearly_full_boards(2000, variant), *crowded_boards(100, variant)]:
        shortest = next((count for count in (1, 2, 3) if wins_within(board, count)), None)
        for count in (2, 3):
            engine.clear()
            result = engine.search(board, nodes=10**7, depth=1, win_within=count)
            assert (0 < (result.win_in or 0) <= count) == (shortest is not None and shortest <= count), board.position()
        if shortest in (2, 3):
            assert move_wins_within(board, result.move, result.win_in), board.position()
            board.push(result.move)
            if not wins_within(after_a_pass(board), shortest - 1):
                quiet_wins.add(shortest)
    assert quiet_wins == {2, 3}


@both_variants
def test_every_move_outside_the_defences_loses_to_the_threat(variant):
    lengths, losing_moves = set(), 0
    roomy = [*(random_board(seed, 7, 30, variant) for seed in range(60)), *nearly_full_boards(1500, variant, (8, 16))]
    for board in [*crowded_boards(600, variant), *roomy]:
        if wins_within(board, 1) or wins_within(after_a_pass(board), 1):
            continue
        length, defences = threat_and_defences(board, 3, 10**6)
        lengths.add(length)
        assert set(defences) <= set(board.legal_moves())
        for move in set(board.legal_moves()) - set(defences) if length else ():
            board.push(move)
            assert wins_within(board, length), board
            board.pop()
            losing_moves += 1
    assert lengths == {0, 2, 3}
    assert losing_moves > 100


def test_a_proved_line_reaches_the_win_when_the_table_has_dropped_it():
    table, lengths = HashTable(1), []
    thread = SearchThread(shipped_network, table, VECTOR_LEVEL)
    for board in won_positions(25):
        thread.begin(board, None, 1, Signal(), 30_000, 1e9)
        thread.lead(50, 0, 0, None)
        table.clear()
        ((line, _),) = thread.lines()
        lengths.append(len(line))
        assert Board([*board.moves, *line]).outcome.winner is board.turn
    assert max(lengths) >= 11


@pytest.mark.parametrize("limit", [{"depth": 1}, {"depth": 12}, {"nodes": 5000}])
def test_every_limit_binds_a_hunt_for_a_win(limit):
    result = Engine().search(Board("G7 J7 H8 J9 F6 L7 H6 K7"), **{"nodes": 10**7, **limit}, win_within=20)
    assert result.nodes <= limit.get("nodes", 100_000)
    assert result.depth <= limit.get("depth", 100)
