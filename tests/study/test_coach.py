import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from pente_core import Board, Engine, Opponent, PenteError, Player, Point, Rules
from pente_core.game import Save
from pente_core.records import Record
from pente_core.rules.replay import board_after
from pente_core.study import (
    Choice,
    Coach,
    Finding,
    Lesson,
    Moment,
    Pattern,
    analyze,
    analyze_many,
    common_mistakes,
    explain,
    findings,
    hint,
    marks,
    merits,
    threats,
    turning_point,
)
from pente_core.study.lessons import QUIET, lesson_of, reason_for
from pente_core.study.moments import with_lesson
from tests.positions import set_up
from tests.scripted import store_round
from tests.study.facts import is_true, line_of, referee_at

LOST = Board("G5 E5 E7 F6 H9 G7 A1 H8 A13 J9")


def self_play(seed, variant="pente"):
    """A game between low levels, with some stray moves, for it to have every kind of slip."""
    board, chance = Board(rules=Rules(variant=variant)), random.Random(seed)
    player = Opponent(chance.choice((2, 4, 6, 7)), seed)
    while not board.outcome:
        board.push(chance.choice(board.legal_moves()) if chance.random() < 0.06 else player.choose(board))
    return board


@pytest.fixture(scope="module")
def games():
    return [self_play(seed) for seed in range(120)]


def test_every_finding_is_true_of_the_board(games):
    seen, positions = set(), 0
    for game in games:
        board = Board()
        for move in game.moves:
            for finding in findings(board, move):
                assert is_true(finding, referee_at(board)), (board, finding)
                seen.add(finding.pattern)
            board.push(move)
            positions += 1
    assert positions > 2500
    assert set(Pattern) - seen <= {Pattern.EDGE_PAIR}


def test_every_finding_is_true_under_keryo():
    sizes_at_risk, seen = set(), set()
    for game in (self_play(seed, "keryo") for seed in range(40)):
        board = Board(rules=game.rules)
        for move in game.moves:
            for finding in findings(board, move):
                assert is_true(finding, referee_at(board)), (board, finding)
                seen.add(finding.pattern)
            sizes_at_risk |= {len(threat.stones) for threat in threats(board) if threat.kind == "capture"}
            board.push(move)
    assert sizes_at_risk == {2, 3}
    assert {Pattern.EXTENDS_PAIR, Pattern.MAKES_LOOSE_PAIR, Pattern.THREATENS_FIFTH_PAIR} <= seen


def test_a_third_stone_protects_no_pair_in_keryo():
    for variant, expected in (("pente", Pattern.EXTENDS_PAIR), ("keryo", Pattern.MAKES_LOOSE_PAIR)):
        found = {each.pattern for each in findings(Board("G7 A1 H7 F7", Rules(variant=variant)), "J7")}
        assert found & {Pattern.EXTENDS_PAIR, Pattern.MAKES_LOOSE_PAIR} == {expected}


def test_every_lesson_is_true_and_a_fault_is_one_that_the_search_punishes(games):
    moments = [(each, moment) for each in analyze_many(games[:60], nodes=1000) for moment in each.moments]
    assert not any(moment.lesson for _, moment in moments if moment.is_note)
    moments = [(each, moment) for each, moment in moments if not moment.is_note]
    lessons = [(each, moment) for each, moment in moments if moment.lesson]
    assert len(lessons) > 0.95 * len(moments) > 100
    assert {moment.lesson.about for _, moment in lessons} == {"played", "reply", "better"}
    for analysis, moment in lessons:
        about, finding = moment.lesson.about, moment.lesson.finding
        line, count = (moment.best if about == "better" else moment.played).line, len(moment.lesson.after)
        *before, move = line[: 1 + (count or about == "reply")]
        board = board_after(analysis.board_before(moment.number), *before)
        assert is_true(finding, referee_at(board)), (board, finding)
        assert (finding.move, line[:count]) == (move, moment.lesson.after)
        if about == "played" and finding.points:
            assert set(finding.points) & set(moment.played.line[1::2])


