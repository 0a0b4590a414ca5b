"""Reading what a request carries."""

import re

from django.http import HttpRequest, QueryDict

from arena.accounts.models import User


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
