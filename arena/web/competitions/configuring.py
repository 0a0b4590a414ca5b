"""Creating, editing and copying a competition."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena import installed_games
from arena.accounts.models import User
from arena.competitions import access, configuring
from arena.competitions.models import Competition
from arena.lifecycle.seasons import copy_competition
from arena.web.competitions.layout import back_to, for_organisers, show
from arena.web.competitions.settings_form import NameForm, SettingsForm
from arena.web.errors import refusal_on
from arena.web.parameters import posted, signed_in


def _creator(request: HttpRequest) -> User:
    user = signed_in(request)
    if not access.can_create_competitions(user):
        raise PermissionDenied("Only organisers create competitions. Ask whoever runs this site.")
    return user


def _is_only_typed(request: HttpRequest) -> bool:
    """The form's script sends it as it is typed, to show what it would mean. Nothing is saved."""
    return request.method == "POST" and "HX-Request" in request.headers


def _outlook(request: HttpRequest, form: SettingsForm) -> HttpResponse:
    return render(request, "lifecycle/outlook.html", {"outlook": form.outlook()})


@login_required
def create(request: HttpRequest) -> HttpResponse:
    user, game = _creator(request), installed_games.get_or_404(request.GET.get("game"))
    blank = Competition(
        game=game.name, players=game.ladder_players, options=game.ladder_options, max_entries=1
    )
    if "choose-game" in request.POST:
        form = SettingsForm(None, blank)
        form.take_over(request.POST)
    else:
        form = SettingsForm(posted(request), blank)
    if _is_only_typed(request):
        return _outlook(request, form)
    if form.is_valid():
        with refusal_on(form):
            competition = configuring.create_competition(user, **form.settings())
            messages.success(request, f"{competition} is ready. Now invite the entrants.")
            return back_to("manage", competition)
    return render(
        request,
        "competitions/create.html",
        {"form": form, "games": installed_games.by_name().values()},
    )


@for_organisers
def edit(request: HttpRequest, competition: Competition) -> HttpResponse:
    installed_games.get_or_404(competition.game)
    form = SettingsForm(posted(request), competition)
    if _is_only_typed(request):
        return _outlook(request, form)
    if form.is_valid():
        with refusal_on(form):
            user, restart = signed_in(request), "restart" in request.POST
            try:
                configuring.update_competition(
                    competition, user, restart=restart, **form.settings()
                )
            except configuring.NeedsRestart:
                form.asks_to_restart = True
            else:
                messages.success(request, "The settings are saved.")
                return back_to("settings", competition)
    return show(
        request,
        competition,
        "competitions/settings.html",
        form=form,
        has_entries=configuring.has_entries(competition),
    )


@for_organisers
def copy(request: HttpRequest, competition: Competition) -> HttpResponse:
    user, form = _creator(request), NameForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            season, left_out = copy_competition(competition, user, **form.cleaned_data)
            messages.success(request, f"{season} is ready. Check its settings.")
            for sentence in left_out:
                messages.warning(request, sentence)
            return back_to("settings", season)
    return show(request, competition, "competitions/copy.html", form=form)
