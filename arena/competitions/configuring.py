"""Creating and changing a competition."""

import math
from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

import games
from arena import installed_games
from arena.accounts.models import User
from arena.competitions import access, allowances, restarting
from arena.competitions.deadlines import in_words
from arena.competitions.house_bots import add_house_bots
from arena.competitions.models import Competition, new_code
from arena.competitions.validation import game_to_set_up, validate
from arena.errors import InvalidField, Refused
from arena.matches.models import Pool
from arena.standings.update import pardon_faults, set_k_factor
from bots.match import Limits

_ALWAYS = (
    *("name", "description", "admission", "spectators", "hide_practice", "hide_results"),
    "allow_reviews",
)
_ALLOWANCES = ("packages", "allow_compiled")
_UNTIL_FROZEN = (
    *("opens_at", "deadline", "auto_start", "team_size", "max_entries", "uploads_per_day"),
    *("limits", "k_factor", "format", "games_per_match", "budget", "swiss_rounds"),
    *("prize_places", "filler", "practice_per_day", *_ALLOWANCES),
)
# A ladder's results can be added up only while all its games are the same game.
_RESTARTING = ("players", "options")
_ON_OPEN_LADDERS = (
    *("name", "description", "max_entries", "uploads_per_day", "limits", "k_factor"),
    *("allow_reviews", *_ALLOWANCES),
)
# The limits that a bot loses games by exceeding.
_FAULTING = ("time_ms", "move_ms", "load_ms", "memory_mb")
OF_ONE_SEASON = ("name", "slug", "opens_at", "deadline")
SETTINGS = ("slug", "game", *_RESTARTING, *_UNTIL_FROZEN, *_ALWAYS)


class NeedsRestart(InvalidField):
    def __init__(self, field: str) -> None:
        super().__init__(
            field,
            f"{field} cannot be changed once there are entries, unless you confirm with `restart`: "
            "the ladder starts afresh, every entry is checked again, and entrants are told.",
        )


def create_competition(actor: User, **settings: Any) -> Competition:
    """Takes any of SETTINGS. The table size defaults to that of the game's open ladder."""
    if not access.can_create_competitions(actor):
        raise Refused("Only organisers can create a competition.")
    if unknown := settings.keys() - set(SETTINGS):
        raise TypeError(f"Not settings of a competition: {sorted(unknown)}")
    competition = Competition(**settings, creator=actor)
    if settings.get("players") is None and (game := installed_games.find(competition.game)):
        competition.players = game.ladder_players
    validate(competition, SETTINGS, given=SETTINGS)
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
    competition.rules = installed_games.get(competition.game).rules
    competition.ladder, competition.finals = Pool.objects.create(), Pool.objects.create()
    competition.save()
    set_k_factor(competition.ladder, competition.k_factor)
    add_house_bots(competition)


def changeable(competition: Competition) -> tuple[str, ...]:
    """The settings that can still be changed."""
    if not competition.has["finals"]:
        return _ON_OPEN_LADDERS
    if competition.is_frozen:
        return _ALWAYS
    return _ALWAYS + _UNTIL_FROZEN + _RESTARTING


def has_entries(competition: Competition) -> bool:
    return competition.entries.entrants().exists()


def update_competition(
    competition: Competition, actor: User, *, restart: bool = False, **settings: Any
) -> None:
    """Settings that are given with the value that they have are ignored.

    Once there are entries, `options` and `players` change only with `restart`.
    """
    with transaction.atomic():
        competition.lock()
        draft = Competition.objects.get(pk=competition.pk)
        for name, value in settings.items():
            if name not in SETTINGS:
                raise TypeError(f"Not a setting of a competition: {name}")
            setattr(draft, name, value)
        was_allowed, had_packages = competition.limits_in_force, set(competition.packages)
        validate(draft, SETTINGS, given=settings)
        changed = [name for name in settings if getattr(draft, name) != getattr(competition, name)]
        _check_changes(competition, draft, changed)
        if not restart and not competition.new_rules and has_entries(competition):
            for name in set(changed) & set(_RESTARTING):
                raise NeedsRestart(name)
        if changed:
            competition.audit(actor, "edit", _in_words(competition, draft, changed))
            _save_changes(competition, draft, changed, actor)
    competition.refresh_from_db()
    if (
        _allows_more(competition.limits_in_force, was_allowed)
        or set(competition.packages) - had_packages
    ):
        pardon_faults(competition.ladder)
    set_k_factor(competition.ladder, competition.k_factor)


def _allows_more(new: Limits, old: Limits) -> bool:
    return any(
        (getattr(new, name) or math.inf) > (getattr(old, name) or math.inf) for name in _FAULTING
    )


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
    return "once the finals have begun" if name in _UNTIL_FROZEN + _RESTARTING else "after creation"


def _save_changes(
    competition: Competition, draft: Competition, changed: list[str], actor: User
) -> None:
    draft.save(update_fields=[name for name in changed if name not in _RESTARTING])
    if set(changed) & set(_ALLOWANCES):
        allowances.follow_change(competition, draft)
    if not set(changed) & set(_RESTARTING):
        return
    competition.refresh_from_db()
    game = game_to_set_up(competition)
    options = _options_in_words(draft.options, game)
    reason = f"The organisers changed what is played, to {draft.players} seats with {options}."
    if competition.new_rules:
        reason = f"{restarting.rules_changed(game, competition.rules)} {reason}"
    ended = restarting.begin_new_ladder(competition, reason)
    if has_entries(competition):
        text = f"Ladder {restarting.ladder_number(competition)} begins. {reason}"
        competition.audit(actor, "restart-ladder", text)
    else:
        # While a competition is being set up, nobody misses a table of house bots.
        ended.delete()
    restarting.play_from_now_on(
        competition,
        reason,
        rules=competition.new_rules or competition.rules,
        **{name: getattr(draft, name) for name in _RESTARTING},
    )


def _options_in_words(options: dict[str, Any], game: games.Game | None) -> str:
    formats = {option.name: option.format for option in game.options} if game else {}
    chosen = (f"{name}={formats.get(name, str)(value)}" for name, value in options.items())
    return ", ".join(chosen) or "the usual options"


def _in_words(old: Competition, new: Competition, changed: list[str]) -> str:
    def value(competition: Competition, name: str) -> object:
        setting = getattr(competition, name)
        if name == "options":
            rules = old.rules if competition is old else old.new_rules or old.rules
            return _options_in_words(setting, installed_games.find(old.game, rules))
        if name == "limits":
            chosen = (f"{limit}={most}" for limit, most in setting.items() if most is not None)
            return ", ".join(chosen) or "the usual limits"
        if name == "packages":
            return ", ".join(setting) or "none"
        if isinstance(setting, bool):
            return "yes" if setting else "no"
        if isinstance(setting, datetime):
            return in_words(setting)
        return "none" if setting in (None, "") else setting

    return "; ".join(
        name if name == "description" else f"{name}: {value(old, name)} → {value(new, name)}"
        for name in changed
    )


def _require_future_deadline(competition: Competition) -> None:
    # Otherwise a slip in the date would start the finals, which cannot be undone.
    if competition.deadline and competition.deadline <= timezone.now():
        raise InvalidField("deadline", "The deadline must be in the future.")
