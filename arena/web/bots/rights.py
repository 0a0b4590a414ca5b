"""What the pages of a bot show and offer to their reader."""

from typing import Any

from django.http import HttpRequest

from arena.competitions import access
from arena.competitions.deadlines import why_closed
from arena.competitions.membership import member_of
from arena.competitions.models import Entry
from arena.submissions.models import Bot


def rights(request: HttpRequest, bot: Bot) -> dict[str, Any]:
    is_mine = access.can_edit_bot(request.user, bot)
    can_change = is_mine and _takes_changes(request.user, bot.entry)
    inspects = is_mine or access.can_inspect(request.user, bot)
    return {
        "bot": bot,
        "is_mine": is_mine,
        "can_change": can_change,
        "can_upload": can_change and not bot.retired_at,
        "shows_messages": inspects,
        "shows_source": inspects or access.can_see_source(request.user, bot),
    }


def _takes_changes(user: access.Viewer, entry: Entry) -> bool:
    """Only decides which buttons are shown. `entering` decides what is allowed."""
    if entry.role == Entry.Role.REFERENCE:
        return True
    member = member_of(user, entry.competition)
    return not entry.disqualified_at and why_closed(entry.competition, member) is None
