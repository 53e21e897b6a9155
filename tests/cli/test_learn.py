import pytest

from pente_cli.i18n import ENGLISH, PORTUGUESE, speaking
from pente_cli.sessions.driver import Driver
from pente_cli.sessions.learn import LearnSession
from pente_cli.sessions.session import Turn
from pente_core.study.puzzles import Tutorial
from pente_core.study.puzzles.tutorial import EXERCISES
from tests.cli.test_layout import LOOK, Drawn
from tests.cli.typist import pente, refusal, typed_into

# The order in which the list suggests them.
TOPICS = ["rules", "lines", *Tutorial.TOPICS[1:-1]]


def solution(topic):
    puzzles = (exercise.puzzle for exercise in EXERCISES[topic])
    return [str(move) for puzzle in puzzles for move in puzzle.answers[:1] or puzzle.line[::2]]


def test_every_lesson_can_be_played_in_turn(pente_home):
    shown = typed_into("learn", [line for topic in TOPICS for line in (*solution(topic), "")])
    assert Tutorial(pente_home).finished() == set(range(1, 11))
    assert "That was the last lesson." in shown[-3]


@pytest.mark.parametrize("language", [ENGLISH, PORTUGUESE])
def test_every_screen_of_the_lessons_shows_all_its_words_at_80_by_24(language):
    def check():
        view = driver.view()
        drawn = Drawn(view)
        assert all(drawn.shows(text.words) for text in view.screen.paragraphs())

    with speaking(language):
        driver = Driver(LearnSession(LOOK))
        for topic in TOPICS:
            for move in solution(topic):
                check()
                driver.take(move)
                driver.proceed()
                if driver.turn() is Turn.BREAK:
                    check()
                    driver.take("")
            check()
            driver.take("")


def test_the_rules_take_six_moves_and_show_what_is_safe():
    text = " ".join(" ".join(typed_into("learn", solution("rules"))).split())
    assert len(solution("rules")) == 6
    points = ["Five in a row!", "captured a pair", "one stone is safe", "three stones are safe", "in between is safe"]
    places = [text.index(point) for point in [*points, "The fifth pair!", "Now you know all the rules!"]]
    assert places == sorted(places)


def test_the_first_two_lessons_define_the_words_of_the_coach():
    text = " ".join(" ".join(typed_into("learn", [*solution("rules"), "", *solution("lines")])).split())
    definitions = ["stones are a pair", "and you capture it", "Block it: play where", "A threat is", "F7-H7 means"]
    definitions += ["An open two is", "is an open three:", "it is a closed three", "A four is", "an open four:"]
    definitions += ["are forcing moves", "a fork:", "a forced win:", "A defence holds if", "your chances:"]
    assert [definition for definition in definitions if definition not in text] == []


def test_a_slower_win_is_not_punished():
    shown = typed_into("learn", "skip skip N1", "--lesson", "6")[3]
    assert ("N1 also wins" in shown, "try again" in shown) == (True, False)


def test_a_wrong_move_is_punished_and_the_position_comes_back():
    start, punished, solved = typed_into("learn", "H11 K11", "--lesson", "6")[:3]
    assert "H11 does not hold.\nH11 blocks the open three J11-M11, but" in punished
    assert "AI 5/5" in punished
    assert punished.endswith(start)
    assert "Right!" in solved


def test_a_poisoned_block_is_named_though_the_capture_comes_later():
    punished = " ".join(typed_into("learn", ["skip", "J7"], "--lesson", "6")[2].split())
    assert "can capture J7 and J8 at J6, which removes the block." in punished


def test_play_leads_from_the_lessons_to_the_streak():
    *_earlier, listed, board, farewell = typed_into("learn", [*solution("rules"), "play"])
    assert "Choose play" in listed
    assert (board.startswith("Streak 0"), "New to Pente" in board) == (True, False)
    assert "'pente play' resumes it" in farewell


def test_a_first_game_offers_the_lessons_which_lead_back_to_it():
    offer, lesson, board = typed_into("play", "learn play")[:3]
    assert ("New to Pente" in offer, lesson.startswith("Lesson 1"), board.startswith("Streak 0")) == (True, True, True)
    assert "New to Pente" not in board
    typed_into("learn", solution("rules"))
    assert "New to Pente" not in pente("play")


def test_a_hint_marks_the_move():
    start, hinted = typed_into("learn", "hint", "--lesson", "2")[:2]
    assert ("+" in start, "+" in hinted, "J7 captures" in hinted) == (False, True, True)


def test_a_lesson_with_a_skipped_position_is_not_done(pente_home):
    assert "0 of 10 done" in typed_into("learn", ["skip", *solution("loose_pair")[1:]], "--lesson", "2")[3]
    assert Tutorial(pente_home).finished() == set()


def test_a_returning_player_gets_the_list_and_enter_takes_the_next_lesson():
    typed_into("learn", solution("rules"))
    listed, lesson, _listed, chosen = typed_into("learn", ["", "lessons", "7"])[:4]
    assert "The rules (done)" in listed
    assert lesson.startswith("Lesson 10: Threes and fours")
    assert chosen.startswith("Lesson 7: Diagonals")


def test_the_help_numbers_the_lessons_and_others_are_refused():
    for number in range(1, 11):
        name = typed_into("learn", "", "--lesson", str(number))[0].split(": ")[1].split("   ")[0]
        assert f"{number} {name}" in pente("learn", "--help")
    assert "from 1 to 10" in refusal("learn", "--lesson", "0")
