"""An entrant's way in: codes and teams."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from arena import lookups
from arena.accounts.models import User
from arena.competitions import membership, teams
from arena.competitions.models import Competition, Member
from arena.competitions.texts import clean_code
from arena.errors import Refused
from arena.web.competitions.layout import back_to
from arena.web.errors import refusal_as_message, refusal_on
from arena.web.parameters import posted, signed_in


class JoinForm(forms.Form):
    code = forms.CharField(
        max_length=40,
        help_text="The competition's join code, or your personal one. Organisers hand them out.",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )


@login_required
def join_with_code(request: HttpRequest) -> HttpResponse:
    """The code alone finds the competition, which the reader may not be able to see yet."""
    form = JoinForm(posted(request), initial={"code": request.GET.get("code", "")})
    competition, row = _opened_by(form["code"].value() or "", signed_in(request))
    if form.is_valid():
        with refusal_on(form):
            if competition is None:
                raise Refused("That code is wrong, or has been used already.")
            membership.join(signed_in(request), competition, form.cleaned_data["code"])
            as_whom = f" as {row.name or row}" if row else ""
            messages.success(request, f"You have joined {competition}{as_whom}.")
            return back_to("detail", competition)
    context = {"form": form, "invited_to": competition, "row": row}
    return render(request, "competitions/join.html", context)


def _opened_by(code: str, user: User) -> tuple[Competition | None, Member | None]:
    if not (code := clean_code(code)):
        return None, None
    # Their own code still works, should they follow its link again.
    if row := Member.objects.filter(Q(user=None) | Q(user=user), code=code, on_roster=True).first():
        return row.competition, row
    by_code = Competition.objects.filter(admission=Competition.Admission.CODE, join_code=code)
    return by_code.first(), None


@require_POST
@login_required
def team(request: HttpRequest, slug: str) -> HttpResponse:
    competition, user = lookups.visible_competition(request.user, slug), signed_in(request)
    with refusal_as_message(request):
        if "name" in request.POST:
            made = teams.create_team(user, competition, request.POST["name"])
            messages.success(request, f"You have founded {made}. Give its code to your teammates.")
        elif "code" in request.POST:
            joined = teams.join_team(user, competition, request.POST["code"])
            messages.success(request, f"You have joined {joined}.")
        elif "leave" in request.POST:
            teams.leave_team(user, competition)
            messages.success(request, "You have left the team, and taken your own bots with you.")
    return back_to("detail", competition)
