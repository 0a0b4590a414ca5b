"""Error pages, and the way that a refusal reaches the person who asked."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from arena.errors import Refused, TooMany
from bots.submission import MAX_UPLOAD_BYTES
from games import SetupError

# Bodies up to this size are read: a browser shows no answer that comes before it has sent all.
LARGEST_BODY = 32 * 2**20
_log = logging.getLogger(__name__)


@contextmanager
def refusal_on(form: BaseForm) -> Iterator[None]:
    """Shows a refusal beside its field, or else above the form, which keeps what was typed."""
    try:
        yield
    except Refused as refusal:
        field = getattr(refusal, "field", None)
        form.add_error(field if field in form.fields else None, str(refusal))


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
        if not isinstance(error, Refused | SetupError):
            return None
        status = 429 if isinstance(error, TooMany) else 400
        return render(request, f"{status}.html", {"reason": str(error)}, status=status)


class PrepareBody(MiddlewareMixin):
    """Comes before anything reads the body."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not request.path.startswith("/api/"):
            # Pages are in UTF-8. Another declared charset could decode to lone surrogates.
            request.encoding = "utf-8"
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and (len(length) > 12 or int(length) > LARGEST_BODY):
            message = f"This is too large. An upload may have {MAX_UPLOAD_BYTES // 2**20} MB."
            return plain_answer(request, 400, "refused", message)
        return None


class ExplainDatabaseOutage(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_outage = isinstance(error, OperationalError | InterfaceError)
        return database_outage(request, error) if is_outage else None


def database_outage(request: HttpRequest, error: Exception) -> HttpResponse:
    _log.error("The database is unavailable: %s", error)
    message = "The site's database is unavailable just now. Please try again in a moment."
    response = plain_answer(request, 503, "unavailable", message)
    response["Retry-After"] = "5"
    return response


def plain_answer(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": message, "fields": {}}, status=status)
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
