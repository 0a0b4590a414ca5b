"""A bot's rating over time, as coordinates from 0 to 100."""

import math
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.db.models import QuerySet

from arena.matches.models import Pool
from arena.standings.models import RatingPoint
from arena.submissions.models import Version

_MOST_POINTS = 300
_STEPS = (5, 10, 20, 50, 100, 200, 500, 1000)
_MOST_GRID_LINES = 5
# In percent of the width: a shorter stretch has no room for its version's number.
_LABEL_WIDTH = 9


@dataclass(frozen=True)
class Stretch:
    """The time for which one version played."""

    number: int | None
    start: str
    line: str
    band: str


@dataclass(frozen=True)
class Chart:
    stretches: list[Stretch]
    grid: list[tuple[str, int]]
    since: datetime
    until: datetime
    first_elo: float
    last_elo: float


def rating_chart(pool: Pool, versions: QuerySet[Version]) -> Chart | None:
    """Points are evenly spaced: on a time axis, the minute in which a rating forms would vanish."""
    history = RatingPoint.objects.filter(pool=pool, version__in=versions.values("pk"))
    newest_first = history.order_by("-id").values_list(
        "version__number", "elo", "low", "high", "at", named=True
    )
    points = list(newest_first[:_MOST_POINTS])[::-1]
    if len(points) < 2:
        return None
    # The wide intervals of the first games are cut off, or they would flatten the line.
    room = max(20, 2 * (points[-1].high - points[-1].low) / 3)
    bottom, top = min(p.elo for p in points) - room, max(p.elo for p in points) + room

    def x(index: int) -> str:
        return f"{100 * index / (len(points) - 1):.1f}"

    def y(elo: float) -> str:
        return f"{100 * min(1, max(0, (top - elo) / (top - bottom))):.1f}"

    stretches = []
    for number, run in groupby(range(len(points)), lambda index: points[index].version__number):
        indexes = list(run)
        # Each stretch reaches to the next, so that one with a single point still shows.
        corners = [(x(index), points[index]) for index in indexes]
        corners.append((x(min(indexes[-1] + 1, len(points) - 1)), points[indexes[-1]]))
        upper = [f"{across},{y(point.high)}" for across, point in corners]
        lower = [f"{across},{y(point.low)}" for across, point in reversed(corners)]
        has_room = float(corners[-1][0]) - float(corners[0][0]) >= _LABEL_WIDTH
        line = " ".join(f"{across},{y(point.elo)}" for across, point in corners)
        band = " ".join(upper + lower)
        stretches.append(Stretch(number if has_room else None, corners[0][0], line, band))

    step = next((each for each in _STEPS if (top - bottom) / each <= _MOST_GRID_LINES), _STEPS[-1])
    levels = range(math.ceil(bottom / step) * step, math.ceil(top), step)
    grid = [(y(level), level) for level in levels]
    return Chart(stretches, grid, points[0].at, points[-1].at, points[0].elo, points[-1].elo)
