"""Finding what an address names, for pages and API alike.

What the user may not see is not found. What they may see but not use is denied, with the reason.
"""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

import games
from arena import installed_games
from arena.competitions import access
from arena.competitions.access import AnyUser
from arena.competitions.models import Competition, Entry
from arena.ladders.open import open_ladder
from arena.matches.models import Match, Seat
from arena.reviews.access import own_seats
from arena.submissions.models import Bot, Version


def site_address(request: HttpRequest) -> str:
    """The scheme and host by which people reach the site."""
    return settings.ARENA_URL or f"{request.scheme}://{request.get_host()}"


def visible_game(user: AnyUser, name: str | None) -> games.Game:
    """Without a name, the first game."""
    game = installed_games.get_or_404(name)
    if game.name not in access.visible_games(user):
        raise Http404("There is no such game.")
    return game


def visible_competition(user: AnyUser, slug: str) -> Competition:
    if isinstance(user, access.Audience) and user.competition.slug == slug:
        return user.competition
    return get_object_or_404(access.visible_competitions(user), slug=slug)


def managed_competition(user: AnyUser, slug: str) -> Competition:
    competition = visible_competition(user, slug)
    if not access.can_manage(user, competition):
        raise PermissionDenied("This is for the competition's organisers.")
    return competition


def ladder_of_game(user: AnyUser, game: str) -> Competition:
    """Its slug is not the game's name if a competition had that first."""
    return open_ladder(visible_game(user, game).name)


def with_visible_ladder(user: AnyUser, slug: str) -> Competition:
    competition = visible_competition(user, slug)
    if not access.can_see_ladder(user, competition):
        raise PermissionDenied("This ladder is hidden.")
    return competition


def with_restartable_ladder(user: AnyUser, slug: str) -> Competition:
    competition = managed_competition(user, slug)
    if not access.can_restart_ladder(user, competition):
        raise PermissionDenied("Only an operator can restart an open ladder.")
    return competition


def entrant(competition: Competition, bot_id: int) -> Entry:
    return get_object_or_404(Entry.objects.entrants(), competition=competition, bot__pk=bot_id)


def visible_bot(user: AnyUser, bot_id: int | None) -> Bot:
    related = ["owner", "playing", "entry__competition__ladder", "entry__team"]
    return get_object_or_404(access.visible_bots(user).select_related(*related), pk=bot_id)


def own_bot(user: AnyUser, bot_id: int | None) -> Bot:
    bot = visible_bot(user, bot_id)
    if not access.can_edit_bot(user, bot):
        raise PermissionDenied("This is for the bot's owner and their team.")
    return bot


def readable_version(user: AnyUser, bot_id: int, number: int) -> Version:
    bot = visible_bot(user, bot_id)
    if not access.can_see_source(user, bot):
        raise PermissionDenied("The source of this bot is private.")
    return get_object_or_404(bot.versions, number=number)


def reviewable_version(user: AnyUser, bot_id: int, number: int) -> Version:
    bot = visible_bot(user, bot_id)
    if not access.can_inspect(user, bot):
        raise PermissionDenied("A bot's reviews are for its owner.")
    return get_object_or_404(bot.versions, number=number)


def visible_match(user: AnyUser, match_id: int) -> Match:
    return get_object_or_404(access.visible_matches(user), pk=match_id)


def unsealed_match(user: AnyUser, match_id: int) -> Match:
    match = visible_match(user, match_id)
    if match.sealed:
        raise PermissionDenied("These games stay secret while other matches use the same deals.")
    return match


def match_with_own_seats(user: AnyUser, match_id: int) -> tuple[Match, list[Seat]]:
    match = unsealed_match(user, match_id)
    if not (seats := own_seats(user, match)):
        raise PermissionDenied("A review is of your own play, and none of these players is yours.")
    return match, seats
