"""A competition's files."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from arena import lookups
from arena.exports import downloads


def download(request: HttpRequest, slug: str, file: str) -> HttpResponseBase:
    return downloads.download(lookups.visible_competition(request.user, slug), request.user, file)
