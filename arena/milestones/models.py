from typing import Literal

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from arena.competitions.models import Competition
from arena.grading.models import Assessment
from arena.matches.models import Match
from arena.matches.queue import new_seed
from arena.submissions.models import Version
from bots.repeats import ENOUGH_REPEATS

Verdict = Literal["above", "below", "close"]


class Run(models.Model):
    """One version against fixed opponents, in short matches, one at a time, on deals of its own.

    With an assessment it is practice. Without, it is a calibration: an organiser tries a pass mark.
    """

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="runs")
    assessment = models.ForeignKey(Assessment, models.CASCADE, null=True, related_name="runs")
    requested_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    version = models.ForeignKey(Version, models.CASCADE, related_name="runs")
    opponents = models.JSONField(help_text="Ids of versions, one for each other seat")
    conditions = models.BigIntegerField(help_text="A digest of opponents and match settings")
    pass_mark = models.FloatField(help_text="The one that `is_done` was decided by")
    most_games = models.PositiveIntegerField()
    seed = models.BinaryField(default=new_seed)
    uses_quota = models.BooleanField(default=False, help_text="It is its version's first")

    awaited = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    matches = models.ManyToManyField(Match, related_name="+", help_text="Those that were read")
    is_done = models.BooleanField(default=False)
    is_spent = models.BooleanField(default=False, help_text="Its games or its time ran out")
    played = models.PositiveIntegerField(default=0, help_text="Games, in the matches read")
    seconds = models.FloatField(default=0, help_text="Of play")

    # As they were at the last look.
    result = models.FloatField(null=True, blank=True)
    low = models.FloatField(default=0)
    high = models.FloatField(default=100)
    games = models.PositiveIntegerField(default=0)
    faults = models.PositiveIntegerField(default=0, help_text="Games lost to a fault")
    repeats = models.PositiveIntegerField(default=0, help_text="Games that repeated another")

    created_at = models.DateTimeField(default=timezone.now)
    queued_at = models.DateTimeField(default=timezone.now, help_text="Its place in the queue")

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=Q(awaited__isnull=False), name="run_awaiting"),
            models.Index(
                fields=["id"], condition=Q(assessment=None, is_done=False), name="run_calibrating"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["assessment", "version", "conditions"], name="one_run")
        ]

    def __str__(self) -> str:
        return f"Run {self.pk}"

    def verdict(self, pass_mark: float) -> Verdict:
        """Where the interval lies. It holds at every look, so the mark may change at any time."""
        if self.low >= pass_mark:
            return "above"
        return "below" if self.high < pass_mark else "close"

    def needs_games(self, pass_mark: float) -> bool:
        """A calibration plays on after its verdict: the organiser has yet to choose the mark."""
        if self.result is None:
            return True
        is_clear = self.assessment_id is not None and self.verdict(pass_mark) != "close"
        return not (is_clear or self.is_spent)

    @property
    def has_failed(self) -> bool:
        """The platform gave up on its match. It goes on if the operator retries that."""
        match = self.awaited
        return bool(match and match.status == Match.Status.FAILED and not match.cancelled)

    @property
    def has_many_repeats(self) -> bool:
        return self.repeats >= ENOUGH_REPEATS
