"""What each pattern claims, worked out with the naive referee alone."""

import copy

from pente_core import Player, Point
from tests.referee import Referee


def referee_at(board):
    referee = Referee(board.rules.size, variant=board.rules.variant)
    span = range(referee.size)
    referee.stones = {Point(x, y): board[Point(x, y)] for x in span for y in span if board[Point(x, y)]}
    referee.captured, referee.turn = {player: board.captured(player) for player in Player}, board.turn
    return referee


def moved(referee, player, point):
    """A copy after this player's move, whoever was to move. Its `taken` holds the captured stones."""
    assert is_empty(referee, point)
    twin = copy.copy(referee)
    twin.stones, twin.captured, twin.turn = dict(referee.stones), dict(referee.captured), player
    twin.taken = set(twin.play(point))
    return twin


def is_empty(referee, point):
    return point not in referee.stones and all(0 <= part < referee.size for part in point)


def line_of(stones):
    """The points of the line through these stones, from four before the first."""
    (x, y), (last_x, last_y) = stones[0], stones[-1]
    length = max(abs(last_x - x), abs(last_y - y))
    line = [Point(x + n * (last_x - x) // length, y + n * (last_y - y) // length) for n in range(-4, length + 5)]
    assert set(stones) <= set(line)
    return line


def has_shape(referee, player, stones, count, open_ends):
    """Whether `count` of these stones and empty points fill five points, or four with both ends empty."""
    line, width = line_of(stones), 6 if open_ends else 5
    for start in range(len(line) - width + 1):
        window = line[start : start + width]
        own = [point for point in window if point in stones and referee.stones.get(point) is player]
        is_clear = all(is_empty(referee, point) for point in window if point not in own)
        if len(own) == count and is_clear and not (open_ends and {window[0], window[-1]} & set(own)):
            return True
    return False


def is_four(referee, player, stones):
    return has_shape(referee, player, stones, 4, open_ends=False)


def is_three(referee, player, stones):
    return has_shape(referee, player, stones, 3, open_ends=True)


def is_closed_three(referee, player, stones):
    return has_shape(referee, player, stones, 3, open_ends=False)


def distance(one, other):
    return max(abs(one.column - other.column), abs(one.row - other.row))


def is_two(referee, player, stones):
    return has_shape(referee, player, stones, 2, open_ends=True)


def is_line(referee, player, stones):
    return is_four(referee, player, stones) or is_three(referee, player, stones)


def takes(referee, player, point, stones):
    return set(stones) <= moved(referee, player, point).taken


def is_true(finding, before):
    """Whether the finding holds for its move, in the referee's position."""
    name, move = finding.pattern.name, finding.move
    stones, points, line = finding.stones, finding.points, finding.line_stones
    me, you, size = before.turn, before.turn.other, before.size
    after = moved(before, me, move)
    if "DIAGONAL" in name and (stones[0].row == stones[1].row or stones[0].column == stones[1].column):
        return False

    def stopped(shape, these):
        return shape(before, you, these) and not shape(after, you, these)

    def falls():
        return takes(after, you, points[0], stones)

    def was_loose():
        return all(before.stones.get(stone) is me for stone in stones) and takes(before, you, points[0], stones)

    def could_make_five_with(stone):
        line = line_of(sorted((stone, move)))
        fives = (line[start : start + 5] for start in range(len(line) - 4))
        free = [five for five in fives if all(is_empty(before, p) or before.stones.get(p) is you for p in five)]
        return before.stones.get(stone) is you and any({stone, move} <= set(five) for five in free)

    def ends():
        return line_of(stones)[3], line_of(stones)[6]

    claims = {
        "MAKES_FIVE": lambda: after.ending == "five",
        "TAKES_FIFTH_PAIR": lambda: after.ending == "captures" and after.taken == set(stones),
        "BREAKS_FOUR": lambda: after.taken == set(stones) and after.taken & set(line) and stopped(is_four, line),
        "BREAKS_THREE": lambda: after.taken == set(stones) and after.taken & set(line) and stopped(is_three, line),
        "REOPENS_FOUR": lambda: set(points) <= after.taken and moved(after, me, points[0]).ending == "five",
        "BACKED_FOUR": lambda: is_four(after, me, line) and takes(moved(after, you, points[0]), me, points[1], stones),
        "THREATENS_FIFTH_PAIR": lambda: moved(after, me, points[0]).captured[me] >= after.goal,
        "STOPS_FIFTH_PAIR": lambda: (
            moved(before, you, points[0]).captured[you] >= after.goal
            and all(moved(after, you, point).captured[you] < after.goal for point in after.legal_moves())
        ),
        "OPENS_THREE": lambda: after.taken == set(stones) and is_three(after, me, line) and move not in line,
        "LINE_AND_PAIR": lambda: move in line and is_line(after, me, line) and takes(after, me, points[0], stones),
        "FORK": lambda: is_line(after, me, stones) and is_line(after, me, line) and stones != line,
        "MAKES_OPEN_FOUR": lambda: len(points) > 1 and all(moved(after, me, p).ending == "five" for p in points),
        "BLOCKS_FOUR": lambda: stopped(is_four, stones),
        "BLOCKS_THREE": lambda: stopped(is_three, stones),
        "TAKES_PAIR": lambda: set(stones) <= after.taken,
        "EXTENDS_PAIR": lambda: (
            takes(before, you, move, stones)
            and not any(takes(after, you, end, stones) for end in line_of(stones) if is_empty(after, end))
        ),
        "MAKES_FOUR": lambda: (
            move in stones and is_four(after, me, stones) and moved(after, me, points[0]).ending == "five"
        ),
        "MAKES_THREE": lambda: move in stones and is_three(after, me, stones) and not is_three(before, me, stones),
        "ATTACKS_PAIR": lambda: takes(after, me, points[0], stones),
        "EDGE_PAIR": lambda: move in stones and any(not 0 <= part < size for end in ends() for part in end),
        "MAKES_TWO": lambda: move in stones and is_two(after, me, stones),
        "MAKES_TWOS": lambda: len(stones) > 1 and all(is_two(after, me, sorted((move, stone))) for stone in stones),
        "SPENDS_FOUR": lambda: is_four(after, me, stones) and not is_four(moved(after, you, points[0]), me, stones),
        "BLOCKS_TWO": lambda: stopped(is_two, stones),
        "MAKES_CLOSED_THREE": lambda: (
            move in stones and is_closed_three(after, me, stones) and not is_three(after, me, stones)
        ),
        "BLOCKS_CLOSED_THREE": lambda: stopped(is_closed_three, stones),
        "TAKES_ROOM": lambda: all(could_make_five_with(stone) for stone in stones),
        "CRAMPED": lambda: all(after.stones.get(stone) is you and 0 < distance(stone, move) <= 2 for stone in stones),
        "CENTRAL": lambda: all(4 <= part < size - 4 for part in move),
        "ALLOWS_FIFTH_PAIR": lambda: falls() and moved(after, you, points[0]).captured[you] >= after.goal,
        "LEAVES_FOUR": lambda: all(moved(after, you, point).ending == "five" for point in points),
        "CAPTURABLE_BLOCK": lambda: stopped(is_four, line) and move in stones and falls(),
        "POISONED_BLOCK": lambda: stopped(is_three, line) and move in stones and falls(),
        "LEAVES_THREE": lambda: is_three(after, you, stones),
        "BREAKABLE_LINE": lambda: falls() and is_line(after, me, line) and set(stones) & set(line),
        "MAKES_LOOSE_PAIR": lambda: falls() and not (is_empty(before, points[0]) and was_loose()),
        "LEAVES_LOOSE_PAIR": lambda: falls() and was_loose(),
        "OFF_CENTRE": lambda: not all(3 <= part < size - 3 for part in move),
    }
    plain = "LEAVES_LOOSE_PAIR" if name == "LEAVES_DIAGONAL_PAIR" else name.replace("DIAGONAL_", "")
    return bool(claims[plain]())
