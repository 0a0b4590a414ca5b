"""Who runs a competition, and what they announce to its entrants."""

from django.db import transaction

from arena.accounts.models import User
from arena.competitions.access import can_remove_organiser
from arena.competitions.models import Announcement, Competition
from arena.competitions.texts import clean_text
from arena.errors import Refused


@transaction.atomic
def add_organiser(competition: Competition, actor: User, user: User) -> None:
    """Any account can help with one competition, without being an organiser of the site."""
    competition.require("organisers")
    if not user.is_active:
        raise Refused(f"The account {user.username} is not active.")
    if not competition.organisers.contains(user):
        competition.organisers.add(user)
        competition.audit(actor, "add-organiser", user.username)


@transaction.atomic
def remove_organiser(competition: Competition, actor: User, user: User) -> None:
    competition.lock()
    if not can_remove_organiser(actor, competition, user):
        raise Refused(f"{user} created {competition}, so a co-organiser cannot remove them.")
    if not competition.organisers.exclude(pk=user.pk).exists():
        raise Refused("A competition needs at least one organiser.")
    competition.organisers.remove(user)
    competition.audit(actor, "remove-organiser", user.username)


@transaction.atomic
def announce(competition: Competition, actor: User, text: str) -> Announcement:
    text = clean_text(text, "An announcement", 5000)
    competition.audit(actor, "announce", text)
    return Announcement.objects.create(competition=competition, author=actor, text=text)


@transaction.atomic
def remove_announcement(announcement: Announcement, actor: User) -> None:
    announcement.competition.audit(actor, "remove-announcement", announcement.text)
    announcement.delete()
