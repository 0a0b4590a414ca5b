"""Voiding some of a pool's matches, or counting them again, without reading all the others."""

from collections import Counter

from django.db.models import Q

from arena.matches.models import FAULTED, Match, Seat
from arena.ratings.tally import Pair, Sums
from arena.standings import played
from arena.standings.ledger import Ledger, mostly_faulted, unpardoned
from arena.standings.models import Rating, Scale
from arena.submissions.models import Version

_ADDED_UP = ("played", "wins", "total_score", "cpu_seconds")
_MATCHES_AT_ONCE = 5


def _counts(match: played.Played, scale: Scale) -> bool:
    is_excluded = any(player.bot in scale.excluded for player in match.players)
    return not is_excluded and any(unpardoned([match], scale.pardoned_until))


class Shift:
    """From the matches that count under a pool's stored settings to those under `wanted`."""

    def __init__(self, stored: Scale, wanted: Scale) -> None:
        self._stored, self._wanted = stored, wanted
        self._leaving, self._coming = Ledger(stored.pk, None), Ledger(stored.pk, None)
        self._read: set[int] = set()

    def catch_up(self) -> bool:
        """Reads the matches that may differ. False if sums cannot show exactly what they did.

        That is so when the order of matches matters: in classic Elo, and in games without chance.
        """
        stored, wanted = self._stored, self._wanted
        if stored.k_factor is not None or wanted.k_factor is not None:
            return False
        doubtful = self._doubtful()
        # Some that were read are no longer counted if the pool is being counted again.
        if not self._read <= doubtful:
            return False
        for match in played.read(sorted(doubtful - self._read)):
            if match.outcomes.fingerprints:
                return False
            self._enter(match)
        self._read = doubtful
        return True

    def ledger(self) -> Ledger | None:
        """What is stored, shifted. None if it takes a rebuild."""
        if not self.catch_up() or not (ledger := self._shifted()):
            return None
        # A match that was cancelled after it had been counted leaves a remainder.
        out = Version.objects.filter(bot__in=self._wanted.excluded).values_list("pk", flat=True)
        if not ledger.ratings.keys().isdisjoint(out):
            return None
        for version, rating in ledger.ratings.items():
            if version in self._coming.ratings or version in self._leaving.ratings:
                rating.faulty_matches = self._faulty_in_a_row(rating) if rating.faults else 0
            rating.charted_games = 0
        return ledger

    def rough_ledger(self) -> Ledger | None:
        """As if the order of matches made no difference. It is to fit, but not to store."""
        for match in played.read(sorted(self._doubtful())):
            self._enter(match)
        return self._shifted()

    def _doubtful(self) -> set[int]:
        stored, wanted = self._stored, self._wanted
        doubtful = set(self._counted(Q(bot__in={*stored.excluded} ^ {*wanted.excluded})))
        if stored.pardoned_until != wanted.pardoned_until:
            doubtful.update(self._counted(FAULTED))
        return doubtful

    def _enter(self, match: played.Played) -> None:
        if (counted := _counts(match, self._stored)) != _counts(match, self._wanted):
            (self._leaving if counted else self._coming).enter([match])

    def _shifted(self) -> Ledger | None:
        ledger = Ledger(self._wanted.pk, None, self._wanted.pardoned_until).load()
        if not self._leaving.ratings.keys() <= ledger.ratings.keys():
            return None
        _merge(ledger, self._coming, 1)
        _merge(ledger, self._leaving, -1)
        return ledger

    def _counted(self, seated: Q) -> list[int]:
        seats = Seat.objects.filter(seated).values("match")
        matches = Match.objects.filter(pk__in=seats).values_list("pk", "pool", "counted")
        # Naming the pool in the query would have the database go through all of its matches.
        return sorted(pk for pk, pool, counted in matches if counted and pool == self._stored.pk)

    def _faulty_in_a_row(self, rating: Rating) -> int:
        ids, count = self._counted(Q(version=rating.version_id))[::-1], 0
        for first in range(0, len(ids), _MATCHES_AT_ONCE):
            matches = played.read(ids[first : first + _MATCHES_AT_ONCE], self._wanted.excluded)
            for match in unpardoned(matches, self._wanted.pardoned_until):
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
