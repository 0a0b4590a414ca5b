"""Is a new bot better than an old one? A test that may be read after every batch of games.

Both bots play the same deals, seats and opponents, and each deal gives one difference in points.
The interval is a confidence sequence (Robbins's normal mixture): it holds the truth at all times
at once, so stopping as soon as it decides does not raise the rate of errors.
"""

import math
from typing import Literal

import msgspec
import numpy as np

from arena.ratings.elo import ELO_PER_LOGIT, Integers
from arena.ratings.rated_match import RatedMatch
from bots.repeats import Repeats, digest

DEFAULT_MARGIN = 25.0
MARGINS = (1, 400)
Verdict = Literal["better", "worse", "equal", "undecided"]

# A little under 5%, because the variance is estimated and not known.
_ERROR_RATE = 0.045
# The interval is at its tightest after about eight times this many deals.
_MIXTURE_DEALS = 100
_FEWEST_DEALS = 30


def z_at_any_time(deals: float, intervals: int = 1) -> float:
    """Takes the place of Z_95 in an interval that is read again and again as deals come in.

    That many `intervals` then all hold together.
    """
    mixed, error_rate = deals + _MIXTURE_DEALS, _ERROR_RATE / intervals
    return math.sqrt(mixed / deals * math.log(mixed / _MIXTURE_DEALS / error_rate**2))


class Conclusion(msgspec.Struct, frozen=True):
    verdict: Verdict
    elo: float
    """New less old."""
    low: float
    high: float
    games: int
    """Played by each of the two."""
    more_games: int | None
    """When undecided: about how many more each would have to play."""
    repeats: int = 0
    """Further games of each, which only repeated earlier ones and are left out."""

    @property
    def progress(self) -> float:
        """The share of the games for a verdict that seems to have been played."""
        if self.verdict != "undecided":
            return 1.0
        return self.games / (self.games + self.more_games) if self.more_games else 0.0

    def sentence(self, new: str, old: str, margin: float) -> str:
        if self.verdict == "equal":
            return f"{new} and {old} are equally strong, to within {margin:g} Elo."
        if self.verdict != "undecided":
            return f"{new} is {self.verdict} than {old}."
        if self.more_games is None and self.repeats:
            return "Undecided: the same few games came up again and again."
        if self.more_games is None:
            return f"Undecided: these games cannot tell {new} from {old}."
        return f"Undecided: it would take about {self.more_games:,} more games each."


class _Sums(msgspec.Struct):
    games: int = 0
    deals: int = 0
    duels: int = 0
    gain: float = 0.0
    """New's points less old's."""
    squared_gains: float = 0.0
    # The Mantel-Haenszel sums, whose ratio is the odds ratio, whatever the opponents' strengths.
    odds_for: float = 0.0
    odds_against: float = 0.0

    def merge(self, other: "_Sums", sign: int = 1) -> None:
        for name in _Sums.__struct_fields__:
            setattr(self, name, getattr(self, name) + sign * getattr(other, name))

    def count(self, new: RatedMatch, old: RatedMatch) -> None:
        (new_points, new_rated), (old_points, old_rated) = _duels(new), _duels(old)
        rated = new_rated * old_rated
        new_points, old_points = new_points * rated, old_points * rated
        _, deals = np.unique(new.deals, return_inverse=True)
        gains = np.bincount(deals, (new_points - old_points).sum(axis=1) / 2)
        self.games += len(rated)
        self.deals += len(gains)
        self.duels += int(rated.sum())
        self.gain += float(gains.sum())
        self.squared_gains += float(gains @ gains)
        met = rated.sum(axis=0)
        new_won, old_won = new_points.sum(axis=0) / 2, old_points.sum(axis=0) / 2
        self.odds_for += float((new_won * (met - old_won) / np.maximum(met, 1)).sum())
        self.odds_against += float((old_won * (met - new_won) / np.maximum(met, 1)).sum())


