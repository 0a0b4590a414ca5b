"""Accepting a match's result: once, from the current attempt, in one transaction."""

import msgspec
from django.db import connection, transaction
from django.db.models.functions import Now

from arena.matches import claims, stored
from arena.matches.models import KEPT_FOR_EVER, Log, Match, Replay, Result
from arena.ratings.rated_match import split_wins
from arena.submissions.models import Version
from arena.submissions.versions import conclude_check
from bots.check import verdict
from bots.match import MatchResult

# One round trip for all the seats. `bulk_update` takes longer to build its query than all the rest.
_SUM_UP_SEAT = """
    UPDATE matches_seat
    SET wins = %s, mean_score = %s, mean_rank = %s, faults = %s, cpu_seconds = %s
    WHERE match_id = %s AND position = %s
"""


def accept(match: Match, result: MatchResult) -> bool:
    """Stores the result of a claimed match. False if the claim is no longer good."""
    # Compressing comes first, so that the database is locked only for the writes.
    rows = _Rows(match, result)
    with transaction.atomic():
        if not claims.still_held(match).update(
            status=Match.Status.FINISHED,
            finished_at=Now(),
            held_until=None,
            seconds=result.seconds,
            games=len(result.games),  # also fewer than planned if they only repeated each other
            games_planned=match.games if result.is_cut_short else None,
        ):
            return False
        rows.save()
        if match.kind == Match.Kind.CHECK:
            found = verdict(result)
            version = Version.objects.get(seats__match=match, seats__position=0)
            conclude_check(version, found.ok, found.message, found.cpu_per_game)
    return True


class _Rows:
    def __init__(self, match: Match, result: MatchResult) -> None:
        self.result = Result(match_id=match.pk, outcomes=stored.encode_outcomes(result.games))
        self.logs = [
            Log(
                replay_id=match.pk,
                position=position,
                entries=stored.encode(report.log),
                failure=msgspec.to_builtins(report.failure),
            )
            for position, report in enumerate(result.players)
            if report.log or report.failure
        ]
        records = stored.encode_records(result.games)
        move_times = stored.encode([game.move_times for game in result.games])
        self.replay = Replay(
            match_id=match.pk,
            size=len(records) + len(move_times) + sum(len(log.entries) for log in self.logs),
            prunable=match.kind not in KEPT_FOR_EVER,
            records=records,
            move_times=move_times,
        )
        outcomes = stored.decode_outcomes(self.result.outcomes)
        wins = split_wins(outcomes.ranks).sum(axis=0)
        self.seats = [
            (
                float(wins[position]),
                float(outcomes.scores[:, position].mean()),
                float(outcomes.ranks[:, position].mean()),
                msgspec.json.encode(report.faults).decode(),
                report.cpu_seconds,
                match.pk,
                position,
            )
            for position, report in enumerate(result.players)
        ]

    def save(self) -> None:
        self.result.save(force_insert=True)
        self.replay.save(force_insert=True)
        Log.objects.bulk_create(self.logs)
        with connection.cursor() as cursor:
            cursor.executemany(_SUM_UP_SEAT, self.seats)
