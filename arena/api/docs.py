"""The API's description, for programs and for people."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator


@cache
def _openapi() -> Any:
    """The same for every reader, and too slow to work out for each."""
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


@require_safe
def schema(request: HttpRequest) -> JsonResponse:
    return JsonResponse(_openapi())


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
