"""Who runs a competition."""

from django.db import transaction

from arena.accounts.models import User
from arena.competitions import audit
from arena.competitions.locking import lock
from arena.competitions.models import Competition
from arena.errors import Refused


@transaction.atomic
def add_organiser(competition: Competition, actor: User, user: User) -> None:
    """Any account can help with one competition, without being an organiser of the site."""
    if competition.is_open_ladder:
        raise Refused("An open ladder is run by all the organisers of the site.")
    if not user.is_active:
        raise Refused(f"The account {user.username} is not active.")
    competition.organisers.add(user)
    audit.record(competition, actor, "add-organiser", user.username)


@transaction.atomic
def remove_organiser(competition: Competition, actor: User, user: User) -> None:
    lock(competition)
    if not competition.organisers.exclude(pk=user.pk).exists():
        raise Refused("A competition needs at least one organiser.")
    competition.organisers.remove(user)
    audit.record(competition, actor, "remove-organiser", user.username)
