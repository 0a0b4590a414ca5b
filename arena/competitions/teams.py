"""Teams. A person's entries go with them, into a team and out of it."""

from django.db import IntegrityError, transaction
from django.utils import timezone

from arena.accounts.models import User
from arena.competitions.deadlines import require_open
from arena.competitions.membership import join, require_room_for_bots
from arena.competitions.models import Competition, Member, Team
from arena.competitions.texts import clean_code, clean_line
from arena.errors import Refused


@transaction.atomic
def create_team(user: User, competition: Competition, name: str) -> Team:
    member = _free_to_move(user, competition)
    team = add_team(competition, name)
    move(member, team)
    return team


@transaction.atomic
def join_team(user: User, competition: Competition, code: str) -> Team:
    member = _free_to_move(user, competition)
    team = competition.teams.filter(code=clean_code(code), from_roster=False).first()
    if team is None:
        raise Refused("No team here has that code. Any of its members can show it to you.")
    move(member, team)
    return team


@transaction.atomic
def leave_team(user: User, competition: Competition) -> None:
    move(_free_to_move(user, competition), None)


def add_team(competition: Competition, name: str, *, from_roster: bool = False) -> Team:
    name = clean_line(name, "A team's name", 60)
    try:
        with transaction.atomic():
            return Team.objects.create(competition=competition, name=name, from_roster=from_roster)
    except IntegrityError:
        raise Refused(f"There is already a team called {name}.") from None


def move(member: Member, team: Team | None) -> None:
    """Puts a member in a team, or in none, even after the deadline. The caller holds the lock."""
    competition = member.competition
    if (left := member.team) == team:
        return
    if competition.is_frozen:
        raise Refused("Teams cannot change once the finals have begun.")
    if team is not None:
        _require_room(member, team)
    member.team = team
    member.save(update_fields=["team"])
    if member.user_id:
        competition.entries.entrants().filter(bot__owner=member.user_id).update(team=team)
    if left is not None and not left.members.exists():
        left.delete()


def _require_room(member: Member, team: Team) -> None:
    competition = member.competition
    if team.members.count() >= competition.team_size:
        raise Refused(f"{team} is full: a team has at most {competition.team_size} members.")
    if member.user:
        require_room_for_bots(competition, member.user, team)


def _free_to_move(user: User, competition: Competition) -> Member:
    member = join(user, competition)
    if member.disqualified_at:
        require_open(competition, member, timezone.now())
    if competition.team_size < 2:
        raise Refused(f"{competition} has no teams.")
    if member.team and member.team.from_roster:
        raise Refused("Your team comes from the roster, so only an organiser can change it.")
    # Teams may form before the opening. An extension does not apply, or it could be passed on.
    now = max(timezone.now(), competition.opens_at or timezone.now())
    require_open(competition, None, now)
    return member
