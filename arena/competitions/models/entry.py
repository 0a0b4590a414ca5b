import secrets
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone

from arena.competitions.models.competition import Competition
from arena.submissions.models import Bot, Version

# People copy codes from a projector, so letters and digits that look alike are left out.
_CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def new_code() -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _ in range(10))


class Team(models.Model):
    competition = models.ForeignKey(Competition, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=60)
    code = models.CharField(max_length=20, default=new_code, help_text="Lets a teammate join")
    from_roster = models.BooleanField(default=False, help_text="Only organisers change its members")

    class Meta:
        constraints = [models.UniqueConstraint("competition", Lower("name"), name="one_team_name")]

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    """A person in a competition: one who joined, or a row of the roster that waits for them."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="members")
    extension = models.DateTimeField(
        null=True, blank=True, help_text="A later deadline, which their team shares"
    )

    on_roster = models.BooleanField(default=False)
    student_id = models.CharField(max_length=100, blank=True)
    name = models.CharField(max_length=200, blank=True)
    email = models.CharField(max_length=254, blank=True)
    username = models.CharField(max_length=150, blank=True, help_text="As the roster gives it")
    kept_columns = models.JSONField(
        default=dict, blank=True, help_text="What else of the roster a gradebook knows them by"
    )
    code = models.CharField(max_length=20, default=new_code, help_text="Claims this row")

    disqualified_at = models.DateTimeField(null=True, blank=True)
    disqualified_reason = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["competition", "user"], name="one_membership")
        ]

    def __str__(self) -> str:
        if self.user:
            return self.user.username
        return self.name or self.student_id or self.email or self.username

    def ruling(self) -> dict[str, Any]:
        """The fields that go with the person, when their account changes rows."""
        return {name: getattr(self, name) for name in ("disqualified_at", "disqualified_reason")}


class EntryQuerySet(models.QuerySet["Entry"]):
    def playing(self) -> Self:
        """Those on the ladder, house bots included."""
        return self.filter(
            bot__playing__isnull=False, bot__retired_at=None, disqualified_at=None
        ).exclude(role=Entry.Role.REFERENCE)

    def entrants(self) -> Self:
        return self.filter(role=Entry.Role.ENTRANT)

    def finalists(self) -> Self:
        """Those that were frozen for the finals, even if they have left since."""
        return self.filter(seeding__isnull=False).order_by("seeding")

    def of(self, member: Member) -> Self:
        """The entries of this person or their team, in the member's competition."""
        whose = Q(team=member.team_id) if member.team_id else Q(bot__owner=member.user_id)
        return self.entrants().filter(whose, competition=member.competition_id)


class Entry(models.Model):
    """A bot in a competition. To withdraw is to retire the bot."""

    class Role(models.TextChoices):
        ENTRANT = "entrant"
        HOUSE = "house"
        # An organiser's private opponent for grading.
        REFERENCE = "reference"

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="entries")
    bot = models.OneToOneField(Bot, models.CASCADE, related_name="entry")
    role = models.CharField(max_length=10, choices=Role, default=Role.ENTRANT)
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="entries")

    frozen = models.ForeignKey(
        Version,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="The version that plays in the finals",
    )
    seeding = models.PositiveIntegerField(
        null=True, blank=True, help_text="From 1. Rounds and tables name a finalist by it"
    )
    withdrawn_at = models.DateTimeField(null=True, blank=True, help_text="Left during the finals")
    withdrawn_by_organiser = models.BooleanField(default=False, help_text="Only they can undo it")
    disqualified_at = models.DateTimeField(null=True, blank=True)
    disqualified_reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(
                fields=["competition", "seeding"],
                condition=Q(seeding__isnull=False),
                name="one_seeding",
            )
        ]

    def __str__(self) -> str:
        return str(self.bot)

    @property
    def version(self) -> Version | None:
        """The one that counts."""
        return self.frozen or self.bot.playing

    @property
    def entrant(self) -> str:
        """Entries with the same key get one seat between them at a rated table."""
        if self.role != self.Role.ENTRANT:
            return f"bot-{self.bot_id}"
        return f"team-{self.team_id}" if self.team_id else f"user-{self.bot.owner_id}"
