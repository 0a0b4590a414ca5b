"""Adjusting one person's total, and commenting on their marks."""

from typing import Any

from django.db import transaction

from arena.accounts.models import User
from arena.competitions.models import Member
from arena.competitions.texts import clean_line, clean_text
from arena.errors import InvalidField, Refused
from arena.fields import check_fields
from arena.grading.assessments import lock_for_grading
from arena.grading.models import Adjustment


def adjustment_of(member: Member) -> Adjustment:
    return Adjustment.objects.filter(member=member).first() or Adjustment(member=member)


@transaction.atomic
def adjust(member: Member, actor: User, **changes: Any) -> Adjustment:
    """Sets any of `points`, `reason` and `comment`. Points replace the earlier ones."""
    competition = member.competition
    lock_for_grading(competition)
    if not competition.members.filter(pk=member.pk).exists():
        raise Refused(f"{member} is no longer in {competition}.")
    old, new = adjustment_of(member), adjustment_of(member)
    for name, value in changes.items():
        setattr(new, name, value)
    check_fields(new, ["points"])
    new.points = round(new.points, 2) or 0
    if new.points and not new.reason.strip():
        raise InvalidField("reason", "Give a reason for the adjustment.")
    if not new.points and new.reason.strip() not in ("", old.reason):
        raise InvalidField("points", "Give the points that this is the reason for.")
    new.reason = clean_line(new.reason, "A reason", 200) if new.points else ""
    comment = new.comment.replace("\r\n", "\n").strip()
    new.comment = comment and clean_text(comment, "A comment", 5000)
    new.save()
    if (old.points, old.reason) != (new.points, new.reason):
        text = f"{member}: {old.points:+g} → {new.points:+g} points. {new.reason}"
        competition.audit(actor, "adjust", text.strip())
    if old.comment != new.comment:
        competition.audit(actor, "comment", f"{member}: {'written' if comment else 'removed'}")
    return new
