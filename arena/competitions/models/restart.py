"""What a fresh start leaves behind, and what it sets going."""

from django.db import models
from django.utils import timezone

from arena.competitions.models.competition import Competition
from arena.matches.models import Pool
from arena.submissions.models import Version


class EarlierLadder(models.Model):
    """A ladder as it stood when its competition began a new one."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="earlier_ladders")
    number = models.PositiveIntegerField(help_text="From 1")
    pool = models.OneToOneField(Pool, models.PROTECT, related_name="earlier_ladder")
    finals = models.OneToOneField(
        Pool, models.PROTECT, null=True, blank=True, related_name="+", help_text="Given up with it"
    )
    rules = models.PositiveSmallIntegerField()
    players = models.PositiveSmallIntegerField()
    options = models.JSONField()
    versions = models.JSONField(help_text="Ids of those that were playing")
    reason = models.TextField()
    ended_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "number"], name="one_earlier_ladder")
        ]

    def __str__(self) -> str:
        return f"Ladder {self.number}"


class Recheck(models.Model):
    """A version that is checked again, because what is played has changed. Gone once it passes."""

    class Status(models.TextChoices):
        DUE = "due"
        QUEUED = "queued"
        FAILED = "failed"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="rechecks")
    version = models.OneToOneField(Version, models.CASCADE, related_name="recheck")
    status = models.CharField(max_length=10, choices=Status, default=Status.DUE, db_index=True)
    was_chosen = models.BooleanField(
        default=False, help_text="Its owner went back to it, so a failure earns no extension"
    )

    def __str__(self) -> str:
        return f"Recheck of version {self.version_id}"