def moment_of(moves, played, best):
    """A mistake on 19×19, from the two lines of play."""
    board = Board(moves, Rules(size=19))
    lines = (tuple(map(Point.parse, line.split())) for line in (played, best))
    choices = (Choice(line[0], score, None, line) for line, score in zip(lines, (-600, 600), strict=True))
    return with_lesson(Moment(len(board.moves) + 1, board.turn, *choices), board)


@pytest.mark.parametrize(
    ("moves", "played", "best", "reason"),
    [
        ("L7 K7 M7 A1 N7 A19", "P7 O7", "N5", "P7 uses up the four L7-P7 too soon: a block at O7 ends that line."),
        ("K10 J9 K14 L9", "H12 A1", "K12", "K12 was better. K12 makes 2 open twos, with K10 and K14"),
        ("K10 L9 K7 L7", "A19 L8", "L8", "The reply L8 makes the open three L7-L9"),
        ("K10 L10", "O10 J11", "O14 N12", "O14 was better. The difference shows later: compare O14 N12 with O10 J11."),
        ("K10 K9 N10 M8", "L8 M9", "N12 N9", "L8 has little room to make lines, with K9 and M8 in the way."),
        ("K10 M12 F10", "O14 H12", "M10 H8", "Both moves make an open two, but M10 also stands in the way of K10"),
        ("K10 M13", "H10 A1", "M8 A1", "M8 was better. M8 makes the open two K10-M8"),
        (
            "K10 A1 L10 A19 M8 T1",
            "J10 H10",
            "M10 N10",
            "Both moves make an open three, but M10 also makes the open two",
        ),
        ("J10 K10 A1 L10 A19 M10", "K13 T1", "N10 T1", "N10 blocks the closed three K10-M10"),
        ("L10 K10 A1 K7", "J12 M9", "L8 L9 M8", "Both moves make an open two, but L8 also stands in the way of K7"),
        ("K10 J9 K14 G9", "K12 K11", "K11 K12", "The reply K11 blocks the open two K10-K12"),
        ("A19 K10 T19 L10", "J10 M10", "M10 A1 J10", "After M10 A1, the follow-up J10 captures K10 and L10."),
    ],
)
def test_the_reason_that_comes_first(moves, played, best, reason):
    assert reason in Coach().reason(moment_of(moves, played, best))


def test_a_loose_pair_that_cannot_be_taken_in_time_is_not_blamed():
    board = set_up("H9", "H10 C3 D3 E3", turn=Player.BLACK)
    assert Pattern.MAKES_LOOSE_PAIR in {finding.pattern for finding in findings(board, "H8")}
    board.push("H8")
    assert analyze(board).deciding.lesson.finding.pattern is Pattern.LEAVES_THREE


@pytest.mark.parametrize("pattern", Pattern)
def test_every_pattern_has_its_words_in_both_languages(pattern):
    pair = Point(0, 0), Point(1, 0)
    finding = Finding(pattern, Point(6, 6), pair, pair, pair)
    english, portuguese = explain(finding), explain(finding, "pt")
    assert (english[:3], portuguese[:3], english != portuguese) == ("G7 ", "G7 ", True)
    assert "pair" not in explain(replace(finding, variant="keryo")) or pattern is Pattern.EDGE_PAIR
    assert explain(Lesson("reply", finding)).startswith("The reply G7 ")
    for about in ("played", "reply", "better"):
        topic = Lesson(about, finding).mistake
        assert Coach().topic(topic)[1] != Coach("pt").topic(topic)[1]


def test_the_words_address_either_side_or_nobody():
    moment = analyze(Board("G7 H6 H7 J7 G5 G6 J6 F7 F6 G7 H7 E7 H6 G6"), nodes=2000).moments[-1]
    for you, enemy in ((None, "the opponent"), (Player.WHITE, "your opponent"), (Player.BLACK, "you")):
        assert f"but {enemy} can capture G6 and G7 at G8" in explain(moment, you=you)
    assert ["(G8 G6" in Coach().explain(moment, brief=each) for each in (False, True)] == [True, False]
    assert Coach().reason(moment).replace("G6 blocks", "It blocks") in explain(moment)
    roles = {str(point): role for point, role in marks(moment).items()}
    assert roles.items() >= {"G6": "played", "G7": "stone", "G8": "danger", str(moment.best.move): "better"}.items()


