"""A review as pages, the API and an account's export tell of it."""

from typing import Any

import msgspec
from django.template.defaultfilters import pluralize
from django.urls import reverse

from arena import installed_games
from arena.matches import waiting
from arena.matches.models import OPEN, Match
from arena.matches.workers import live_workers
from arena.reviews.models import Review


def why_waiting(review: Review) -> str:
    job = review.job
    if not installed_games.find(job.game):
        return waiting.NOT_INSTALLED.format(job.game)
    if not live_workers().exists():
        return "No worker is running, so nothing is reviewed. Tell whoever runs this site."
    if job.status == Match.Status.RUNNING or job.failures:
        return "The site's last attempt broke off, so it begins again."
    ahead = Match.objects.filter(status__in=OPEN, priority=job.priority, pk__lt=job.pk).count()
    count = f"{ahead:,} review{pluralize(ahead, ' is,s are')}" if ahead else "No review is"
    return f"Waiting for a worker. {count} ahead in the queue."


def why_failed(review: Review) -> str:
    if review.job.status != Match.Status.FAILED:
        return ""
    return review.job.why_cancelled or "No bot is at fault. Ask for it again."


def moves_of(review: Review) -> list[dict[str, Any]]:
    """With each game numbered as in its match, and the replay at that move from the seat's side."""
    moves = []
    for game, move in review.moves:
        seat = f"&seat={game.seats[0]}" if len(game.seats) == 1 else ""
        address = reverse("replay", args=[game.match, game.number])
        where = {"match": game.match, "game": game.number}
        link = {"replay": f"{address}#move={move.move}{seat}", "is_sure": move.is_sure}
        moves.append(msgspec.structs.asdict(move) | where | link)
    return moves


def findings_of(review: Review) -> dict[str, Any] | None:
    if review.findings is None:
        return None
    found: dict[str, Any] = msgspec.to_builtins(review.findings)
    return found | {"moves": moves_of(review)}
