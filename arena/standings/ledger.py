"""Adds matches to ratings and running sums, in memory, and stores what changed."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from arena.matches.models import Seat
from arena.matches.stored import FAULT_KINDS
from arena.ratings import classic
from arena.ratings.elo import CENTRE
from arena.ratings.rated_match import RatedMatch, split_wins
from arena.ratings.tally import Sums, Tally, Total, table_of
from arena.standings import repeats
from arena.standings.models import Rating, RunningSums
from arena.standings.played import Played

_COUNTED_FIELDS = [
    "anchor",
    "classic_elo",
    "played",
    "repeats",
    "wins",
    "total_score",
    "cpu_seconds",
    "faults",
    "faulty_matches",
    "last_played_at",
]


def mostly_faulted(match: Played) -> list[bool]:
    """By position, whether it faulted in at least half the games."""
    faults = match.outcomes.faults
    return [2 * count >= len(faults) for count in (faults > 0).sum(axis=0).tolist()]


def unpardoned(matches: Iterable[Played], until: int) -> Iterator[Played]:
    """Without those that limits which have since been raised may have spoilt."""
    return (each for each in matches if each.match > until or not any(mostly_faulted(each)))


class Ledger:
    def __init__(self, pool_id: int, k_factor: float | None, pardoned_until: int = 0) -> None:
        self.pool_id, self.k_factor, self.pardoned_until = pool_id, k_factor, pardoned_until
        self.ratings: dict[int, Rating] = {}
        self.tally = Tally()
        self._seats: list[Seat] = []

    def load(self, matches: Collection[Played] | None = None) -> "Ledger":
        """Starts from what is stored: what it takes to enter these matches, or else to fit all."""
        sums = RunningSums.objects.filter(pool_id=self.pool_id)
        ratings = Rating.objects.filter(pool_id=self.pool_id)
        tables = {}
        if matches is not None:
            versions = {version for match in matches for version in match.versions}
            met = {table_of(match.versions) for match in matches if match.outcomes.fingerprints}
            tables = repeats.load(self.pool_id, met)
            sums = sums.filter(version_id__in=versions)
            ratings = ratings.filter(version_id__in=versions)
        rows = sums.values_list("version_id", "data")
        self.tally = Tally({version: Sums.from_bytes(data) for version, data in rows}, tables)
        self.ratings = {rating.version_id: rating for rating in ratings}
        return self

    def enter(self, matches: Iterable[Played]) -> None:
        for match in unpardoned(matches, self.pardoned_until):
            rated = self.tally.add(match.rated())
            self._add_statistics(match)
            if self.k_factor is not None and rated:
                self._move_classic_elo(match, rated, self.k_factor)

    def store(self) -> None:
        """The caller holds the pool's lock."""
        upsert(self.ratings.values(), _COUNTED_FIELDS)
        RunningSums.objects.bulk_create(
            [
                RunningSums(pool_id=self.pool_id, version_id=version, data=sums.to_bytes())
                for version, sums in self.tally.players.items()
            ],
            batch_size=100,
            update_conflicts=True,
            unique_fields=["pool", "version"],
            update_fields=["data"],
        )
        repeats.store(self.pool_id, self.tally.tables)
        self.store_elo_changes()

    def store_elo_changes(self) -> None:
        """Those of the matches that were entered since the last call."""
        Seat.objects.bulk_update(self._seats, ["elo_change"], batch_size=200)
        self._seats = []

    def _add_statistics(self, match: Played) -> None:
        outcomes, games = match.outcomes, len(match.outcomes.ranks)
        wins = split_wins(outcomes.ranks).sum(axis=0).tolist()
        scores = outcomes.scores.sum(axis=0).tolist()
        versions, spoilt = match.versions, mostly_faulted(match)
        for position, player in enumerate(match.players):
            if versions.index(player.version) < position:
                continue  # a house bot's second seat would count each game twice
            if (rating := self.ratings.get(player.version)) is None:
                rating = self.ratings[player.version] = Rating(
                    pool_id=self.pool_id, version_id=player.version, anchor=match.anchor(player)
                )
            rating.played += games
            rating.repeats = rating.played - int(
                self.tally.players[player.version].totals[Total.GAMES]
            )
            rating.wins += wins[position]
            rating.total_score += scores[position]
            rating.cpu_seconds += player.cpu_seconds
            rating.last_played_at = match.finished_at
            codes = outcomes.faults[:, position]
            faults = Counter(FAULT_KINDS[code - 1] for code in codes[codes > 0].tolist())
            rating.faults = dict(faults + Counter(rating.faults))
            # House bots fill the tables, so they stay however harsh the limits are.
            faulty = spoilt[position] and player.house_name is None
            rating.faulty_matches = rating.faulty_matches + 1 if faulty else 0

    def _move_classic_elo(self, match: Played, rated: RatedMatch, k_factor: float) -> None:
        ratings = [self.ratings[version] for version in rated.duels.players]
        pinned = {rating.version_id: rating.anchor for rating in ratings if rating.anchor}
        elos = {rating.version_id: rating.classic_elo or CENTRE for rating in ratings} | pinned
        moves = classic.changes(rated, elos, k_factor, pinned)
        for rating in ratings:
            rating.classic_elo = elos[rating.version_id] + moves[rating.version_id]
        self._seats += [
            Seat(pk=each.seat, elo_change=moves[each.version]) for each in match.players
        ]


def upsert(ratings: Iterable[Rating], fields: list[str]) -> None:
    """Far quicker than `bulk_update`, which builds a CASE for every row and field."""
    rows = list(ratings)
    for rating in rows:
        rating.pk = None  # so that pool and version are the only conflict
    Rating.objects.bulk_create(
        rows,
        batch_size=500,
        update_conflicts=True,
        unique_fields=["pool", "version"],
        update_fields=fields,
    )
