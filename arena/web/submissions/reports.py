"""How one version has played: its statistics and its faults."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from arena import lookups
from arena.competitions import access
from arena.filters import ANY_FAULT, FAULT_CHOICES, with_fault
from arena.matches.faults import faults_of
from arena.web.paging import page_by_id
from arena.web.submissions.bots import rated_versions, recent_matches, rights

# Each has a log to unpack.
_MATCHES_PER_PAGE = 200
# A bot can make up a new cause in every game.
_GROUPS_SHOWN = 30


def statistics(request: HttpRequest, bot_id: int, number: int) -> HttpResponse:
    bot = lookups.visible_bot(request.user, bot_id)
    context = rights(request, bot) | {
        "version": get_object_or_404(rated_versions(request, bot), number=number),
        "shows_ladder": access.can_see_ladder(request.user, bot.entry.competition),
        "matches": recent_matches(request, bot, number),
    }
    return render(request, "submissions/statistics.html", context)


def faults(request: HttpRequest, bot_id: int, number: int) -> HttpResponse:
    bot = lookups.visible_bot(request.user, bot_id)
    if not access.can_inspect(request.user, bot):
        raise PermissionDenied("A bot's tracebacks are for its owner.")
    version = get_object_or_404(bot.versions, number=number)
    kind = request.GET.get("fault", "")
    kind = kind if kind in dict(FAULT_CHOICES) else ANY_FAULT
    matches = with_fault(access.visible_matches(request.user), kind, bot.pk, number)
    page = page_by_id(request, matches.only("pk"), _MATCHES_PER_PAGE)
    found = faults_of(version, [match.pk for match in page])
    groups = [group for group in found.groups if kind in (group.kind, ANY_FAULT)]
    context = rights(request, bot) | {
        "version": version,
        "shows_ladder": access.can_see_ladder(request.user, bot.entry.competition),
        "fault": kind,
        "fault_choices": FAULT_CHOICES,
        "page": page,
        "groups": groups[:_GROUPS_SHOWN],
        "rarer": len(groups[_GROUPS_SHOWN:]),
        "expired": [each for each in found.expired.items() if kind in (each[0], ANY_FAULT)],
        "unlogged": [each for each in found.unlogged.items() if kind in (each[0], ANY_FAULT)],
    }
    return render(request, "submissions/faults.html", context)
