"""Co-organisers, announcements and the audit log."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from arena.competitions import access, organisers
from arena.competitions.models import Competition
from arena.rosters.members import find_account
from arena.web.competitions.layout import back_to, for_organisers, show
from arena.web.errors import refusal_as_message
from arena.web.paging import page_by_id
from arena.web.parameters import signed_in, whole_number


@require_POST
@for_organisers
def change_announcements(request: HttpRequest, competition: Competition) -> HttpResponse:
    with refusal_as_message(request):
        if (pk := whole_number(request.POST, "remove")) is not None:
            # A page that was left open may still list one that is gone.
            for announcement in competition.announcements.filter(pk=pk):
                organisers.remove_announcement(announcement, signed_in(request))
        else:
            organisers.announce(competition, signed_in(request), request.POST.get("text", ""))
            messages.success(request, "The announcement is on the competition's front page.")
    return back_to("manage", competition)


@require_POST
@for_organisers
def change_organisers(request: HttpRequest, competition: Competition) -> HttpResponse:
    actor = signed_in(request)
    with refusal_as_message(request):
        if (pk := whole_number(request.POST, "remove")) is not None:
            for user in competition.organisers.filter(pk=pk):
                organisers.remove_organiser(competition, actor, user)
        else:
            user = find_account(request.POST.get("username", ""))
            organisers.add_organiser(competition, actor, user)
    if not access.can_manage(actor, competition):
        return redirect("competitions:list")
    return back_to("manage", competition)


@for_organisers
def audit_log(request: HttpRequest, competition: Competition) -> HttpResponse:
    page = page_by_id(request, competition.audit_events.select_related("actor"), 50)
    return show(request, competition, "competitions/audit.html", page=page)
