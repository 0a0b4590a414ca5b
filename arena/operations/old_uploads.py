"""Lets a person make room, by deleting the files of versions that nothing needs any more."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, groupby

from django.db import transaction
from django.db.models import F, Q, QuerySet

from arena.accounts.models import User
from arena.competitions import access
from arena.competitions.models import Entry
from arena.friendlies.models import Comparison
from arena.grading.models import Assessment
from arena.matches.models import MAY_BE_PLAYED, Match
from arena.milestones.models import Run
from arena.play import models as play
from arena.submissions import room, storage
from arena.submissions.models import Bot, Version


@dataclass(frozen=True)
class OldUploads:
    bot: Bot
    numbers: list[int]
    size: int
    """The bytes of the person's room that deleting them frees."""


def by_bot(person: User) -> list[OldUploads]:
    """The largest first."""
    parts = room.parts_of(room.uploads_of(person))
    uses = Counter(chain.from_iterable(parts.values()))
    old = _old(person).select_related("bot__entry__competition").defer("message")
    found = []
    for bot, group in groupby(old, lambda version: version.bot):
        versions = list(group)
        own = Counter(part for version in versions for part in parts[version.pk])
        size = sum(part[1] for part, count in own.items() if count == uses[part])
        found.append(OldUploads(bot, [version.number for version in versions], size))
    return sorted(found, key=lambda each: -each.size)


@transaction.atomic
def delete(person: User, bot: Bot, up_to: int | None = None) -> int:
    """Gives how many versions lost their files. `up_to` is the last number that the person saw."""
    if entry := Entry.objects.filter(bot=bot).first():
        # Going back to a version and freezing one take this lock too.
        entry.competition.lock()
    old = _old(person).filter(bot=bot)
    old = old if up_to is None else old.filter(number__lte=up_to)
    count = old.count()
    storage.erase(old)
    Bot.objects.filter(pk=bot.pk, playing__isnull=False, playing__source=None).update(playing=None)
    return count


def changeable_bots(person: User) -> QuerySet[Bot]:
    return Bot.objects.filter(Q(pk__in=access.own_bots(person)) | Q(owner=person, is_draft=True))


def _old(person: User) -> QuerySet[Version]:
    own = room.uploads_of(person).filter(bot__in=changeable_bots(person))
    entries = Entry.objects.filter(bot__in=own.values("bot"))
    # What an organiser has ruled on is evidence.
    ruled_on = entries.filter(Q(disqualified_at__isnull=False) | Q(withdrawn_by_organiser=True))
    active = Bot.objects.filter(pk__in=entries.values("bot"), retired_at=None)
    old = (
        own.exclude(bot__in=ruled_on.values("bot"))
        .exclude(bot__in=active, number=F("bot__last_number"))
        .exclude(bot__is_draft=False, status=Version.Status.CHECKING)
    )
    comparing = Comparison.objects.filter(status=Comparison.Status.RUNNING)
    at_tables = play.HandGame.objects.filter(play.OPEN)
    needed = [
        active.values_list("playing"),
        entries.values_list("frozen"),
        comparing.values_list("new", "old"),
        Match.objects.filter(MAY_BE_PLAYED, seats__version__in=own).values_list("seats__version"),
        at_tables.values_list("opponents__version"),
    ]
    competitions = entries.values("competition")
    assessments = Assessment.objects.filter(competition__in=competitions)
    opponents = chain.from_iterable(assessments.values_list("opponents", flat=True))
    runs = Run.objects.filter(competition__in=competitions, assessment=None, is_done=False)
    rows = chain(
        *needed,
        runs.values_list("version"),
        runs.values_list("opponents", flat=True),
        assessments.values_list("opponent_versions", flat=True),
        Bot.objects.filter(pk__in=set(opponents)).values_list("playing"),
    )
    return old.exclude(pk__in=set(chain.from_iterable(rows)) - {None})
