"""Who gets practice, against whom, and how much."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from arena.competitions.models import Competition, Entry
from arena.grading.models import Assessment
from arena.milestones.models import Run
from arena.milestones.runs import conditions_of
from arena.submissions.models import Bot, Version

_QUOTA_PERIOD = timedelta(hours=24)


@dataclass(frozen=True)
class Step:
    """An assessment that has practice, as it would be played now."""

    assessment: Assessment
    opponents: list[Bot]
    """One for each other seat."""
    conditions: int | None
    """None while an opponent has no version that has passed its check."""

    @property
    def opponent_versions(self) -> list[int | None]:
        return [bot.playing_id for bot in self.opponents]

    @property
    def opponent_names(self) -> list[str]:
        return list(dict.fromkeys(bot.name for bot in self.opponents))


def steps_of(competition: Competition) -> list[Step]:
    """In their order. Students learn nothing of the other assessments."""
    assessments = list(competition.assessments.filter(practice=True))
    seated = {pk for assessment in assessments for pk in assessment.opponents}
    bots = Bot.objects.select_related("playing").in_bulk(seated)
    steps = []
    for assessment in assessments:
        opponents = [bots[pk] for pk in assessment.opponents]
        ready = [bot.playing.pk for bot in opponents if bot.playing and _is_ready(bot.playing)]
        conditions = conditions_of(competition, ready) if len(ready) == len(opponents) else None
        steps.append(Step(assessment, opponents, conditions))
    return steps


def _is_ready(version: Version) -> bool:
    return version.status == Version.Status.READY and version.source_id is not None


def in_time(competition: Competition) -> QuerySet[Entry]:
    """The entries in play whose owners' deadlines have not passed."""
    entries = Entry.objects.filter(competition=competition).entrants().playing()
    now = timezone.now()
    if competition.is_frozen:
        return entries.none()
    if competition.closes_at is None or now < competition.closes_at:
        return entries
    extended = competition.members.filter(extension__gt=now)
    return entries.filter(
        Q(bot__owner__in=extended.values("user")) | Q(team__in=extended.values("team"))
    )


@dataclass
class Quota:
    """A version uses one run of it, however many steps there are and however often they change."""

    per_day: int
    used_at: list[datetime] = field(default_factory=list)
    """In the last 24 hours, earliest first."""

    @property
    def left(self) -> int:
        return max(0, self.per_day - len(self.used_at))

    @property
    def back_at(self) -> datetime | None:
        return None if self.left else self.used_at[-self.per_day] + _QUOTA_PERIOD


def quotas(competition: Competition, among: Q | None = None) -> defaultdict[str, Quota]:
    """By `Entry.entrant`. `among` is a condition on runs that spares reading everyone's."""
    found: defaultdict[str, Quota] = defaultdict(lambda: Quota(competition.practice_per_day))
    recent = Run.objects.filter(
        competition=competition, uses_quota=True, created_at__gt=timezone.now() - _QUOTA_PERIOD
    )
    rows = (
        recent.filter(among or Q())
        .order_by("created_at")
        .values_list("version__bot__entry__team", "version__bot__owner", "created_at")
    )
    for team, owner, at in rows:
        found[entrant_key(team, owner)].used_at.append(at)
    return found


def entrant_key(team: int | None, owner: int | None) -> str:
    """`Entry.entrant` of an entrant's bot, without the cost of loading the entry."""
    return f"team-{team}" if team else f"user-{owner}"
