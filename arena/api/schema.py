"""The OpenAPI description."""

from typing import Any

from drf_spectacular.authentication import TokenScheme
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, OpenApiResponse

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
