from functools import cached_property

import msgspec
from django.db import models

from arena.matches.models import Match
from arena.submissions.models import Version
from bots.review import CostlyMove, Findings


class ChosenGame(msgspec.Struct, frozen=True):
    match: int
    number: int
    """From 1."""
    seats: list[int]
    """Where the reviewed player sat."""


class Review(models.Model):
    class Scope(models.TextChoices):
        GAME = "game"
        MATCH = "match"
        VERSION = "version"

    # A match with no seats and no games, so that it is claimed, renewed and retried as any other.
    job = models.OneToOneField(Match, models.CASCADE, related_name="review")
    version = models.ForeignKey(
        Version,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="reviews",
        help_text="Empty: the person who asked, in a hand game",
    )
    scope = models.CharField(max_length=10, choices=Scope)
    games = models.JSONField(help_text="The findings number these from 1")
    matches = models.ManyToManyField(Match, related_name="+", help_text="Those that have its games")
    result = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Review {self.pk}"

    @cached_property
    def chosen(self) -> list[ChosenGame]:
        return msgspec.convert(self.games, list[ChosenGame])

    @cached_property
    def findings(self) -> Findings | None:
        return None if self.result is None else msgspec.convert(self.result, Findings)

    @property
    def moves(self) -> list[tuple[ChosenGame, CostlyMove]]:
        moves = self.findings.moves if self.findings else []
        return [(self.chosen[move.game - 1], move) for move in moves]
