"""The entries, and rulings on them. Each ruling shows what it would change before it is made."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from arena import lookups
from arena.competitions import entering, rechecks
from arena.competitions.membership import member_of
from arena.competitions.models import Competition, Entry
from arena.errors import Refused
from arena.finals import rejudging, rulings
from arena.finals.models import Rejudge
from arena.web.competitions.layout import back_to, for_organisers, show
from arena.web.errors import refusal_as_message, refusal_on
from arena.web.paging import page_by_number
from arena.web.parameters import posted, signed_in, whole_number


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=1000,
        help_text="It goes into the audit log.",
        widget=forms.Textarea({"rows": 2}),
    )


class RejudgeForm(ReasonForm):
    round_number = forms.IntegerField(label="Round", required=False, min_value=1)
    match = forms.IntegerField(label="Match number", required=False, min_value=1)


@for_organisers
def entries(request: HttpRequest, competition: Competition) -> HttpResponse:
    found = Entry.objects.filter(competition=competition).entrants().order_by("seeding", "pk")
    rows = list(found.select_related("bot__owner", "bot__playing", "frozen", "team"))
    if search := request.GET.get("q", "").strip():
        rows = [row for row in rows if search.casefold() in f"{row} {row.team or ''}".casefold()]
    page = page_by_number(request, rows, 100)
    unmended = rechecks.left_without_a_version(competition)
    return show(
        request, competition, "finals/entries.html", page=page, search=search, unmended=unmended
    )


@require_POST
@for_organisers
def withdraw(request: HttpRequest, competition: Competition, bot_id: int) -> HttpResponse:
    entry = lookups.entrant(competition, bot_id)
    with refusal_as_message(request):
        if "undo" in request.POST:
            entering.undo_withdrawal(entry, signed_in(request))
            messages.success(request, f"{entry} is back.")
        else:
            entering.withdraw(entry, signed_in(request))
            messages.success(request, f"{entry} is withdrawn.")
    return back_to("entries", competition)


@for_organisers
def rule(
    request: HttpRequest, competition: Competition, bot_id: int, disqualifying: bool
) -> HttpResponse:
    entry = lookups.entrant(competition, bot_id)
    owner = member_of(entry.bot.owner, competition)
    return _rule(request, entry, disqualifying, "entries", owner=owner)


@for_organisers
def rule_on_person(
    request: HttpRequest, competition: Competition, member_id: int, disqualifying: bool
) -> HttpResponse:
    member = get_object_or_404(competition.members, pk=member_id)
    return _rule(request, member, disqualifying, "people", is_person=True)


def _rule(
    request: HttpRequest, subject: rulings.Subject, disqualifying: bool, back: str, **context: Any
) -> HttpResponse:
    competition, form = subject.competition, ReasonForm(posted(request))
    apply, preview, outcome = (
        (rulings.disqualify, rulings.preview_disqualify, "disqualified")
        if disqualifying
        else (rulings.reinstate, rulings.preview_reinstate, "reinstated")
    )
    if form.is_valid():
        with refusal_on(form):
            _require_fresh_preview(request, competition)
            apply(subject, signed_in(request), form.cleaned_data["reason"])
            messages.success(request, f"{subject} is {outcome}.")
            return back_to(back, competition)
    # The browser's Back leads here when the ruling has been made.
    with refusal_as_message(request):
        context["latest_ruling"] = rulings.latest_ruling(competition)
        context |= {"changes": preview(subject), "entries": rulings.entries_of(subject)}
        if disqualifying:
            context["teammates"] = rulings.teammates_hit(subject)
            context["left_bare"] = [
                each.entry for each in context["changes"] if each.loses_every_game
            ]
        return show(
            request, competition, "finals/ruling.html", subject=subject, form=form, **context
        )
    return back_to(back, competition)


def _require_fresh_preview(request: HttpRequest, competition: Competition) -> None:
    if whole_number(request.POST, "after") not in (None, rulings.latest_ruling(competition)):
        raise Refused("The standings have changed since that preview. Check this one, and confirm.")


@for_organisers
def rejudges(request: HttpRequest, competition: Competition) -> HttpResponse:
    finalists = Entry.objects.filter(competition=competition).finalists()
    form = RejudgeForm(posted(request))
    form.fields["entry"] = forms.ModelChoiceField(
        finalists.select_related("bot__owner"), required=False, empty_label="Any"
    )
    if form.is_valid():
        with refusal_on(form):
            match = form.cleaned_data.pop("match")
            asked = rejudging.request_rejudge(
                competition, signed_in(request), matches=match and [match], **form.cleaned_data
            )
            return redirect("competitions:rejudge", competition.slug, asked.pk)
    earlier = competition.rejudges.select_related("requested_by")
    return show(request, competition, "finals/rejudges.html", form=form, rejudges=earlier)


@for_organisers
def rejudge(request: HttpRequest, competition: Competition, rejudge_id: int) -> HttpResponse:
    found = get_object_or_404(competition.rejudges, pk=rejudge_id)
    if request.method == "POST":
        decide = rejudging.apply_rejudge if "apply" in request.POST else rejudging.discard_rejudge
        with refusal_as_message(request):
            if "apply" in request.POST and found.status == Rejudge.Status.READY:
                _require_fresh_preview(request, competition)
            decide(found, signed_in(request))
            messages.success(request, f"The rejudge is {found.status}.")
        if found.status == Rejudge.Status.READY:
            return redirect("competitions:rejudge", competition.slug, found.pk)
        return back_to("rejudges", competition)
    return show(
        request,
        competition,
        "finals/rejudge.html",
        rejudge=found,
        latest_ruling=rulings.latest_ruling(competition),
        matches=found.tables.count(),
        played=found.pool.matches.filter(result__isnull=False).count(),
        preview=rejudging.preview_rejudge(found) if found.status == Rejudge.Status.READY else None,
    )
