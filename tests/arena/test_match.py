import dataclasses
import os
import random
import threading

import pytest

from pente_core import Board, Engine, Opponent, PenteError, Player, Rules
from pente_core.arena import Sprt, play_match
from pente_core.arena.match import default_workers
from pente_core.arena.players import seat_of
from pente_core.engine.network.weights import SHIPPED_WEIGHTS
from tools.even_openings import OPENINGS, STOCK, stock_for

SMALL = Rules(size=9)
ENGINE = "engine:nodes=500,hash_mb=1"


class Wanderer:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def choose(self, board):
        return self.rng.choice(board.legal_moves())


class Fixed:
    def __init__(self, move):
        self.move = move

    def choose(self, board):
        return self.move


def played(a, b, **options):
    games = []
    options = {"rules": SMALL, "seed": 1, **options}
    return play_match(a, b, on_game=lambda game, standing: games.append(game), **options), games


def test_each_opening_is_played_with_both_colours_and_the_totals_agree():
    result, games = played(Wanderer, Wanderer, games=21, rules=Rules(size=5))
    assert [game.number for game in games] == list(range(1, 22))
    for first, second in zip(games[::2], games[1::2], strict=False):
        assert first.board.moves[:4] == second.board.moves[:4]
        assert (first.colour, second.colour) == (Player.BLACK, Player.WHITE)
    winners = [(game.board.outcome.winner, game.colour) for game in games]
    assert result.wins == sum(winner is colour for winner, colour in winners)
    assert result.losses == sum(winner is colour.other for winner, colour in winners)
    assert result.draws == sum(winner is None for winner, _ in winners) > 0
    assert result.score == (result.wins + result.draws / 2) / 21
    assert sum(count * halves / 2 for halves, count in enumerate(result.pairs)) == sum(g.points for g in games[:20])
    assert result.seconds_per_move[1] == sum(game.seconds[1] for game in games) / sum(game.moves[1] for game in games)
    assert all(sum(game.moves) == len(game.board.moves) - 4 for game in games)


def test_the_result_is_seen_from_a():
    result, _ = played(Wanderer, ENGINE, games=6)
    assert result.losses > result.wins
    assert result.elo < 0


def test_a_seed_repeats_the_match_on_any_number_of_workers():
    def moves(**options):
        return [game.board.moves for game in played(ENGINE, "level:2", games=6, **options)[1]]

    assert moves(workers=1) == moves(workers=3) != moves(seed=2)


def test_from_the_empty_board_a_is_black_and_each_game_has_its_own_seed():
    result, games = played(Wanderer, Wanderer, games=6, empty_board=True, rules=Rules(size=7, tournament=True))
    assert {game.colour for game in games} == {Player.BLACK}
    assert len({game.board.moves for game in games}) == 6
    assert all(sum(game.moves) == len(game.board.moves) for game in games)
    assert not any(result.pairs)


@pytest.mark.parametrize(("players", "verdict"), [((ENGINE, Wanderer), "H1"), ((Wanderer, ENGINE), "H0")])
def test_the_sequential_test_stops_at_the_same_pair_on_any_number_of_workers(players, verdict):
    one, four = (played(*players, games=1000, sprt=Sprt(0, 200), workers=count)[0] for count in (1, 4))
    assert one.accepted == verdict
    assert one.games == 2 * sum(one.pairs) < 200
    assert one == dataclasses.replace(four, seconds_per_move=one.seconds_per_move)


@pytest.mark.parametrize("move", ["Z99", None, 7])
def test_an_object_that_gives_no_legal_move_forfeits(move):
    with pytest.warns(RuntimeWarning, match="2 of 2 games were forfeited"):
        result, _ = played(Fixed(move), Opponent(1, seed=1), games=2)
    assert result.losses == len(result.forfeits) == 2


def test_a_player_cannot_touch_the_referees_board():
    class Vandal(Wanderer):
        def choose(self, board):
            move = super().choose(board)
            board.pop()
            return move

    assert played(Vandal, Wanderer, games=1)[1][0].board == played(Wanderer, Wanderer, games=1)[1][0].board


