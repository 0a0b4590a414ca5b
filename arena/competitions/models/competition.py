from datetime import datetime
from typing import Self

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from arena import installed_games
from arena.accounts.models import User
from arena.competitions.features import OPEN_LADDERS_LACK, Feature
from arena.competitions.seeds import commitment
from arena.errors import Refused
from arena.fields import between
from arena.matches.models import Pool
from arena.matches.queue import MatchSettings, new_seed
from bots.match import Limits, limits_for

OPEN_LADDERS = Q(is_open_ladder=True)


class CompetitionQuerySet(models.QuerySet["Competition"]):
    def events(self) -> Self:
        return self.exclude(OPEN_LADDERS)

    def open_ladders(self) -> Self:
        return self.filter(OPEN_LADDERS)

    def open_ladders_first(self, then: str) -> Self:
        return self.order_by("-is_open_ladder", then)

    def practising(self) -> Self:
        """Those whose ladder should be playing now."""
        now, chosen = timezone.now(), settings.ARENA_OPEN_LADDERS
        named = Q(game__in=chosen.names)
        return self.filter(
            ~OPEN_LADDERS | (~named if chosen.is_all_but else named),
            Q(opens_at=None) | Q(opens_at__lte=now),
            Q(deadline=None) | Q(deadline__gt=now),
            status=Competition.Status.OPEN,
            paused=False,
            new_rules=None,
        )


