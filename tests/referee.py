"""The rules written as plainly as possible, to check the bitboards against."""

from pente_core import Player, Point

RAYS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Referee:
    def __init__(self, size=13, tournament=False):
        self.size, self.tournament = size, tournament
        self.stones = {}
        self.pairs = dict.fromkeys(Player, 0)
        self.turn = Player.BLACK
        self.played = 0
        self.winner = self.ending = None

    def legal_moves(self):
        if self.ending:
            return []
        points = [Point(x, y) for y in range(self.size) for x in range(self.size)]
        points = [point for point in points if point not in self.stones]
        if self.tournament and self.played in (0, 2):
            distance = {point: max(abs(part - self.size // 2) for part in point) for point in points}
            return [point for point in points if (distance[point] > 2 if self.played else not distance[point])]
        return points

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
            ray = [Point(point[0] + dx * step, point[1] + dy * step) for step in (1, 2, 3)]
            if [self.stones.get(other) for other in ray] == [self.turn.other, self.turn.other, self.turn]:
                captured += ray[:2]
                del self.stones[ray[0]], self.stones[ray[1]]
                self.pairs[self.turn] += 1
        if any(self.run_length(point, dx, dy) + self.run_length(point, -dx, -dy) >= 4 for dx, dy in RAYS):
            self.winner, self.ending = self.turn, "five"
        elif self.pairs[self.turn] >= 5:
            self.winner, self.ending = self.turn, "captures"
        elif len(self.stones) == self.size**2:
            self.ending = "full"
        self.turn = self.turn.other
        self.played += 1
        return captured
