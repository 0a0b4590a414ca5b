"""Reading what a request says, and finding what its fields name."""

from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.request import Request

from arena import lookups
from arena.api.authentication import signed_in
from arena.competitions import access
from arena.competitions.models import Competition
from arena.submissions.models import Bot, Version

Serializer = serializers.Serializer[Any]


def body_of(
    request: Request, serializer: type[Serializer], partial: bool = False
) -> dict[str, Any]:
    # Django reads such a body as empty, and every field would seem to be missing.
    if "Transfer-Encoding" in request.headers and not request.headers.get("Content-Length"):
        raise ParseError("Send the body with a Content-Length, not in chunks.")
    return _validated(serializer(data=request.data, partial=partial))


def query_of(request: Request, serializer: type[Serializer]) -> dict[str, Any]:
    # As a plain dict, so that a boolean that is left out is not read as an unticked box.
    return _validated(serializer(data=request.query_params.dict()))


def _validated(serializer: Serializer) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def managed(request: Request, slug: str) -> Competition:
    """The competition that the address names, for one of its organisers."""
    return lookups.managed_competition(signed_in(request), slug)


def named_competition(request: Request, slug: str) -> Competition:
    """The one that the body's field `competition` names."""
    if competition := access.visible_competitions(request.user).filter(slug=slug).first():
        return competition
    problem = f"There is no competition {slug}, or you have not joined it."
    raise serializers.ValidationError({"competition": problem})


def numbered(bot: Bot, fields: dict[str, Any], name: str) -> Version:
    """The bot's version whose number is in the field of this name."""
    if version := bot.versions.filter(number=fields[name]).first():
        return version
    raise serializers.ValidationError({name: f"{bot.name} has no version {fields[name]}."})
