"""Giving a spectator the answer that was made for the whole audience.

It is made for `access.Audience`, so it holds nothing of one person's. Whether the asker belongs to
that audience is read from the database each time, and so is the competition's row, which says
what is hidden: any change to it ends every copy at once.
"""

import copy
import gzip
import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import get_conditional_response
from rest_framework.request import Request

from arena.competitions import access
from arena.competitions.models import Competition
from arena.spectating import copies
from arena.spectating.copies import Copy

View = Callable[..., HttpResponse]


class _NotShared(Exception):
    def __init__(self, response: HttpResponse) -> None:
        self.response = response


def shared_polls(view: View) -> View:
    """For a page whose live part is the same for all spectators, but for `data-bot` highlights."""

    @wraps(view)
    def sharing(request: HttpRequest, slug: str) -> HttpResponse:
        is_poll = request.method == "GET" and request.headers.get("HX-Request")
        if not is_poll or not (competition := _watched(request.user, slug)):
            return view(request, slug)

        def render() -> HttpResponse:
            anyone = copy.copy(request)
            anyone.user, anyone.COOKIES = access.Audience(competition), {}
            anyone.META = {
                name: each for name, each in request.META.items() if "COOKIE" not in name
            }
            return view(anyone, slug)

        return _answer(request, competition, "page", render)

    return sharing


def shared_route(get: View) -> View:
    """For the `get` of an API route that gives all spectators the same."""

    @wraps(get)
    def sharing(self: Any, request: Request, slug: str) -> HttpResponse:
        if not (competition := _watched(request.user, slug)):
            return get(self, request, slug)

        def render() -> HttpResponse:
            request.user = access.Audience(competition)
            response = self.finalize_response(request, get(self, request, slug))
            rendered: HttpResponse = response.render()
            return rendered

        return _answer(request, competition, request.accepted_media_type, render)

    return sharing


def _watched(user: access.AnyUser, slug: str) -> Competition | None:
    competition = Competition.objects.filter(slug=slug).first()
    return competition if competition and access.is_spectator(user, competition) else None


def _stamp(competition: Competition) -> str:
    values = [getattr(competition, field.attname) for field in Competition._meta.concrete_fields]
    plain = [bytes(each) if isinstance(each, memoryview) else each for each in values]
    return hashlib.sha256(repr((plain, competition.phase)).encode()).hexdigest()


def _answer(
    request: HttpRequest, competition: Competition, variant: str, render: Callable[[], HttpResponse]
) -> HttpResponse:
    def make() -> Copy:
        if (response := render()).status_code != 200:
            raise _NotShared(response)
        # Read afterwards: what was revealed meanwhile must not be kept as if it were still hidden.
        stamp = _stamp(Competition.objects.get(pk=competition.pk))
        return Copy.of(stamp, response["Content-Type"], response.content)

    address = (request.build_absolute_uri(), variant, competition.created_at)
    key = hashlib.sha256(repr(address).encode()).hexdigest()
    try:
        return _response(request, copies.recent(key, _stamp(competition), make))
    except _NotShared as unusual:
        return unusual.response


def _response(request: HttpRequest, kept: Copy) -> HttpResponse:
    # The browser must ask each time, and no proxy may answer for us.
    headers = {"ETag": kept.etag, "Cache-Control": "private, no-cache"}
    headers["Vary"] = "Accept-Encoding, HX-Request"
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        content, headers["Content-Encoding"] = kept.gzipped, "gzip"
    else:
        content = gzip.decompress(kept.gzipped)
    response = HttpResponse(content, kept.content_type, headers=headers)
    return get_conditional_response(request, kept.etag, response=response) or response
