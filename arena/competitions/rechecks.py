"""Checking entries again once the rules, options, table size or what bots may use have changed.

The scheduler queues the checks a few at a time, and then deals with those that fail.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from arena import installed_games
from arena.accounts.models import User
from arena.competitions import telling
from arena.competitions.deadlines import deadline_for, in_words
from arena.competitions.membership import member_of
from arena.competitions.models import Competition, Entry, Recheck
from arena.matches import queue
from arena.matches.models import Match, Priority
from arena.submissions import versions
from arena.submissions.models import Version
from bots.submission import compiled

TIME_TO_MEND = timedelta(days=2)
# Bounds how long one transaction holds the lock.
_AT_ONCE = 25
_WHY = "This version was checked again, because the rules, options or settings have changed."
Status = Recheck.Status


def recheck_entries(competition: Competition, only: Q | None = None) -> None:
    """The caller holds the lock. Other versions are checked when they come to play again."""
    own = Version.objects.filter(bot__entry__competition=competition, bot__is_house=False)
    own = own.filter(pk__in=list(own.filter(only).values_list("pk", flat=True))) if only else own
    unchecked = own.filter(status=Version.Status.CHECKING)
    # First, so that a check that ends at this moment has either counted or never will.
    set_checks_aside(list(unchecked.values_list("pk", flat=True)))
    # What failed under the last rules may pass under these, as after going back to earlier ones.
    playing = Q(bot__playing=F("pk")) | Q(bot__playing=None, recheck__status=Status.FAILED)
    due = own.filter(Q(status=Version.Status.CHECKING) | playing & Q(bot__retired_at=None))
    fresh = [
        Recheck(competition=competition, version_id=pk) for pk in due.values_list("pk", flat=True)
    ]
    competition.rechecks.filter(version__in=own).delete()
    Recheck.objects.bulk_create(fresh)


def recheck_if_stale(version: Version, competition: Competition) -> None:
    """For a version that its owner brings into play. The caller holds the lock."""
    if _is_stale(version, competition) and not competition.is_frozen:
        Recheck.objects.get_or_create(
            version=version, defaults={"competition": competition, "was_chosen": True}
        )


def _is_stale(version: Version, competition: Competition) -> bool:
    check, decisive = queue.check_of(version), ("rules", "players", "options")
    if check and any(getattr(check, at) != getattr(competition, at) for at in decisive):
        return True
    has_lost_packages = check and not set(check.packages.split()) <= set(competition.packages)
    return bool(has_lost_packages or compiled_refusal(version, competition))


def compiled_refusal(version: Version, competition: Competition) -> str | None:
    """Why its compiled code keeps it out. An organiser's reference bot may have some."""
    if competition.allow_compiled or version.is_compiled is False or version.source_id is None:
        return None
    if version.bot.entry.role != Entry.Role.ENTRANT:
        return None
    return compiled.refusal(versions.submission_of(version), competition.name)


def set_checks_aside(version_ids: list[int]) -> None:
    checks = Match.objects.filter(key__in=map(queue.check_key, version_ids))
    queue.abandon(checks, "The rules, options or settings changed, so a new check took its place.")
    checks.update(key=None)


def unsettled(competition: Competition) -> QuerySet[Recheck]:
    return competition.rechecks.exclude(status=Status.FAILED)


def left_without_a_version(competition: Competition) -> QuerySet[Entry]:
    """The entries that failed, and have not been mended."""
    failed = competition.rechecks.filter(status=Status.FAILED).values("version__bot")
    return competition.entries.filter(bot__in=failed, bot__playing=None, bot__retired_at=None)


def advance_all() -> None:
    """The scheduler's step."""
    has_verdict = Q(status=Status.QUEUED) & ~Q(version__status=Version.Status.CHECKING)
    ripe = Recheck.objects.filter(Q(status=Status.DUE) | has_verdict)
    busy = Competition.objects.filter(pk__in=ripe.values("competition"), new_rules=None)
    for competition in busy.filter(installed_games.playable()):
        with transaction.atomic():
            competition.lock()
            own = ripe.filter(competition=competition).select_related("version__bot__entry")
            for recheck in own.order_by("pk")[:_AT_ONCE]:
                (_queue if recheck.status == Status.DUE else _settle)(recheck, competition)


def _queue(recheck: Recheck, competition: Competition) -> None:
    version = recheck.version
    if version.source_id is None or competition.is_cancelled:
        recheck.delete()
        return
    set_checks_aside([version.pk])
    Version.objects.filter(pk=version.pk).update(status=Version.Status.CHECKING, message="")
    if refusal := compiled_refusal(version, competition):
        versions.conclude_check(version, False, refusal, None)
    else:
        settings = competition.match_settings()
        queue.request_check(version, settings, competition.players, priority=Priority.RECHECK)
    recheck.status = Status.QUEUED
    recheck.save(update_fields=["status"])


def _settle(recheck: Recheck, competition: Competition) -> None:
    version, bot = recheck.version, recheck.version.bot
    if bot.playing_id is None:
        passed = bot.playable_versions()
        if successor := next((each for each in passed if not _is_stale(each, competition)), None):
            versions.go_back_to(successor)
    if version.status == Version.Status.READY:
        recheck.delete()
        return
    recheck.status = Status.FAILED
    recheck.save(update_fields=["status"])
    is_replaced = bot.versions.filter(
        status=Version.Status.READY, number__gt=version.number
    ).filter(pk=bot.playing_id or 0)
    is_out = bot.retired_at or bot.entry.disqualified_at
    is_wronged = not (recheck.was_chosen or is_out or is_replaced.exists())
    more_time = _give_time(bot.entry, competition) if is_wronged else ""
    version.message = f"{version.message}\n\n{_WHY}".strip()
    version.save(update_fields=["message"])
    if is_wronged:
        competition.audit(None, "recheck", f"{version.label} no longer passes its check")
        team = Q(memberships__team=bot.entry.team_id) if bot.entry.team_id else Q()
        people = User.objects.filter(Q(pk=bot.owner_id) | team)
        subject = f"{bot.name} no longer passes its check in {competition}"
        telling.mail(competition, people, subject, f"{version.message} {more_time}".strip())


def _give_time(entry: Entry, competition: Competition) -> str:
    """Extends the deadline if it leaves too little time to mend the bot. Says what it is now."""
    member = member_of(entry.bot.owner, competition)
    if entry.role != Entry.Role.ENTRANT or not member or competition.is_frozen:
        return ""
    if (deadline := deadline_for(competition, member)) is None:
        return ""
    if deadline < timezone.now() + TIME_TO_MEND:
        deadline = member.extension = timezone.now() + TIME_TO_MEND
        member.save(update_fields=["extension"])
        competition.audit(
            None, "extension", f"{member} until {in_words(deadline)}, to mend {entry}"
        )
    return f"You have until {in_words(deadline)} to mend it, or to go back to an earlier version."
