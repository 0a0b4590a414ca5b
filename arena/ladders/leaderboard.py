"""A ladder's bots in order: all the rows, or a few of a long ladder without the rest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, overload

from arena.competitions.models import Competition, Entry
from arena.competitions.models.entry import EntryQuerySet
from arena.standings import leaderboard
from arena.standings.leaderboard import order_of
from arena.standings.models import Rating
from arena.submissions.models import Bot, Version


@dataclass
class Row:
    """Figures that do not apply, or have no games behind them yet, are None."""

    entry: Entry
    version: Version
    rank: int
    games: int
    elo: float | None
    low: float | None
    high: float | None
    win_rate: float | None
    mean_score: float | None

    # On a ladder.
    provisional: bool = False
    tied_with_next: bool = False
    benched: bool = False

    # In the finals; `formats.Placing` explains them.
    share: float | None = None
    points: float | None = None
    opponents_points: float | None = None
    faults: int | None = None
    missed: int | None = None
    note: str = ""
    prize: bool = False

    @property
    def bot(self) -> Bot:
        return self.entry.bot


def ladder_rows(
    competition: Competition,
    entries: Iterable[Entry] | None = None,
    ratings: Mapping[int, Rating] | None = None,
) -> list[Row]:
    """A row for each bot's playing version. The caller checks `access.can_see_ladder`."""
    by_version = {}
    for entry in ladder_entries(competition).playing() if entries is None else entries:
        if (version := entry.bot.playing) is not None:
            version.bot = entry.bot
            by_version[version] = entry
    return [
        Row(entry=by_version[row.version], **vars(row))
        for row in leaderboard.rows(competition.ladder, by_version, ratings)
    ]


def ladder_entries(competition: Competition) -> EntryQuerySet:
    entries = Entry.objects.filter(competition=competition)
    return entries.select_related("team", "bot__owner", "bot__playing").defer(
        "bot__playing__message"
    )


class LadderPlace(NamedTuple):
    rank: int
    bot: int
    label: str
    """`owner/name`"""
    is_house: bool
    elo: float | None
    next_bot: int | None


def places(competition: Competition) -> list[LadderPlace]:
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
        LadderPlace(rank, bot, label, is_house, elo, following[rank - 1])
        for rank, (_, bot, label, is_house, elo) in enumerate(order, start=1)
    ]


def rows_at(competition: Competition, chosen: Sequence[LadderPlace]) -> list[Row]:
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


class LazyRows(Sequence[Row]):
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
