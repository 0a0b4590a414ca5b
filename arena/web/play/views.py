from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

import games
from arena.competitions import access
from arena.errors import Refused
from arena.matches.workers import capacity
from arena.play import sittings
from arena.play.models import OPEN, Sitting
from arena.play.showing import shown
from arena.web.errors import refusal_on
from arena.web.parameters import posted, signed_in, whole_number
from arena.web.play.forms import TableForm
from arena.web.replays.answers import json_answer
from games.records import RecordError


@login_required
def lobby(request: HttpRequest) -> HttpResponse:
    person, installed = signed_in(request), games.available()
    if not (game := installed.get(request.GET.get("game") or next(iter(installed)))):
        raise Http404("There is no such game.")
    bots = access.visible_bots(person).filter(game=game.name)
    first = bots.filter(pk=whole_number(request.GET, "bot") or 0).first()
    form = TableForm(posted(request), person, game, first)
    if form.is_valid():
        table = form.cleaned_data
        with refusal_on(form):
            new = sittings.sit_down(
                person, game, table["options"], table["opponents"], table["seat"]
            )
            return redirect("sitting", new.pk)
    own = person.sittings.order_by("-pk")
    context = {
        "games": installed.values(),
        "game": game,
        "form": form,
        "unfinished": own.filter(status__in=OPEN),
        "finished": own.filter(status=Sitting.Status.FINISHED)[:5],
    }
    return render(request, "play/lobby.html", context)


def _own(request: HttpRequest, sitting_id: int) -> Sitting:
    own = signed_in(request).sittings.exclude(status=Sitting.Status.LEFT)
    return get_object_or_404(own, pk=sitting_id)


@login_required
def table(request: HttpRequest, sitting_id: int) -> HttpResponse:
    sitting = _own(request, sitting_id)
    if sitting.match_id:
        return redirect("replay", sitting.match_id, 1)
    return render(request, "play/table.html", {"sitting": sitting})


@login_required
def state(request: HttpRequest, sitting_id: int) -> HttpResponse:
    """The table as the person sees it. A POST first plays their move."""
    sitting = _own(request, sitting_id)
    if "waiting" in request.GET and sitting.status == Sitting.Status.BOTS:
        return json_answer({"no_worker": not capacity()})
    notice = None
    try:
        if request.method == "POST":
            try:
                moves = whole_number(request.POST, "moves")
                sittings.move(
                    sitting, request.POST.get("action", ""), -1 if moves is None else moves
                )
            except Refused as refusal:
                sitting.refresh_from_db()
                notice = str(refusal)
        replay = sitting.match_id and reverse("replay", args=[sitting.match_id, 1])
        return json_answer({"table": shown(sitting), "notice": notice, "replay": replay})
    except (Refused, RecordError, games.SetupError) as error:
        return json_answer({"detail": str(error)}, status=410)


@login_required
@require_POST
def leave(request: HttpRequest, sitting_id: int) -> HttpResponse:
    sittings.leave(_own(request, sitting_id))
    return redirect("play")
