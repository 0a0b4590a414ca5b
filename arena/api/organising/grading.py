"""Assessments and their opponents. The sheet is the export `grades.json`."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena.api import uploads
from arena.api.authentication import signed_in
from arena.api.inputs import Shape, body_of
from arena.api.organising.listing import Listing
from arena.competitions import finding, grading
from arena.competitions.models import Assessment
from arena.submissions.models import LONGEST_NAME


class NewReferenceSerializer(Shape):
    name = serializers.CharField(max_length=LONGEST_NAME)
    file = serializers.FileField(allow_empty_file=True, help_text="A .py file or a .zip.")


class GradingOpponentSerializer(Shape):
    id = serializers.IntegerField(help_text="The bot's.")
    name = serializers.CharField()
    house = serializers.BooleanField(source="is_house")


class PassMarkSerializer(Shape):
    pass_mark = serializers.FloatField(
        min_value=0, max_value=100, help_text="The percentage of opponents to finish ahead of."
    )


class AssessmentSerializer(PassMarkSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=60)
    opponents = serializers.ListField(
        child=serializers.IntegerField(), help_text="Bots' ids, repeated to fill the table."
    )
    games = serializers.IntegerField(
        min_value=1, max_value=grading.MOST_GAMES, default=grading.DEFAULT_GAMES
    )
    finished_at = serializers.DateTimeField(read_only=True, allow_null=True)


class Opponents(Listing):
    parser_classes = [MultiPartParser]

    @extend_schema(responses=GradingOpponentSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The house bots and private reference bots that an assessment can use."""
        bots = grading.possible_opponents(finding.managed_competition(signed_in(request), slug))
        return self.paged(bots, GradingOpponentSerializer)

    @extend_schema(request=NewReferenceSerializer, responses={201: GradingOpponentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Upload a reference bot, which only the competition's organisers can see."""
        competition = finding.managed_competition(signed_in(request), slug)
        fields = body_of(request, NewReferenceSerializer)
        version = grading.add_reference(
            competition, signed_in(request), fields["name"], *uploads.file_of(fields)
        )
        return Response(GradingOpponentSerializer(version.bot).data, 201)


class Assessments(GenericAPIView[Assessment]):
    @extend_schema(responses=AssessmentSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Newest first."""
        page = self.paginate_queryset(
            finding.managed_competition(signed_in(request), slug).assessments.all()
        )
        return self.get_paginated_response(AssessmentSerializer(page, many=True).data)

    @extend_schema(request=AssessmentSerializer, responses={201: AssessmentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Have every finalist play the same secret deals and seats against these opponents."""
        competition = finding.managed_competition(signed_in(request), slug)
        fields = body_of(request, AssessmentSerializer)
        bots = {bot.pk: bot for bot in grading.possible_opponents(competition)}
        if not bots.keys() >= set(fields["opponents"]):
            raise serializers.ValidationError({"opponents": "Choose among those in opponents/."})
        fields["opponents"] = [bots[pk] for pk in fields["opponents"]]
        made = grading.add_assessment(competition, signed_in(request), **fields)
        return Response(AssessmentSerializer(made).data, 201)


class OneAssessment(APIView):
    @extend_schema(request=PassMarkSerializer, responses=AssessmentSerializer)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        """Change the pass mark. No game is played again."""
        found = get_object_or_404(
            finding.managed_competition(signed_in(request), slug).assessments, pk=id
        )
        grading.set_pass_mark(found, signed_in(request), **body_of(request, PassMarkSerializer))
        return Response(AssessmentSerializer(found).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Remove an assessment and its results."""
        found = get_object_or_404(
            finding.managed_competition(signed_in(request), slug).assessments, pk=id
        )
        grading.remove_assessment(found, signed_in(request))
        return Response(status=204)
