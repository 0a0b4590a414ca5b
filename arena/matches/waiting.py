"""What an open match waits for, in words for the person who waits with it."""

import math

import msgspec
from django.db.models import Q
from django.db.models.functions import Now
from django.template.defaultfilters import pluralize
from django.utils.timezone import now

from arena import installed_games
from arena.matches import pace, runtime
from arena.matches.claims import claimable
from arena.matches.models import RATED, Match, Priority
from arena.matches.workers import live_workers
from bots.match import Limits

NO_WORKER = "No worker is running, so nothing is played. Tell whoever runs this site."
NOT_INSTALLED = "The game {} is no longer installed. Tell whoever runs this site."
RULES_CHANGED = "The game's rules have changed, and play waits for the organisers."
PAUSED = "The organisers have paused play."


def is_being_played(match: Match) -> bool:
    return Match.objects.filter(
        pk=match.pk, status=Match.Status.RUNNING, held_until__gt=Now()
    ).exists()


def why_waiting(match: Match) -> str:
    if is_being_played(match):
        return "It is being played."
    if not installed_games.find(match.game):
        return NOT_INSTALLED.format(match.game)
    if not installed_games.find(match.game, match.rules):
        return RULES_CHANGED
    if match.pool and match.pool.paused:
        return PAUSED
    if not live_workers().exists():
        return f"{NO_WORKER} {_place_in_queue(match)}"
    if shortage := runtime.shortage(match.packages.split()):
        return f"{shortage} Tell the organisers."
    if match.status == Match.Status.RUNNING or match.failures:
        return "The site's last attempt to play it broke off, so it is played again."
    if match.attempt and Priority.SLOW_TO_START <= match.priority < Priority.BACKGROUND:
        return "It gave way to quicker matches, and will start again. No bot is at fault."
    return f"Waiting for a worker. {_place_in_queue(match)}"


def how_long(match: Match) -> str:
    """Empty unless its clock is long. House bots that are given by name are taken to be quick."""
    limits = msgspec.convert(match.limits, Limits)
    if not (seconds := pace.long_clock(match.game, match.players, match.options, limits)):
        return ""
    thinkers = max(1, match.seats.exclude(version=None).count())
    longest = _until_cut_short(match, seconds * thinkers)
    words = f"The clock is long: if all of it is used, this takes about {pace.roughly(longest)}."
    if longest < match.games * seconds * thinkers:
        words += " It then ends before all its games are played."
    if match.status == Match.Status.RUNNING and match.started_at:
        words += f" It began {pace.roughly((now() - match.started_at).total_seconds())} ago."
    return words


def _until_cut_short(match: Match, seconds_a_game: float) -> float:
    if match.kind in RATED:
        return match.games * seconds_a_game
    games = min(match.games, match.players)
    if match.priority < Priority.BACKGROUND:
        games = min(games, math.ceil(pace.PLENTY_SECONDS / seconds_a_game))
        return min(games * seconds_a_game, pace.LONGEST_SECONDS)
    return games * seconds_a_game


def _place_in_queue(match: Match) -> str:
    """Parties take turns, so only its own earlier matches, and new requests, are counted."""
    earlier = Q(priority=match.priority, party=match.party, pk__lt=match.pk)
    sooner = Q(priority__lt=min(match.priority, Priority.SLOW_TO_START))
    waiting = claimable().filter(installed_games.playable_under_its_rules())
    if not (ahead := waiting.filter(sooner | earlier).count()):
        return "No match is ahead in the queue."
    return f"{ahead:,} match{pluralize(ahead, ' is,es are')} ahead in the queue."
