"""Plain answers for two conditions that no view can do anything about."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from bots.submission import MAX_UPLOAD_BYTES

# Bodies up to this size are read: a browser shows no answer that comes before it has sent all.
LARGEST_BODY = 32 * 2**20
_log = logging.getLogger(__name__)


class RefuseHugeBodies(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdecimal() and (len(length) > 12 or int(length) > LARGEST_BODY):
            message = f"This is too large. An upload may have {MAX_UPLOAD_BYTES // 2**20} MB."
            return _answer(request, 400, "refused", message)
        return None


class ExplainDatabaseOutage(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        _log.error("The database is unavailable: %s", error)
        message = "The site's database is unavailable just now. Please try again in a moment."
        response = _answer(request, 503, "unavailable", message)
        response["Retry-After"] = "5"
        return response


def _answer(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "detail": message, "fields": {}}, status=status)
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