def test_a_threat_is_told_to_its_owner_or_its_victim():
    (threat,) = threats(Board("G7 H7 G8 J7"))
    assert [explain(threat, you=you) for you in (Player.BLACK, Player.WHITE, None)] == [
        f"{subject} can capture H7 and J7 at K7." for subject in ("You", "Your opponent", "The first player")
    ]
    assert explain(threat, "pt", Player.BLACK) == "Você pode capturar H7 e J7 em K7."


def test_two_threads_speak_two_languages():
    advice, languages = hint(Board("G7 A1 H7 A3 J7"), nodes=500), ["en", "pt"] * 200
    with ThreadPoolExecutor(2) as pool:
        said = set(zip(languages, pool.map(lambda lang: explain(advice, lang), languages), strict=True))
    assert sorted((lang, "open three" in text, "trinca" in text) for lang, text in said) == [
        ("en", True, False),
        ("pt", False, True),
    ]


@pytest.mark.parametrize(
    "call",
    [
        lambda threat: explain("G7"),
        lambda threat: marks(None),
        lambda threat: explain(threat, "fr"),
        lambda threat: explain(threat, you="black"),
        lambda threat: Coach().topic("castling"),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(PenteError):
        call(threats(Board("G7 H7 G8 J7"))[0])


def test_a_missed_attack_is_not_counted_as_an_unanswered_three():
    board, three = Board("G7 A1 H7 A13"), Point.parse("J7")
    made = merits(board, three)[0]
    board.push(three)
    (left,) = (each for each in findings(board, "N1") if each.pattern is Pattern.LEAVES_THREE)
    lessons = Lesson("better", made), Lesson("reply", made), Lesson("played", left)
    assert [lesson.mistake for lesson in lessons] == ["missed_threes", "twos", "threes"]


def test_a_hint_is_the_search_s_move_with_its_reason():
    board = set_up("F9 C6 D6 E6", "E7 F7 G7 H7 F8", turn=Player.BLACK)
    advice = hint(board)
    assert (advice.choice.move, advice.choice.win_in) == (Engine().search(board, nodes=5000).move, 2)
    assert advice.reason.pattern is Pattern.BREAKS_FOUR


@pytest.mark.parametrize("seed", range(3))
def test_a_hint_brackets_only_stones_that_it_names(games, seed):
    bracketed = 0
    for count in range(1, len(games[seed].moves)):
        advice = hint(Board(games[seed].moves[:count]), nodes=300)
        named = set()
        for first, last in re.findall(r"([A-N]\d+)(?:-([A-N]\d+))?", explain(advice)):
            ends = Point.parse(first), Point.parse(last or first)
            named.update(line_of(ends)[4:-4] if last else ends)
        assert set(marks(advice)) <= named
        bracketed += len(marks(advice)) - 1
    assert bracketed > 10


def test_a_hint_on_the_empty_board_does_not_count_the_moves_of_its_proof():
    advice = hint(Board())
    text = explain(advice)
    assert text.startswith("G7 stays central")
    assert (advice.choice.win_in > 20, "forces a win" in text, str(advice.choice.win_in) in text) == (True, True, False)


def test_a_hint_says_first_that_its_move_meets_the_danger():
    board, move = set_up("G5 G6", "D7 E7 F7 H8 J9", turn=Player.BLACK), Point.parse("G7")
    reason = reason_for(board, Choice(move, 0, None, (move,)))
    assert (merits(board, move)[0].pattern, reason.pattern) == (Pattern.LINE_AND_PAIR, Pattern.BLOCKS_THREE)


def what_is_said(finding):
    """The sentence without its move and its stones."""
    is_counted = finding.pattern in (Pattern.MAKES_TWOS, Pattern.TAKES_ROOM)
    return explain(Finding(finding.pattern, Point(0, 0), (Point(0, 0),) * (len(finding.stones) if is_counted else 2)))


def test_no_reason_holds_for_both_moves(games):
    """Each move of each game is compared with the engine's choice, whether or not it is a moment."""
    reasons, engine = Counter(), Engine(hash_mb=1)
    for game in games:
        board = Board()
        for move in game.moves:
            best, played = (engine.search(board, nodes=300, moves=moves) for moves in (None, [move]))
            choices = (Choice(found.move, found.score, found.win_in, found.line[:2]) for found in (played, best))
            if best.move != move and (lesson := lesson_of(board, *choices)):
                if lesson.about == "reply":
                    after_best, reply = Board([*board.moves, best.move]), lesson.finding.move
                    others = findings(after_best, reply) if reply in after_best.legal_moves() else ()
                    is_late = any(each.pattern.plain in (Pattern.LEAVES_THREE, Pattern.LEAVES_FOUR) for each in others)
                    if is_late or -6 <= (played.win_in or 0) < 0:
                        others = ()
                else:
                    others = findings(board, move if lesson.about == "better" else best.move)
                alike = [each for each in others if what_is_said(each) == what_is_said(lesson.finding)]
                # Only the better move may be praised for doing the same with other stones.
                assert all(lesson.about == "better" and each.stones != lesson.finding.stones for each in alike), board
                reasons["alike"] += bool(alike)
                assert lesson.finding.pattern not in QUIET or not (
                    0 < (best.win_in or 0) <= 6 or -6 <= (played.win_in or 0) < 0
                )
                reasons[lesson.finding.pattern] += 1
            board.push(move)
    assert sum(len(game.moves) for game in games) > 2500
    assert reasons.total() > 800 > 5 * reasons["alike"]


@pytest.mark.parametrize(
    ("board", "played", "best", "shared"),
    [
        (Board("K10 L9", Rules(size=19)), "K14", "O10", Pattern.CENTRAL),
        (Board("F6 A1 F7 A3 F8 F9"), "F4", "F5", Pattern.MAKES_FOUR),
    ],
)
def test_what_both_moves_do_is_no_reason(board, played, best, shared):
    moves = [Point.parse(played), Point.parse(best)]
    assert all(shared in {merit.pattern for merit in merits(board, move)} for move in moves)
    choices = (Choice(move, score, None, (move,)) for move, score in zip(moves, (-300, 300), strict=True))
    lesson = lesson_of(board, *choices)
    assert lesson is None or lesson.finding.pattern is not shared


def test_a_lost_round_goes_back_to_its_turning_point():
    board, moment = turning_point(Record(LOST))
    assert (board, moment.played.move) == (Board(LOST.moves[:6]), Point.parse("A1"))
    board, moment = turning_point(Board("E5 E7 F6 H9 G7 A1 H8 A13 J9"), Player.WHITE)
    assert (board.turn, str(moment.played.move)) == (Player.WHITE, "A1")
    with pytest.raises(PenteError, match="expected a Player"):
        analyze(LOST, focus="black")


def test_the_common_mistakes_are_those_that_analyze_reports(tmp_path, games, monkeypatch):
    for game in games[:4]:
        store_round(tmp_path, game.moves, "won" if game.outcome.winner is Player.BLACK else "lost")
    moments = [moment for game in games[:4] for moment in analyze(game, focus=Player.BLACK).moments]
    reported = Counter(m.lesson.mistake for m in moments if m.lesson and m.player is Player.BLACK)
    assert dict(common_mistakes(Save(tmp_path).rounds(), cache=tmp_path)) == reported != {}
    (tmp_path / "reviews.sqlite3").write_bytes(b"damaged" * 99)
    assert dict(common_mistakes(Save(tmp_path).rounds(), cache=tmp_path)) == reported
    monkeypatch.setattr("pente_core.study.analysis._analyze", pytest.fail)
    assert dict(common_mistakes(Save(tmp_path).rounds(), cache=tmp_path)) == reported


def test_a_quick_loss_is_explained_by_the_attack_and_not_by_a_threat_of_the_defence():
    moment = analyze(Board("K10 L9 G10 N9 J12 M9 K9 K8 K11 M10 K13 K12 H11 M8 F9", Rules(size=19)), nodes=3000).deciding
    assert Coach().reason(moment).startswith("The reply K13 makes two threats at once")


def test_an_error_that_is_not_among_the_moments_has_its_reason_too():
    analysis = analyze(Board("G7 A1 H7 N1 J7 A13 A7 N13 K7 N7 L7"), nodes=2000, focus=Player.WHITE)
    assert analysis.moves[6] not in analysis.moments
    assert "makes the open four" in explain(analysis.moves[6])
