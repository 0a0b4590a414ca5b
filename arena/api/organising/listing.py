from collections.abc import Sequence
from typing import Any

from rest_framework.generics import GenericAPIView
from rest_framework.response import Response

from arena.api.inputs import Shape
from arena.api.paging import InOrder


class Listing(GenericAPIView[Any]):
    """A route whose rows come as a list with an order of its own."""

    pagination_class = InOrder

    def paged(self, rows: Sequence[Any], shape: type[Shape]) -> Response:
        paging = InOrder()
        page = paging.paginate_queryset(rows, self.request)
        return paging.get_paginated_response(shape(page, many=True).data)
