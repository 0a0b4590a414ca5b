"""Similar code, odd results, and the competition's files."""

from django.http import Http404, StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena.api.authentication import signed_in
from arena.api.inputs import Shape
from arena.api.organising.listing import Listing
from arena.competitions import finding
from arena.competitions.exports import downloads
from arena.competitions.review import similarity
from arena.competitions.review.flags import flags


class ProgramSerializer(Shape):
    key = serializers.CharField(help_text="Names it in `similarity/FIRST/SECOND/`.")
    name = serializers.CharField(source="label")
    kind = serializers.CharField(help_text="entry, house, tutorial or published.")
    bot = serializers.IntegerField(source="entry.bot_id", allow_null=True, help_text="Of an entry.")


class LikenessSerializer(Shape):
    first = ProgramSerializer()
    second = ProgramSerializer()
    share = serializers.FloatField(help_text="Of the smaller program's phrases, from 0.5 to 1.")
    phrases = serializers.IntegerField(help_text="How many they have in common.")


class SharedLineSerializer(Shape):
    file = serializers.CharField()
    line = serializers.IntegerField()
    text = serializers.CharField()
    twin_file = serializers.CharField()
    twin_line = serializers.IntegerField()


class FlagSerializer(Shape):
    stage = serializers.CharField(help_text="finals or ladder.")
    version = serializers.CharField(source="surprise.version.label")
    opponent = serializers.CharField(source="surprise.opponent.label")
    games = serializers.IntegerField(source="surprise.games")
    share = serializers.FloatField(source="surprise.share", help_text="How often it was ahead.")
    expected = serializers.FloatField(source="surprise.expected")


class Similarity(Listing):
    @extend_schema(responses=LikenessSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Entries that resemble each other, and then those close to public code."""
        report = similarity.report(
            finding.managed_competition(signed_in(request), slug), request.user
        )
        return self.paged(report.between_entries + report.with_public, LikenessSerializer)


class SideBySide(Listing):
    @extend_schema(responses=SharedLineSerializer(many=True), operation_id="shared_lines_list")
    def get(self, request: Request, slug: str, first: str, second: str) -> Response:
        """The lines of the first program that have a twin in the second."""
        competition = finding.managed_competition(signed_in(request), slug)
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
    @extend_schema(responses=FlagSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Pairs whose results against each other are far from what their ratings predict."""
        return self.paged(
            flags(finding.managed_competition(signed_in(request), slug)), FlagSerializer
        )


class Download(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("file", str, "path", enum=downloads.FILES)],
        responses={
            (200, "application/json"): {"type": "array", "items": {"type": "object"}},
            (200, "text/csv"): OpenApiTypes.STR,
            (200, "application/zip"): OpenApiTypes.BINARY,
        },
    )
    def get(self, request: Request, slug: str, file: str) -> StreamingHttpResponse:
        """Standings, results and the archive are as public as the pages; the rest is private."""
        return downloads.download(
            finding.visible_competition(request.user, slug), request.user, file
        )
