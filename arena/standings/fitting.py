"""Fits a pool's ratings to its running sums."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from arena.ratings import classic
from arena.ratings.fit import fit
from arena.standings.ledger import Ledger, upsert
from arena.standings.models import Rating, RatingPoint, Scale

# A large pool is refitted less often, so that fitting never takes much of the scheduler's time.
_ALWAYS_FRESH_VERSIONS = 100
_PAUSE_PER_VERSION = timedelta(milliseconds=8)
# The history gets a point whenever the games have grown by this factor, so it stays short.
_GROWTH_PER_POINT = 1.05


def refit(scale: Scale) -> None:
    """The fit itself holds no lock, so results keep coming in meanwhile."""
    ledger = Ledger(scale.pk, scale.k_factor).load()
    changed = estimate(ledger)
    size = len(ledger.ratings)
    pause = size * _PAUSE_PER_VERSION if size > _ALWAYS_FRESH_VERSIONS else timedelta()
    with transaction.atomic():
        # Another scheduler, or a rebuild, may have stored a fit of later results by now.
        if Scale.objects.filter(pk=scale.pk, fitted_revision__lt=scale.revision).update(
            fitted_revision=scale.revision, next_fit_at=timezone.now() + pause
        ):
            store(changed)


def estimate(ledger: Ledger) -> list[Rating]:
    """Sets the Elo and interval of the ledger's ratings, and returns those that changed."""
    playing = Rating.objects.filter(pool_id=ledger.pool_id, version__bot__playing=F("version"))
    estimates = fit(
        ledger.tally,
        anchors_among(ledger.ratings.values()),
        playing=list(playing.values_list("version_id", flat=True)),
    )
    changed = []
    for version, rating in ledger.ratings.items():
        if (new := estimates.get(version)) is None:
            continue  # its first match was counted after the sums were read
        if rating.classic_elo is not None:
            new = classic.with_interval(rating.classic_elo, new)
        if new != rating.estimate:
            rating.elo, rating.low, rating.high = new.elo, new.low, new.high
            rating.error, rating.games = new.error, new.games
            changed.append(rating)
    return changed


def anchors_among(ratings: Iterable[Rating]) -> dict[int, float]:
    """If an anchor's code has changed, the version that has played most holds the scale."""
    by_games = sorted(ratings, key=lambda rating: (rating.played, rating.version_id))
    holders = {each.anchor: each.version_id for each in by_games if each.anchor is not None}
    return {version: elo for elo, version in holders.items()}


def store(ratings: list[Rating]) -> None:
    points = []
    for rating in ratings:
        if (now := rating.estimate) and now.games >= rating.charted_games * _GROWTH_PER_POINT:
            rating.charted_games = now.games
            points.append(
                RatingPoint(
                    pool_id=rating.pool_id,
                    version_id=rating.version_id,
                    games=now.games,
                    elo=now.elo,
                    low=now.low,
                    high=now.high,
                )
            )
    upsert(ratings, ["elo", "low", "high", "error", "games", "charted_games"])
    RatingPoint.objects.bulk_create(points)
