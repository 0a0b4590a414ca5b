"""How long reviews are kept."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from arena.matches.models import Match
from arena.reviews.models import Review

REVIEWS_LAST = timedelta(days=30)
_BATCH = 200


def forget(reviews: QuerySet[Review]) -> None:
    """Each goes with its job. A worker that has one stops when it cannot renew the lease."""
    Match.objects.filter(pk__in=list(reviews.values_list("job", flat=True))).delete()


def forget_old() -> None:
    forget(Review.objects.filter(job__created_at__lt=timezone.now() - REVIEWS_LAST)[:_BATCH])
