"""The one way for pages, API and commands to enter a bot or change it.

Each function checks that the user may, that it is in time, and that the quotas allow it.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arena import installed_games
from arena.accounts.models import User
from arena.competitions import access
from arena.competitions.deadlines import in_words, require_open, why_closed
from arena.competitions.membership import join, member_of
from arena.competitions.models import Competition, Entry, Member
from arena.competitions.rechecks import compiled_refusal, recheck_if_stale
from arena.errors import Refused, TooMany
from arena.matches.queue import MatchSettings, request_check
from arena.submissions import bots, versions
from arena.submissions.models import Bot, Version

_QUOTA_PERIOD = timedelta(hours=24)


def enterable(user: User) -> list[Competition]:
    """The competitions that take an upload from this user now, open ladders first."""
    members = {member.competition_id: member for member in user.memberships.all()}
    candidates = Competition.objects.filter(
        Q(admission=Competition.Admission.PUBLIC)
        | Q(pk__in=members)
        | Q(pk__in=access.managed_competitions(user)),
        status__in=[Competition.Status.OPEN, Competition.Status.STARTING],
    ).open_ladders_first("pk")
    return [each for each in candidates if not why_closed(each, members.get(each.pk))]


def enter_bot(
    user: User,
    competition: Competition,
    name: str,
    filename: str,
    data: bytes,
    *,
    note: str = "",
    entry_file: str = "",
) -> Version:
    """Enters a new bot, and returns its first version, which is being checked."""
    # The time is read before waiting for the lock, so a rush cannot make an upload late.
    now = timezone.now()
    upload = versions.clean_upload(filename, data, note, entry_file)
    with transaction.atomic():
        member = join(user, competition)
        require_open(competition, member, now)
        name = bots.clean_name(name)
        require_free_name(competition, user, name)
        _require_room(competition, member)
        _require_uploads_left(competition, member, now)
        bot = bots.create_bot(user, competition.game, name)
        Entry.objects.create(competition=competition, bot=bot, team=member.team)
        return add_checked_version(user, bot, upload)


def upload_version(user: User, bot: Bot, filename: str, data: bytes, *, note: str = "") -> Version:
    now = timezone.now()
    upload = versions.clean_upload(filename, data, note)
    with transaction.atomic():
        if member := _may_change(user, bot, now):
            _require_uploads_left(bot.entry.competition, member, now)
        _require_unretired(bot)
        version = add_checked_version(user, bot, upload)
        _audit_reference(user, version, "uploaded")
        return version


def copy_bot(user: User, bot: Bot, competition: Competition, name: str = "") -> Version:
    """Enters a copy of the bot's playing version in another competition."""
    _require_own(user, bot)
    if bot.game != competition.game:
        raise Refused(f"{bot.name} plays {bot.game}, and {competition} is for {competition.game}.")
    if (version := bot.playing) is None:
        raise Refused(f"No version of {bot.name} has passed its check yet.")
    data = versions.uploaded_data(version)
    name, filename = name or bot.name, version.filename
    return enter_bot(
        user, competition, name, filename, data, note=version.note, entry_file=version.entry_file
    )


@transaction.atomic
def go_back_to(user: User, version: Version) -> None:
    _may_change(user, version.bot, timezone.now())
    _require_unretired(version.bot)
    _require_allowed(version)
    versions.go_back_to(version)
    recheck_if_stale(version, version.bot.entry.competition)
    _audit_reference(user, version, "plays")


def retire(user: User, bot: Bot) -> None:
    """Takes the user's bot off its ladder, or out of the finals."""
    _require_own(user, bot)
    withdraw(bot.entry, user, as_organiser=False)


@transaction.atomic
def withdraw(entry: Entry, actor: User, *, as_organiser: bool = True) -> None:
    """Retires an entry's bot. During the finals it is for good."""
    competition = entry.competition
    competition.lock()
    _refresh(entry)
    if entry.withdrawn_by_organiser or (entry.bot.retired_at and not as_organiser):
        return
    bots.retire(entry.bot)
    entry.withdrawn_by_organiser = as_organiser
    entry.save(update_fields=["withdrawn_by_organiser"])
    if competition.has["finals"] or entry.bot.owner != actor or as_organiser:
        competition.audit(actor, "withdraw", str(entry))


@transaction.atomic
def reactivate(user: User, bot: Bot) -> None:
    member = _may_change(user, bot, timezone.now())
    if bot.retired_at:
        _bring_back(bot.entry, user, member)


@transaction.atomic
def undo_withdrawal(entry: Entry, organiser: User) -> None:
    competition = entry.competition
    competition.lock()
    _refresh(entry)
    if not entry.withdrawn_by_organiser:
        raise Refused(f"No organiser has withdrawn {entry}.")
    if competition.is_frozen:
        raise Refused("A withdrawal can be undone only before the finals begin.")
    if (member := member_of(entry.bot.owner, competition)) is None:
        raise Refused(f"{entry.bot.owner} has left {competition}.")
    if not _has_room(competition, member):
        raise Refused(f"{member} has entered another bot, and has no room. Withdraw that first.")
    _bring_back(entry, organiser, member)


