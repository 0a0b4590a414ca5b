"""Playing tables again on the same deals, and then deciding whether the new results count."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from django.db import transaction

from arena.accounts.models import User
from arena.competitions.models import Competition, Entry
from arena.competitions.texts import clean_text
from arena.errors import Refused
from arena.finals import queueing, state
from arena.finals.formats import History
from arena.finals.models import Rejudge, Table
from arena.finals.rulings import RankChange, changes_in_finals
from arena.matches import queue
from arena.matches.models import Match, Pool, Seat
from arena.standings.update import recount


@dataclass(frozen=True)
class Preview:
    changes: list[RankChange]
    redrawn_from: int | None
    """If others now go through in a bracket, the first round that would be played afresh."""


@transaction.atomic
def request_rejudge(
    competition: Competition,
    actor: User,
    reason: str,
    *,
    entry: Entry | None = None,
    round_number: int | None = None,
    matches: Collection[int] | None = None,
) -> Rejudge:
    """Queues the played tables that fit all of the conditions given, or else every one."""
    reason = clean_text(reason, "A reason", 1000)
    competition.lock()
    if competition.status not in (Competition.Status.RUNNING, Competition.Status.FINISHED):
        raise Refused("Only finals that are running or finished can be rejudged.")
    if competition.awaits_decision:
        raise Refused("The game's rules have changed. Decide how play goes on first.")
    _require_rules(competition)
    if competition.rejudges.filter(status__in=Rejudge.UNDECIDED).exists():
        raise Refused("Apply or discard the last rejudge first.")
    played = state.tables_of(competition).filter(match__result__isnull=False)
    tables = [
        pk
        for pk, number, drawn, match in played.values_list("pk", "round__number", "drawn", "match")
        if (entry is None or entry.seeding in drawn)
        and round_number in (None, number)
        and (matches is None or match in matches)
    ]
    if not tables:
        raise Refused("No finished match of the finals fits that choice.")
    pool = Pool.objects.create(paused=competition.paused)
    rejudge = competition.rejudges.create(pool=pool, reason=reason, requested_by=actor)
    rejudge.tables.set(tables)
    competition.audit(actor, "rejudge", f"{rejudge}, matches: {len(tables)}. {reason}")
    return rejudge


def _require_rules(competition: Competition) -> None:
    try:
        competition.match_settings().installed_game()
    except Refused as refusal:
        raise Refused(f"A rejudge is played under the rules of its finals. {refusal}") from None


def advance(competition: Competition) -> None:
    playing = competition.rejudges.filter(status=Rejudge.Status.PLAYING)
    if not playing.exists():
        return
    with transaction.atomic():
        competition.lock()
        if rejudge := playing.first():
            _queue_more(rejudge)
            if rejudge.pool.matches.filter(result__isnull=False).count() == rejudge.tables.count():
                playing.update(status=Rejudge.Status.READY)


def _key(rejudge: Rejudge, table: Table) -> str:
    return f"rejudge:{rejudge.pk}:{table.pk}"


def _queue_more(rejudge: Rejudge) -> None:
    first, room = rejudge.pool.matches.count(), queueing.room_in_queue(rejudge.pool)
    in_order = rejudge.tables.select_related("round").defer("round__standings").order_by("pk")
    if tables := in_order[first : first + room]:
        queuer = queueing.TableQueuer(rejudge.competition, tables)
        for table in tables:
            queuer.queue_match(table, rejudge.pool, _key(rejudge, table))


def preview_rejudge(rejudge: Rejudge) -> Preview:
    competition = rejudge.competition
    after, redrawn_from = _history_after(rejudge, _replayed(rejudge))
    changes = changes_in_finals(competition, after)
    return Preview(changes, redrawn_from)


def apply_rejudge(rejudge: Rejudge, actor: User) -> None:
    competition = rejudge.competition
    while True:
        # The slow part comes before the lock. A draw or a ruling meanwhile moves the epoch.
        competition.refresh_from_db()
        rejudge.refresh_from_db(fields=["status"])
        tables = _replayed(rejudge)
        history, redrawn_from = _history_after(rejudge, tables)
        foreseen = state.ranking_of(competition, history)
        with transaction.atomic():
            competition.lock()
            rejudge.refresh_from_db(fields=["status"])
            if competition.epoch == foreseen.epoch and rejudge.status == Rejudge.Status.READY:
                _swap_matches(rejudge, tables, len(history.rounds))
                if redrawn_from:
                    _drop_rounds(rejudge, redrawn_from)
                state.rank_again(competition, "Matches were rejudged", foreseen)
                _decide(rejudge, actor, Rejudge.Status.APPLIED)
                transaction.on_commit(lambda: recount(competition.finals))
                return


def _swap_matches(rejudge: Rejudge, tables: list[Table], last_round: int) -> None:
    """The old ones go to the rejudge's pool, where organisers can still look at them."""
    at_tables = Match.objects.filter(table__in=rejudge.tables.all())
    at_tables.update(pool=rejudge.pool)
    for table in tables:
        table.rejudged_after = last_round
    # Far quicker than `bulk_update`, which builds a CASE for every row and field.
    Table.objects.bulk_create(
        tables,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["match", "seated", "rejudged_after"],
    )
    at_tables.update(pool=rejudge.competition.finals)


