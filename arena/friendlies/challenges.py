"""Single unrated matches. The caller decides whether the user may play these versions."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import cycle, islice

from django.db.models import Q

from arena.accounts.models import User
from arena.errors import Refused
from arena.friendlies import quotas
from arena.matches.models import OPEN, Match
from arena.matches.queue import MatchSettings, create_match
from arena.ratings.batches import usual_opponents
from arena.submissions.models import Version
from arena.submissions.versions import clean_upload, draft_version
from bots import house
from bots.submission.compiled import refusal

DEFAULT_GAMES = 24
MOST_GAMES = 120
_GAMES_PER_SEAT_IN_A_TRY = 3


def try_code(
    user: User, settings: MatchSettings, players: int, filename: str, data: bytes
) -> Match:
    """A short match against house bots for code that has not been submitted. It is position 0."""
    upload = clean_upload(filename, data)
    if not settings.allow_compiled and (why := refusal(upload.submission, "This competition")):
        raise Refused(why)
    with _quota(quotas.TRIES, user, Match.Kind.TRY):
        version = draft_version(user, settings.game, upload)
        seats = _filled([version], settings, players)
        games = players * _GAMES_PER_SEAT_IN_A_TRY
        return create_match(Match.Kind.TRY, settings, seats, games, requested_by=user)


def challenge(
    user: User,
    settings: MatchSettings,
    players: int,
    version: Version,
    opponents: Sequence[Version | str],
    games: int | None = None,
) -> Match:
    """An opponent is a version or a house bot's name. House bots take the seats left over."""
    games = DEFAULT_GAMES if games is None else games
    if not 1 <= games <= MOST_GAMES:
        raise Refused(f"A challenge has 1 to {MOST_GAMES} games.")
    if len(opponents) >= players:
        raise Refused(f"The table has {players} seats, so choose at most {players - 1} opponents.")
    seats = _filled([version, *opponents], settings, players)
    for player in seats:
        check_playable(player, settings)
    with _quota(quotas.CHALLENGES, user, Match.Kind.CHALLENGE):
        return create_match(Match.Kind.CHALLENGE, settings, seats, games, requested_by=user)


def check_playable(player: Version | str, settings: MatchSettings) -> None:
    if isinstance(player, str):
        names = house.names(settings.installed_game())
        if player not in names:
            raise Refused(f"There is no such house bot. There are: {', '.join(names)}.")
    elif player.bot.game != settings.game:
        raise Refused(f"{player.label} plays another game.")
    elif player.status != Version.Status.READY:
        raise Refused(f"{player.label} has not passed its check, so it cannot play.")
    elif player.source_id is None:
        raise Refused(f"The source of {player.label} has been deleted.")


def _filled(
    seats: list[Version | str], settings: MatchSettings, players: int
) -> list[Version | str]:
    fillers = cycle(usual_opponents(settings.installed_game()))
    return [*seats, *islice(fillers, players - len(seats))]


def _quota(quota: quotas.Quota, user: User, kind: Match.Kind) -> AbstractContextManager[None]:
    requests = Match.objects.filter(requested_by=user, kind=kind)
    return quotas.within(quota, user, requests, Q(status__in=OPEN))
