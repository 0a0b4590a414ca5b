import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from arena.matches import models as matches
from arena.matches.models import Match, Seat
from arena.matches.specs import labels
from arena.submissions.models import Version
from games.records import Record


class HandGame(models.Model):
    """A game that a person is playing. All of it is in this row, so no process waits for them."""

    class Status(models.TextChoices):
        BOTS = "bots", "The bots are to move"
        PERSON = "person", "The person is to move"
        FINISHED = "finished"
        FAILED = "failed"

    person = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="hand_games")
    game = models.CharField(max_length=50)
    rules = models.PositiveSmallIntegerField()
    options = models.JSONField()
    seed = models.BinaryField()
    seat = models.PositiveSmallIntegerField(help_text="The person's")

    # The shuffles are as secret as the seed.
    shuffles = models.JSONField(default=list)
    actions = models.JSONField(default=list)
    faults = models.JSONField(default=list)
    bots = models.BinaryField(null=True, help_text="Each seat's log and clock so far")

    # The bots' turn that is under way, or the one that ended the game. None on the person's turn.
    match = models.OneToOneField(
        Match, models.CASCADE, null=True, blank=True, related_name="hand_game"
    )
    left = models.BooleanField(default=False)
    moved_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        db_table = "play_sitting"

    def __str__(self) -> str:
        return f"Hand game {self.pk}"

    @property
    def status(self) -> Status:
        if self.match is None:
            return self.Status.PERSON
        return self.Status.BOTS if self.match.is_open else self.Status(self.match.status)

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

    hand_game = models.ForeignKey(HandGame, models.CASCADE, related_name="opponents")
    seat = models.PositiveSmallIntegerField()
    version = models.ForeignKey(Version, models.PROTECT, null=True, blank=True, related_name="+")
    house = models.CharField(max_length=40, blank=True)

    def __str__(self) -> str:
        return str(self.version or self.house)


OPEN = Q(left=False) & (Q(match=None) | Q(match__status__in=matches.OPEN))
FINISHED = Q(match__status=Match.Status.FINISHED)
