"""The API's description, for programs and for people."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.authentication import TokenScheme
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena.api.errors import ErrorSerializer


class Schema(AutoSchema):
    """Gives every operation a summary and the error answer."""

    def get_summary(self) -> str:
        return self.get_description().partition("\n")[0].partition(". ")[0].removesuffix(".")

    def _get_response_bodies(self, direction: Direction = "response") -> dict[str, Any]:
        error = OpenApiResponse(ErrorSerializer, "The request was refused.")
        refused = self._get_response_for_code(  # type: ignore[no-untyped-call]
            error, "4XX", ["application/json"], direction
        )
        return {**super()._get_response_bodies(direction), "4XX": refused}


class _TokenScheme(TokenScheme):  # type: ignore[no-untyped-call]
    """Registers itself by being defined."""

    target_class = "arena.api.authentication.TokenAuthentication"
    priority = 0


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
