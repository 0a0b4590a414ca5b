import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from arena.matches.models import Match, Seat
from arena.matches.specs import labels
from arena.submissions.models import Version
from games.records import Record


class Sitting(models.Model):
    """A game that a person is playing. All of it is in this row, so no process waits for them."""

    class Status(models.TextChoices):
        BOTS = "bots", "The bots are to move"
        PERSON = "person", "The person is to move"
        FINISHED = "finished"
        FAILED = "failed"
        LEFT = "left"

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sittings")
    game = models.CharField(max_length=50)
    rules = models.PositiveSmallIntegerField()
    options = models.JSONField()
    seed = models.BinaryField()
    seat = models.PositiveSmallIntegerField(help_text="The person's")

    # The shuffles are as secret as the seed.
    shuffles = models.JSONField(default=list)
    actions = models.JSONField(default=list)
    faults = models.JSONField(default=list)

    status = models.CharField(max_length=10, choices=Status, default=Status.BOTS)
    turn = models.PositiveIntegerField(default=0, help_text="How many choices the person has made")
    failures = models.PositiveSmallIntegerField(default=0, help_text="Attempts at this turn")
    held_until = models.DateTimeField(null=True, blank=True, help_text="A worker's lease")
    moved_at = models.DateTimeField(default=timezone.now)
    match = models.OneToOneField(Match, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["status", "moved_at"], name="sitting_queue")]

    def __str__(self) -> str:
        return f"Sitting {self.pk}"

    def players(self) -> list[Version | str]:
        """By seat, as matches take them: a version, a house bot's name, or "" for the person."""
        opponents = self.opponents.select_related("version__bot__owner").order_by("seat")
        players = [opponent.version or opponent.house for opponent in opponents]
        players.insert(self.seat, "")
        return players

    def record(self) -> Record:
        """The game so far."""
        match = Match(requested_by=self.person)
        seats = [
            Seat(match=match, house=player) if isinstance(player, str) else Seat(version=player)
            for player in self.players()
        ]
        fields = {
            name: getattr(self, name)
            for name in ("game", "rules", "options", "shuffles", "actions", "faults")
        }
        return msgspec.convert(fields | {"players": len(seats), "bots": labels(seats)}, Record)


class Opponent(models.Model):
    """A version of one of the person's own bots, or else a house bot."""

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="opponents")
    seat = models.PositiveSmallIntegerField()
    version = models.ForeignKey(Version, models.PROTECT, null=True, blank=True, related_name="+")
    house = models.CharField(max_length=40, blank=True)

    def __str__(self) -> str:
        return str(self.version or self.house)


OPEN = (Sitting.Status.BOTS, Sitting.Status.PERSON)
