"""Reading what a request carries."""

import re
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, QueryDict
from django_filters import FilterSet

from arena.accounts.models import User
from arena.errors import Refused


def whole_number(values: QueryDict, name: str) -> int | None:
    """A number that any database column can be compared with, or else None."""
    text = values.get(name, "")
    return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else None


def signed_in(request: HttpRequest) -> User:
    """The user of a view that is behind `login_required`."""
    assert isinstance(request.user, User)
    return request.user


def posted(request: HttpRequest) -> QueryDict | None:
    """What binds a form. Unlike `request.POST or None`, it treats an empty POST as one."""
    return request.POST if request.method == "POST" else None


def filtered(request: HttpRequest, kind: type[FilterSet], rows: QuerySet[Any]) -> Any:
    """The filters of the address, with the rows that pass as `qs`."""
    if (filters := kind(request.GET, rows, request=request)).is_valid():
        return filters
    name, (message, *_) = next(iter(filters.errors.items()))
    raise Http404 if name in ("bot", "competition", "game") else Refused(f"{name}: {message}")
