"""A ladder's results, restarting it, and the tables of those before it."""

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api import inputs
from arena.api.authentication import signed_in
from arena.api.finals.results import StandingSerializer
from arena.api.paging import InOrder, Listing
from arena.competitions.restarting import restart_ladder
from arena.exports.downloads import JSON_LINES, ladder_results
from arena.ladders.earlier import earlier_rows


class LadderResults(APIView):
    @extend_schema(responses={(200, JSON_LINES): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """A line for each rated game on the ladder, for `arena rate`."""
        return ladder_results(lookups.with_visible_ladder(request.user, slug))


class EarlierLadderSerializer(inputs.Serializer):
    number = serializers.IntegerField(help_text="From 1. The ladder that plays now has the next.")
    rules = serializers.IntegerField()
    players = serializers.IntegerField()
    options = serializers.DictField()
    reason = serializers.CharField(help_text="Why it ended.")
    ended_at = serializers.DateTimeField()


class RestartSerializer(inputs.Serializer):
    ladder = serializers.IntegerField(
        required=False, help_text="The number of the one to end, which makes it safe to send twice."
    )


class Restart(APIView):
    @extend_schema(request=RestartSerializer, responses=EarlierLadderSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Start the ladder afresh, and keep its table. An open ladder takes an operator."""
        user = signed_in(request)
        competition = lookups.with_restartable_ladder(user, slug)
        restart_ladder(competition, user, inputs.body_of(request, RestartSerializer).get("ladder"))
        return Response(EarlierLadderSerializer(competition.earlier_ladders.first()).data)


class EarlierLadders(Listing):
    @extend_schema(responses=EarlierLadderSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The ladders that ended with a restart or a change of rules, newest first."""
        ladders = lookups.with_visible_ladder(request.user, slug).earlier_ladders.defer("versions")
        return self.paged(ladders, EarlierLadderSerializer)


class EarlierStandings(Listing):
    pagination_class = InOrder

    @extend_schema(responses=StandingSerializer(many=True))
    def get(self, request: Request, slug: str, number: int) -> Response:
        """An earlier ladder's table, as it stood at its end."""
        ladders = lookups.with_visible_ladder(request.user, slug).earlier_ladders
        return self.paged(
            earlier_rows(get_object_or_404(ladders, number=number)), StandingSerializer
        )
