"""Who takes part: the list, one person's place, and personal codes."""

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from arena.competitions.models import Competition
from arena.rosters import members
from arena.web.competitions.layout import back_to, for_organisers, show
from arena.web.edit_forms import EditForm
from arena.web.errors import refusal_as_message, refusal_on
from arena.web.local_time import LocalTimeField
from arena.web.paging import page_by_number
from arena.web.parameters import posted, signed_in

_SEARCHED = ("name", "student_id", "email", "user__username", "team__name")


class MemberForm(EditForm):
    extension = LocalTimeField("Extension", "Their team shares it, and the finals wait for it.")
    team = forms.CharField(max_length=60, required=False, help_text="A new name makes a new team.")
    account = forms.CharField(
        max_length=150,
        required=False,
        help_text="Their username here. Empty it to free the place and make a new personal code. "
        "Bots, marks and rulings stay with the account.",
    )


@for_organisers
def people(request: HttpRequest, competition: Competition) -> HttpResponse:
    found = competition.members.select_related("user", "team")
    if search := request.GET.get("q", "").strip():
        terms = [(f"{name}__icontains", search) for name in _SEARCHED]
        found = found.filter(Q(*terms, _connector=Q.OR))
    return show(
        request,
        competition,
        "rosters/people.html",
        page=page_by_number(request, list(found), 100),
        search=search,
        has_roster=competition.members.filter(on_roster=True).exists(),
        waiting=competition.members.filter(on_roster=True, user=None).count(),
    )


@for_organisers
def person(request: HttpRequest, competition: Competition, member_id: int) -> HttpResponse:
    member, actor = competition.members.filter(pk=member_id).first(), signed_in(request)
    if member is None:
        # Also when a person who had joined takes their row of the roster.
        messages.warning(request, "That person is no longer in this list, so nothing was changed.")
        return back_to("people", competition)
    if "remove" in request.POST:
        with refusal_as_message(request):
            members.remove(member, actor)
        return back_to("people", competition)
    initial = {"team": str(member.team or ""), "account": str(member.user or "")}
    form = MemberForm(posted(request), initial=initial | {"extension": member.extension})
    form.fields["extension"].disabled = competition.is_frozen
    form.fields["team"].disabled = competition.is_frozen or competition.team_size < 2
    form.fields["account"].disabled = not member.on_roster
    if form.is_valid():
        with refusal_on(form):
            former = member.user
            members.change(member, actor, form.edits())
            messages.success(request, f"The changes to {member} are saved.")
            if former and competition.members.filter(user=former).exclude(pk=member.pk).exists():
                messages.warning(
                    request,
                    f"The bots, marks and rulings of {former} are now in a row of their own, off "
                    "the roster. If that is a mistake, enter the account again.",
                )
            return back_to("people", competition)
        member.refresh_from_db()
    return show(request, competition, "rosters/person.html", member=member, form=form)


@for_organisers
def slips(request: HttpRequest, competition: Competition) -> HttpResponse:
    return show(
        request,
        competition,
        "rosters/slips.html",
        members=competition.members.filter(on_roster=True, user=None),
        address=request.build_absolute_uri(reverse("competitions:join")),
    )