class Competition(models.Model):
    """An event with a practice ladder and finals, or a game's open ladder, which never ends."""

    class Format(models.TextChoices):
        LADDER = "ladder", "Ladder with finals"
        ROUND_ROBIN = "round-robin", "Round robin"
        SWISS = "swiss", "Swiss"
        KNOCKOUT = "knockout", "Knockout"

    class Admission(models.TextChoices):
        PUBLIC = "public", "Anyone who is signed in"
        CODE = "code", "People with the join code"
        ROSTER = "roster", "People on the roster"

    class Status(models.TextChoices):
        OPEN = "open"
        # Entries are closed; the finals wait for extensions and for checks under way.
        STARTING = "starting"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    slug = models.SlugField(max_length=50, unique=True)
    name = models.CharField(max_length=100)
    description = models.TextField(blank=True, max_length=20_000, help_text="Markdown")
    is_open_ladder = models.BooleanField(default=False)
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="organised")
    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)

    game = models.CharField(max_length=50)
    rules = models.PositiveSmallIntegerField(default=1, help_text="The version that it plays")
    new_rules = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Installed since, and play waits for an organiser"
    )
    declined_rules = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Installed since, and an organiser chose to go on without"
    )
    rules_noted_at = models.DateTimeField(
        default=timezone.now, help_text="When one of these three last changed"
    )
    players = models.PositiveSmallIntegerField(help_text="Seats at each table")
    options = models.JSONField(default=dict, blank=True)
    limits = models.JSONField(
        default=dict, blank=True, help_text="time_ms, move_ms, load_ms, memory_mb and log_kb"
    )
    packages = models.JSONField(
        default=list, db_default=[], blank=True, help_text="What bots may import besides numpy"
    )
    allow_compiled = models.BooleanField(
        default=True, db_default=True, help_text="Uploads may hold files of machine code"
    )

    admission = models.CharField(max_length=10, choices=Admission, default=Admission.PUBLIC)
    join_code = models.CharField(max_length=20)
    spectators = models.BooleanField(
        default=False, help_text="Anyone may watch, even if entry takes a code or the roster"
    )
    opens_at = models.DateTimeField(null=True, blank=True, help_text="Empty: at once")
    deadline = models.DateTimeField(null=True, blank=True, help_text="Empty: when it is started")
    auto_start = models.BooleanField(default=True, help_text="The finals start at the deadline")
    team_size = models.PositiveSmallIntegerField(
        validators=between(1, 20), default=1, help_text="1: no teams"
    )
    max_entries = models.PositiveSmallIntegerField(
        validators=between(1, 1000),
        null=True,
        blank=True,
        help_text="Bots for each person or team. Empty: no limit",
    )
    uploads_per_day = models.PositiveSmallIntegerField(
        validators=between(1, 10_000),
        default=200,
        help_text="For each person or team, in any 24 hours",
    )
    practice_per_day = models.PositiveSmallIntegerField(
        validators=between(1, 10_000),
        default=20,
        db_default=20,
        help_text="Versions that get practice results, for each person or team, in any 24 hours",
    )
    allow_reviews = models.BooleanField(
        default=True, db_default=True, help_text="The site reviews its bots' games when asked"
    )

    format = models.CharField(max_length=12, choices=Format, default=Format.LADDER)
    games_per_match = models.PositiveIntegerField(
        validators=between(1, 2000),
        null=True,
        blank=True,
        help_text="Rounded up so that seats balance. Empty: the format's own",
    )
    budget = models.PositiveSmallIntegerField(
        validators=between(1, 1000),
        null=True,
        blank=True,
        help_text="Most matches for each entry in ladder finals or a round robin",
    )
    swiss_rounds = models.PositiveSmallIntegerField(
        validators=between(1, 50),
        null=True,
        blank=True,
        help_text="Empty: chosen from the number of entries",
    )
    prize_places = models.PositiveSmallIntegerField(validators=between(1, 500), default=3)
    filler = models.CharField(
        max_length=40, blank=True, help_text="The house bot that takes empty seats in the finals"
    )
    k_factor = models.FloatField(
        validators=between(1, 400),
        null=True,
        blank=True,
        help_text="For classic Elo on the ladder. Empty: fitted Elo",
    )

    hide_practice = models.BooleanField(
        default=False, help_text="Only organisers see the practice ladder's ratings and matches"
    )
    hide_results = models.BooleanField(
        default=False, help_text="Only organisers see the finals until they are revealed"
    )
    revealed_rounds = models.PositiveSmallIntegerField(default=0)
    lifted_by_reveal = models.JSONField(
        default=list, blank=True, help_text="Which of the two were set, for the next season"
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    paused = models.BooleanField(default=False)
    alert = models.TextField(blank=True, help_text="What holds it up and needs an organiser")
    plan = models.JSONField(null=True, blank=True, help_text="Fixed when the finals begin")
    epoch = models.PositiveIntegerField(
        default=0, help_text="Counts draws and rulings, so that work begun before one is dropped"
    )
    closed_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    seed = models.BinaryField(default=new_seed, help_text="Decides every draw and deal")
    ladder = models.OneToOneField(Pool, models.PROTECT, related_name="practice_ladder_of")
    finals = models.OneToOneField(Pool, models.PROTECT, related_name="finals_of")

    objects = CompetitionQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def lock(self) -> None:
        """Holds its row until the transaction ends, and reads it afresh."""
        self.refresh_from_db(from_queryset=Competition.objects.select_for_update(no_key=True))

    def audit(self, actor: User | None, action: str, text: str = "") -> None:
        """Adds to the audit log. With no actor, it was the scheduler."""
        self.audit_events.create(actor=actor, action=action, text=text)

    @property
    def has(self) -> dict[Feature, bool]:
        return dict.fromkeys(OPEN_LADDERS_LACK, not self.is_open_ladder)

    def require(self, feature: Feature) -> None:
        if not self.has[feature]:
            raise Refused(OPEN_LADDERS_LACK[feature])

    def match_settings(self) -> MatchSettings:
        return MatchSettings(
            self.game,
            self.options,
            self.limits_in_force,
            self.rules,
            tuple(self.packages),
            self.allow_compiled,
        )

    @property
    def limits_in_force(self) -> Limits:
        """An open ladder has its game's limits, until someone sets others."""
        if not self.limits and (game := installed_games.find(self.game, self.rules)):
            return limits_for(game)
        return msgspec.convert(self.limits, Limits)

    @property
    def awaits_decision(self) -> bool:
        """The rules changed while its finals or assessments were being played."""
        return self.is_frozen and self.new_rules is not None

    @property
    def holds_matches(self) -> bool:
        """What `paused` must be on its pools."""
        return self.paused or self.awaits_decision

    def finals_begun_again(self) -> int:
        return self.earlier_ladders.exclude(finals=None).count()

    @property
    def seed_hash(self) -> str:
        return commitment(bytes(self.seed))

    @property
    def published_seed(self) -> str | None:
        """The master seed, once it can neither help a bot nor give away a hidden result."""
        if self.status == self.Status.FINISHED and not self.hide_results:
            return bytes(self.seed).hex()
        return None

    @property
    def closes_at(self) -> datetime | None:
        """When entries close, or closed, for those without an extension."""
        return min(filter(None, (self.deadline, self.closed_at)), default=None)

    @property
    def listed_pools(self) -> list[int]:
        """Those whose matches are listed as its own. With one, its index gives the order too."""
        return [self.ladder_id, self.finals_id] if self.has["finals"] else [self.ladder_id]

    @property
    def is_cancelled(self) -> bool:
        return self.status == self.Status.CANCELLED

    @property
    def is_switched_off(self) -> bool:
        """An open ladder that the operator no longer wants. All that it holds stays."""
        return self.is_open_ladder and self.game not in settings.ARENA_OPEN_LADDERS

    @property
    def is_frozen(self) -> bool:
        """Nobody can change an entry any more."""
        return self.status not in (self.Status.OPEN, self.Status.STARTING)

    @property
    def phase(self) -> str:
        """The status for people, which may also be `upcoming`, `closed` or `paused`."""
        now = timezone.now()
        if self.is_switched_off:
            return "closed"
        if self.paused or (self.new_rules and self.status == self.Status.RUNNING):
            return "paused"
        if self.status == self.Status.OPEN and self.opens_at and now < self.opens_at:
            return "upcoming"
        if self.status == self.Status.OPEN and self.deadline and now >= self.deadline:
            return "closed"
        return self.status


class Announcement(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    text = models.TextField(max_length=5000, help_text="Markdown")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text[:50]


class AuditEvent(models.Model):
    """Something that an organiser or the scheduler did. Rows are only ever added."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="audit_events")
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    action = models.CharField(max_length=30)
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.action}: {self.text}"
