from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, bool]:
    """The settings that change what pages offer."""
    return {"sign_up_is_open": settings.ARENA_SIGNUP == "open", "has_mail": settings.ARENA_HAS_MAIL}
