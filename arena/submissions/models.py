from django.conf import settings
from django.db import models
from django.utils import timezone

LONGEST_NAME = 40
LONGEST_NOTE = 200


class Source(models.Model):
    """An upload, which `storage` reads. It lives in the database because workers share no disk."""

    digest = models.CharField(max_length=64, primary_key=True, help_text="SHA-256 of the data")
    # Without what its cuts have taken out. The digest is of the whole.
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.digest[:12]


class LargeFile(models.Model):
    """A file from one or more zips, compressed as they have it."""

    digest = models.CharField(max_length=64, primary_key=True, help_text="SHA-256 of the data")
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.digest[:12]


class Cut(models.Model):
    """Where a large file belongs in an upload."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="cuts", db_index=False)
    offset = models.PositiveIntegerField()
    file = models.ForeignKey(LargeFile, models.PROTECT, related_name="cuts")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "offset"], name="one_cut")]

    def __str__(self) -> str:
        return f"{self.source_id[:12]} at {self.offset}"


class Bot(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="bots")
    game = models.CharField(max_length=50)
    name = models.CharField(max_length=LONGEST_NAME)
    playing = models.ForeignKey("Version", models.SET_NULL, null=True, blank=True, related_name="+")
    last_number = models.PositiveIntegerField(default=0)
    is_house = models.BooleanField(default=False)
    is_draft = models.BooleanField(default=False, help_text="Holds code tried in the editor")
    is_public = models.BooleanField(default=False, help_text="Anyone may read the source")
    created_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["owner", "game"], condition=models.Q(is_draft=True), name="one_draft_bot"
            )
        ]

    def __str__(self) -> str:
        return f"{self.owner.username}/{self.name}"

    def playable_versions(self) -> models.QuerySet["Version"]:
        """Those that passed their check and still have their files, the latest first."""
        passed = self.versions.filter(status=Version.Status.READY)
        return passed.exclude(source=None).order_by("-number")


class Version(models.Model):
    class Status(models.TextChoices):
        CHECKING = "checking"
        READY = "ready"
        REJECTED = "rejected"

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    # Empty once the owner has deleted it, or their account.
    source = models.ForeignKey(Source, models.PROTECT, null=True, related_name="versions")
    filename = models.CharField(max_length=200)
    # Stored, so that a change to how it is found cannot change a bot that is already playing.
    entry_file = models.CharField(max_length=255, blank=True, help_text="Its path in the upload")
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.CHECKING)
    message = models.TextField(blank=True)
    cpu_per_game = models.FloatField(null=True, blank=True, help_text="Seconds, in its check")
    is_compiled = models.BooleanField(
        null=True, blank=True, help_text="It holds machine code. Empty: not looked at yet"
    )
    house_bot = models.CharField(
        max_length=100, blank=True, db_default="", help_text="The one that it is a mere copy of"
    )
    uploaded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["bot_id", "number"]
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(is_compiled=None), name="version_unmarked"
            )
        ]
        constraints = [models.UniqueConstraint(fields=["bot", "number"], name="one_version_number")]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        """The name in records and results. Select `bot__owner` to get it without queries."""
        return f"{self.bot}@{self.number}"