def _bring_back(entry: Entry, actor: User, member: Member | None) -> None:
    competition = entry.competition
    if member:
        _require_room(competition, member)
    bots.reactivate(entry.bot)
    if entry.bot.playing:
        recheck_if_stale(entry.bot.playing, competition)
    if competition.has["finals"] or entry.bot.owner != actor or entry.withdrawn_by_organiser:
        competition.audit(actor, "bring-back", str(entry))
    entry.withdrawn_by_organiser = False
    entry.save(update_fields=["withdrawn_by_organiser"])


def add_checked_version(user: User, bot: Bot, upload: versions.Upload) -> Version:
    competition = bot.entry.competition
    with transaction.atomic():
        version = versions.store_version(bot, upload, user)
        _require_allowed(version)
    request_check(version, check_settings(competition), competition.players, upload.submission)
    return version


def check_settings(competition: Competition) -> MatchSettings:
    """A finished competition whose rules are gone can grade only under the latest."""
    settings = competition.match_settings()
    if competition.finished_at and not installed_games.find(competition.game, competition.rules):
        return replace(settings, rules=None)
    return settings


def require_free_name(competition: Competition, owner: User, name: str) -> None:
    taken = competition.entries.filter(bot__owner=owner).values_list("bot__name", flat=True)
    if name.casefold() in map(str.casefold, taken):
        raise Refused(
            f"You already have a bot called {name} in {competition}. "
            "Upload a new version of it, or choose another name."
        )


def disqualification_in_words(entry: Entry, reader: User) -> str:
    """For someone who may inspect the bot. What was written about a person is not for the team."""
    competition, owner = entry.competition, entry.bot.owner
    if reader == owner or access.can_manage(reader, competition):
        return f"{entry.bot.name} was disqualified: {entry.disqualified_reason}"
    member = member_of(owner, competition)
    is_about_bot = member and member.disqualified_at != entry.disqualified_at
    ending = f": {entry.disqualified_reason}" if is_about_bot else "."
    return f"Your team's bot {entry.bot.name} was disqualified{ending}"


def _require_own(user: User, bot: Bot) -> None:
    if not access.can_edit_bot(user, bot):
        raise Refused("Only a bot's owner and their team can change it.")


def _refresh(entry: Entry) -> None:
    entry.bot.refresh_from_db(fields=["retired_at"])
    entry.refresh_from_db(
        fields=["disqualified_at", "disqualified_reason", "withdrawn_by_organiser"]
    )


def _require_allowed(version: Version) -> None:
    if refusal := compiled_refusal(version, version.bot.entry.competition):
        raise Refused(refusal)


def _require_unretired(bot: Bot) -> None:
    if bot.retired_at:
        raise Refused(f"{bot.name} is retired. Bring it back first.")


def _audit_reference(user: User, version: Version, what: str) -> None:
    """Marks depend on a reference bot, so each change to it is on record."""
    if (entry := version.bot.entry).role == Entry.Role.REFERENCE:
        entry.competition.audit(user, "reference", f"{entry}: version {version.number} {what}")


def _may_change(user: User, bot: Bot, now: datetime) -> Member | None:
    """The member whose quotas apply. A reference bot has no quotas and no deadline."""
    _require_own(user, bot)
    competition = bot.entry.competition
    competition.lock()
    _refresh(bot.entry)
    if bot.entry.role == Entry.Role.REFERENCE:
        return None
    if bot.entry.disqualified_at:
        raise Refused(disqualification_in_words(bot.entry, user))
    if bot.entry.withdrawn_by_organiser:
        raise Refused(f"An organiser withdrew {bot.name}, and only an organiser can bring it back.")
    member = member_of(user, competition) or join(user, competition)
    require_open(competition, member, now)
    return member


def _has_room(competition: Competition, member: Member) -> bool:
    limit = competition.max_entries
    return not limit or Entry.objects.of(member).filter(bot__retired_at=None).count() < limit


def _require_room(competition: Competition, member: Member) -> None:
    if _has_room(competition, member):
        return
    held = Entry.objects.of(member).filter(bot__retired_at=None).select_related("bot")
    entries, limit = list(held.order_by("pk")), competition.max_entries
    if name := next((each.bot.name for each in entries if not each.disqualified_at), None):
        remedy = (
            f"Upload a new version of {name}, on its page or with "
            f'--name "{name}" in `arena submit`, or retire it.'
        )
    else:
        remedy = "A disqualified bot takes up room until you retire it, on its page."
    raise Refused(
        f"{competition} allows {limit} {'bot' if limit == 1 else 'bots'} for each person or team, "
        f"and {'your team has' if member.team_id else 'you have'} "
        f"{', '.join(each.bot.name for each in entries)}. {remedy}"
    )


def _require_uploads_left(competition: Competition, member: Member, now: datetime) -> None:
    """Uploads count when they are made, whether they then pass, fail or still wait."""
    recent = Version.objects.filter(
        Q(bot__entry__in=Entry.objects.of(member))
        | Q(uploaded_by=member.user_id, bot__entry__role=Entry.Role.ENTRANT),
        bot__entry__competition=competition,
        created_at__gt=now - _QUOTA_PERIOD,
    )
    limit = competition.uploads_per_day
    times = recent.order_by("-created_at").values_list("created_at", flat=True)
    if oldest := times[limit - 1 : limit].first():
        raise TooMany(
            f"You have used the {limit} uploads that {competition} allows in 24 hours. "
            f"The next is possible on {in_words(oldest + _QUOTA_PERIOD)}."
        )
