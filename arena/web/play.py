"""Pages on which a person plays against bots."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

import games
from arena import lookups
from arena.accounts.models import User
from arena.competitions import access
from arena.errors import Refused
from arena.matches.waiting import why_waiting
from arena.matches.workers import capacity
from arena.play import hand_games
from arena.play.models import FINISHED, OPEN, HandGame
from arena.play.showing import known_actions, shown
from arena.submissions.models import Bot
from arena.web.errors import refusal_on
from arena.web.parameters import posted, signed_in, whole_number
from arena.web.replays import json_answer, why_no_rules
from bots import house
from games.records import RecordError

_USUAL_OPPONENTS = ("starter", "guide", "search")


class NewGameForm(forms.Form):
    """Who sits at the table, and the game's options."""

    def __init__(self, data: QueryDict | None, person: User, game: games.Game, first: Bot | None):
        super().__init__(data)
        self.game = game
        house_bots = house.names(game)
        self.own = {str(bot.pk): bot for bot in hand_games.own_opponents(person, game.name)}
        choices: list[Any] = [("House bots", [(f"house:{name}", name) for name in house_bots])]
        if self.own:
            choices.append(("Your bots", [(key, _name(bot)) for key, bot in self.own.items()]))
        usual = [f"house:{name}" for name in _USUAL_OPPONENTS if name in house_bots]
        if first:
            usual.insert(0, f"house:{first.name}" if first.is_house else str(first.pk))
        for number in range(1, game.players[-1]):
            needed = number < game.players[0]
            self.fields[f"opponent_{number}"] = forms.ChoiceField(
                label=f"Opponent {number}",
                choices=choices if needed else [("", "Nobody"), *choices],
                required=needed,
                initial=usual[(number - 1) % len(usual)] if number < game.ladder_players else "",
            )
        self.fields["place"] = forms.ChoiceField(
            label="You play",
            choices=[("", "In any seat"), ("first", "First"), ("last", "Last")],
            required=False,
        )
        for option in game.options:
            initial = option.format(game.ladder_options.get(option.name, option.default))
            self.fields[f"option_{option.name}"] = _option_field(option, initial)

    def opponent_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("opponent_")]

    def option_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("option_")]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["options"] = {}
        for option in self.game.options:
            try:
                data["options"][option.name] = option.parse(data.get(f"option_{option.name}", ""))
            except games.SetupError as error:
                self.add_error(f"option_{option.name}", str(error))
        chosen = filter(None, (data.get(field.name) for field in self.opponent_fields()))
        data["opponents"] = [self.own.get(key) or key.removeprefix("house:") for key in chosen]
        data["seat"] = {"first": 0, "last": len(data["opponents"])}.get(data.get("place", ""))
        return data


def _name(bot: Bot) -> str:
    competition = bot.entry.competition
    # Teammates may give their bots one name.
    name = str(bot) if bot.entry.team_id else bot.name
    return f"{name} ({competition.name})" if competition.has["front_page"] else name


def _option_field(option: games.Option, initial: str) -> forms.Field:
    label = option.name.replace("_", " ").capitalize()
    field = forms.CharField(label=label, help_text=option.help, initial=initial, required=False)
    if isinstance(option, games.Choice):
        field.widget = forms.Select(choices=[(choice, choice) for choice in option.choices])
    elif isinstance(option, games.Flag):
        field.widget = forms.Select(choices=[("false", "no"), ("true", "yes")])
    return field


@login_required
def lobby(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    game = lookups.visible_game(person, request.GET.get("game"))
    bots = access.visible_bots(person).filter(game=game.name)
    first = bots.filter(pk=whole_number(request.GET, "bot") or 0).first()
    form = NewGameForm(posted(request), person, game, first)
    if form.is_valid():
        table = form.cleaned_data
        with refusal_on(form):
            new = hand_games.start(
                person, game, table["options"], table["opponents"], table["seat"]
            )
            return redirect("hand-game", new.pk)
    own = person.hand_games.order_by("-pk")
    context = {
        "games": access.visible_games(person).values(),
        "game": game,
        "form": form,
        "unfinished": own.filter(OPEN),
        "finished": own.filter(FINISHED)[:5],
    }
    return render(request, "play/lobby.html", context)


def _own(request: HttpRequest, hand_game_id: int) -> HandGame:
    own = signed_in(request).hand_games.select_related("match")
    hand_game = get_object_or_404(own, pk=hand_game_id)
    # One whose rules have gone was left by the site, and its table still says why.
    if hand_game.left and not why_no_rules(hand_game.game, hand_game.rules):
        raise Http404
    return hand_game


@login_required
def table(request: HttpRequest, hand_game_id: int) -> HttpResponse:
    hand_game = _own(request, hand_game_id)
    if hand_game.status == HandGame.Status.FINISHED:
        return redirect("replay", hand_game.match_id, 1)
    return render(request, "play/table.html", {"hand_game": hand_game})


@login_required
def state(request: HttpRequest, hand_game_id: int) -> HttpResponse:
    """The table as the person sees it. A POST first plays their move."""
    hand_game = _own(request, hand_game_id)
    if why := why_no_rules(hand_game.game, hand_game.rules):
        return json_answer({"detail": why}, status=410)
    if "waiting" in request.GET and (turn := hand_game.match) and turn.is_open:
        return json_answer({"no_worker": not capacity(), "why": why_waiting(turn)})
    since = whole_number(request.GET, "since") or 0
    try:
        notice = _move(hand_game, request.POST) if request.method == "POST" else None
        table, replay = shown(hand_game, since), None
        if table.status == HandGame.Status.FINISHED:
            replay = reverse("replay", args=[hand_game.match_id, 1])
        # Signing in again changes the token, and a table stays open for longer than most pages.
        token = get_token(request)
        return json_answer({"table": table, "notice": notice, "replay": replay, "token": token})
    except (Refused, RecordError, games.SetupError) as error:
        return json_answer({"detail": str(error)}, status=410)


def _move(hand_game: HandGame, sent: QueryDict) -> str | None:
    """Plays the move, or says why not."""
    action, moves = sent.get("action", ""), whole_number(sent, "moves")
    moves = -1 if moves is None else moves
    try:
        hand_games.move(hand_game, action, moves)
    except Refused as refusal:
        # A browser that heard no answer sends its move again, though the first may have arrived.
        # Only what the seat knows is compared, or this would confirm a guess at a sealed move.
        has_arrived = "again" in sent and known_actions(hand_game)[moves : moves + 1] == [action]
        return None if has_arrived else str(refusal)
    return None


@login_required
@require_POST
def leave(request: HttpRequest, hand_game_id: int) -> HttpResponse:
    hand_games.leave(_own(request, hand_game_id))
    return redirect("play")
