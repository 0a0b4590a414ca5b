"""Listing, creating, changing and starting competitions."""

from collections.abc import Iterator
from contextlib import contextmanager

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena.api import inputs
from arena.api.authentication import signed_in
from arena.api.competitions.shapes import (
    CompetitionDetailSerializer,
    CompetitionSerializer,
    CompetitionSettingsSerializer,
)
from arena.competitions import access, configuring, finding, lifecycle
from arena.competitions.estimates import estimate
from arena.competitions.models import Competition
from arena.competitions.validation import InvalidField
from arena.errors import Refused


class CompetitionFilterSerializer(inputs.Shape):
    game = serializers.CharField(required=False)
    status = serializers.CharField(required=False)


class ProgressSerializer(inputs.Shape):
    entries = serializers.IntegerField()
    rounds = serializers.IntegerField()
    rounds_drawn = serializers.IntegerField()
    matches = serializers.IntegerField()
    matches_played = serializers.IntegerField()
    games_per_match = serializers.IntegerField()
    workers = serializers.IntegerField(help_text="Matches that can be played at once.")
    seconds_left = serializers.FloatField()
    may_end_sooner = serializers.BooleanField()


def whole_competition(request: Request, competition: Competition, status: int = 200) -> Response:
    context = {
        "manages": access.can_manage(request.user, competition),
        "revisions": access.visible_final_standings(request.user, competition).defer("rows"),
    }
    return Response(CompetitionDetailSerializer(competition, context=context).data, status)


@contextmanager
def _naming_the_field() -> Iterator[None]:
    try:
        yield
    except InvalidField as error:
        raise serializers.ValidationError({error.field: str(error)}) from None


class Competitions(GenericAPIView[Competition]):
    @extend_schema(
        parameters=[CompetitionFilterSerializer], responses=CompetitionSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """The competitions that you may see, open ladders included, newest first."""
        query = inputs.query_of(request, CompetitionFilterSerializer)
        page = self.paginate_queryset(access.visible_competitions(request.user).filter(**query))
        return self.get_paginated_response(CompetitionSerializer(page, many=True).data)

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
        return whole_competition(request, finding.visible_competition(request.user, slug))

    @extend_schema(request=CompetitionSettingsSerializer, responses=CompetitionDetailSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Change settings. For its organisers."""
        competition = finding.managed_competition(signed_in(request), slug)
        changes = CompetitionSettingsSerializer(data=request.data, partial=True)
        changes.is_valid(raise_exception=True)
        with _naming_the_field():
            configuring.update_competition(
                competition, signed_in(request), **changes.validated_data
            )
        return whole_competition(request, competition)


class Start(APIView):
    @extend_schema(request=None, responses=CompetitionDetailSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Close entries, and play the finals once extensions and checks have ended."""
        competition = finding.managed_competition(signed_in(request), slug)
        lifecycle.start(competition, signed_in(request))
        return whole_competition(request, competition)


class Progress(APIView):
    @extend_schema(responses=ProgressSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How far the finals have got and how long they will take, also before they begin."""
        competition = finding.visible_competition(request.user, slug)
        if competition.is_open_ladder:
            raise Refused("An open ladder has no finals.")
        return Response(ProgressSerializer(estimate(competition)).data)
