"""Creating and changing a competition."""

from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from arena import installed_games
from arena.accounts.models import User
from arena.competitions import access
from arena.competitions.deadlines import in_words
from arena.competitions.models import Competition, Entry, new_code
from arena.competitions.validation import validate
from arena.errors import InvalidField, Refused
from arena.matches import queue
from arena.matches.models import Pool
from arena.standings.update import pardon_faults, set_k_factor
from arena.submissions.house import create_house_bot, update_house_bot
from bots import house

_ALWAYS = ("name", "description", "admission", "spectators", "hide_practice", "hide_results")
_UNTIL_FROZEN = (
    *("opens_at", "deadline", "auto_start", "team_size", "max_entries", "uploads_per_day"),
    *("limits", "k_factor", "format", "games_per_match", "budget", "swiss_rounds"),
    *("prize_places", "filler"),
)
# A ladder's results can be added up only while all its games are the same game.
_UNTIL_ENTERED = ("players", "options")
_ON_OPEN_LADDERS = ("name", "description", "max_entries", "uploads_per_day", "limits", "k_factor")
# The limits that a bot loses games by exceeding.
_FAULTING = ("time_ms", "load_ms", "memory_mb")
OF_ONE_SEASON = ("name", "slug", "opens_at", "deadline")
SETTINGS = ("slug", "game", *_UNTIL_ENTERED, *_UNTIL_FROZEN, *_ALWAYS)


def create_competition(actor: User, **settings: Any) -> Competition:
    """Takes any of SETTINGS. The table size defaults to that of the game's open ladder."""
    if not access.can_create_competitions(actor):
        raise Refused("Only organisers can create a competition.")
    if unknown := settings.keys() - set(SETTINGS):
        raise TypeError(f"Not settings of a competition: {sorted(unknown)}")
    competition = Competition(**settings, creator=actor)
    if settings.get("players") is None and (game := installed_games.find(competition.game)):
        competition.players = game.ladder_players
    validate(competition, SETTINGS)
    _require_future_deadline(competition)
    try:
        with transaction.atomic():
            new_competition(competition)
            competition.organisers.add(actor)
            competition.audit(actor, "create", f"Seed hash {competition.seed_hash}")
    except IntegrityError:
        raise InvalidField(
            "slug", f"Another competition has the slug {competition.slug}."
        ) from None
    return competition


def new_competition(competition: Competition) -> None:
    competition.join_code = new_code()
    competition.ladder, competition.finals = Pool.objects.create(), Pool.objects.create()
    competition.save()
    set_k_factor(competition.ladder, competition.k_factor)
    add_house_bots(competition)


def house_entries(competition: Competition) -> dict[str, Entry]:
    entries = competition.entries.filter(role=Entry.Role.HOUSE).select_related("bot__playing")
    return {entry.bot.name: entry for entry in entries}


def add_house_bots(competition: Competition) -> None:
    """Enters the installed house bots, or brings the competition's copies up to date."""
    entered = house_entries(competition)
    for name in house.names(installed_games.get(competition.game)):
        if name in entered:
            update_house_bot(entered[name].bot)
        else:
            enter_house_bot(competition, name)


def enter_house_bot(competition: Competition, name: str) -> Entry:
    bot = create_house_bot(competition.game, name)
    return Entry.objects.create(competition=competition, bot=bot, role=Entry.Role.HOUSE)


def changeable(competition: Competition) -> tuple[str, ...]:
    """The settings that can still be changed."""
    if not competition.has["finals"]:
        return _ON_OPEN_LADDERS
    if competition.is_frozen:
        return _ALWAYS
    entered = competition.entries.filter(role=Entry.Role.ENTRANT).exists()
    return _ALWAYS + _UNTIL_FROZEN + (() if entered else _UNTIL_ENTERED)


def update_competition(competition: Competition, actor: User, **settings: Any) -> None:
    """Settings that are given with the value that they have are ignored."""
    with transaction.atomic():
        competition.lock()
        draft = Competition.objects.get(pk=competition.pk)
        for name, value in settings.items():
            if name not in SETTINGS:
                raise TypeError(f"Not a setting of a competition: {name}")
            setattr(draft, name, value)
        validate(draft, SETTINGS)
        changed = [name for name in settings if getattr(draft, name) != getattr(competition, name)]
        _check_changes(competition, draft, changed)
        if changed:
            competition.audit(actor, "edit", _in_words(competition, draft, changed))
            _save_changes(draft, changed)
    was_allowed = competition.match_settings().limits
    competition.refresh_from_db()
    if any(competition.limits.get(name, 0) > getattr(was_allowed, name) for name in _FAULTING):
        pardon_faults(competition.ladder)
    set_k_factor(competition.ladder, competition.k_factor)


def _check_changes(competition: Competition, draft: Competition, changed: list[str]) -> None:
    allowed = changeable(competition)
    for name in changed:
        if name not in allowed:
            raise InvalidField(name, f"{name} cannot be changed {_since(competition, name)}.")
    if "deadline" in changed:
        _require_future_deadline(draft)
        if competition.status != Competition.Status.OPEN:
            raise InvalidField("deadline", "Entries are closed. Give an extension instead.")
    if "players" in changed and competition.assessments.exists():
        raise InvalidField("players", "Remove the assessments first: they are for this table size.")
    if "team_size" in changed:
        for team in competition.teams.all():
            if team.members.count() > draft.team_size:
                raise InvalidField("team_size", f"{team} already has more members than that.")


def _since(competition: Competition, name: str) -> str:
    if not competition.has["finals"]:
        return "on an open ladder"
    if name in _UNTIL_FROZEN:
        return "once the finals have begun"
    return "once there are entries" if name in _UNTIL_ENTERED else "after creation"


def _save_changes(draft: Competition, changed: list[str]) -> None:
    if set(changed) & set(_UNTIL_ENTERED):
        # The house bots may have been playing under the old rules.
        queue.cancel(draft.ladder.matches.all())
        draft.ladder = Pool.objects.create(paused=draft.paused)
    draft.save(update_fields=[*changed, "ladder"])


def _in_words(old: Competition, new: Competition, changed: list[str]) -> str:
    def value(competition: Competition, name: str) -> object:
        setting = getattr(competition, name)
        return in_words(setting) if isinstance(setting, datetime) else setting

    return "; ".join(
        name if name == "description" else f"{name}: {value(old, name)} → {value(new, name)}"
        for name in changed
    )


def _require_future_deadline(competition: Competition) -> None:
    # Otherwise a slip in the date would start the finals, which cannot be undone.
    if competition.deadline and competition.deadline <= timezone.now():
        raise InvalidField("deadline", "The deadline must be in the future.")
