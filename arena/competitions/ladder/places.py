"""A few rows of a long ladder, without loading the rest.

`rankings.ladder_rows` builds five objects for each bot: too slow for a page that is polled.
"""

from collections.abc import Sequence
from typing import NamedTuple, overload

from arena.competitions import access
from arena.competitions.models import Competition
from arena.competitions.rankings import Row, Standings, ladder_entries, ladder_rows, standings
from arena.standings.leaderboard import order_of


class Place(NamedTuple):
    rank: int
    bot: int
    label: str
    """`owner/name`"""
    is_house: bool
    elo: float | None
    next_bot: int | None


def places(competition: Competition) -> list[Place]:
    """The order of `ladder_rows`. The caller checks `access.can_see_ladder`."""
    playing = competition.entries.playing()
    rated = competition.ladder.ratings.filter(version__in=playing.values("bot__playing"))
    ratings = {pk: (elo, games) for pk, elo, games in rated.values_list("version", "elo", "games")}
    fields = ["bot__playing", "bot", "bot__owner__username", "bot__name", "bot__is_house"]
    order = []
    for version, bot, owner, name, is_house in playing.values_list(*fields):
        elo, games = ratings.get(version, (None, 0))
        order.append((order_of(version, elo, games), bot, f"{owner}/{name}", is_house, elo))
    order.sort()
    following = [bot for _, bot, *_ in order[1:]] + [None]
    return [
        Place(rank, bot, label, is_house, elo, following[rank - 1])
        for rank, (_, bot, label, is_house, elo) in enumerate(order, start=1)
    ]


def rows_at(competition: Competition, chosen: Sequence[Place]) -> list[Row]:
    ranks = {place.bot: place.rank for place in chosen}
    # Whether a row is tied depends on the one after it.
    bots = ranks.keys() | {place.next_bot for place in chosen if place.next_bot}
    entries = list(ladder_entries(competition).filter(bot__in=bots))
    rated = competition.ladder.ratings.filter(version__in=[each.bot.playing_id for each in entries])
    rows = ladder_rows(competition, entries, {rating.version_id: rating for rating in rated})
    wanted = [row for row in rows if row.bot.pk in ranks]
    for row in wanted:
        row.rank = ranks[row.bot.pk]
    # A refit may have come between the two reads.
    return sorted(wanted, key=lambda row: row.rank)


def standings_for_paging(competition: Competition, viewer: access.Viewer) -> Standings:
    """`rankings.standings`, except that a ladder's rows are loaded only as they are sliced."""
    if competition.plan is None and access.can_see_ladder(viewer, competition):
        return Standings("ladder", _LadderRows(competition))
    return standings(competition, viewer)


class _LadderRows(Sequence[Row]):
    def __init__(self, competition: Competition) -> None:
        self._competition, self._places = competition, places(competition)

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return rows_at(self._competition, self._places[index])
        return rows_at(self._competition, [self._places[index]])[0]
