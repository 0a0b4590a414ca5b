"""Read-only but for retiring a bot and hiding its source: versions are immutable."""

from django.contrib import admin
from django.http import HttpRequest

from arena.submissions.models import Bot, Version


class ChangeOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For rows that only the site's own functions may make or remove."""

    show_full_result_count = False
    ordering = ["-pk"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Bot)
class BotAdmin(ChangeOnlyAdmin):
    list_display = ["name", "owner", "game", "is_public", "retired_at"]
    list_filter = ["is_house", "is_draft"]
    search_fields = ["name", "owner__username"]
    fields = ["name", "is_public", "retired_at", "owner", "game", "playing", "created_at"]
    readonly_fields = ["name", "owner", "game", "playing", "created_at"]


@admin.register(Version)
class VersionAdmin(ChangeOnlyAdmin):
    list_display = ["label", "status", "created_at"]
    list_filter = ["status"]
    list_select_related = ["bot__owner"]
    search_fields = ["bot__name", "bot__owner__username"]
    fields = readonly_fields = ("bot", "number", "filename", "note", "status", "message")
