"""Everything here but the history can be rebuilt from the matches' results."""

from django.db import models
from django.utils import timezone

from arena.matches.models import Match, Pool
from arena.ratings.elo import ESTABLISHED_GAMES, Estimate
from arena.ratings.needs import MATCHES_TO_BENCH
from arena.submissions.models import Version


class Scale(models.Model):
    """How a pool is rated. Updating its row is also the lock on the pool's ratings."""

    pool = models.OneToOneField(Pool, models.CASCADE, primary_key=True, related_name="scale")
    k_factor = models.FloatField(null=True, blank=True, help_text="Classic Elo; empty for fitted")
    excluded = models.JSONField(default=list, blank=True, help_text="Bots whose matches are void")
    pardoned_until = models.PositiveBigIntegerField(
        default=0, help_text="The id of the last match from before the limits were raised"
    )
    is_outdated = models.BooleanField(
        db_default=False, help_text="The ratings are still those under its earlier settings"
    )
    revision = models.PositiveBigIntegerField(default=0, help_text="Rises as matches are counted")
    fitted_revision = models.PositiveBigIntegerField(default=0)
    next_fit_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Scale of pool {self.pk}"


class Rating(models.Model):
    """One version's standing in one pool."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="ratings", db_index=False)
    version = models.ForeignKey(Version, models.CASCADE, related_name="ratings")

    # Written as matches are counted.
    anchor = models.FloatField(null=True, blank=True, help_text="The Elo that a house bot pins")
    classic_elo = models.FloatField(null=True, blank=True)
    played = models.PositiveBigIntegerField(default=0)
    repeats = models.PositiveBigIntegerField(default=0, help_text="Games played but not rated")
    wins = models.FloatField(default=0)
    total_score = models.FloatField(default=0)
    cpu_seconds = models.FloatField(default=0)
    faults = models.JSONField(default=dict, blank=True, help_text="Games lost, by kind of fault")
    faulty_matches = models.PositiveIntegerField(default=0, help_text="In a row, up to the last")
    last_played_at = models.DateTimeField(default=timezone.now)

    # Written by the fit, which may follow a moment later.
    elo = models.FloatField(null=True, blank=True)
    low = models.FloatField(null=True, blank=True)
    high = models.FloatField(null=True, blank=True)
    error = models.FloatField(null=True, blank=True, help_text="Against its neighbours")
    games = models.PositiveBigIntegerField(default=0)
    charted_games = models.PositiveBigIntegerField(default=0, help_text="At its last RatingPoint")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "version"], name="one_rating")]

    def __str__(self) -> str:
        return f"Rating of version {self.version_id} in pool {self.pool_id}"

    @property
    def estimate(self) -> Estimate | None:
        if self.elo is None or self.low is None or self.high is None or self.error is None:
            return None
        return Estimate(self.elo, self.low, self.high, self.games, self.error)

    @property
    def provisional(self) -> bool:
        return self.games < ESTABLISHED_GAMES

    @property
    def benched(self) -> bool:
        return self.faulty_matches >= MATCHES_TO_BENCH

    @property
    def win_rate(self) -> float:
        return self.wins / self.played

    @property
    def mean_score(self) -> float:
        return self.total_score / self.played

    @property
    def cpu_per_game(self) -> float:
        return self.cpu_seconds / self.played


class RunningSums(models.Model):
    """A version's `arena.ratings.tally.Sums`.

    One blob, not a row per opponent: a refit of 1,000 bots reads 1,000 rows, not half a million.
    """

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="+", db_index=False)
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    data = models.BinaryField()

    class Meta:
        verbose_name_plural = "running sums"
        constraints = [models.UniqueConstraint(fields=["pool", "version"], name="one_running_sum")]

    def __str__(self) -> str:
        return f"Sums of version {self.version_id} in pool {self.pool_id}"


class TableRepeats(models.Model):
    """An `arena.ratings.tally.TableTally`, for versions that have met in games without chance."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="+", db_index=False)
    versions = models.CharField(max_length=1000, help_text="Their ids, ascending")
    is_exhausted = models.BooleanField(help_text="More games would only repeat earlier ones")
    data = models.BinaryField()

    class Meta:
        verbose_name_plural = "table repeats"
        constraints = [
            models.UniqueConstraint(fields=["pool", "versions"], name="one_table_repeats")
        ]

    def __str__(self) -> str:
        return f"Repeats of versions {self.versions} in pool {self.pool_id}"


class RatingPoint(models.Model):
    """A rating as it was shown at one moment."""

    pool = models.ForeignKey(Pool, models.CASCADE, related_name="+", db_index=False)
    version = models.ForeignKey(Version, models.CASCADE, related_name="history")
    at = models.DateTimeField(default=timezone.now)
    games = models.PositiveBigIntegerField()
    elo = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()

    def __str__(self) -> str:
        return f"Version {self.version_id} after {self.games} games"


class ClassicTurn(models.Model):
    """Classic Elo depends on the order of matches. These rows' ids keep it for a rebuild."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="classic_turn")

    def __str__(self) -> str:
        return f"Turn of match {self.match_id}"
