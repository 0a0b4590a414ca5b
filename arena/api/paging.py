"""Every list is `{"next", "results"}`. No page counts the rows of the whole list."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.db.models import QuerySet
from django_filters import FilterSet
from django_filters.rest_framework import DjangoFilterBackend
from django_filters.utils import translate_validation
from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from arena.api.authentication import signed_in
from arena.filters import LARGEST_ID, id_key

_LARGEST_SIZE = 500


class _Paging(BasePagination):
    marker: ClassVar[str]
    """The query parameter that says where a page starts."""
    marker_help: ClassVar[str]
    usual_size: ClassVar[int] = 100
    _next: str | None = None

    def _number(self, request: Request, name: str, least: int, most: int) -> int | None:
        if not (text := request.query_params.get(name)):
            return None
        try:
            return int(
                serializers.IntegerField(min_value=least, max_value=most).run_validation(text)
            )
        except serializers.ValidationError as error:
            raise serializers.ValidationError({name: error.detail}) from None

    def _size(self, request: Request) -> int:
        return self._number(request, "limit", 1, _LARGEST_SIZE) or self.usual_size

    def _continue_at(self, request: Request, marker: int) -> None:
        self._next = replace_query_param(request.build_absolute_uri(), self.marker, marker)

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": self._next, "results": data})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "required": ["next", "results"],
            "properties": {"next": {"type": "string", "nullable": True}, "results": schema},
        }

    def get_schema_operation_parameters(self, view: APIView) -> list[dict[str, Any]]:
        return [
            {
                "name": "limit",
                "in": "query",
                "description": f"Rows per page; {self.usual_size} by default.",
                "schema": {"type": "integer", "minimum": 1, "maximum": _LARGEST_SIZE},
            },
            {
                "name": self.marker,
                "in": "query",
                "description": self.marker_help,
                "schema": {"type": "integer", "minimum": 0},
            },
        ]


class NewestFirst(_Paging):
    """Pages a queryset by id, so a late page is as quick as the first and new rows shift none."""

    marker = "before"
    marker_help = "Only rows with a lower id. `next` sets it."
    usual_size = 50  # these rows bring their seats or versions along

    def paginate_queryset(
        self, queryset: QuerySet[Any], request: Request, view: APIView | None = None
    ) -> list[Any]:
        size, key = self._size(request), id_key(queryset)
        if (before := self._number(request, self.marker, 0, LARGEST_ID)) is not None:
            queryset = queryset.filter(**{f"{key}__lt": before})
        rows = list(queryset.order_by(f"-{key}")[: size + 1])
        if len(rows) > size:
            self._continue_at(request, rows[size - 1].pk)
        return rows[:size]


class InOrder(_Paging):
    """Pages a list or queryset that has an order of its own, such as standings."""

    marker = "offset"
    marker_help = "Rows to skip. `next` sets it."

    def paginate_queryset(
        self, queryset: QuerySet[Any] | Sequence[Any], request: Request, view: APIView | None = None
    ) -> list[Any]:
        size = self._size(request)
        start = self._number(request, self.marker, 0, 10**9) or 0
        rows = list(queryset[start : start + size + 1])
        if len(rows) > size:
            self._continue_at(request, start + size)
        return rows[:size]


class Listing(APIView):
    """A route that answers with a list. Newest first, unless `pagination_class` is `InOrder`."""

    pagination_class: type[NewestFirst | InOrder] = NewestFirst

    def page_of(self, rows: Any) -> list[Any]:
        self._paging = self.pagination_class()
        return self._paging.paginate_queryset(rows, self.request)

    def answer(self, data: Any) -> Response:
        """With a link to what follows the latest `page_of`."""
        return self._paging.get_paginated_response(data)

    def paged(self, rows: Any, serializer: type[serializers.Serializer[Any]]) -> Response:
        return self.answer(serializer(self.page_of(rows), many=True).data)


class Filtered(APIView):
    filter_backends = [DjangoFilterBackend]  # Puts the filters in the API's description.
    filterset_class: type[FilterSet]

    def filtered(self, rows: QuerySet[Any]) -> Any:
        return self.filters(rows).qs

    def filters(self, rows: QuerySet[Any]) -> Any:
        filters = self.filterset_class(self.request.query_params, rows, request=self.request)
        # A form sends its empty boxes. From a program, one is a slip that must not match all rows.
        for name in filters.filters:
            if not self.request.query_params.get(name, "-").strip():
                raise serializers.ValidationError({name: "This field may not be blank."})
        if not filters.is_valid():
            raise translate_validation(filters.errors)
        if filters.form.cleaned_data.get("mine"):
            signed_in(self.request)
        return filters


class FilteredListing(Filtered, Listing):
    pass
