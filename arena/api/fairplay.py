"""Similar code and odd results, for an organiser to judge."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.inputs import Serializer, managed
from arena.api.paging import InOrder, Listing
from arena.fairplay import similarity
from arena.fairplay.odd_results import odd_results


class ProgramSerializer(Serializer):
    key = serializers.CharField(help_text="Names it in `similarity/FIRST/SECOND/`.")
    name = serializers.CharField(source="label")
    kind = serializers.CharField(help_text="entry, house, tutorial or published.")
    bot = serializers.IntegerField(source="entry.bot_id", allow_null=True, help_text="Of an entry.")


class LikenessSerializer(Serializer):
    first = ProgramSerializer()
    second = ProgramSerializer()
    share = serializers.FloatField(help_text="Of the smaller program's phrases, from 0.5 to 1.")
    phrases = serializers.IntegerField(help_text="How many they have in common.")


class SharedLineSerializer(Serializer):
    file = serializers.CharField()
    line = serializers.IntegerField()
    text = serializers.CharField()
    twin_file = serializers.CharField()
    twin_line = serializers.IntegerField()


class FlagSerializer(Serializer):
    stage = serializers.CharField(help_text="finals or ladder.")
    version = serializers.CharField(source="surprise.version.label")
    opponent = serializers.CharField(source="surprise.opponent.label")
    games = serializers.IntegerField(source="surprise.games")
    share = serializers.FloatField(source="surprise.share", help_text="How often it was ahead.")
    expected = serializers.FloatField(source="surprise.expected")


class Similarity(Listing):
    pagination_class = InOrder

    @extend_schema(responses=LikenessSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Entries that resemble each other, and then those close to public code."""
        report = similarity.report(managed(request, slug), request.user)
        return self.paged(report.between_entries + report.with_public, LikenessSerializer)


class SideBySide(Listing):
    pagination_class = InOrder

    @extend_schema(responses=SharedLineSerializer(many=True), operation_id="shared_lines_list")
    def get(self, request: Request, slug: str, first: str, second: str) -> Response:
        """The lines of the first program that have a twin in the second."""
        competition = managed(request, slug)
        if (sides := similarity.side_by_side(competition, request.user, first, second)) is None:
            raise Http404
        rows = [
            {"file": path, "line": number, "text": text, "twin_file": at[0], "twin_line": at[1]}
            for path, lines in sides[0][1].items()
            for number, text, _, at in lines
            if at
        ]
        return self.paged(rows, SharedLineSerializer)


class Flags(Listing):
    pagination_class = InOrder

    @extend_schema(responses=FlagSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Pairs whose results against each other are far from what their ratings predict."""
        return self.paged(odd_results(managed(request, slug)), FlagSerializer)
