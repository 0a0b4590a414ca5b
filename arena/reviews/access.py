"""Whose play a person may have reviewed, and which reviews they may read."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from arena.accounts.models import User
from arena.competitions import access
from arena.competitions.access import AnyUser
from arena.matches.models import Match, Seat
from arena.reviews.models import Review


def watchable_matches(user: AnyUser) -> QuerySet[Match]:
    return access.visible_matches(user).filter(sealed=False)


def own_seats(user: AnyUser, match: Match) -> list[Seat]:
    """Those whose logs the user may read, and the user's own in a hand game."""
    if not isinstance(user, User) or not access.can_see_records(user, match):
        return []
    own = Q(bot__in=access.inspectable_bots(user))
    if match.kind == Match.Kind.PERSON and match.requested_by_id == user.pk:
        own |= Q(version=None, house="")
    return list(match.seats.filter(own).select_related("version__bot__owner"))


def visible_reviews(user: AnyUser) -> QuerySet[Review]:
    """A review tells of its games, so it is hidden whenever one of them is."""
    if not isinstance(user, User):
        return Review.objects.none()
    hidden = Review.matches.through.objects.filter(
        ~Exists(watchable_matches(user).filter(pk=OuterRef("match"))), review=OuterRef("pk")
    )
    own = Q(version__bot__in=access.inspectable_bots(user))
    own |= Q(version=None, job__requested_by=user)
    return Review.objects.filter(own, ~Exists(hidden)).select_related("job", "version__bot__owner")
