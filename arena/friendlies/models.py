import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from arena.matches.models import Match
from arena.matches.queue import MatchSettings, new_seed
from arena.ratings.sequential import Conclusion, Evidence
from arena.submissions.models import Version
from bots.match import Limits

# Of play, added up over its matches: two minutes on two cores.
BUDGET_SECONDS = 240
_LONG_CLOCK_BUDGET_SECONDS = 2 * 3600


def budget_seconds(settings: MatchSettings, players: int) -> int:
    """Under a long clock, the usual budget would not last for one game."""
    if not (seconds := settings.long_clock(players)):
        return BUDGET_SECONDS
    return min(round(BUDGET_SECONDS * seconds), _LONG_CLOCK_BUDGET_SECONDS)


class Comparison(models.Model):
    """Two versions play the same deals, seats and opponents until one proves better."""

    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        FAILED = "failed"

    requested_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="comparisons"
    )
    new = models.ForeignKey(Version, models.CASCADE, related_name="+")
    old = models.ForeignKey(Version, models.CASCADE, related_name="+")
    margin = models.FloatField(help_text="Closer than this many Elo counts as equal")

    game = models.CharField(max_length=50)
    rules = models.PositiveSmallIntegerField(default=1)
    players = models.PositiveSmallIntegerField()
    options = models.JSONField()
    limits = models.JSONField()
    packages = models.JSONField(default=list, db_default=[])
    opponents = models.JSONField(help_text="Names of house bots")
    seed = models.BinaryField(default=new_seed)

    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING, db_index=True)
    evidence = models.JSONField(default=dict, blank=True)
    batches_queued = models.PositiveIntegerField(default=0)
    batches_read = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0, help_text="Of play, in the batches read")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Comparison {self.pk}"

    def match_settings(self) -> MatchSettings:
        limits = msgspec.convert(self.limits, Limits)
        return MatchSettings(self.game, self.options, limits, self.rules, tuple(self.packages))

    @property
    def budget_seconds(self) -> int:
        return budget_seconds(self.match_settings(), self.players)

    def matches(self) -> models.QuerySet[Match]:
        sides = Q(pk__in=self.batches.values("new")) | Q(pk__in=self.batches.values("old"))
        return Match.objects.filter(sides)

    @property
    def conclusion(self) -> Conclusion:
        """So far, while it is running."""
        return msgspec.convert(self.evidence, Evidence).conclude(self.margin)

    @property
    def progress(self) -> float:
        """From 0 to 1: towards the verdict or the end of the budget, whichever seems nearer."""
        if self.status != self.Status.RUNNING:
            return 1.0
        return min(1.0, max(self.seconds / self.budget_seconds, self.conclusion.progress))


class Batch(models.Model):
    comparison = models.ForeignKey(Comparison, models.CASCADE, related_name="batches")
    number = models.PositiveIntegerField(help_text="From 0")
    new = models.ForeignKey(Match, models.CASCADE, related_name="+")
    old = models.ForeignKey(Match, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["comparison_id", "number"]
        verbose_name_plural = "batches"
        constraints = [models.UniqueConstraint(fields=["comparison", "number"], name="one_batch")]

    def __str__(self) -> str:
        return f"Batch {self.number} of comparison {self.comparison_id}"
