"""Pairs of entries whose results against each other do not fit their ratings."""

from dataclasses import dataclass

from arena.competitions.models import Competition
from arena.standings.head_to_head import Surprise, surprises


@dataclass(frozen=True)
class OddResult:
    stage: str
    """`finals` or `ladder`."""
    surprise: Surprise


def odd_results(competition: Competition) -> list[OddResult]:
    return [
        OddResult(stage, surprise)
        for stage, pool in (("finals", competition.finals), ("ladder", competition.ladder))
        for surprise in surprises(pool)
        if not (surprise.version.bot.is_house or surprise.opponent.bot.is_house)
    ]
