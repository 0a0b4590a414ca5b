"""What a competition's pages share: who may open them, and the heading and tabs around them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena import installed_games, lookups
from arena.competitions import access
from arena.competitions.models import Competition

View = Callable[..., HttpResponse]


def for_organisers(view: View) -> View:
    """The view gets the competition in place of its slug."""

    @login_required
    @wraps(view)
    def checked(request: HttpRequest, slug: str, **named: Any) -> HttpResponse:
        return view(request, lookups.managed_competition(request.user, slug), **named)

    return checked


def show(
    request: HttpRequest, competition: Competition, template: str, **context: Any
) -> HttpResponse:
    layout = {
        "competition": competition,
        "game": installed_games.find(competition.game),
        "manages": access.can_manage(request.user, competition),
    }
    return render(request, template, layout | context)


def back_to(page: str, competition: Competition) -> HttpResponse:
    return redirect(f"competitions:{page}", competition.slug)
