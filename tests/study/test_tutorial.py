import pytest

from pente_core import Engine, PenteError, Player, Point
from pente_core.rules.replay import board_after
from pente_core.study import Idea, Pattern, findings, threats
from pente_core.study.puzzles import Attempt, Course, Tutorial
from pente_core.study.puzzles.attempt import Judge
from pente_core.study.puzzles.tutorial import EXERCISES
from tools.mining_defences import passed

BY_NAME = {exercise.name: exercise for lesson in EXERCISES.values() for exercise in lesson}
PUZZLES = {name: exercise.puzzle for name, exercise in BY_NAME.items()}
WINS = [name for name, puzzle in PUZZLES.items() if not puzzle.answers]
DEFENCES = [name for name, puzzle in PUZZLES.items() if puzzle.answers and puzzle.length]
TAKING, SAVING = ["capture", "take_loose_pair", "diagonal_pair"], ["three_are_safe", "save_loose_pair", "edge_guards"]
NODES = 30_000


def others(puzzle):
    return [move for move in puzzle.board().legal_moves() if move not in puzzle.answers]


def test_the_rules_come_first_and_every_exercise_is_checked_below():
    assert ("rules", *(idea.value for idea in Idea), "lines") == Tutorial.TOPICS
    assert min(map(len, EXERCISES.values())) == 3
    assert sorted([*WINS, *DEFENCES, *TAKING, *SAVING, "first_stone"]) == sorted(
        exercise.name for lesson in EXERCISES.values() for exercise in lesson
    )


@pytest.mark.parametrize("name", WINS)
def test_each_move_of_a_win_is_proved_and_none_is_quicker(name):
    puzzle, judge = PUZZLES[name], Judge(NODES)
    assert board_after(puzzle.board(), *puzzle.line).outcome.winner is Player.BLACK
    for played in range(puzzle.length):
        board = board_after(puzzle.board(), *puzzle.line[: 2 * played])
        assert judge.verdict(board, puzzle.line[2 * played], puzzle.length - played).keeps_win
    assert puzzle.length == 1 or judge.winning_move(puzzle.board(), puzzle.length - 1) is None


@pytest.mark.parametrize("name", DEFENCES)
def test_the_answers_to_a_threat_hold_and_every_other_move_is_proved_to_lose(name):
    puzzle = PUZZLES[name]
    assert Engine().search(passed(puzzle.board()), nodes=NODES).win_in == puzzle.length
    assert board_after(passed(puzzle.board()), *puzzle.line).outcome.winner is Player.WHITE
    assert Engine().search(puzzle.board(), nodes=NODES, moves=others(puzzle)).win_in < 0
    for answer in puzzle.answers:
        assert Engine().search(puzzle.board(), nodes=NODES, moves=[answer]).chance > 0.1


@pytest.mark.parametrize("name", TAKING + SAVING)
def test_the_answers_are_exactly_the_moves_that_take_or_save_the_pair_and_the_engine_plays_one(name):
    puzzle = PUZZLES[name]

    def is_right(after):
        can_capture = any(after.copy().push(reply) for reply in after.legal_moves())
        return after.last_captured if name in TAKING else not can_capture

    board = puzzle.board()
    assert {move for move in board.legal_moves() if is_right(board_after(board, move))} == set(puzzle.answers)
    assert Engine().search(board, nodes=NODES).move in puzzle.answers


def test_a_first_stone_is_right_where_it_has_room_in_every_direction():
    puzzle = PUZZLES["first_stone"]
    board = puzzle.board()
    assert set(puzzle.answers) == {move for move in board.legal_moves() if all(4 <= part <= 8 for part in move)}
    edge = [move for move in board.legal_moves() if {0, 12} & set(move)]
    middle, best_edge = (Engine().search(board, nodes=NODES, moves=moves) for moves in (puzzle.answers, edge))
    assert middle.chance > best_edge.chance + 0.3


@pytest.mark.parametrize("name", ["one_is_safe", "three_are_safe", "between_is_safe"])
def test_what_is_shown_to_be_safe_is_closed_in_at_both_ends_and_stays(name):
    exercise = BY_NAME[name]
    end = board_after(exercise.puzzle.board(), exercise.puzzle.answers[0], *exercise.follow_up)
    row = "".join({None: ".", Player.BLACK: "X", Player.WHITE: "O"}[end[Point(column, 6)]] for column in range(13))
    assert {"one_is_safe": "OXO", "three_are_safe": "OXXXO", "between_is_safe": "OXXO"}[name] in row
    assert end.captured(Player.WHITE) == end.captured(Player.BLACK) == 0


@pytest.mark.parametrize("topic", Tutorial.TOPICS[1:])
def test_each_position_shows_its_idea(topic):
    for exercise in EXERCISES[topic]:
        board, puzzle = exercise.puzzle.board(), exercise.puzzle
        assert all(board[stone] for stone in exercise.stones)
        if topic == "capture_as_defence":
            assert findings(board, (puzzle.answers or puzzle.line)[0])[0].pattern is Pattern.BREAKS_FOUR
        if topic == "poisoned_block" and puzzle.answers:
            (three,) = (each for each in threats(board) if each.kind == "three")
            wrong = set(puzzle.line) - set(puzzle.answers)
            assert any(found.pattern is Pattern.POISONED_BLOCK for move in wrong for found in findings(board, move))
            assert three.stones == exercise.stones


@pytest.mark.parametrize("name", PUZZLES)
def test_a_careless_move_is_punished_and_the_right_one_then_solves(name):
    attempt = Attempt(PUZZLES[name])
    verdict = attempt.play("N1")
    end = board_after(attempt.board, "N1", *verdict.answer)
    assert (verdict.keeps_win, bool(verdict.answer or verdict.slower_win), attempt.board.moves) == (False, True, ())
    # In these white has too few stones to do more than spoil the win.
    if name in DEFENCES + WINS and name not in ("poison_both_ends", "fork"):
        assert end.outcome.winner is Player.WHITE
    elif name in SAVING:
        assert end.pairs(Player.WHITE) == 1
    attempt.solve()
    assert attempt.is_over


def test_finished_lessons_are_kept_and_leave_the_puzzles_alone(tmp_path):
    before = Course(tmp_path).totals(), Course(tmp_path).next()
    for lesson in (1, 4, 4, 5, 9):
        Tutorial(tmp_path).finish(lesson)
    assert Tutorial(tmp_path).finished() == {1, 4, 5, 9}
    assert (Course(tmp_path).totals(), Course(tmp_path).next()) == before
    with pytest.raises(PenteError, match="from 1 to 10"):
        Tutorial(tmp_path).exercises(11)
