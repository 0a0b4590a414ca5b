"""Assessments and their opponents. The sheet is the export `grades.json`."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena.api.authentication import signed_in
from arena.api.inputs import Serializer, body_of, managed
from arena.api.paging import InOrder, Listing
from arena.api.submissions import uploads
from arena.grading import assessments
from arena.grading.models import Assessment
from arena.submissions.models import LONGEST_NAME


class NewReferenceSerializer(Serializer):
    name = serializers.CharField(max_length=LONGEST_NAME)
    file = serializers.FileField(allow_empty_file=True, help_text="A .py file or a .zip.")


class GradingOpponentSerializer(Serializer):
    id = serializers.IntegerField(help_text="The bot's.")
    name = serializers.CharField()
    house = serializers.BooleanField(source="is_house")


class AssessmentChangeSerializer(serializers.ModelSerializer[Assessment]):
    class Meta:
        model = Assessment
        fields = assessments.CHANGEABLE


class AssessmentSerializer(serializers.ModelSerializer[Assessment]):
    opponents = serializers.ListField(
        child=serializers.IntegerField(), help_text="Bots' ids, repeated to fill the table."
    )

    class Meta:
        model = Assessment
        fields = ["id", *assessments.CHANGEABLE, "opponents", "games", "finished_at"]
        read_only_fields = ["finished_at"]


class Opponents(Listing):
    pagination_class = InOrder
    parser_classes = [MultiPartParser]

    @extend_schema(responses=GradingOpponentSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The house bots and private reference bots that an assessment can use."""
        bots = assessments.possible_opponents(managed(request, slug))
        return self.paged(bots, GradingOpponentSerializer)

    @extend_schema(request=NewReferenceSerializer, responses={201: GradingOpponentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Upload a reference bot, which only the competition's organisers can see."""
        competition = managed(request, slug)
        fields = body_of(request, NewReferenceSerializer)
        version = assessments.add_reference(
            competition, signed_in(request), fields["name"], *uploads.file_of(fields)
        )
        return Response(GradingOpponentSerializer(version.bot).data, 201)


class Assessments(Listing):
    @extend_schema(responses=AssessmentSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Newest first. `position` gives the order of the steps."""
        return self.paged(managed(request, slug).assessments.all(), AssessmentSerializer)

    @extend_schema(request=AssessmentSerializer, responses={201: AssessmentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Have every finalist play the same secret deals and seats against these opponents."""
        competition = managed(request, slug)
        fields = body_of(request, AssessmentSerializer)
        bots = {bot.pk: bot for bot in assessments.possible_opponents(competition)}
        if not bots.keys() >= set(fields["opponents"]):
            raise serializers.ValidationError({"opponents": "Choose among those in opponents/."})
        fields["opponents"] = [bots[pk] for pk in fields["opponents"]]
        made = assessments.add_assessment(competition, signed_in(request), **fields)
        return Response(AssessmentSerializer(made).data, 201)


class OneAssessment(APIView):
    @extend_schema(request=AssessmentChangeSerializer, responses=AssessmentSerializer)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        """No game is played again, but a result that has become close may get more."""
        found = get_object_or_404(managed(request, slug).assessments, pk=id)
        changes = body_of(request, AssessmentChangeSerializer, partial=True)
        assessments.change_assessment(found, signed_in(request), **changes)
        return Response(AssessmentSerializer(found).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Remove an assessment and its results."""
        found = get_object_or_404(managed(request, slug).assessments, pk=id)
        assessments.remove_assessment(found, signed_in(request))
        return Response(status=204)
