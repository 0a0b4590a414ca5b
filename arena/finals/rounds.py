"""Moving running finals on: from round to round, and to the final standings."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from arena.competitions.models import Competition
from arena.finals import queueing, remembering, state
from arena.finals.formats import Draw, History, Placing
from arena.finals.models import Round, Table
from arena.matches import claims

# Live standings fit every finalist's rating, so large finals refresh them less often.
_REFRESH = timedelta(seconds=1)
_REFRESH_PER_FINALIST = timedelta(milliseconds=12)

ENDINGS = {
    "complete": "Every round was played.",
    "settled": "The prize places are settled: each leads all below it by more than luck explains.",
    "budget-spent": "The budget was spent before all the prize places were settled.",
    "unsettled": "After a ruling, the games that were played no longer settle the prize places.",
}


def advance(competition: Competition) -> None:
    _note_withdrawals(competition)
    epoch = competition.epoch
    if _is_time_to_rank(competition):
        _rank_and_go_on(competition)
    if queueing.has_room_for_tables(competition):
        with transaction.atomic():
            if _locked_while_playing(competition):
                queueing.queue_tables(competition)
        if competition.epoch != epoch:
            # Workers have stood idle since the last round, and need not wait for the other steps.
            claims.sweep()


def _locked_while_playing(competition: Competition) -> bool:
    competition.lock()
    return competition.status == Competition.Status.RUNNING and not competition.holds_matches


def _note_withdrawals(competition: Competition) -> None:
    """A bot is retired by its owner, by an organiser, or along with a deleted account."""
    leaving = competition.entries.filter(
        seeding__isnull=False, withdrawn_at=None, bot__retired_at__isnull=False
    )
    if not (seedings := set(filter(None, leaving.values_list("seeding", flat=True)))):
        return
    history = remembering.history_of(competition)
    without = replace(history, withdrawn={*history.withdrawn, *seedings})
    foreseen = state.ranking_of(competition, without)
    with transaction.atomic():
        if _locked_while_playing(competition) and leaving.update(withdrawn_at=timezone.now()):
            queueing.reseat(competition)
            state.rank_again(competition, "", foreseen)


def _is_time_to_rank(competition: Competition) -> bool:
    current = competition.rounds.defer("standings").last()
    if current is None or not state.unplayed(current.tables.all()).exists():
        return True
    if current.tables.filter(match__result__isnull=False).count() == current.ranked_tables:
        return False
    pause = _REFRESH + _REFRESH_PER_FINALIST * len(state.format_of(competition).plan.finalists)
    return timezone.now() >= current.ranked_at + pause


def _rank_and_go_on(competition: Competition) -> None:
    # The slow part comes before the lock. If another scheduler or a ruling got in meanwhile, the
    # epoch has moved, and the next step starts afresh.
    epoch = competition.epoch
    format, history = state.format_of(competition), remembering.history_of(competition)
    standings = format.standings(history)
    ending, draws = None, []
    if history.is_played and not (ending := format.ending(history, standings)):
        draws = format.draw(history)
    with transaction.atomic():
        if not _locked_while_playing(competition) or competition.epoch != epoch:
            return
        state.store_standings(competition, history, standings)
        if ending:
            _finish(competition, standings, ending)
        elif draws:
            _open_round(competition, history, standings, draws)


def _open_round(
    competition: Competition, history: History, standings: list[Placing], draws: list[Draw]
) -> None:
    state.next_epoch(competition)
    opened = Round.objects.create(
        competition=competition,
        number=len(history.rounds) + 1,
        withdrawn=sorted(history.withdrawn),
        disqualified=sorted(history.disqualified),
        standings=state.as_rows(standings),
    )
    Table.objects.bulk_create(
        Table(round=opened, number=number, drawn=draw.seats, is_bye=draw.is_bye)
        for number, draw in enumerate(draws, 1)
    )


def _finish(competition: Competition, standings: list[Placing], ending: str) -> None:
    state.next_epoch(competition)
    is_revision = competition.final_standings.exists()
    state.publish(competition, standings, ending, "Replayed after a rejudge" * is_revision)
    competition.status, competition.finished_at = Competition.Status.FINISHED, timezone.now()
    competition.save(update_fields=["status", "finished_at"])
    competition.audit(None, "finish", ENDINGS[ending])
