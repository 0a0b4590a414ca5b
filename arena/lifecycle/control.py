"""What an organiser does to the course of a competition."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from arena.accounts.models import User
from arena.competitions.models import Competition
from arena.competitions.texts import clean_text
from arena.errors import Refused
from arena.finals.models import Rejudge
from arena.matches import nudges, queue
from arena.matches.models import Match, Pool

Status = Competition.Status


@transaction.atomic
def start(competition: Competition, actor: User | None) -> None:
    """Closes entries. The finals begin once extensions have run out and checks have ended."""
    competition.lock()
    competition.require("finals")
    if competition.status != Status.OPEN:
        raise Refused(f"{competition} cannot be started: it is {competition.status}.")
    competition.status, competition.closed_at = Status.STARTING, timezone.now()
    competition.save(update_fields=["status", "closed_at"])
    queue.cancel(competition.ladder.matches.all())
    competition.audit(actor, "start", "Entries closed")


@transaction.atomic
def pause(competition: Competition, actor: User) -> None:
    """No further match begins. Those under way end, and uploads and the deadline go on."""
    _set_paused(competition, actor, True)


@transaction.atomic
def resume(competition: Competition, actor: User) -> None:
    _set_paused(competition, actor, False)
    nudges.send(urgent=False)


def _set_paused(competition: Competition, actor: User, paused: bool) -> None:
    competition.lock()
    _require_unended(competition)
    if competition.paused != paused:
        competition.paused = paused
        competition.save(update_fields=["paused"])
        pools_of(competition).update(paused=competition.holds_matches)
        competition.audit(actor, "pause" if paused else "resume")


@transaction.atomic
def cancel(competition: Competition, actor: User, reason: str = "") -> None:
    """Ends it for good, with no final standings. What was played stays on record."""
    competition.lock()
    _require_unended(competition)
    competition.require("end")
    reason = clean_text(reason, "A reason", 1000) if reason.strip() else ""
    competition.status, competition.paused, competition.alert = Status.CANCELLED, False, ""
    competition.new_rules = None
    competition.save(update_fields=["status", "paused", "alert", "new_rules"])
    queue.cancel(Match.objects.filter(pool__in=pools_of(competition)))
    competition.rejudges.filter(status__in=Rejudge.UNDECIDED).update(
        status=Rejudge.Status.DISCARDED
    )
    competition.audit(actor, "cancel", reason)


def _require_unended(competition: Competition) -> None:
    if competition.status in (Status.FINISHED, Status.CANCELLED):
        raise Refused(f"{competition} is {competition.status}.")


def pools_of(competition: Competition) -> QuerySet[Pool]:
    return Pool.objects.filter(
        Q(pk__in=[competition.ladder_id, competition.finals_id])
        | Q(pk__in=competition.rejudges.values("pool"))
        | Q(pk__in=competition.assessments.values("pool"))
    )
