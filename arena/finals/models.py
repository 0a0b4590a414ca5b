"""Rounds, tables and rulings. `db_table` keeps the names that stored sites and backups use."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from arena.competitions.models import Competition
from arena.matches.models import Match, Pool


class Round(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField(help_text="From 1")
    withdrawn = models.JSONField(default=list, help_text="Seedings, when it was drawn")
    disqualified = models.JSONField(default=list, help_text="Seedings, when it was drawn")
    standings = models.JSONField(default=list, help_text="After this round, or so far")
    ranked_tables = models.PositiveIntegerField(default=0, help_text="How many they include")
    ranked_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "competitions_round"
        ordering = ["competition_id", "number"]
        constraints = [models.UniqueConstraint(fields=["competition", "number"], name="one_round")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Table(models.Model):
    """Finalists who meet in a round. Both lists hold seedings, with 0 for the filler."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField(help_text="From 1")
    drawn = models.JSONField()
    is_bye = models.BooleanField(default=False)
    seated = models.JSONField(default=list, help_text="As drawn, less those who had left")
    match = models.OneToOneField(Match, models.PROTECT, null=True, blank=True, related_name="table")
    rejudged_after = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The last round drawn before its result was replaced"
    )

    class Meta:
        db_table = "competitions_table"
        ordering = ["round_id", "number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_table")]

    def __str__(self) -> str:
        return f"{self.round}, table {self.number}"


class FinalStandings(models.Model):
    """Never changed. A later ruling adds a revision, and the earlier ones stay on show."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="final_standings")
    revision = models.PositiveSmallIntegerField(help_text="From 1")
    rows = models.JSONField()
    ending = models.CharField(max_length=20, help_text="A key of `rounds.ENDINGS`")
    reason = models.TextField(blank=True, help_text="The ruling that led to this revision")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "competitions_finalstandings"
        verbose_name_plural = "final standings"
        ordering = ["competition_id", "revision"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "revision"], name="one_revision")
        ]

    def __str__(self) -> str:
        return f"Revision {self.revision}"


class ArchivePart(models.Model):
    """Some of the archive's records, as a zip file. It can always be made again."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="archive_parts")
    key = models.CharField(max_length=64, unique=True)
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.key


class Rejudge(models.Model):
    """Tables that are played again on the same deals. Nothing counts until it is applied."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        READY = "ready"
        APPLIED = "applied"
        DISCARDED = "discarded"

    UNDECIDED = (Status.PLAYING, Status.READY)

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="rejudges")
    tables = models.ManyToManyField(Table, related_name="+")
    pool = models.OneToOneField(Pool, models.PROTECT, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    reason = models.TextField()
    requested_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "competitions_rejudge"
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Rejudge {self.pk}"