def test_a_players_own_error_reaches_the_caller_and_ends_every_thread():
    before = threading.active_count()
    with pytest.raises(ZeroDivisionError):
        played(lambda seed: 1 / 0, Wanderer, games=100, workers=3)
    assert threading.active_count() <= before


def test_an_interrupt_stops_a_long_search_and_counts_no_half_played_game():
    def interrupt(game, standing):
        seen.append(game)
        raise KeyboardInterrupt

    class LosesAsBlack(Wanderer):
        def choose(self, board):
            return None if board.turn is Player.BLACK else super().choose(board)

    seen = []
    with pytest.raises(KeyboardInterrupt):
        play_match(LosesAsBlack, "engine:seconds=3600,hash_mb=1", games=2, workers=2, seed=1, on_game=interrupt)
    assert [game.number for game in seen] == [1]


def test_default_workers_fill_the_cores_once(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(8), raising=False)
    others = ["level:1", "engine:threads=3", "engine:threads=16", Wanderer, Wanderer(1)]
    assert [default_workers((seat_of("level:1", 1), seat_of(other, 1))) for other in others] == [8, 2, 1, 8, 1]


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("level:99", "level must be"),
        ("level", "level must be"),
        ("engine:seconds=nan", "seconds must be"),
        ("engine:seconds=inf", "seconds must be"),
        ("engine:seconds=0", "seconds must be"),
        ("engine:nodes=1.5", "nodes must be"),
        ("engine:depth=-1", "depth must be"),
        ("engine:threads=0", "threads must be"),
        ("engine:hash_mb=0", "hash_mb must be"),
        ("engine:speed=1", "not an engine option"),
        ("engine:", "not an engine option"),
        ("engine:nodes=1,nodes=2", "twice"),
        ("gtp:", "needs a command"),
        ("gtp:'open", "unfinished quote"),
        ("gtp:a\0b", "not a player"),
        ("human", "not a player"),
        (3, "not a player"),
        (lambda seed: 3, "needs a method"),
    ],
)
def test_a_bad_player_is_refused(player, cause):
    with pytest.raises(PenteError, match=cause):
        play_match("level:1", player, games=2)


def test_a_weights_path_may_hold_a_comma():
    with pytest.raises((PenteError, OSError), match=r"a,b\.bin"):
        play_match("level:1", "engine:weights=a,b.bin,nodes=10", games=2)


