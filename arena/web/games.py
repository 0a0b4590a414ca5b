"""The games' rules, and their house bots' source."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

import games
from arena import installed_games, lookups
from arena.competitions import access
from arena.competitions.models import Competition
from arena.ladders.open import open_ladders
from arena.web.matches import recent_match
from arena.web.parameters import whole_number
from bots import house


def game_list(request: HttpRequest) -> HttpResponse:
    ladders = {ladder.game: ladder for ladder in open_ladders()}
    shown = [
        (game, ladders.get(name), recent_match(ladders[name]) if name in ladders else None)
        for name, game in access.visible_games(request.user).items()
    ]
    return render(request, "games/list.html", {"games": shown})


def _ladder_of(game: str) -> Competition | None:
    return next((ladder for ladder in open_ladders() if ladder.game == game), None)


def rules(request: HttpRequest, name: str) -> HttpResponse:
    game = lookups.visible_game(request.user, name)
    asked = whole_number(request.GET, "rules") if request.GET.get("rules") else game.rules
    try:
        shown, page = _rules_page(game, asked)
    except games.RulesNotInstalled as error:
        return render(request, "games/no_rules.html", {"game": game, "why": error}, status=404)
    context = {
        "game": game,
        "shown": shown,
        "is_earlier": shown.rules != game.rules,
        "has_latest_text": shown.rules_file.resolve() == game.rules_file.resolve(),
        "versions": sorted(set(installed_games.rules_of(game)), reverse=True),
        # The page has a heading of its own.
        "rules": page.partition("\n")[2] if page.startswith("# ") else page,
        "ladder": _ladder_of(game.name),
        "house_bots": [(bot, house.is_public(game, bot)) for bot in house.names(game)],
    }
    return render(request, "games/rules.html", context)


def _rules_page(game: games.Game, version: int | None) -> tuple[games.Game, str]:
    if version is None:
        raise games.RulesNotInstalled("A version of the rules is a whole number, such as 1.")
    shown = game.under_rules(version)
    if not shown.rules_file.is_file():
        raise games.RulesNotInstalled(f"The text of version {version} is not installed.")
    return shown, shown.rules_page()


def house_bot(request: HttpRequest, game: str, name: str) -> HttpResponse:
    installed = lookups.visible_game(request.user, game)
    if name not in house.names(installed):
        raise Http404
    if not house.is_public(installed, name):
        raise PermissionDenied(f"The source of {name} is secret: it is there to be beaten.")
    files = house.submission(installed, name).files
    sources = {path: files[path].decode() for path in sorted(files) if path.endswith(".py")}
    context = {
        "game": installed,
        "name": name,
        "sources": sources.items(),
        "ladder": _ladder_of(game),
    }
    return render(request, "games/house_bot.html", context)