@transaction.atomic
def discard_rejudge(rejudge: Rejudge, actor: User | None) -> None:
    rejudge.competition.lock()
    rejudge.refresh_from_db(fields=["status"])
    if rejudge.status not in Rejudge.UNDECIDED:
        raise Refused(f"This rejudge is already {rejudge.status}.")
    queue.cancel(rejudge.pool.matches.all())
    _decide(rejudge, actor, Rejudge.Status.DISCARDED)


def _decide(rejudge: Rejudge, actor: User | None, status: Rejudge.Status) -> None:
    rejudge.status = status
    rejudge.save(update_fields=["status"])
    rejudge.competition.audit(actor, f"rejudge-{status}", str(rejudge))


def _replayed(rejudge: Rejudge) -> list[Table]:
    """Its tables with their new matches and seats, not saved."""
    if rejudge.status != Rejudge.Status.READY:
        raise Refused(f"This rejudge is {rejudge.status}, not ready to be applied.")
    finalists = state.finalists_by_seeding(rejudge.competition)
    seedings = {entry.frozen_id: seeding for seeding, entry in finalists.items()}
    matches, seated = dict(rejudge.pool.matches.values_list("key", "pk")), defaultdict(list)
    for match, version in Seat.objects.filter(match__pool=rejudge.pool).values_list(
        "match", "version"
    ):
        seated[match].append(seedings[version])
    tables = list(rejudge.tables.all())
    for table in tables:
        table.match_id = matches[_key(rejudge, table)]
        table.seated = seated[table.match_id]
    return tables


def _history_after(rejudge: Rejudge, tables: list[Table]) -> tuple[History, int | None]:
    competition = rejudge.competition
    outcomes = dict(rejudge.pool.matches.values_list("pk", "result__outcomes"))
    results = {each.pk: (each.seated, outcomes[each.match_id]) for each in tables if each.match_id}
    format, history = state.format_of(competition), state.history_of(competition, results)
    for later in competition.rounds.filter(number__gt=1) if format.is_bracket else ():
        before = history.up_to(later.number - 1)
        then = replace(before, withdrawn=later.withdrawn, disqualified=later.disqualified)
        if format.draw(then) != [fixture.draw for fixture in history.rounds[later.number - 1]]:
            return before, later.number
    return history, None


def _drop_rounds(rejudge: Rejudge, first: int) -> None:
    competition = rejudge.competition
    dropped = competition.rounds.filter(number__gte=first)
    matches = Match.objects.filter(table__round__in=dropped)
    queue.cancel(matches)
    matches.update(pool=rejudge.pool)
    dropped.delete()
    competition.status, competition.finished_at = Competition.Status.RUNNING, None
    competition.revealed_rounds = min(competition.revealed_rounds, first - 1)
    competition.save(update_fields=["status", "finished_at", "revealed_rounds"])