class _Table(msgspec.Struct):
    """One set of opponents, in a game without a shuffle."""

    repeats: Repeats = msgspec.field(default_factory=Repeats)
    withheld: _Sums = msgspec.field(default_factory=_Sums)


class Evidence(_Sums):
    """Running sums of a comparison."""

    tables: dict[str, _Table] = {}

    def add(self, new: RatedMatch, old: RatedMatch, table: int = 0) -> None:
        """Two matches on one seed, at the table of that number. Only position 0 differs."""
        if new.fingerprints is None or old.fingerprints is None:
            return self.count(new, old)
        known = self.tables.setdefault(str(table), _Table())
        counts = known.repeats.note(
            one._replace(moves=digest([one.moves, other.moves]))
            for one, other in zip(new.fingerprints, old.fingerprints, strict=True)
        )
        counted = _Sums()
        counted.count(new.only(counts), old.only(counts))
        self.merge(counted)
        known.withheld.count(new, old)
        known.withheld.merge(counted, -1)
        if known.repeats.is_varied:
            self.merge(known.withheld)
            known.withheld = _Sums()

    @property
    def repeats(self) -> int:
        return sum(table.repeats.count for table in self.tables.values())

    def is_exhausted(self, table: int) -> bool:
        """Whether more games at that table would only repeat earlier ones."""
        return str(table) in self.tables and self.tables[str(table)].repeats.is_exhausted

    def is_over(self, tables: int, margin: float) -> bool:
        """To be asked after whole rotations through that many tables."""
        return self.conclude(margin).verdict != "undecided" or all(
            map(self.is_exhausted, range(tables))
        )

    def conclude(self, margin: float = DEFAULT_MARGIN) -> Conclusion:
        elo, low, high = self._interval(1.0)
        verdict = _verdict(low, high, margin) if self.deals >= _FEWEST_DEALS else "undecided"
        stuck = bool(self.tables) and all(at.repeats.is_exhausted for at in self.tables.values())
        more = self._more_games(margin) if verdict == "undecided" and not stuck else None
        figures = round(elo, 1), round(low, 1), round(high, 1)
        return Conclusion(verdict, *figures, self.games, more, self.repeats)

    def _interval(self, growth: float) -> tuple[float, float, float]:
        """As it would be with `growth` times the games, if they went as these did."""
        deals = max(self.deals, 1)
        # One imagined deal that went all one way keeps a short run of equal results from deciding.
        spread = (
            growth * (self.squared_gains - self.gain**2 / deals) + max(self.duels / deals, 1) ** 2
        )
        radius = z_at_any_time(growth * deals) * math.sqrt(spread)
        # The gain is odds_for - odds_against. Half a point on each side keeps their ratio finite.
        odds_for, odds_against = growth * self.odds_for + 0.5, growth * self.odds_against + 0.5
        logit = math.log(odds_for / odds_against)
        # This slope turns the gain into `logit`, so both intervals leave 0 at the same time.
        gain = odds_for - odds_against
        slope = logit / gain if abs(gain) > 1e-9 else 1 / odds_for
        elo, margin = ELO_PER_LOGIT * logit, ELO_PER_LOGIT * slope * radius
        return elo, elo - margin, elo + margin

    def _more_games(self, margin: float) -> int | None:
        if not self.games:
            return None
        growth = max(1.1, _FEWEST_DEALS / self.deals)
        while _verdict(*self._interval(growth)[1:], margin) == "undecided":
            growth *= 1.1
            if growth > 1e6:
                return None  # such as when both lose every game to these opponents
        more = math.ceil(self.games * (growth - 1))
        return round(more, 2 - len(str(more)))  # two digits are all that it is good for


def _verdict(low: float, high: float, margin: float) -> Verdict:
    if low > 0:
        return "better"
    if high < 0:
        return "worse"
    return "equal" if -margin < low and high < margin else "undecided"


def _duels(match: RatedMatch) -> tuple[Integers, Integers]:
    """By [game, opponent]: position 0's half points, and 1 where the duel is rated."""
    return match.half_points[:, 0, 1:], match.rated[:, 0, 1:]
