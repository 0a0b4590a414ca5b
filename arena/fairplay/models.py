from django.db import models

from arena.submissions.models import Version


class Phrases(models.Model):
    """A version's `fingerprints.fingerprint`. Empty this table when they are made another way."""

    version = models.OneToOneField(
        Version, models.CASCADE, primary_key=True, related_name="phrases"
    )
    hashes = models.BinaryField()

    class Meta:
        verbose_name_plural = "phrases"

    def __str__(self) -> str:
        return f"Phrases of version {self.pk}"
