"""The kit's wheels, and its lines for the pages that show them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from arena import lookups
from arena.competitions.models import Competition
from arena.kit import lines, offer

_STALE = "This line is out of date or not yours. Copy it again from the site"


@require_safe
def wheel(request: HttpRequest, filename: str, key: str = "") -> HttpResponse:
    if not (found := offer.find_wheel(filename, key)):
        # pip shows only the status line.
        return HttpResponse(_STALE, "text/plain", status=404, reason=_STALE)
    headers = {"Cache-Control": "private, no-store"} if key else {}
    # uv first asks for the headers alone.
    body = b"" if request.method == "HEAD" else found.data
    headers["Content-Length"] = str(len(found.data))
    return HttpResponse(body, "application/zip", headers=headers)


def instructions(request: HttpRequest, competition: Competition | None = None) -> dict[str, Any]:
    """For `kit/lines.html`. A competition's lines go on to log in, with it as the default."""
    site = lookups.site_address(request)
    kit = offer.kit_for(request.user, site)
    login = lines.login_line(site, competition.slug if competition else "")
    then = [login] if competition else []
    browser = request.headers.get("User-Agent", "")
    own = "macos" if "Mac OS" in browser else "linux" if "Linux" in browser else "windows"
    systems = [
        (name, system, lines.whole_lines(system, kit.addresses, *then))
        for name, system in lines.SYSTEMS.items()
    ]
    return {
        "systems": systems,
        "own_system": own,
        "folder": lines.FOLDER,
        "login": login,
        "games": kit.rules,
    }