@pytest.mark.parametrize(
    "options", [{"games": 0}, {"workers": 0}, {"timeout": 0}, {"seed": "x"}, {"rules": 13}, {"sprt": (0, 5)}]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(PenteError):
        play_match("level:1", "level:1", **options)


def first_legal(board):
    return board.legal_moves()[0]


@pytest.mark.parametrize(
    "player", [first_legal, lambda b: b.legal_moves()[0], lambda p: Engine().search(p, nodes=1).move]
)
def test_a_plain_function_of_the_board_plays(player):
    result = play_match("level:9", player, games=2, seed=1)
    assert (result.wins, result.forfeits) == (2, ())


def test_a_function_gets_only_boards_unless_its_parameter_is_named_seed():
    given = []
    play_match(lambda thing: given.append(thing) or first_legal(thing), "random", games=2, seed=1)
    assert {type(each) for each in given} == {Board}
    given.clear()
    play_match(lambda seed: given.append(seed) or Wanderer(seed), "random", games=2, seed=1)
    assert [type(each) for each in given] == [int, int]


def test_the_random_player_plays_anywhere_and_a_seed_repeats_it():
    (result, games), (_, again) = (played("random", "level:2", games=20) for _ in range(2))
    assert result.score < 0.1
    assert not result.forfeits
    assert [game.board.moves for game in games] == [game.board.moves for game in again]
    firsts = {game.board.moves[0] for game in played("random", "random", games=400, empty_board=True)[1]}
    assert len(firsts) > 75


@pytest.mark.parametrize(("player", "games_seen"), [(ENGINE, 0), (first_legal, 2)])
def test_players_that_repeat_one_game_get_no_rating(player, games_seen):
    seen = []
    with pytest.raises(PenteError, match="repeat their games"):
        play_match(player, ENGINE, rules=SMALL, empty_board=True, on_game=lambda game, _: seen.append(game))
    assert len(seen) == games_seen
    assert play_match(player, ENGINE, rules=SMALL, empty_board=True, games=1).games == 1


def test_an_opening_counts_once_however_often_and_whichever_way_round_it_is_given():
    openings = [Board(moves, SMALL) for moves in ("A1 B2 C1", "A1 B2 C1", "C1 B2 A1", "J9 H8 G9", "E5")]
    with pytest.raises(PenteError, match="enough for 4 games, not 6"):
        play_match(ENGINE, ENGINE, games=6, openings=openings)
    assert {game.board.moves[0] for game in played(ENGINE, ENGINE, games=4, openings=openings)[1]} == {(0, 0), (4, 4)}


def test_an_engine_plays(monkeypatch):
    monkeypatch.setattr("pente_core.engine.engine.DEFAULT_SECONDS", 0.002)
    assert play_match(Engine(), first_legal, games=2, seed=1).wins == 2


def test_a_weights_path_may_hold_commas(tmp_path):
    path = tmp_path / "a,b,rate=1.bin"
    path.write_bytes(SHIPPED_WEIGHTS["pente"].read_bytes())
    assert play_match(f"engine:weights={path},nodes=9", f"engine:nodes=9,weights={path}", games=2).games == 2


def test_a_function_gets_one_board_at_a_time_whatever_its_parameter_s_name():
    engine = Engine()
    assert play_match(lambda b: engine.search(b, nodes=3000).move, "level:1", games=8, workers=4, seed=1).wins == 8


def test_a_player_that_gives_action_numbers_is_warned_about():
    with pytest.warns(RuntimeWarning, match=r"2 of 2 games were forfeited.* A gave the number 84.*learn\.point_of"):
        assert play_match(lambda board: 84, "level:1", games=2).losses == 2


def test_given_openings_are_each_played_from_both_sides():
    openings, games = [Board(moves, Rules(size=7)) for moves in ("A1 B2", "D4", "C3 E5 C5")], []
    play_match("level:1", "level:1", games=6, openings=openings, on_game=lambda game, _: games.append(game))
    played = [(each.moves, game.colour) for game in games for each in openings if game.board.moves[0] == each.moves[0]]
    assert set(played) == {(each.moves, colour) for each in openings for colour in Player}
    for wrong, message in (({"games": 7}, "enough for 6"), ({"games": 2, "rules": Rules()}, "opening 1 has other")):
        with pytest.raises(PenteError, match=message):
            play_match("level:1", "level:1", openings=openings, **wrong)


def test_a_class_gets_the_seed_only_where_it_asks_for_one():
    made = []

    class Plain:
        def choose(self, board):
            return board.legal_moves()[0]

    class WithOptions(Plain):
        def __init__(self, depth=2, seed=None):
            made.append((depth, seed))

    class Required(Plain):
        def __init__(self, number, /, depth=2):
            made.append((depth, number))

    class Forwarding(Required):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)

    def by_keyword(*, seed):
        return WithOptions(seed=seed)

    for player in (Plain, WithOptions, Required, Forwarding, by_keyword):
        assert not played(player, Wanderer, games=1)[0].forfeits
    ((depth, seed),) = set(made)
    assert (depth, type(seed)) == (2, int)
    with pytest.raises(PenteError, match="needs more than a seed"):
        played(lambda seed, depth: Plain(), Wanderer)


@pytest.mark.parametrize("rules", STOCK)
def test_the_stock_of_openings_is_full_and_has_no_twins(rules):
    assert len({board.canonical()[0].key() for board in stock_for(rules) if len(board.moves) == 4}) == OPENINGS
    assert {board.rules for board in stock_for(rules)} == {rules}
