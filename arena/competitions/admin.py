"""Only for finding competitions. An operator can manage any of them from its own pages."""

from django.contrib import admin
from django.http import HttpRequest

from arena.competitions.models import Competition
from arena.submissions.admin import ChangeOnlyAdmin


@admin.register(Competition)
class CompetitionAdmin(ChangeOnlyAdmin):
    list_display = ["slug", "name", "game", "format", "status", "alert"]
    list_filter = ["status", "is_open_ladder"]
    search_fields = ["slug", "name"]
    fields = ["slug", "name", "game", "format", "status", "alert", "organisers"]

    def has_change_permission(self, request: HttpRequest, obj: Competition | None = None) -> bool:
        return False
