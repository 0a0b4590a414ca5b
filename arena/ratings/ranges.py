"""The values that a constant may take, as shares of their range, which a search works in."""

import math
from dataclasses import dataclass

Values = tuple[float, ...]

_FINEST = 0.001  # of the range: more digits would only be noise


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    is_whole: bool

    def value_at(self, share: float) -> float:
        width = self.high - self.low
        if self.is_whole:
            # Each whole number has an equal part of the range, the ends too.
            return int(self.nearest(self.low + math.floor(share * (width + 1))))
        digits = math.ceil(-math.log10(width * _FINEST))
        return float(self.nearest(round(self.low + share * width, digits))) + 0.0  # never -0.0

    def share_at(self, value: float) -> float:
        from_low = self.nearest(value) - self.low
        return (from_low + self.is_whole / 2) / (self.high - self.low + self.is_whole)

    def nearest(self, value: float) -> float:
        return min(max(value, self.low), self.high)
