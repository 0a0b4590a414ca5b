"""How much unrated play one person may ask for. A request counts from the moment it is made."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from arena.accounts.models import User
from arena.errors import TooMany


@dataclass(frozen=True)
class Quota:
    what: str
    at_once: int
    per_hour: int


TRIES = Quota("trial runs", at_once=2, per_hour=120)
CHALLENGES = Quota("challenges", at_once=2, per_hour=30)
COMPARISONS = Quota("comparisons", at_once=1, per_hour=6)
REVIEWS = Quota("reviews", at_once=2, per_hour=12)


@contextmanager
def within(quota: Quota, user: User, requests: QuerySet[Any], unfinished: Q) -> Iterator[None]:
    """A transaction in which to add one more to the user's `requests`, if the quota allows."""
    with transaction.atomic():
        # Locking the user's row makes two requests at once see each other.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if requests.filter(unfinished).count() >= quota.at_once:
            raise TooMany(
                f"The limit for {quota.what} is {quota.at_once} at a time. "
                "Wait until one of yours has finished."
            )
        hour_ago = timezone.now() - timedelta(hours=1)
        recent = requests.filter(created_at__gt=hour_ago).order_by("-created_at")
        for oldest in recent.values_list("created_at", flat=True)[
            quota.per_hour - 1 : quota.per_hour
        ]:
            minutes = 1 + (oldest - hour_ago) // timedelta(minutes=1)
            raise TooMany(
                f"The limit for {quota.what} is {quota.per_hour} an hour. "
                f"Try again in {minutes} min, or use the arena command on your own machine."
            )
        yield
