"""One side's clock under GTP's time settings: main time, then Canadian byo-yomi."""

from dataclasses import dataclass

_MOVES_TO_PLAN_FOR = 20
# Kept back for the reply to reach the controller.
_USABLE_SHARE = 0.9
_LAG_SECONDS = 0.02
_SHORTEST_SECONDS = 0.001
_LONGEST_SECONDS = 3600.0


@dataclass
class Clock:
    """`seconds` are left for `stones` moves. No stones means main time, after which the periods begin."""

    seconds: float
    stones: int = 0
    period_seconds: int = 0
    period_stones: int = 0

    def allowance(self) -> float:
        """How long to think about the next move."""
        if self.stones:
            share = self.seconds / self.stones
        else:
            overtime = self.period_seconds / self.period_stones if self.period_stones else 0
            share = self.seconds / _MOVES_TO_PLAN_FOR + overtime
        return min(max(share * _USABLE_SHARE - _LAG_SECONDS, _SHORTEST_SECONDS), _LONGEST_SECONDS)

    def spend(self, seconds: float) -> None:
        """Charge one move, since a controller need not send `time_left`."""
        self.seconds -= seconds
        if not self.stones and self.seconds <= 0 and self.period_stones:
            self.seconds, self.stones = self.seconds + self.period_seconds, self.period_stones
        if self.stones:
            self.stones -= 1
            if not self.stones and self.period_stones:
                self.seconds, self.stones = self.period_seconds, self.period_stones
