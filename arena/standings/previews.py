"""The ratings that a pool would have without some bots' matches. Nothing is stored."""

from collections.abc import Collection
from copy import copy
from typing import NamedTuple

from django.db.models import QuerySet

from arena.matches.models import Match, Pool
from arena.ratings.fit import fit
from arena.standings import fitting, played, update
from arena.standings.ledger import Ledger
from arena.standings.models import Rating, Scale
from arena.standings.voiding import Shift


class Preview(NamedTuple):
    ratings: dict[int, Rating]
    """By version id."""
    is_estimate: bool
    """The exact ones would take every match of a long ladder, which is too slow for a request."""


def preview(pool: Pool, without_bots: Collection[int]) -> Preview:
    """`without_bots` are ids, and take the place of the pool's current exclusions."""
    stored = Scale.objects.get_or_create(pool=pool)[0]
    wanted = copy(stored)
    wanted.excluded = list(without_bots)
    if not stored.is_outdated and (ledger := Shift(stored, wanted).ledger()):
        return Preview(_fitted(ledger, played.uncounted().filter(pool=pool), wanted), False)
    if update.is_long(pool):
        return Preview(_estimate(stored, wanted), True)
    return Preview(afresh(wanted), False)


def afresh(scale: Scale) -> dict[int, Rating]:
    """What a rebuild with these settings would give."""
    ledger = Ledger(scale.pk, scale.k_factor, scale.pardoned_until)
    return _fitted(ledger, Match.objects.filter(pool=scale.pk), scale)


def _fitted(ledger: Ledger, more: QuerySet[Match], scale: Scale) -> dict[int, Rating]:
    ledger.enter(played.read(played.in_order(more), scale.excluded))
    fitting.estimate(ledger)
    return ledger.ratings


def _estimate(stored: Scale, wanted: Scale) -> dict[int, Rating]:
    """A classic rating is moved by as much as the fitted one."""
    now = Ledger(stored.pk, None).load()
    # Outdated sums are from earlier settings, so it is not known which matches are in them.
    if stored.is_outdated or not (then := Shift(stored, wanted).rough_ledger()):
        return now.ratings
    if stored.k_factor is not None:
        before, after = (
            fit(each.tally, fitting.anchors_among(each.ratings.values())) for each in (now, then)
        )
        for version, rating in then.ratings.items():
            if rating.classic_elo is not None and version in before and version in after:
                rating.classic_elo += after[version].elo - before[version].elo
    fitting.estimate(then)
    return then.ratings
