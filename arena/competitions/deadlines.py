"""When someone may enter, upload and change teams."""

import re
from datetime import UTC, datetime

from django.db.models import Max, QuerySet
from django.utils import timezone

from arena.competitions.models import Competition, Member
from arena.errors import Refused

NO_OPEN_LADDER = "This site runs no open ladder for {}. Enter a competition in that game instead."
_WORDS = "%d %b %Y at %H:%M UTC"
TIME_IN_WORDS = re.compile(r"\b\d\d? \w{3} \d{4} at \d\d:\d\d UTC")


def deadline_for(competition: Competition, member: Member | None) -> datetime | None:
    """The competition's deadline, or a later one that the member or a teammate was given."""
    if member is None or competition.closes_at is None:
        return competition.closes_at
    extension = member.extension
    if member.team_id:
        teammates = Member.objects.filter(team=member.team_id)
        extension = teammates.aggregate(last=Max("extension"))["last"]
    return max(competition.closes_at, extension or competition.closes_at)


def last_extension(competition: Competition) -> datetime | None:
    last: datetime | None = competition.members.aggregate(last=Max("extension"))["last"]
    return last


def with_more_time(competition: Competition) -> QuerySet[Member]:
    """Those for whose extensions the finals wait, or will. The longest first."""
    now = timezone.now()
    extended = competition.members.filter(extension__gt=max(now, competition.closes_at or now))
    return extended.order_by("-extension", "pk")


def why_closed(
    competition: Competition, member: Member | None, now: datetime | None = None
) -> str | None:
    """The reason why the member can enter nothing now, if there is one."""
    now = now or timezone.now()
    if competition.is_cancelled:
        return f"{competition} was cancelled."
    if competition.is_switched_off:
        return NO_OPEN_LADDER.format(competition.game)
    if member and member.disqualified_at:
        return f"You were disqualified from {competition}: {member.disqualified_reason}"
    if competition.opens_at and now < competition.opens_at:
        return f"{competition} opens on {in_words(competition.opens_at)}."
    deadline = deadline_for(competition, member)
    if deadline and now >= deadline:
        return f"The deadline has passed: entries to {competition} closed on {in_words(deadline)}."
    if competition.is_frozen:
        return f"The finals of {competition} have started, so its entries are closed."
    return None


def require_open(competition: Competition, member: Member | None, now: datetime) -> None:
    if reason := why_closed(competition, member, now):
        raise Refused(reason)


def in_words(moment: datetime) -> str:
    """For refusals and the audit log. Pages find it again, to show it in the reader's zone."""
    return moment.astimezone(UTC).strftime(_WORDS).lstrip("0")


def parse_words(words: str) -> datetime | None:
    try:
        return datetime.strptime(words, _WORDS).replace(tzinfo=UTC)
    except ValueError:
        return None
