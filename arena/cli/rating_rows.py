"""Ratings as `arena rate` and `arena league` print them. They come by label, best first."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arena.ratings.elo import Estimate

HEADINGS = (">#", "Bot", ">Elo", ">95% interval", ">Games", "")


def table_rows(ratings: Mapping[str, "Estimate"], marks: Sequence[str]) -> list[Sequence[object]]:
    return [
        (rank, name, f"{own.elo:.0f}", f"{own.low:.0f} to {own.high:.0f}", own.games, mark)
        for rank, ((name, own), mark) in enumerate(zip(ratings.items(), marks, strict=True), 1)
    ]


def json_rows(ratings: Mapping[str, "Estimate"]) -> list[dict[str, object]]:
    return [
        {"name": name, "elo": own.elo, "low": own.low, "high": own.high, "games": own.games}
        for name, own in ratings.items()
    ]
