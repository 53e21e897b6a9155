"""Finds defence puzzles: positions with a proved threat, in which all but a few moves are proved to lose."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from pente_core import Board, Engine, Player, Point, SearchResult
from pente_core.rules.captures import open_captures
from pente_core.rules.replay import board_after
from pente_core.study import Idea, Pattern, findings, threats
from pente_core.study.puzzles.collection import DEFENCE, Puzzle, ideas_along
from tools.mining import Game, shape_key, stones_of

Line = tuple[Point, ...]

# The most puzzles that each idea leads. Loose pairs are people's commonest mistake.
QUOTAS = {
    Idea.POISONED_BLOCK: 24,
    Idea.TWO_RACES: 40,
    Idea.CAPTURE_BACKED_THREAT: 8,
    Idea.LOOSE_PAIR: 66,
    Idea.DIAGONALS: 14,
    Idea.CAPTURE_AS_DEFENCE: 44,
}

# Games seldom show these with a defence left, unless white is given a fourth pair.
_FOUR_PAIR_IDEAS = {Idea.POISONED_BLOCK, Idea.TWO_RACES, Idea.LOOSE_PAIR}
_THREAT_IDEAS = {Idea.CAPTURE_BACKED_THREAT, Idea.TWO_RACES, Idea.DIAGONALS}
_FEWEST_STONES, _CROWDED, _MOST_STONES = 10, 20, 36
_MOST_ANSWERS = 3
_MANY_PAIRS = 4
_LONGEST_THREAT, _LONGEST_REFUTATION = 5, 7
_THREAT_NODES, _GLANCE_NODES = 300, 1000
# Most answers that fail do so in the first of these searches.
_CHECK_NODES = 20_000, 300_000
# A move that holds must leave a game worth playing. One that wins sooner than this belongs in the other collection.
_LEAST_CHANCE = 0.15
_SOONEST_WIN = 5


def mine_defences(games: Iterable[Game], quotas: Mapping[Idea, int]) -> Iterator[Puzzle]:
    """At most one puzzle from each game, until every idea has its quota."""
    room = Counter(quotas)
    keys: set[str] = set()
    for game in games:
        if not room.total():
            return
        for board, wanted in _candidates(game, set(+room)):
            puzzle = defence_at(board, wanted)
            if puzzle and puzzle.key not in keys and all(answers_hold(puzzle, nodes) for nodes in _CHECK_NODES):
                keys.add(puzzle.key)
                room[puzzle.ideas[0]] -= 1
                yield puzzle
                break


def defence_at(board: Board, wanted: set[Idea]) -> Puzzle | None:
    """The puzzle of this position, led by a wanted idea. Its answers have had only a glance: see `answers_hold`."""
    if not _FEWEST_STONES <= len(stones_of(board)) <= _MOST_STONES:
        return None
    engine = Engine(hash_mb=1)
    threat = engine.search(passed(board), nodes=_THREAT_NODES)
    length, line = threat.win_in or 0, threat.line
    if not 0 < length <= _LONGEST_THREAT or len(line) != 2 * length - 1 or not _may_show(board, line) & wanted:
        return None
    answers, runner_up = _answers(engine, board)
    refutation = -(runner_up.win_in or 0)
    if not answers or not 0 < refutation <= _LONGEST_REFUTATION:
        return None
    if _is_plain_block(board, answers, line) or any(_only_delays(board, move, line) for move in answers):
        return None
    ideas = _ideas(engine, board, answers, line)
    leading = next((idea for idea in ideas if idea in wanted), None)
    if leading is None:
        return None
    is_hidden = Engine(hash_mb=1).search(board, nodes=1).move not in answers
    grade = length + sum([refutation > length, len(stones_of(board)) > _CROWDED, is_hidden, is_hidden])
    captures = bool(board.copy().push(answers[0]))
    key, grade, ideas = (
        DEFENCE + shape_key(board),
        min(grade, Puzzle.TOP_GRADE),
        tuple(dict.fromkeys([leading, *ideas])),
    )
    return Puzzle(key, board.position(), length, grade, ideas, captures, line, answers=answers)


def answers_hold(puzzle: Puzzle, nodes: int) -> bool:
    """Whether a search for white finds no win after any answer, nor nearly all of the chances."""
    replies = (Engine().search(board_after(puzzle.board(), move), nodes=nodes) for move in puzzle.answers)
    return all(each.chance <= 1 - _LEAST_CHANCE and not -_SOONEST_WIN < (each.win_in or 1) < 0 for each in replies)


def passed(board: Board) -> Board:
    """The same position with the other side to move."""
    black, white = ([point for point in board if board[point] is side] for side in Player)
    return Board.from_stones(black, white, turn=board.turn.other, captured=[board.captured(side) for side in Player])


def _candidates(game: Game, wanted: set[Idea]) -> Iterator[tuple[Board, set[Idea]]]:
    """Each position as either side would face it, unless it is known to be decided, with the ideas to look for."""
    for board, win_in in game:
        defenders = [Player.WHITE] if (win_in or 0) > 0 else [] if win_in else list(Player)
        for defender in defenders:
            own, enemy = ([point for point in board if board[point] is side] for side in (defender, defender.other))
            taken, lost = board.captured(defender), board.captured(defender.other)
            for stones, ideas in ((lost, wanted), (2 * _MANY_PAIRS, wanted & _FOUR_PAIR_IDEAS)):
                if ideas:
                    yield Board.from_stones(own, enemy, turn=Player.BLACK, captured=(taken, stones)), ideas


def _may_show(board: Board, threat: Line) -> set[Idea]:
    """The ideas that a quick look does not rule out. It spares most positions the searches."""
    end, ideas = board_after(passed(board), *threat), set()
    # A plain threat to take the fifth pair is so common that it would crowd out the harder loose pairs.
    if len(threat) == 1 and not _makes_five(end):
        return {Idea.TWO_RACES}
    if _loose_pairs(board):
        ideas.add(Idea.LOOSE_PAIR)
    if any(block in pair for block in _blocks(board, threat) for pair in _loose_pairs(board_after(board, block))):
        ideas |= {Idea.LOOSE_PAIR, Idea.POISONED_BLOCK}
    if open_captures(board, Player.BLACK):
        ideas.add(Idea.CAPTURE_AS_DEFENCE)
    pairs = end.pairs(Player.WHITE)
    if pairs > board.pairs(Player.WHITE):
        ideas |= _THREAT_IDEAS if pairs >= _MANY_PAIRS else _THREAT_IDEAS - {Idea.TWO_RACES}
    return ideas


def _answers(engine: Engine, board: Board) -> tuple[Line, SearchResult]:
    """The first few moves that seem to hold, and the search of all the others."""
    answers: Line = ()
    while True:
        best = engine.search(board, nodes=_GLANCE_NODES, moves=[m for m in board.legal_moves() if m not in answers])
        if 0 < (best.win_in or 0) <= _SOONEST_WIN or best.chance < _LEAST_CHANCE or len(answers) == _MOST_ANSWERS:
            return answers, best
        answers += (best.move,)


def _is_plain_block(board: Board, answers: Line, threat: Line) -> bool:
    """Whether blocking a four is enough, which is no puzzle."""
    return len(threat) == 1 and threat[0] in answers and _makes_five(board_after(passed(board), *threat))


def _makes_five(after: Board) -> bool:
    return bool(after.outcome and after.outcome.line)


def _only_delays(board: Board, move: Point, threat: Line) -> bool:
    """Whether the move threatens to win at once, and does nothing about white's threat."""
    after = board_after(board, move)
    if move in threat or after.last_captured:
        return False
    return any(each.wins and each.player is Player.BLACK for each in threats(after))


