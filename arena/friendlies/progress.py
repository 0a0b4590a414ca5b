"""The scheduler's part of a comparison: read the batches that are in, and queue more."""

import msgspec
from django.db import transaction

from arena import installed_games
from arena.friendlies.comparisons import stop
from arena.friendlies.models import Batch, Comparison
from arena.matches import queue, stored
from arena.matches.models import Match
from arena.matches.workers import capacity
from arena.ratings.batches import batch_length, batch_seed, rotation
from arena.ratings.rated_match import RatedMatch
from arena.ratings.sequential import Evidence
from arena.standings.played import rated_outcomes

# Each is two matches. More would mostly be played after the verdict.
_MOST_BATCHES_AHEAD = 8


def advance_all() -> None:
    running = Comparison.objects.filter(status=Comparison.Status.RUNNING)
    for pk in running.values_list("pk", flat=True):
        with transaction.atomic():
            # Locked against a second scheduler, and against the stop button.
            if comparison := running.select_for_update(no_key=True).filter(pk=pk).first():
                _advance(comparison)


def _advance(comparison: Comparison) -> None:
    if not installed_games.find(comparison.game):
        return stop(comparison, Comparison.Status.FAILED)
    tables = rotation(comparison.opponents, comparison.players)
    unread = comparison.batches.filter(number__gte=comparison.batches_read)
    # In the order of their numbers: taking the quickest first could favour one kind of result.
    for batch in unread.select_related("new", "old"):
        if Match.Status.FAILED in (batch.new.status, batch.old.status):
            return stop(comparison, Comparison.Status.FAILED)
        if batch.new.is_open or batch.old.is_open:
            break
        evidence = _read(comparison, batch, batch.number % len(tables))
        whole_rotation = comparison.batches_read % len(tables) == 0
        decided = whole_rotation and evidence.is_over(len(tables), comparison.margin)
        if decided or comparison.seconds >= comparison.budget_seconds:
            return stop(comparison)
    is_slow = comparison.match_settings().long_clock(comparison.players)
    ahead = 1 if is_slow else min(1 + capacity(), _MOST_BATCHES_AHEAD)
    while comparison.batches_queued < comparison.batches_read + ahead:
        _queue(comparison, tables)


def _read(comparison: Comparison, batch: Batch, table: int) -> Evidence:
    evidence = msgspec.convert(comparison.evidence, Evidence)
    # Either may have been cut short for time.
    games = min(batch.new.games, batch.old.games)
    evidence.add(_rated(batch.new, games), _rated(batch.old, games), table)
    comparison.evidence = msgspec.to_builtins(evidence)
    comparison.batches_read += 1
    comparison.seconds += (batch.new.seconds or 0) + (batch.old.seconds or 0)
    comparison.save(update_fields=["evidence", "batches_read", "seconds"])
    Match.objects.filter(pk__in=[batch.new_id, batch.old_id]).update(sealed=False)
    return evidence


def _rated(match: Match, games: int) -> RatedMatch:
    outcomes = stored.outcomes(match).first(games)
    return rated_outcomes(match.game, match.rules, range(match.players), outcomes)


def _queue(comparison: Comparison, tables: list[list[str]]) -> None:
    number = comparison.batches_queued
    table, evidence = number % len(tables), msgspec.convert(comparison.evidence, Evidence)
    length = batch_length(comparison.players, evidence, table, comparison.seconds)
    new, old = (
        queue.create_match(
            Match.Kind.COMPARISON,
            comparison.match_settings(),
            [version, *tables[table]],
            length,
            seed=batch_seed(bytes(comparison.seed), number),
            sealed=True,
            requested_by=comparison.requested_by,
        )
        for version in (comparison.new, comparison.old)
    )
    comparison.batches.create(number=number, new=new, old=old)
    comparison.batches_queued += 1
    comparison.save(update_fields=["batches_queued"])
