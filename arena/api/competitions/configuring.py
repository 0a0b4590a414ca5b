"""Listing, creating, changing and copying competitions."""

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api.authentication import signed_in
from arena.api.competitions.serializers import (
    CompetitionChangesSerializer,
    CompetitionDetailSerializer,
    CompetitionSerializer,
    CompetitionSettingsSerializer,
)
from arena.api.inputs import body_of, managed
from arena.api.paging import FilteredListing
from arena.competitions import access, configuring
from arena.competitions.models import Competition
from arena.filters import CompetitionFilter
from arena.finals.rankings import visible_revisions
from arena.lifecycle.seasons import copy_competition
from arena.spectating.answers import shared_route


def whole_competition(request: Request, competition: Competition, status: int = 200) -> Response:
    context = {
        "manages": access.can_manage(request.user, competition),
        "revisions": visible_revisions(request.user, competition).defer("rows"),
    }
    return Response(CompetitionDetailSerializer(competition, context=context).data, status)


class Competitions(FilteredListing):
    queryset, filterset_class = Competition.objects.none(), CompetitionFilter

    @extend_schema(responses=CompetitionSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The competitions that you may see, open ladders included, newest first."""
        found = self.filtered(access.visible_competitions(request.user))
        return self.paged(found, CompetitionSerializer)

    @extend_schema(
        request=CompetitionSettingsSerializer, responses={201: CompetitionDetailSerializer}
    )
    def post(self, request: Request) -> Response:
        """Create a competition. For organisers."""
        if not access.can_create_competitions(user := signed_in(request)):
            raise PermissionDenied("Only organisers can create a competition.")
        settings = body_of(request, CompetitionSettingsSerializer)
        return whole_competition(request, configuring.create_competition(user, **settings), 201)


class OneCompetition(APIView):
    @extend_schema(responses=CompetitionDetailSerializer)
    @shared_route
    def get(self, request: Request, slug: str) -> Response:
        """A competition's settings and status."""
        return whole_competition(request, lookups.visible_competition(request.user, slug))

    @extend_schema(request=CompetitionChangesSerializer, responses=CompetitionDetailSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Change settings. For its organisers."""
        competition = managed(request, slug)
        changes = body_of(request, CompetitionChangesSerializer, partial=True)
        configuring.update_competition(competition, signed_in(request), **changes)
        return whole_competition(request, competition)


class SeasonSerializer(CompetitionSettingsSerializer):
    class Meta:
        model = Competition
        fields = configuring.OF_ONE_SEASON


class Copies(APIView):
    @extend_schema(request=SeasonSerializer, responses={201: CompetitionDetailSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start the next season: the same settings, organisers and grading, without people."""
        source, actor = managed(request, slug), signed_in(request)
        if not access.can_create_competitions(actor):
            raise PermissionDenied("Only the site's organisers can create a competition.")
        copy, _ = copy_competition(source, actor, **body_of(request, SeasonSerializer))
        return whole_competition(request, copy, 201)
