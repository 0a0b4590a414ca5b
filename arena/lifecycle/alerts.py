"""Telling organisers what holds their competition up."""

from django.db import transaction
from django.db.models import Q, QuerySet

from arena.accounts.models import User
from arena.competitions import telling
from arena.competitions.models import Competition, Entry
from arena.errors import Refused
from arena.finals.freezing import awaited_checks
from arena.finals.models import Rejudge
from arena.grading import progress as grading
from arena.lifecycle.control import pools_of
from arena.matches import queue, runtime
from arena.matches.models import OPEN, Match
from arena.submissions.models import Version


def failed_matches(competition: Competition) -> QuerySet[Match]:
    """Those that the platform gave up on, or an operator stopped, and that something waits for."""
    references = Version.objects.filter(
        status=Version.Status.CHECKING,
        bot__entry__competition=competition,
        bot__entry__role=Entry.Role.REFERENCE,
    )
    unchecked = (awaited_checks(competition) | references).values_list("pk", flat=True)
    rejudges = competition.rejudges.filter(status=Rejudge.Status.PLAYING)
    return Match.objects.filter(
        Q(pool=competition.finals_id, table__isnull=False)
        | Q(key__in=map(queue.check_key, unchecked))
        | grading.awaited_matches(competition)
        | Q(pool__in=rejudges.values("pool")),
        status=Match.Status.FAILED,
    ).order_by("pk")


@transaction.atomic
def retry_failed(competition: Competition, actor: User) -> int:
    competition.lock()
    if competition.is_cancelled:
        return 0
    if competition.new_rules:
        raise Refused(f"Nothing can be retried yet. {competition.alert}")
    matches = Match.objects.filter(
        pk__in=list(failed_matches(competition).values_list("pk", flat=True))
    )
    matches.update(cancelled=False)
    if count := queue.retry(matches):
        competition.audit(actor, "retry", f"Failed matches queued again: {count}")
    set_alert(competition, "")
    return count


def review(competition: Competition) -> None:
    problems = grading.obstacles(competition)
    if first := failed_matches(competition).first():
        problems.append(
            f"Match {first.pk} could not be played, through no fault of a bot, and the results "
            "wait for it. Retry it, or withdraw the entry."
        )
    set_alert(competition, " ".join(filter(None, [*problems, about_packages(competition)])))


def about_packages(competition: Competition) -> str:
    if not (shortage := runtime.shortage(competition.packages)):
        return ""
    waiting = Match.objects.filter(status__in=OPEN, pool__in=pools_of(competition))
    if competition.finished_at and not waiting.exists():
        return ""
    or_else = "" if competition.is_frozen else ", or take it away in the settings"
    return f"{shortage} No bot is blamed. Ask whoever runs this site to offer it again{or_else}."


def set_alert(competition: Competition, text: str) -> None:
    if text == competition.alert:
        return
    with transaction.atomic():
        # Only the scheduler whose update takes effect tells anyone.
        unchanged = Competition.objects.filter(pk=competition.pk, alert=competition.alert)
        if unchanged.update(alert=text) and text:
            competition.audit(None, "alert", text)
            subject = f"{competition} needs an organiser"
            telling.mail(competition, competition.organisers.all(), subject, text)
    competition.alert = text
