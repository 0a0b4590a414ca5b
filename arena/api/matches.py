"""Matches, their records and their logs."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db.models import Prefetch, Q, prefetch_related_objects
from django.http import HttpResponse, StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api import inputs
from arena.api.paging import Filtered, FilteredListing
from arena.competitions import access
from arena.competitions.models import Competition, EarlierLadder
from arena.exports import records
from arena.exports.downloads import JSON_LINES
from arena.filters import MatchFilter, RecordFilter
from arena.matches import stored
from arena.matches.models import PLAYED_KINDS, Match, Seat
from bots.explanations import explain
from bots.logs import without_repeats
from games.records import to_lines


class SeatSerializer(inputs.Serializer):
    position = serializers.IntegerField(help_text="Stays the same while players change places.")
    name = serializers.CharField(source="label", help_text="As in records: `owner/name@version`.")
    bot = serializers.IntegerField(source="bot_id", allow_null=True)
    version = serializers.IntegerField(source="version.number", allow_null=True)
    wins = serializers.FloatField(allow_null=True, help_text="A shared win is split.")
    mean_score = serializers.FloatField(allow_null=True)
    mean_rank = serializers.FloatField(allow_null=True)
    faults = serializers.DictField(child=serializers.IntegerField(), help_text="Games, by kind.")
    cpu_seconds = serializers.FloatField(allow_null=True)
    elo_change = serializers.FloatField(allow_null=True, help_text="Under classic Elo.")


class MatchSerializer(inputs.Serializer):
    id = serializers.IntegerField()
    status = serializers.ChoiceField(Match.Status.values)
    kind = serializers.ChoiceField([kind.value for kind in PLAYED_KINDS])
    competition = serializers.SerializerMethodField()
    game = serializers.CharField()
    rules = serializers.IntegerField(help_text="The version of the rules.")
    options = serializers.DictField()
    limits = serializers.DictField(child=serializers.IntegerField())
    packages = serializers.SerializerMethodField(help_text="What bots could import besides numpy.")
    games = serializers.IntegerField()
    games_planned = serializers.IntegerField(
        allow_null=True, help_text="Set if an unrated match was cut short for time."
    )
    seats = SeatSerializer(many=True)
    sealed = serializers.BooleanField(help_text="Its records and logs are still secret.")
    cancelled = serializers.BooleanField()
    why_cancelled = serializers.CharField()
    created_at = serializers.DateTimeField()
    finished_at = serializers.DateTimeField(allow_null=True)

    def get_packages(self, match: Match) -> list[str]:
        return match.packages.split()

    def get_competition(self, match: Match) -> str | None:
        slugs: dict[int | None, str] = self.context["slugs"]
        return slugs.get(match.pool_id)


class LogEntrySerializer(inputs.Serializer):
    game = serializers.IntegerField(allow_null=True, help_text="An index into the records.")
    action = serializers.IntegerField(allow_null=True, help_text="An index into its actions.")
    kind = serializers.CharField(help_text="`print`, `traceback` or `notice`.")
    text = serializers.CharField()


class LogSerializer(inputs.Serializer):
    entries = LogEntrySerializer(many=True)
    first_fault = serializers.CharField(allow_null=True, help_text="Its cause and its remedy.")


def described(matches: Sequence[Match]) -> Any:
    """The matches as JSON, in the same few queries however many they are."""
    seats = Seat.objects.select_related("version__bot__owner").defer("version__message")
    prefetch_related_objects(matches, Prefetch("seats", seats), "requested_by")
    pools = {match.pool_id for match in matches}
    competitions = Competition.objects.filter(Q(ladder__in=pools) | Q(finals__in=pools))
    named = competitions.values_list("slug", "ladder", "finals")
    slugs = {pool: slug for slug, *own_pools in named for pool in own_pools}
    if others := pools - slugs.keys() - {None}:
        slugs |= EarlierLadder.objects.filter(pool__in=others).values_list(
            "pool", "competition__slug"
        )
    return MatchSerializer(matches, many=True, context={"slugs": slugs}).data


class Matches(FilteredListing):
    queryset, filterset_class = Match.objects.none(), MatchFilter

    @extend_schema(responses=MatchSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The matches that you may see, newest first."""
        matches = self.filtered(access.visible_matches(request.user))
        return self.answer(described(self.page_of(matches)))


class OneMatch(APIView):
    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A match, with each player's result once it has finished."""
        return Response(described([lookups.visible_match(request.user, id)])[0])


class Records(APIView):
    @extend_schema(responses={(200, JSON_LINES): OpenApiTypes.BINARY})
    def get(self, request: Request, id: int) -> HttpResponse:
        """The match's games, one record per line, as `arena replay` reads them."""
        match = lookups.unsealed_match(request.user, id)
        return HttpResponse(to_lines(stored.records(match)), content_type=JSON_LINES)


class AllRecords(Filtered):
    queryset, filterset_class = Match.objects.none(), RecordFilter

    @extend_schema(
        operation_id="matches_records_all",
        filters=True,
        responses={(200, JSON_LINES): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        """Every game of a competition or a bot that you may see, one record per line."""
        filters = self.filters(access.visible_matches(request.user))
        return records.download(filters.selection(), bool(filters.form.cleaned_data["end"]))


class Log(APIView):
    @extend_schema(responses=LogSerializer)
    def get(self, request: Request, id: int, position: int) -> Response:
        """What the bot at this position printed, and its tracebacks. Only for its owner."""
        match = lookups.visible_match(request.user, id)
        if position not in access.readable_positions(request.user, match):
            raise PermissionDenied("A log is for the bot's owner, once the match is not sealed.")
        failure = stored.failure(match, position)
        entries = msgspec.to_builtins(list(without_repeats(stored.log(match, position))))
        return Response({"entries": entries, "first_fault": explain(failure) if failure else None})
