"""Paging for lists. `parts/pager.html` draws either kind of page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from arena.filters import id_key
from arena.web.parameters import whole_number

Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")


@dataclass(frozen=True)
class IdPage(Generic[Row]):
    """Rows, newest first, and the ids from which the neighbouring pages go on."""

    rows: list[Row]
    newer: int | None
    older: int | None

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


def page_by_id(request: HttpRequest, rows: QuerySet[Row], size: int = 25) -> IdPage[Row]:
    """For tables that grow without bound: it neither counts nor skips rows."""
    key = id_key(rows)
    before, after = whole_number(request.GET, "before"), whole_number(request.GET, "after")
    if after is not None:
        found = list(rows.filter(**{f"{key}__gt": after}).order_by(key)[: size + 1])
        if len(found) > size:
            return IdPage(found[:size][::-1], newer=found[size - 1].pk, older=found[0].pk)
        before = None
    if before is not None:
        rows = rows.filter(**{f"{key}__lt": before})
    found = list(rows.order_by(f"-{key}")[: size + 1])
    newer = found[0].pk if found and before is not None else None
    return IdPage(found[:size], newer, older=found[size - 1].pk if len(found) > size else None)


def page_by_number(
    request: HttpRequest, items: Sequence[Item] | QuerySet[Any, Item], size: int = 50
) -> "Page[Item]":
    return Paginator(items, size).get_page(whole_number(request.GET, "page"))
