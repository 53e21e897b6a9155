"""The rules written as plainly as possible, to check the bitboards against."""

from pente_core import Player, Point

RAYS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Referee:
    def __init__(self, size=13, opening="free", variant="pente"):
        self.size, self.opening = size, opening
        self.runs, self.goal = ((2, 3), 15) if variant == "keryo" else ((2,), 10)
        self.stones = {}
        self.captured = dict.fromkeys(Player, 0)
        self.turn = Player.BLACK
        self.played = 0
        self.winner = self.ending = None

    def legal_moves(self):
        if self.ending:
            return []
        points = [Point(x, y) for y in range(self.size) for x in range(self.size)]
        points = [point for point in points if point not in self.stones]
        if self.opening in ("tournament", "g") and self.played in (0, 2):
            return [point for point in points if self.opening_allows(*(abs(part - self.size // 2) for part in point))]
        return points

    def opening_allows(self, across, up):
        if self.played == 0:
            return across == up == 0
        is_on_the_cross = sorted((across, up)) in ([0, 3], [0, 4])
        return max(across, up) > 2 and not (self.opening == "g" and is_on_the_cross)

    def run_length(self, point, dx, dy):
        length = 0
        while self.stones.get((point[0] + dx * (length + 1), point[1] + dy * (length + 1))) is self.turn:
            length += 1
        return length

    def play(self, point):
        """Play a legal move and return the captured points."""
        captured = []
        self.stones[point] = self.turn
        for dx, dy in RAYS:
            for length in self.runs:
                *run, flank = [Point(point[0] + dx * step, point[1] + dy * step) for step in range(1, length + 2)]
                if self.stones.get(flank) is self.turn and all(
                    self.stones.get(each) is self.turn.other for each in run
                ):
                    captured += run
        for stone in captured:
            del self.stones[stone]
        self.captured[self.turn] += len(captured)
        if any(self.run_length(point, dx, dy) + self.run_length(point, -dx, -dy) >= 4 for dx, dy in RAYS):
            self.winner, self.ending = self.turn, "five"
        elif self.captured[self.turn] >= self.goal:
            self.winner, self.ending = self.turn, "captures"
        elif len(self.stones) == self.size**2:
            self.ending = "full"
        self.turn = self.turn.other
        self.played += 1
        return captured
