"""Disqualifying and reinstating an entry or a person, and what either does to the standings."""

from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arena.accounts.models import User
from arena.competitions.models import Competition, Entry, Member
from arena.competitions.texts import clean_text
from arena.errors import Refused
from arena.finals import queueing, state
from arena.finals.formats import History
from arena.finals.rankings import finals_rows
from arena.ladders.leaderboard import Row, ladder_entries, ladder_rows
from arena.standings import previews, update

Subject = Entry | Member


@dataclass(frozen=True)
class RankChange:
    """An entry's row before and after a ruling. None means that it has no row."""

    entry: Entry
    before: Row | None
    after: Row | None
    is_estimate: bool = False

    @property
    def moved(self) -> bool:
        return (self.before and self.before.rank) != (self.after and self.after.rank)

    @property
    def loses_every_game(self) -> bool:
        return bool(self.before and self.before.games and self.after and not self.after.games)


@dataclass(frozen=True)
class Teammate:
    """Someone who loses an entry by a ruling on another person, or on that person's bot."""

    member: Member
    has_another: bool


def preview_disqualify(subject: Subject) -> list[RankChange]:
    _check(subject, disqualifying=True)
    return _preview(subject)


def preview_reinstate(subject: Subject) -> list[RankChange]:
    _check(subject, disqualifying=False)
    return _preview(subject)


def disqualify(subject: Subject, actor: User, reason: str) -> None:
    """Voids every match that an entry sat in, for the others at those tables too.

    For a person it does so with each bot that they own. They can enter nothing more, and pass no
    assessment.
    """
    _rule(subject, actor, reason, disqualifying=True)


def reinstate(subject: Subject, actor: User, reason: str) -> None:
    """The matches count again. Those that went ahead meanwhile count as lost."""
    _rule(subject, actor, reason, disqualifying=False)


def latest_ruling(competition: Competition) -> int:
    """Changes with each act after which an earlier preview no longer holds."""
    acts = ["freeze", "begin-again", "disqualify", "reinstate", "rejudge-applied"]
    return max(
        competition.audit_events.filter(action__in=acts).values_list("pk", flat=True), default=0
    )


def entries_of(subject: Subject) -> list[Entry]:
    """Those that the next ruling changes. A bot that was disqualified on its own stays so."""
    if isinstance(subject, Entry):
        return [subject]
    owned = subject.competition.entries.entrants().filter(bot__owner=subject.user_id)
    alike = owned.filter(disqualified_at=subject.disqualified_at)
    return list(alike.select_related("bot__owner").order_by("pk"))


def teammates_hit(subject: Subject) -> list[Teammate]:
    """Who else would lose an entry if the subject were disqualified."""
    competition, lost = subject.competition, entries_of(subject)
    others = competition.members.filter(
        team__in=[entry.team_id for entry in lost if entry.team_id], disqualified_at=None
    ).exclude(user__in=[entry.bot.owner_id for entry in lost])
    left = Entry.objects.playing().exclude(pk__in=[entry.pk for entry in lost])
    return [Teammate(each, left.of(each).exists()) for each in others.select_related("user")]


def _check(subject: Subject, disqualifying: bool) -> None:
    if isinstance(subject, Entry) and subject.role != Entry.Role.ENTRANT:
        raise Refused("House and reference bots take no prize, and cannot be disqualified.")
    if disqualifying == bool(subject.disqualified_at):
        raise Refused(f"{subject} is {'already' if disqualifying else 'not'} disqualified.")


def _rule(subject: Subject, actor: User, reason: str, disqualifying: bool) -> None:
    competition, reason = subject.competition, clean_text(reason, "A reason", 1000)
    _check(subject, disqualifying)
    # A long ladder is slow to rate again, so that is done first and without the lock. It is
    # harmless to repeat, should the rest fail.
    expected = entries_of(subject)
    _rate_again(competition, expected, disqualifying)
    foreseen = None
    if any(entry.seeding for entry in expected):
        competition.refresh_from_db()
        foreseen = state.ranking_of(competition, _flipped(state.history_of(competition), expected))
    with transaction.atomic():
        competition.lock()
        subject.refresh_from_db()
        _check(subject, disqualifying)
        entries = entries_of(subject)
        _rate_again(competition, [each for each in entries if each not in expected], disqualifying)
        now = timezone.now()
        for each in {subject, *entries}:
            each.disqualified_at = now if disqualifying else None
            each.disqualified_reason = reason if disqualifying else ""
            each.save(update_fields=["disqualified_at", "disqualified_reason"])
        action = "disqualify" if disqualifying else "reinstate"
        bots = f" ({', '.join(map(str, entries)) or 'no bots'})" * isinstance(subject, Member)
        competition.audit(actor, action, f"{subject}{bots}: {reason}")
        if seedings := [entry.seeding for entry in entries if entry.seeding]:
            if competition.status == Competition.Status.RUNNING:
                queueing.reseat(competition)
            # Everyone sees a revision's reason. The organiser's own words stay in the audit log.
            outcome = "disqualified" if disqualifying else "reinstated"
            summary = ". ".join(f"The entry seeded {each} was {outcome}" for each in seedings)
            state.rank_again(competition, summary, foreseen)


def _rate_again(competition: Competition, entries: list[Entry], disqualifying: bool) -> None:
    for entry in entries:
        for pool in (competition.ladder, competition.finals):
            (update.exclude if disqualifying else update.include)(pool, entry.bot)


def _preview(subject: Subject) -> list[RankChange]:
    competition, entries = subject.competition, entries_of(subject)
    if competition.plan is None:
        return _changes_on_ladder(competition, entries)
    history = state.history_of(competition)
    return changes_in_finals(competition, _flipped(history, entries), history)


def _flipped(history: History, entries: list[Entry]) -> History:
    """With each entry out if it is in, and in if it is out."""
    out = {*history.disqualified} ^ {entry.seeding for entry in entries if entry.seeding}
    return replace(history, disqualified=out)


def _changes_on_ladder(competition: Competition, flipped: list[Entry]) -> list[RankChange]:
    entries, bots = ladder_entries(competition), {entry.bot_id for entry in flipped}
    out = {*entries.exclude(disqualified_at=None).values_list("bot", flat=True)} ^ bots
    playing = entries.filter(Q(pk__in=entries.playing()) | Q(bot__in=bots, bot__retired_at=None))
    ratings, is_estimate = previews.preview(competition.ladder, out)
    after = ladder_rows(competition, playing.exclude(bot__in=out), ratings)
    found = changes(ladder_rows(competition), after)
    return [replace(each, is_estimate=is_estimate) for each in found]


def changes_in_finals(
    competition: Competition, after: History, before: History | None = None
) -> list[RankChange]:
    """From the standings in force. `before` is the present history, if it has been read already."""
    format = state.format_of(competition)
    if competition.status == Competition.Status.FINISHED:
        old = competition.final_standings.latest("revision").rows
    else:
        old = state.as_rows(format.standings(before or state.history_of(competition)))
    new = state.as_rows(format.standings(after))
    return changes(finals_rows(competition, old), finals_rows(competition, new))


def changes(before: list[Row], after: list[Row]) -> list[RankChange]:
    """In the new order, and then those who drop out."""
    old = {row.entry: row for row in before}
    staying = [RankChange(row.entry, old.pop(row.entry, None), row) for row in after]
    return staying + [RankChange(entry, row, None) for entry, row in old.items()]
