from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from arena.matches import queue
from arena.matches.models import KEPT_FOR_EVER, Match
from arena.submissions.admin import ChangeOnlyAdmin

_LISTED = ("id", "kind", "game", "status", "games", "failures", "worker", "created_at")


@admin.register(Match)
class MatchAdmin(ChangeOnlyAdmin):
    list_display = _LISTED
    list_filter = ["status", "kind"]
    # Not the seed: it would tell the deals of matches still to come.
    fields = readonly_fields = (
        *_LISTED,
        "options",
        "limits",
        "packages",
        "attempt",
        "error",
        "seconds",
    )
    actions = ["retry", "cancel"]

    @admin.action(description="Play failed matches again")
    def retry(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self.message_user(request, f"Matches queued again: {queue.retry(matches)}.")

    @admin.action(description="Cancel, but for checks and a competition's own matches")
    def cancel(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        loose = matches.exclude(kind__in=[Match.Kind.CHECK, *KEPT_FOR_EVER])
        self.message_user(request, f"Matches cancelled: {queue.cancel(loose)}.")
