"""Listing, creating, changing and copying competitions."""

from collections.abc import Iterator
from contextlib import contextmanager

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api import inputs
from arena.api.authentication import signed_in
from arena.api.competitions.serializers import (
    CompetitionDetailSerializer,
    CompetitionSerializer,
    CompetitionSettingsSerializer,
)
from arena.api.inputs import Serializer, body_of, managed
from arena.api.paging import Listing
from arena.competitions import access, configuring
from arena.competitions.models import Competition
from arena.competitions.validation import InvalidField
from arena.finals.rankings import visible_revisions


class CompetitionFilterSerializer(inputs.Serializer):
    game = serializers.CharField(required=False)
    status = serializers.CharField(required=False)


def whole_competition(request: Request, competition: Competition, status: int = 200) -> Response:
    context = {
        "manages": access.can_manage(request.user, competition),
        "revisions": visible_revisions(request.user, competition).defer("rows"),
    }
    return Response(CompetitionDetailSerializer(competition, context=context).data, status)


@contextmanager
def _naming_the_field() -> Iterator[None]:
    try:
        yield
    except InvalidField as error:
        raise serializers.ValidationError({error.field: str(error)}) from None


class Competitions(Listing):
    @extend_schema(
        parameters=[CompetitionFilterSerializer], responses=CompetitionSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """The competitions that you may see, open ladders included, newest first."""
        query = inputs.query_of(request, CompetitionFilterSerializer)
        return self.paged(
            access.visible_competitions(request.user).filter(**query), CompetitionSerializer
        )

    @extend_schema(
        request=CompetitionSettingsSerializer, responses={201: CompetitionDetailSerializer}
    )
    def post(self, request: Request) -> Response:
        """Create a competition. For organisers."""
        if not access.can_create_competitions(user := signed_in(request)):
            raise PermissionDenied("Only organisers can create a competition.")
        settings = CompetitionSettingsSerializer(data=request.data)
        settings.is_valid(raise_exception=True)
        with _naming_the_field():
            competition = configuring.create_competition(user, **settings.validated_data)
        return whole_competition(request, competition, 201)


class OneCompetition(APIView):
    @extend_schema(responses=CompetitionDetailSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A competition's settings and status."""
        return whole_competition(request, lookups.visible_competition(request.user, slug))

    @extend_schema(request=CompetitionSettingsSerializer, responses=CompetitionDetailSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Change settings. For its organisers."""
        competition = managed(request, slug)
        changes = CompetitionSettingsSerializer(data=request.data, partial=True)
        changes.is_valid(raise_exception=True)
        with _naming_the_field():
            configuring.update_competition(
                competition, signed_in(request), **changes.validated_data
            )
        return whole_competition(request, competition)


class SeasonSerializer(Serializer):
    slug = serializers.SlugField(max_length=50)
    name = serializers.CharField(max_length=100)


class Copies(APIView):
    @extend_schema(request=SeasonSerializer, responses={201: CompetitionDetailSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start the next season: the same settings and organisers, without dates or people."""
        source, actor = managed(request, slug), signed_in(request)
        if not access.can_create_competitions(actor):
            raise PermissionDenied("Only the site's organisers can create a competition.")
        copy = configuring.copy_competition(source, actor, **body_of(request, SeasonSerializer))
        return whole_competition(request, copy, 201)
