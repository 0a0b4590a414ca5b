"""Organisers' messages to a competition's entrants."""

from django.db import transaction

from arena.accounts.models import User
from arena.competitions import audit
from arena.competitions.models import Announcement, Competition
from arena.competitions.texts import clean_text


@transaction.atomic
def announce(competition: Competition, actor: User, text: str) -> Announcement:
    text = clean_text(text, "An announcement", 5000)
    audit.record(competition, actor, "announce", text)
    return Announcement.objects.create(competition=competition, author=actor, text=text)


@transaction.atomic
def remove_announcement(announcement: Announcement, actor: User) -> None:
    audit.record(announcement.competition, actor, "remove-announcement", announcement.text)
    announcement.delete()
