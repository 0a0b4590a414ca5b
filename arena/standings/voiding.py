"""Voiding some bots' matches, or counting them again, without reading everyone else's."""

from collections import Counter
from collections.abc import Collection

from arena.matches.models import Match, Seat
from arena.ratings.tally import Pair, Sums
from arena.standings import played
from arena.standings.ledger import Ledger, mostly_faulted, unpardoned
from arena.standings.models import Rating, Scale

_ADDED_UP = ("played", "wins", "total_score", "cpu_seconds")
_MATCHES_AT_ONCE = 5


class Shift:
    """From the bots that a pool excludes now to others."""

    def __init__(self, scale: Scale, excluded: Collection[int]) -> None:
        self._scale, self._before, self._after = scale, set(scale.excluded), set(excluded)
        self._leaving, self._coming = Ledger(scale.pk, None), Ledger(scale.pk, None)
        self._read: set[int] = set()

    def catch_up(self) -> bool:
        """Reads those bots' matches. False if sums cannot show what they did.

        That is so when the order of matches matters: in classic Elo, and in games without chance.
        """
        counted = set(self._counted(bot__in=self._before ^ self._after))
        # Some that were read are no longer counted if the pool is being counted again.
        if self._scale.k_factor is not None or not self._read <= counted:
            return False
        ids, self._read = sorted(counted - self._read), counted
        for match in unpardoned(played.read(ids), self._scale.pardoned_until):
            if match.outcomes.fingerprints:
                return False
            bots = {player.bot for player in match.players}
            if (was_valid := bots.isdisjoint(self._before)) != bots.isdisjoint(self._after):
                (self._leaving if was_valid else self._coming).enter([match])
        return True

    def ledger(self) -> Ledger | None:
        """What is stored, shifted. None if it takes a rebuild."""
        if not self.catch_up():
            return None
        ledger = Ledger(self._scale.pk, None, self._scale.pardoned_until).load()
        if not self._leaving.ratings.keys() <= ledger.ratings.keys():
            return None
        _merge(ledger, self._coming, 1)
        _merge(ledger, self._leaving, -1)
        # A match that was cancelled after it had been counted leaves a remainder.
        out = Seat.objects.filter(bot__in=self._after - self._before).values_list("version")
        if any(version in ledger.ratings for (version,) in out.order_by().distinct()):
            return None
        for version, rating in ledger.ratings.items():
            if version in self._coming.ratings or version in self._leaving.ratings:
                rating.faulty_matches = self._faulty_in_a_row(rating) if rating.faults else 0
            rating.charted_games = 0
        return ledger

    def _counted(self, **seated: object) -> list[int]:
        seats = Seat.objects.filter(**seated).values("match")
        matches = Match.objects.filter(pk__in=seats).values_list("pk", "pool", "counted")
        # Naming the pool in the query would have the database go through all of its matches.
        return sorted(pk for pk, pool, counted in matches if counted and pool == self._scale.pk)

    def _faulty_in_a_row(self, rating: Rating) -> int:
        ids, count = self._counted(version=rating.version_id)[::-1], 0
        for first in range(0, len(ids), _MATCHES_AT_ONCE):
            matches = played.read(ids[first : first + _MATCHES_AT_ONCE], self._after)
            for match in unpardoned(matches, self._scale.pardoned_until):
                position = match.versions.index(rating.version_id)
                if match.players[position].house_name or not mostly_faulted(match)[position]:
                    return count
                count += 1
        return count


def _merge(ledger: Ledger, part: Ledger, sign: int) -> None:
    for version, own in part.ratings.items():
        new = Rating(pool_id=ledger.pool_id, version_id=version, anchor=own.anchor)
        new.last_played_at = own.last_played_at
        rating = ledger.ratings.setdefault(version, new)
        for name in _ADDED_UP:
            setattr(rating, name, getattr(rating, name) + sign * getattr(own, name))
        faults, theirs = Counter(rating.faults), Counter(own.faults)
        rating.faults = dict(faults + theirs if sign > 0 else faults - theirs)
        rating.last_played_at = max(rating.last_played_at, own.last_played_at)
        sums, change = ledger.tally.players.setdefault(version, Sums()), part.tally.players[version]
        change = change if sign > 0 else -change
        sums.add(change.totals, change.pairs)
        sums.pairs = sums.pairs[sums.pairs[:, Pair.GAMES] > 0]
        if not rating.played:
            del ledger.ratings[version], ledger.tally.players[version]
