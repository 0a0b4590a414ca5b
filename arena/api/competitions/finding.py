from django.shortcuts import get_object_or_404
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from arena.api.authentication import signed_in
from arena.competitions import access
from arena.competitions.models import Competition


def visible_competition(request: Request, slug: str) -> Competition:
    return get_object_or_404(access.visible_competitions(request.user), slug=slug)


def managed_competition(request: Request, slug: str) -> Competition:
    user, competition = signed_in(request), visible_competition(request, slug)
    if not access.can_manage(user, competition):
        raise PermissionDenied("This is for the competition's organisers.")
    return competition
