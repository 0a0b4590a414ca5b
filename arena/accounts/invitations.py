"""Invitation links, for sites where sign-up is by invitation."""

import secrets
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from arena.accounts.keys import clean_label, digest_of
from arena.accounts.models import Invitation, User
from arena.errors import Refused


def invite(organiser: User, name: str, places: int, days: int) -> str:
    """Makes an invitation and returns its code, which cannot be recovered later."""
    code = secrets.token_urlsafe(18)
    Invitation.objects.create(
        created_by=organiser,
        name=clean_label(name),
        digest=digest_of(code),
        places_left=places,
        expires_at=timezone.now() + timedelta(days=days),
    )
    return code


def usable() -> QuerySet[Invitation]:
    return Invitation.objects.filter(places_left__gt=0, expires_at__gt=timezone.now())


def is_usable(code: str) -> bool:
    return usable().filter(digest=digest_of(code)).exists()


def take_place(code: str) -> None:
    # One conditional update, so that two people cannot both take the last place.
    if not usable().filter(digest=digest_of(code)).update(places_left=F("places_left") - 1):
        raise Refused("This invitation has expired or has been used up.")
