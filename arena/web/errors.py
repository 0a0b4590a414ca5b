"""Error pages, and the way that a refusal reaches the person who asked."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from arena.errors import Refused, TooMany
from games import SetupError


@contextmanager
def refusal_on(form: BaseForm) -> Iterator[None]:
    """Shows a refusal above the form, which keeps what was typed."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


class RefusalMiddleware(MiddlewareMixin):
    """Refuses text that cannot be stored, and gives a page to refusals that views let through."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path.startswith("/api/"):
            return None
        # Pages are in UTF-8. Another declared charset could decode to lone surrogates.
        request.encoding = "utf-8"
        # PostgreSQL cannot compare text with a NUL in it, and no address here has one.
        if "\0" in request.path or "%00" in request.GET.urlencode():
            return render(request, "400.html", status=400)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Django leaves this one blank. People meet it when signing in interrupts a button's work.
        if isinstance(response, HttpResponseNotAllowed) and request.method == "GET":
            response.content = render_to_string("405.html", request=request)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        # A game's package may be removed while its bots and competitions stay.
        if not isinstance(error, Refused | SetupError):
            return None
        status = 429 if isinstance(error, TooMany) else 400
        return render(request, f"{status}.html", {"reason": str(error)}, status=status)
