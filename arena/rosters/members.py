"""An organiser's changes to one person's place in a competition."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from arena.accounts.models import User
from arena.competitions import teams
from arena.competitions.membership import claim, extend, member_of
from arena.competitions.models import Entry, Member, new_code
from arena.competitions.texts import clean_line
from arena.errors import Refused


def find_account(username: str) -> User:
    username = clean_line(username, "A username", 150)
    user = User.objects.filter(username__iexact=username, is_active=True).first()
    if user is None:
        raise Refused(f"Nobody here has the username {username}. They must sign up first.")
    return user


@transaction.atomic
def change(member: Member, actor: User, changes: Mapping[str, Any]) -> None:
    """Sets any of `account` (a username), `team` (a name) and `extension`: all of them, or none."""
    member.competition.lock()
    member.refresh_from_db(fields=["user", "team", *member.ruling()])
    if "account" in changes:
        _set_account(member, actor, changes["account"] or "")
    if "team" in changes:
        _set_team(member, actor, changes["team"] or "")
    if "extension" in changes:
        extend(member, actor, changes["extension"])


def _set_account(member: Member, actor: User, username: str) -> None:
    """Ties a row of the roster to an account, or with no username frees it under a new code."""
    competition = member.competition
    user = find_account(username) if username else None
    if user == member.user:
        return
    if not member.on_roster:
        raise Refused(f"{member} is not on the roster. Tie their row of it to them instead.")
    if member.user is not None:
        _release(member)
    text = f"{member} is {user.username}" if user else f"{member} has no account"
    if user:
        claim(member, user, member_of(user, competition))
    competition.audit(actor, "roster", text)


def _release(row: Member) -> None:
    """Someone who has entered a bot, or was ruled on, stays in the competition, off the roster."""
    user, ruling = row.user, row.ruling()
    row.user, row.code, row.disqualified_at, row.disqualified_reason = None, new_code(), None, ""
    row.save(update_fields=["user", "code", *ruling])
    entries = row.competition.entries.entrants().filter(bot__owner=user)
    if entries.exists() or ruling["disqualified_at"]:
        team = row.team if row.competition.is_frozen else None
        Member.objects.create(competition=row.competition, user=user, team=team, **ruling)
        entries.update(team=team)


def _set_team(member: Member, actor: User, name: str) -> None:
    """Moves the member to the team of that name, which is made if need be, or with none out."""
    competition = member.competition
    name = " ".join(name.split())
    if name.casefold() == (member.team.name.casefold() if member.team else ""):
        return
    if competition.team_size < 2:
        raise Refused(f"{competition} has no teams.")
    known = {team.name.casefold(): team for team in competition.teams.all()}
    team = known.get(name.casefold())
    if name and team is None:
        team = teams.add_team(competition, name, from_roster=True)
    teams.move(member, team)
    competition.audit(actor, "team", f"{member}: {team or 'no team'}")


@transaction.atomic
def remove(member: Member, actor: User) -> None:
    competition = member.competition
    competition.lock()
    if member.disqualified_at:
        raise Refused(f"{member} is disqualified. Removing them would let them join afresh.")
    own = Entry.objects.entrants().filter(competition=competition, bot__owner=member.user_id)
    if own.filter(bot__retired_at=None, disqualified_at=None).exists():
        remedy = "Disqualify" if competition.finished_at else "Withdraw or disqualify"
        raise Refused(f"{member} has entered a bot. {remedy} it first.")
    competition.audit(actor, "roster", f"Removed {member}")
    member.delete()
    competition.teams.filter(members=None, entries=None).delete()
