"""The list of competitions, and the front page of one."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena import lookups
from arena.competitions import access, deadlines, rechecks
from arena.competitions.membership import member_of
from arena.competitions.models import Entry
from arena.filters import CompetitionFilter
from arena.finals import formats
from arena.web import kit
from arena.web.competitions.layout import show
from arena.web.paging import page_by_id
from arena.web.parameters import filtered


def competition_list(request: HttpRequest) -> HttpResponse:
    events = access.visible_competitions(request.user).events()
    filters = filtered(request, CompetitionFilter, events)
    page, shown = page_by_id(request, filters.qs, size=24), filters.form.cleaned_data["show"]
    entries = Entry.objects.filter(competition__in=page.rows, bot__retired_at=None).entrants()
    counts = dict(entries.values_list("competition").annotate(Count("pk")))
    groups = list(filters.groups())
    context = {
        "page": page,
        "cards": [(each, counts.get(each.pk, 0)) for each in page],
        "shown": shown if shown in groups else "",
        "filters": groups,
        "can_create": access.can_create_competitions(request.user),
    }
    return render(request, "competitions/list.html", context)


def detail(request: HttpRequest, slug: str) -> HttpResponse:
    competition = lookups.visible_competition(request.user, slug)
    if not competition.has["front_page"]:
        return redirect("ladder", slug)
    member = member_of(request.user, competition)
    if request.headers.get("HX-Request"):
        context = {"competition": competition, "member": member}
        return render(request, "competitions/detail_poll.html", context)
    entries = Entry.objects.of(member) if member else Entry.objects.none()
    entries = entries.select_related("bot__owner", "bot__playing", "frozen").order_by("pk")
    active = sum(entry.bot.retired_at is None for entry in entries)
    deadline = deadlines.deadline_for(competition, member)
    return show(
        request,
        competition,
        "competitions/detail.html",
        member=member,
        entries=entries,
        unmended=rechecks.left_without_a_version(competition),
        has_room=not competition.max_entries or active < competition.max_entries,
        is_open=deadlines.why_closed(competition, member) is None,
        extension=deadline if deadline != competition.closes_at else None,
        teammates=member.team.members.select_related("user") if member and member.team else [],
        announcements=competition.announcements.all()[:50],
        kit=None if competition.is_frozen else kit.instructions(request, competition),
        tie_breaks=formats.FORMATS[competition.format].tie_breaks,
    )
