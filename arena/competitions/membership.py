"""Joining a competition, and being given more time in it."""

import secrets
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arena.accounts.models import User
from arena.competitions.access import AnyUser, can_manage
from arena.competitions.deadlines import deadline_for, in_words, why_closed
from arena.competitions.models import Competition, Member, Team, new_code
from arena.competitions.texts import clean_code
from arena.errors import Refused


def member_of(user: AnyUser, competition: Competition) -> Member | None:
    if not isinstance(user, User):
        return None
    return competition.members.filter(user=user).select_related("team").first()


def open_events(user: AnyUser, game: str = "") -> list[tuple[Competition, datetime | None]]:
    """The events that the user is in and can still enter, now or later, with their deadlines."""
    if not isinstance(user, User):
        return []
    events = Competition.objects.events().filter(Q(game=game) if game else Q())
    members = user.memberships.filter(competition__in=events).select_related("competition")
    now = timezone.now()
    return [
        (each.competition, deadline_for(each.competition, each))
        for each in members.order_by("competition")
        if not why_closed(each.competition, each, max(now, each.competition.opens_at or now))
    ]


@transaction.atomic
def join(user: User, competition: Competition, code: str = "") -> Member:
    """Admits the user. `code` is the competition's join code, or their own from the roster."""
    competition.lock()
    if competition.is_cancelled:
        raise Refused(f"{competition} was cancelled.")
    code = clean_code(code)
    member = member_of(user, competition)
    if code and (row := competition.members.filter(code=code, user=None, on_roster=True).first()):
        return claim(row, user, member)
    if member:
        return member
    if not _admits(competition, user, code):
        if code:
            raise Refused("That code is wrong, or has been used already.")
        if competition.admission == Competition.Admission.CODE:
            raise Refused(f"Join {competition} first, with the code from its organisers.")
        raise Refused(f"{competition} is for people on its roster. Join with your personal code.")
    return Member.objects.create(competition=competition, user=user)


def _admits(competition: Competition, user: User, code: str) -> bool:
    if competition.admission == Competition.Admission.CODE and secrets.compare_digest(
        code, competition.join_code
    ):
        return True
    return competition.admission == Competition.Admission.PUBLIC or can_manage(user, competition)


def claim(row: Member, user: User, earlier: Member | None) -> Member:
    """Ties a row of the roster to an account. `earlier` is its place, if it has joined already.

    The caller holds the lock.
    """
    if earlier and earlier.pk != row.pk:
        if earlier.on_roster:
            raise Refused(f"{user.username} already has a place on this roster.")
        if row.team and not row.competition.is_frozen:
            require_room_for_bots(row.competition, user, row.team)
        row.team = row.team or earlier.team
        row.extension = max(filter(None, (row.extension, earlier.extension)), default=None)
        if earlier.disqualified_at:
            Member.objects.filter(pk=row.pk).update(**earlier.ruling())
        if hasattr(earlier, "adjustment") and not hasattr(row, "adjustment"):
            earlier.adjustment.member = row
            earlier.adjustment.save()
        earlier.delete()
    row.user = user
    row.save(update_fields=["user", "team", "extension"])
    keeps_team = earlier is not None and earlier.team_id == row.team_id
    if not (keeps_team or row.competition.is_frozen):
        row.competition.entries.entrants().filter(bot__owner=user).update(team=row.team)
    return row


def require_room_for_bots(competition: Competition, user: User, team: Team) -> None:
    """A person's entries go with them into a team, which has one limit for all its members."""
    if not (limit := competition.max_entries):
        return
    together = competition.entries.entrants().filter(Q(team=team) | Q(bot__owner=user))
    if together.filter(bot__retired_at=None).count() > limit:
        raise Refused(
            f"With the bots of {user.username}, {team} would be over the limit of {limit}. "
            "Retire one first."
        )


@transaction.atomic
def extend(member: Member, actor: User, until: datetime | None) -> None:
    """Gives the member and their team a later deadline, or with None takes it back."""
    competition = member.competition
    competition.lock()
    competition.require("deadline")
    if competition.is_frozen:
        raise Refused("An extension can be changed only before the finals begin.")
    if until and until <= max(timezone.now(), competition.closes_at or timezone.now()):
        raise Refused("An extension must end in the future, and after the deadline.")
    member.extension = until
    member.save(update_fields=["extension"])
    text = f"{member} until {in_words(until)}" if until else f"{member}: taken back"
    competition.audit(actor, "extension", text)


@transaction.atomic
def renew_join_code(competition: Competition, actor: User) -> None:
    """The old code stops working. Those who joined with it stay."""
    competition.join_code = new_code()
    competition.save(update_fields=["join_code"])
    competition.audit(actor, "join-code", "Made a new join code")
