from enum import IntEnum

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from arena.submissions.models import Bot, Version


class Pool(models.Model):
    """Matches that are rated together: a ladder, a competition's finals, or a grading run."""

    paused = models.BooleanField(default=False, help_text="Workers leave its queued matches alone")
    rules = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Of its matches. Empty: those of its competition"
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Pool {self.pk}"


class Priority(IntEnum):
    """Lowest first. All before BACKGROUND are urgent: a person is waiting."""

    CHECK = 0
    HAND_TURN = 5
    WATCHED = 10
    # Those three sink to SLOW_TO_START, LONGER and SLOW, if they last and have to give way.
    SLOW_TO_START = 15
    LONGER = 20
    REVIEW = 25
    SLOW = 30
    RECHECK = 40
    BACKGROUND = 50
    # Nobody waits for it, so it is claimed only when nothing else waits.
    IDLE = 60


class Match(models.Model):
    """A run of games at one table. The row pins everything that decides how they are played."""

    class Kind(models.TextChoices):
        CHECK = "check"
        TRY = "try"
        CHALLENGE = "challenge"
        COMPARISON = "comparison"
        PERSON = "person"
        LADDER = "ladder"
        CONTEST = "contest"
        GRADING = "grading"
        PRACTICE = "practice"
        # An organiser tries a pass mark on a bot.
        CALIBRATION = "calibration"
        # A worker judges games that were played before. It has no seats or games of its own.
        REVIEW = "review"

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        FINISHED = "finished"
        FAILED = "failed"

    kind = models.CharField(max_length=12, choices=Kind)
    pool = models.ForeignKey(
        Pool, models.PROTECT, null=True, blank=True, related_name="matches", db_index=False
    )
    key = models.CharField(  # noqa: DJ001
        max_length=100, null=True, blank=True, help_text="Stops a match being scheduled twice"
    )
    requested_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    game = models.CharField(max_length=50)
    rules = models.PositiveSmallIntegerField()
    players = models.PositiveSmallIntegerField()
    options = models.JSONField()
    limits = models.JSONField()
    # Text, so that a worker's query can pick out the matches that it has the packages for.
    packages = models.TextField(blank=True, db_default="", help_text="Names, with spaces between")
    games = models.PositiveIntegerField()
    games_planned = models.PositiveIntegerField(
        null=True, blank=True, help_text="Set if it was cut short for time"
    )
    seed = models.BinaryField()
    sealed = models.BooleanField(
        default=False, help_text="Records and logs are secret: other matches use the same deals"
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    priority = models.PositiveSmallIntegerField(help_text="Lowest first")
    party = models.CharField(  # noqa: DJ001
        max_length=40, null=True, blank=True, help_text="Whose share of the slots it uses"
    )
    attempt = models.PositiveIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True, help_text="The last platform failure")
    cancelled = models.BooleanField(default=False)
    why_cancelled = models.CharField(
        max_length=500, blank=True, db_default="", help_text="For all who see it, unlike `error`"
    )
    worker = models.CharField(max_length=200, blank=True)
    # While running, the end of the lease. While queued after a failure, the earliest retry.
    held_until = models.DateTimeField(null=True, blank=True)
    counted = models.BooleanField(default=False, help_text="Its pool's ratings include it")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    seconds = models.FloatField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["status", "priority", "id"], name="match_queue"),
            models.Index(fields=["pool", "id"], name="match_by_pool"),
            models.Index(fields=["finished_at"], name="match_by_end"),
            models.Index(
                fields=["pool", "id"],
                condition=Q(counted=False, pool__isnull=False),
                name="match_uncounted",
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=Q(key__isnull=False), name="one_key")
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def is_slow(self) -> bool:
        return self.priority == Priority.SLOW


OPEN = (Match.Status.QUEUED, Match.Status.RUNNING)
# An operator can retry a match that the platform gave up on.
MAY_BE_PLAYED = Q(status__in=OPEN) | Q(status=Match.Status.FAILED, cancelled=False)
# The bots' turns in games played by hand that have not ended. Only operators see these.
HAND_TURNS = Q(kind=Match.Kind.PERSON) & ~Q(status=Match.Status.FINISHED)
# Rows that only hold a review's place in the queue. Only operators see these, too.
REVIEWS = Q(kind=Match.Kind.REVIEW)
PLAYED_KINDS = [kind for kind in Match.Kind if kind != Match.Kind.REVIEW]
RATED = (Match.Kind.LADDER, Match.Kind.CONTEST, Match.Kind.GRADING)
# Retention never touches these: a competition's result must stay open to inspection.
KEPT_FOR_EVER = (Match.Kind.CONTEST, Match.Kind.GRADING)
# Seats whose player lost a game to a fault.
FAULTED = ~Q(faults={})


class Seat(models.Model):
    """One player of a match. Players change places from game to game; `position` stays."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()
    # A seat holds a version, or an installed house bot by name, or else the match's requester.
    version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="seats")
    bot = models.ForeignKey(Bot, models.PROTECT, null=True, related_name="seats", db_index=False)
    house = models.CharField(max_length=40, blank=True)

    wins = models.FloatField(null=True, blank=True, help_text="A shared win is split")
    mean_score = models.FloatField(null=True, blank=True)
    mean_rank = models.FloatField(null=True, blank=True)
    faults = models.JSONField(default=dict, blank=True, help_text="Games lost, by kind of fault")
    cpu_seconds = models.FloatField(null=True, blank=True)
    elo_change = models.FloatField(null=True, blank=True, help_text="Under classic Elo")

    class Meta:
        ordering = ["match_id", "position"]
        indexes = [
            models.Index(fields=["bot", "match"], name="seat_by_bot"),
            models.Index(fields=["bot", "match"], condition=FAULTED, name="seat_faulted"),
        ]
        constraints = [models.UniqueConstraint(fields=["match", "position"], name="one_position")]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        """Select `version__bot__owner` to get it without queries."""
        if self.version is not None:
            return self.version.label
        if self.house:
            return f"house/{self.house}"
        return self.match.requested_by.username if self.match.requested_by else "person"


class Result(models.Model):
    """Each game's scores, ranks and faults: all that ratings need. Never pruned."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="result")
    outcomes = models.BinaryField()

    def __str__(self) -> str:
        return f"Result of match {self.pk}"


class Replay(models.Model):
    """Each game's moves. Retention may remove it, and the logs with it."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="replay")
    size = models.PositiveIntegerField(help_text="Bytes, with the logs")
    prunable = models.BooleanField()
    records = models.BinaryField()
    move_times = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["prunable", "match", "size"], name="replay_sizes")]

    def __str__(self) -> str:
        return f"Replay of match {self.pk}"


class Log(models.Model):
    """What one player printed, and its tracebacks."""

    replay = models.ForeignKey(Replay, models.CASCADE, related_name="logs", db_index=False)
    position = models.PositiveSmallIntegerField()
    entries = models.BinaryField()
    failure = models.JSONField(null=True, blank=True, help_text="Its first fault, in detail")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["replay", "position"], name="one_log")]

    def __str__(self) -> str:
        return f"Log {self.position} of match {self.replay_id}"


class Worker(models.Model):
    """A worker's last sign of life."""

    name = models.CharField(max_length=200, primary_key=True)
    slots = models.PositiveSmallIntegerField(help_text="Matches that it plays at once")
    sandbox_mode = models.CharField(max_length=50)
    python = models.CharField(max_length=50, blank=True, db_default="")
    packages = models.JSONField(
        db_default={}, help_text="For each that it plays with, the versions of all that it takes"
    )
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
