"""The API's description, for programs and for people."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView


@cache
def _openapi() -> Any:
    """The same for every reader, and too slow to work out for each."""
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class Description(APIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(_openapi())


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
