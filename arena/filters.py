"""Finding a bot's matches among millions, for pages and the API alike."""

from django.db.models import Exists, F, OuterRef, QuerySet

from arena.matches.models import Match, Seat

SEATED = "seated_in"


def of_bot(matches: QuerySet[Match], bot_id: int) -> QuerySet[Match]:
    """Order these by SEATED: the match's id, as the index of the bot's seats has it."""
    seated = matches.filter(seats__bot=bot_id).annotate(
        **{SEATED: F("seats__match_id")}, position=F("seats__position")
    )
    earlier = Seat.objects.filter(
        match=OuterRef("pk"), bot=bot_id, position__lt=OuterRef("position")
    )
    return seated.filter(~Exists(earlier))
