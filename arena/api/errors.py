"""The one shape of error: `{"detail", "code", "fields"}`."""

import logging
from collections.abc import Iterator
from typing import Any

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.core.signals import got_request_exception
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from arena.errors import InvalidField, Refused, TooMany
from games import SetupError

logger = logging.getLogger(__name__)

_CODES = {
    400: "invalid",
    401: "not_authenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    415: "unsupported_media_type",
    429: "throttled",
    500: "server_error",
}


class ErrorSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField(help_text="What went wrong, for a person to read.")
    code = serializers.CharField(help_text="What went wrong, for a program to read.")

    def get_fields(self) -> dict[str, "serializers.Field[Any, Any, Any, Any]"]:
        # Declared here, since a serializer has an attribute of this name.
        by_field = serializers.DictField(
            child=serializers.ListField(child=serializers.CharField()),
            help_text="Messages by the name of the field at fault; often empty.",
        )
        return super().get_fields() | {"fields": by_field}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, OperationalError | InterfaceError):
        return None  # Left to the middleware, which answers 503 for pages and API alike.
    if isinstance(error, TooMany):
        return Response(_body(str(error), "quota"), 429)
    if isinstance(error, InvalidField):
        error = exceptions.ValidationError({error.field: str(error)})
    if isinstance(error, Refused | SetupError):
        return Response(_body(str(error), "refused"), 400)
    if isinstance(error, SuspiciousOperation | BadRequest):
        error = exceptions.ParseError(str(error))
    if isinstance(error, Http404):
        error = exceptions.NotFound("There is no such thing, or you may not see it.")
    response = exception_handler(error, context)
    if response is None:
        request = context["request"]._request
        logger.exception("Internal Server Error: %s", request.path)
        got_request_exception.send(sender=None, request=request)
        return Response(_body("The site failed. Its log has the details.", _CODES[500]), 500)
    code = _CODES.get(response.status_code, "error")
    if isinstance(error, exceptions.ValidationError):
        response.data = _invalid(error.detail)
    else:
        response.data = _body(" ".join(_messages(response.data)), code)
    return response


@csrf_exempt
def unknown_route(request: HttpRequest) -> JsonResponse:
    detail = "There is no such route. Routes end with a slash; /api/v1/docs/ lists them."
    return JsonResponse(_body(detail, _CODES[404]), status=404)


def _invalid(detail: Any) -> dict[str, Any]:
    by_field = dict(detail) if isinstance(detail, dict) else {"non_field_errors": detail}
    general = [by_field.pop(name, []) for name in ("non_field_errors", "__all__")]
    fields = {_storable(str(name)): list(_messages(found)) for name, found in by_field.items()}
    sentences = [*_messages(general), *(f"{name}: {' '.join(fields[name])}" for name in fields)]
    return _body(" ".join(sentences), _CODES[400], fields)


def _messages(detail: Any) -> Iterator[str]:
    if isinstance(detail, dict | list):
        for part in detail.values() if isinstance(detail, dict) else detail:
            yield from _messages(part)
    else:
        yield _storable(str(detail))


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _body(detail: str, code: str, fields: dict[str, list[str]] | None = None) -> dict[str, Any]:
    return {"detail": _storable(detail), "code": code, "fields": fields or {}}
