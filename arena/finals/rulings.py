"""Disqualifying and reinstating, and what either would do to the standings."""

from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arena.accounts.models import User
from arena.competitions.models import Competition, Entry
from arena.competitions.texts import clean_text
from arena.errors import Refused
from arena.finals import queueing, state
from arena.finals.formats import History
from arena.finals.rankings import finals_rows
from arena.ladders.leaderboard import Row, ladder_entries, ladder_rows
from arena.standings import update


@dataclass(frozen=True)
class RankChange:
    """An entry's row before and after a ruling. None means that it has no row."""

    entry: Entry
    before: Row | None
    after: Row | None

    @property
    def moved(self) -> bool:
        return (self.before and self.before.rank) != (self.after and self.after.rank)


def preview_disqualify(entry: Entry) -> list[RankChange]:
    _check(entry, disqualifying=True)
    return _preview(entry)


def preview_reinstate(entry: Entry) -> list[RankChange]:
    _check(entry, disqualifying=False)
    return _preview(entry)


def disqualify(entry: Entry, actor: User, reason: str) -> None:
    """Voids every match that the entry sat in, for the others at those tables too."""
    _rule(entry, actor, reason, disqualifying=True)


def reinstate(entry: Entry, actor: User, reason: str) -> None:
    """Its matches count again. It is not put into rounds that were drawn without it."""
    _rule(entry, actor, reason, disqualifying=False)


def _check(entry: Entry, disqualifying: bool) -> None:
    if entry.role != Entry.Role.ENTRANT:
        raise Refused("House and reference bots take no prize, and cannot be disqualified.")
    if disqualifying == bool(entry.disqualified_at):
        raise Refused(f"{entry} is {'already' if disqualifying else 'not'} disqualified.")


def _rule(entry: Entry, actor: User, reason: str, disqualifying: bool) -> None:
    competition, reason = entry.competition, clean_text(reason, "A reason", 1000)
    _check(entry, disqualifying)
    # A long ladder is slow to rate again, so that is done first and without the lock. It is
    # harmless to repeat, should the rest fail.
    for pool in (competition.ladder, competition.finals):
        (update.exclude if disqualifying else update.include)(pool, entry.bot)
    foreseen = None
    if entry.seeding:
        competition.refresh_from_db()
        foreseen = state.ranking_of(competition, _flipped(state.history_of(competition), entry))
    with transaction.atomic():
        competition.lock()
        entry.refresh_from_db()
        _check(entry, disqualifying)
        entry.disqualified_at = timezone.now() if disqualifying else None
        entry.disqualified_reason = reason if disqualifying else ""
        entry.save(update_fields=["disqualified_at", "disqualified_reason"])
        action = "disqualify" if disqualifying else "reinstate"
        competition.audit(actor, action, f"{entry}: {reason}")
        if entry.seeding:
            if competition.status == Competition.Status.RUNNING:
                queueing.reseat(competition)
            # Everyone sees a revision's reason. The organiser's own words stay in the audit log.
            outcome = "disqualified" if disqualifying else "reinstated"
            summary = f"The entry seeded {entry.seeding} was {outcome}"
            state.rank_again(competition, summary, foreseen)


def _preview(entry: Entry) -> list[RankChange]:
    competition = entry.competition
    if competition.plan is None:
        return changes(ladder_rows(competition), _ladder_after(entry))
    history = state.history_of(competition)
    return changes_in_finals(competition, history, _flipped(history, entry))


def _flipped(history: History, entry: Entry) -> History:
    """With the entry out if it is in, and in if it is out."""
    out = {*history.disqualified} ^ ({entry.seeding} if entry.seeding else set())
    return replace(history, disqualified=out)


def _ladder_after(entry: Entry) -> list[Row]:
    competition = entry.competition
    entries = ladder_entries(competition)
    out = {*entries.exclude(disqualified_at=None).values_list("bot", flat=True)} ^ {entry.bot_id}
    playing = entries.filter(Q(pk__in=entries.playing()) | Q(pk=entry.pk, bot__retired_at=None))
    ratings = update.preview(competition.ladder, out)
    return ladder_rows(competition, playing.exclude(bot__in=out), ratings)


def changes_in_finals(
    competition: Competition, before: History, after: History
) -> list[RankChange]:
    format = state.format_of(competition)
    old, new = (state.as_rows(format.standings(history)) for history in (before, after))
    return changes(finals_rows(competition, old), finals_rows(competition, new))


def changes(before: list[Row], after: list[Row]) -> list[RankChange]:
    """In the new order, and then those who drop out."""
    old = {row.entry: row for row in before}
    staying = [RankChange(row.entry, old.pop(row.entry, None), row) for row in after]
    return staying + [RankChange(entry, row, None) for entry, row in old.items()]
