"""Standings, tables and the archive from which they can be checked."""

from collections.abc import Sequence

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
from arena.api.paging import InOrder, Listing
from arena.exports import downloads
from arena.finals import rankings
from arena.finals.rankings import standings_for_paging, visible_revisions, visible_rounds
from arena.finals.table_views import table_views, tables_in
from arena.ladders import leaderboard
from arena.spectating.answers import shared_route


class StandingSerializer(inputs.Serializer):
    rank = serializers.IntegerField()
    bot = serializers.IntegerField(source="bot.pk")
    version = serializers.IntegerField(source="version.number", help_text="Its number.")
    name = serializers.CharField(source="bot.name")
    owner = serializers.CharField(source="bot.owner.username")
    team = serializers.CharField(source="entry.team.name", allow_null=True)
    house = serializers.BooleanField(source="bot.is_house")
    elo = serializers.FloatField(allow_null=True)
    low = serializers.FloatField(allow_null=True)
    high = serializers.FloatField(allow_null=True)
    games = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True)
    mean_score = serializers.FloatField(allow_null=True)
    provisional = serializers.BooleanField(help_text="On a ladder.")
    tied_with_next = serializers.BooleanField(help_text="On a ladder.")
    benched = serializers.BooleanField(help_text="On a ladder.")
    share = serializers.FloatField(allow_null=True, help_text="In finals: % of duels won.")
    faults = serializers.IntegerField(allow_null=True, help_text="In finals.")
    missed = serializers.IntegerField(
        allow_null=True, help_text="In finals: matches that it missed, which count as lost."
    )
    prize = serializers.BooleanField(help_text="In finals: whether this place, if it holds, wins.")
    points = serializers.FloatField(allow_null=True, help_text="In a Swiss.")
    opponents_points = serializers.FloatField(allow_null=True, help_text="In a Swiss.")
    note = serializers.CharField(help_text="In a knockout: the round reached.")


class StandingsQuerySerializer(inputs.Serializer):
    revision = serializers.IntegerField(
        required=False, min_value=1, max_value=32_767, help_text="Of the final standings."
    )


class LineSerializer(inputs.Serializer):
    bot = serializers.IntegerField(source="entry.bot.pk")
    name = serializers.CharField(source="entry.bot.name")
    owner = serializers.CharField(source="entry.bot.owner.username")
    seeding = serializers.IntegerField(source="entry.seeding", allow_null=True)
    filler = serializers.BooleanField(source="is_filler")
    share = serializers.FloatField(allow_null=True, help_text="% of duels won at this table.")
    goes_through = serializers.BooleanField(help_text="In a knockout.")


class TableSerializer(inputs.Serializer):
    round = serializers.IntegerField()
    number = serializers.IntegerField()
    status = serializers.CharField(help_text="bye, void, or the status of its match.")
    match = serializers.IntegerField(source="match_id", allow_null=True)
    bots = LineSerializer(source="lines", many=True, help_text="Best first, once played.")


class TablesQuerySerializer(inputs.Serializer):
    round = serializers.IntegerField(required=False, min_value=1, max_value=32_767)


class Standings(Listing):
    pagination_class = InOrder

    @extend_schema(parameters=[StandingsQuerySerializer], responses=StandingSerializer(many=True))
    @shared_route
    def get(self, request: Request, slug: str) -> Response:
        """A row per bot: on the ladder, then in the finals. Hidden rounds are left out."""
        competition = lookups.visible_competition(request.user, slug)
        rows: Sequence[leaderboard.Row]
        if wanted := inputs.query_of(request, StandingsQuerySerializer):
            revisions = visible_revisions(request.user, competition)
            rows = rankings.finals_rows(competition, get_object_or_404(revisions, **wanted).rows)
        else:
            rows = standings_for_paging(competition, request.user).rows
        return self.paged(rows, StandingSerializer)


class Tables(Listing):
    pagination_class = InOrder

    @extend_schema(parameters=[TablesQuerySerializer], responses=TableSerializer(many=True))
    @shared_route
    def get(self, request: Request, slug: str) -> Response:
        """Who meets whom in the finals. In a knockout, tables 2n - 1 and 2n feed table n."""
        competition = lookups.visible_competition(request.user, slug)
        rounds = visible_rounds(request.user, competition)
        if number := inputs.query_of(request, TablesQuerySerializer).get("round"):
            rounds = rounds.filter(number=number)
        page = self.page_of(tables_in(rounds))
        views = table_views(competition, page)
        return self.answer(TableSerializer(views, many=True).data)


class Archive(APIView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """The seed, draws, records and standings of finished finals, for `arena verify`."""
        competition = lookups.visible_competition(request.user, slug)
        return downloads.download(competition, request.user, "archive.zip")
