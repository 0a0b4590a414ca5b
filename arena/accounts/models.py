from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

LONGEST_LABEL = 60


class User(AbstractUser):
    is_organiser = models.BooleanField(
        default=False, help_text="May create competitions, invite people and issue reset links"
    )

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_username_in_any_case")]


class Token(models.Model):
    """An API key. Only its hash is kept, so a copy of the database signs nobody in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=LONGEST_LABEL)
    digest = models.CharField(max_length=64, unique=True)
    prefix = models.CharField(max_length=12, help_text="Lets the owner tell keys apart")
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.name} ({self.prefix}…)"


class Invitation(models.Model):
    """A link that lets a number of people sign up. Like a token, it is kept as a hash."""

    created_by = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    name = models.CharField(max_length=LONGEST_LABEL)
    digest = models.CharField(max_length=64, unique=True)
    places_left = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
