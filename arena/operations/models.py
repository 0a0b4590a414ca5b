from django.db import models


class Scheduler(models.Model):
    """A scheduler's last sign of life."""

    name = models.CharField(max_length=200, primary_key=True)
    seen_at = models.DateTimeField()
    rules = models.JSONField(default=dict, help_text="The latest that it has, by game")

    def __str__(self) -> str:
        return self.name


class SentForm(models.Model):
    """A form that has been acted on, and the answer for a double click or a reload."""

    key = models.CharField(max_length=64, primary_key=True)
    answer = models.TextField(blank=True, help_text="Encrypted. Empty while it is being made")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class GameDefaults(models.Model):
    """A game's default options when the site last started."""

    game = models.CharField(max_length=50)
    rules = models.PositiveSmallIntegerField()
    options = models.JSONField(help_text="By the number of players")

    class Meta:
        verbose_name_plural = "game defaults"
        constraints = [
            models.UniqueConstraint(fields=["game", "rules"], name="one_set_of_defaults")
        ]

    def __str__(self) -> str:
        return f"Defaults of {self.game}, rules {self.rules}"


class CacheEntry(models.Model):
    """The table of Django's database cache. As a model, it needs no step beside `migrate`."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "arena_cache"

    def __str__(self) -> str:
        return self.cache_key
