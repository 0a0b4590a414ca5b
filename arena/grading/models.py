"""Assessments and their results. `db_table` keeps the names that stored sites and backups use."""

from django.db import models
from django.utils import timezone

from arena.competitions.models import Competition, Entry
from arena.fields import between
from arena.matches.models import Match, Pool
from arena.matches.queue import new_seed
from bots.repeats import ENOUGH_REPEATS

DEFAULT_GAMES = 600
MOST_GAMES = 2000


class Assessment(models.Model):
    """A test for grading: every finalist plays the same deals, seats and opponents."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="assessments")
    name = models.CharField(max_length=60)
    opponents = models.JSONField(help_text="Ids of house or reference bots, one per other seat")
    opponent_versions = models.JSONField(default=list, help_text="Fixed when play begins")
    games = models.PositiveIntegerField(default=DEFAULT_GAMES, validators=between(1, MOST_GAMES))
    pass_mark = models.FloatField(
        validators=between(0, 100), help_text="The percentage of opponents to finish ahead of."
    )
    points = models.FloatField(default=1, validators=between(0, 10_000), help_text="At most")
    practice = models.BooleanField(
        default=False, help_text="It also runs on each new version, on other deals"
    )
    position = models.PositiveIntegerField(default=0, help_text="Its place among the steps")
    seed = models.BinaryField(default=new_seed)
    pool = models.OneToOneField(Pool, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        db_table = "competitions_assessment"
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name


class Grade(models.Model):
    """One entry's result in an assessment, as a percentage with its 95% interval."""

    assessment = models.ForeignKey(Assessment, models.CASCADE, related_name="grades")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="grades")
    match = models.OneToOneField(Match, models.PROTECT, related_name="+")
    result = models.FloatField(null=True, blank=True)
    low = models.FloatField(null=True, blank=True)
    high = models.FloatField(null=True, blank=True)
    faults = models.PositiveIntegerField(default=0, help_text="Games lost to a fault")
    repeats = models.PositiveIntegerField(default=0, help_text="Games that repeated another")

    class Meta:
        db_table = "competitions_grade"
        constraints = [models.UniqueConstraint(fields=["assessment", "entry"], name="one_grade")]

    def __str__(self) -> str:
        return f"{self.entry} in {self.assessment}"

    @property
    def has_many_repeats(self) -> bool:
        return self.repeats >= ENOUGH_REPEATS

    @property
    def passed(self) -> bool | None:
        return None if self.result is None else self.result >= self.assessment.pass_mark