def _ideas(engine: Engine, board: Board, answers: Line, threat: Line) -> tuple[Idea, ...]:
    """What white's win turns on, what the best answer does, and why a tempting block fails."""
    ideas = set(ideas_along(passed(board), threat)) & _THREAT_IDEAS
    if _takes_any(passed(board), threat, _loose_pairs(board)):
        ideas.add(Idea.LOOSE_PAIR)
    if board.copy().push(answers[0]):
        ideas.add(Idea.CAPTURE_AS_DEFENCE)
    for block in sorted(_blocks(board, threat) - set(answers)):
        after = board_after(board, block)
        refutation = engine.search(after, nodes=_GLANCE_NODES).line
        if _takes_any(after, refutation, _loose_pairs(after)):
            ideas.add(Idea.LOOSE_PAIR)
            if _takes_any(after, refutation, [(block,)]) and _shows(board, block, Pattern.POISONED_BLOCK):
                ideas.add(Idea.POISONED_BLOCK)
    ordered = tuple(idea for idea in QUOTAS if idea in ideas)
    return (*ordered, Idea.SAFE_PAIR) if _shows(board, answers[0], Pattern.EXTENDS_PAIR) else ordered


def _blocks(board: Board, threat: Line) -> set[Point]:
    """The moves that a person would try first: the points at the start of white's win."""
    return set(filter(board.is_legal, threat[:3]))


def _shows(board: Board, move: Point, pattern: Pattern) -> bool:
    return any(found.pattern is pattern for found in findings(board, move))


def _loose_pairs(board: Board) -> list[Line]:
    return [run for runs in open_captures(board, Player.WHITE).values() for run in runs]


def _takes_any(board: Board, line: Line, runs: list[Line]) -> bool:
    """A capture by the move that makes five does not count, since the win has no need of it."""
    end = board.copy()
    taken = {stone for move in line for stone in end.push(move) if not _makes_five(end)}
    return any(map(taken.issuperset, runs))
