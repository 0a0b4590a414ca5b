"""Assessments, results and marks. `db_table` keeps the names that stored sites and backups use."""

from django.db import models
from django.utils import timezone

from arena.competitions.models import Competition, Entry, Member
from arena.fields import between
from arena.grading.results import is_close
from arena.matches.models import Match, Pool
from arena.matches.queue import new_seed
from bots.repeats import ENOUGH_REPEATS

DEFAULT_GAMES = 600
MOST_GAMES = 2000
MOST_POINTS = 10_000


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
    points = models.FloatField(default=1, validators=between(0, MOST_POINTS), help_text="At most")
    scale_from = models.FloatField(
        null=True,
        blank=True,
        validators=between(0, 100),
        help_text="The result that gives no points. Empty: the pass mark gives them all",
    )
    scale_to = models.FloatField(
        null=True, blank=True, validators=between(0, 100), help_text="The result that gives all"
    )
    extra_matches = models.PositiveSmallIntegerField(
        default=0,
        validators=between(0, 9),
        help_text="The most that a close result plays after its first, each as long",
    )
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

    @property
    def looks(self) -> int:
        """How many times a result may be read before it stands."""
        return 1 + self.extra_matches

    @property
    def most_games(self) -> int:
        return self.games * self.looks

    def points_for(self, result: float) -> float:
        if self.scale_from is None or self.scale_to is None:
            return self.points if result >= self.pass_mark else 0
        share = (result - self.scale_from) / (self.scale_to - self.scale_from)
        return round(self.points * min(max(share, 0), 1), 2)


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
    games = models.PositiveIntegerField(default=0, help_text="Played for it, repeats included")
    matches = models.PositiveSmallIntegerField(default=1, help_text="That the result includes")
    looks = models.PositiveSmallIntegerField(default=1, help_text="That the interval allows for")
    is_exhausted = models.BooleanField(default=False, help_text="More games would only repeat")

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

    def match_ids(self) -> list[int]:
        return [self.match_id, *self.extras.values_list("match", flat=True)]

    @property
    def is_close(self) -> bool:
        if self.low is None or self.high is None:
            return False
        return is_close(self.low, self.high, self.assessment.pass_mark)

    @property
    def is_final(self) -> bool:
        """Whether the assessment, as it is set now, has nothing to add to it."""
        looks = self.assessment.looks
        if self.result is None or self.looks < looks:
            return False
        return self.matches >= looks or self.is_exhausted or not self.is_close


class ExtraMatch(models.Model):
    """More games for a close result. All that have the same number play the same deals."""

    grade = models.ForeignKey(Grade, models.CASCADE, related_name="extras")
    number = models.PositiveSmallIntegerField(help_text="From 2: the grade's own match is 1")
    match = models.OneToOneField(Match, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["grade_id", "number"]
        constraints = [models.UniqueConstraint(fields=["grade", "number"], name="one_extra_match")]

    def __str__(self) -> str:
        return f"Match {self.number} of {self.grade}"


class Marking(models.Model):
    """What a competition's final rank is worth, and whether people see their marks."""

    competition = models.OneToOneField(Competition, models.CASCADE, related_name="+")
    bands = models.JSONField(
        default=list, blank=True, help_text="Each has `to_place` and `points`, the best first"
    )
    first_place = models.FloatField(
        null=True, blank=True, validators=between(0, MOST_POINTS), help_text="Points, on a scale"
    )
    last_place = models.FloatField(
        null=True, blank=True, validators=between(0, MOST_POINTS), help_text="Points, on a scale"
    )
    released_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Marking of {self.competition}"

    @classmethod
    def of(cls, competition: Competition) -> "Marking":
        """It has no row until something is set."""
        return cls.objects.filter(competition=competition).first() or cls(competition=competition)

    @property
    def rank_possible(self) -> float:
        most: float = self.bands[0]["points"] if self.bands else self.first_place or 0
        return most

    def points_for(self, place: int, places: int) -> float:
        if self.first_place is None or self.last_place is None:
            return next((band["points"] for band in self.bands if place <= band["to_place"]), 0)
        way_down = (place - 1) / max(places - 1, 1)
        return round(self.first_place - way_down * (self.first_place - self.last_place), 2)


class Adjustment(models.Model):
    """What an organiser adds to one person's marks: points with a reason, or a comment."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="adjustment")
    points = models.FloatField(
        default=0, validators=between(-MOST_POINTS, MOST_POINTS), help_text="Added to the total"
    )
    reason = models.CharField(max_length=200, blank=True, help_text="Needed with points")
    comment = models.TextField(max_length=5000, blank=True, help_text="Plain text")

    def __str__(self) -> str:
        return f"Adjustment for {self.member}"
