"""Points for the rank, adjustments, and releasing marks to those who earned them."""

from dataclasses import asdict

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api.authentication import signed_in
from arena.api.inputs import Serializer, body_of, managed
from arena.api.milestones import PracticeMarkSerializer, practice_marks
from arena.competitions.membership import member_of
from arena.competitions.models import Member
from arena.grading import adjustments, rank_points, releasing
from arena.grading.models import Adjustment, Marking


class FinalResultSerializer(Serializer):
    assessment = serializers.CharField(help_text="Its name.")
    result = serializers.FloatField(allow_null=True, help_text="In percent.")
    low = serializers.FloatField(allow_null=True)
    high = serializers.FloatField(allow_null=True)
    pass_mark = serializers.FloatField()
    passed = serializers.BooleanField(allow_null=True, help_text="Null while it is to come.")
    points = serializers.FloatField(allow_null=True, help_text="Null while it is to come.")
    possible = serializers.FloatField()
    scale_from = serializers.FloatField(allow_null=True)
    scale_to = serializers.FloatField(allow_null=True)
    games = serializers.IntegerField(allow_null=True)
    faults = serializers.IntegerField(allow_null=True)
    close = serializers.BooleanField(help_text="The pass mark lies inside the interval.")
    disqualified = serializers.BooleanField(help_text="The result does not count.")


class OwnMarksSerializer(Serializer):
    """What follows `final` is there only for a member, and once marks are released."""

    released = serializers.BooleanField()
    to_come = serializers.BooleanField(help_text="The asker will get marks, once released.")
    practice = PracticeMarkSerializer(many=True, help_text="Of the asker's best bot in play.")
    final = FinalResultSerializer(many=True, help_text="Empty until released.")
    version = serializers.CharField(required=False, allow_null=True, help_text="That counts.")
    remark = serializers.CharField(required=False, help_text="Such as `Nothing submitted`.")
    rank = serializers.IntegerField(required=False, allow_null=True, help_text="Among entrants.")
    rank_points = serializers.FloatField(required=False, allow_null=True)
    rank_possible = serializers.FloatField(required=False)
    adjustment = serializers.FloatField(required=False)
    reason = serializers.CharField(required=False)
    comment = serializers.CharField(required=False)
    total = serializers.FloatField(required=False, allow_null=True, help_text="Null until known.")
    possible = serializers.FloatField(required=False)


class ReleaseSerializer(Serializer):
    released = serializers.BooleanField()


class BandSerializer(Serializer):
    to_place = serializers.IntegerField(
        help_text="Its last place. It begins after the band before."
    )
    points = serializers.FloatField()


class RankPointsSerializer(serializers.ModelSerializer[Marking]):
    bands = BandSerializer(many=True, required=False)

    class Meta:
        model = Marking
        fields = ["bands", "first_place", "last_place"]


class AdjustmentSerializer(serializers.ModelSerializer[Adjustment]):
    class Meta:
        model = Adjustment
        fields = ["points", "reason", "comment"]


class OwnMarks(APIView):
    @extend_schema(responses=OwnMarksSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The asker's own practice results and, once they are released, marks."""
        user = signed_in(request)
        competition = lookups.visible_competition(user, slug)
        marks, member = releasing.own_marks(competition, user), member_of(user, competition)
        answer = {
            "released": releasing.is_released(competition),
            "to_come": member is not None and releasing.are_to_come(competition),
            "practice": practice_marks(member),
            "final": [],
        }
        return Response(answer | (asdict(marks) if marks else {}))


class Release(APIView):
    @extend_schema(request=None, responses=ReleaseSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Show each person their own results, points and comment. Later changes show at once."""
        releasing.release(managed(request, slug), signed_in(request))
        return Response({"released": True})

    @extend_schema(responses={200: ReleaseSerializer})
    def delete(self, request: Request, slug: str) -> Response:
        """Take the release back."""
        releasing.take_back(managed(request, slug), signed_in(request))
        return Response({"released": False})


class RankPoints(APIView):
    @extend_schema(responses=RankPointsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """What the final rank is worth."""
        return Response(RankPointsSerializer(Marking.of(managed(request, slug))).data)

    @extend_schema(request=RankPointsSerializer, responses=RankPointsSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Give bands, or a scale from the first place to the last, or neither for no points."""
        competition = managed(request, slug)
        fields = body_of(request, RankPointsSerializer)
        marking = rank_points.set_rank_points(competition, signed_in(request), **fields)
        return Response(RankPointsSerializer(marking).data)


class OneAdjustment(APIView):
    @extend_schema(responses=AdjustmentSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        """What has been added to this person's total, and the comment for them."""
        found = adjustments.adjustment_of(_member(request, slug, id))
        return Response(AdjustmentSerializer(found).data)

    @extend_schema(request=AdjustmentSerializer, responses=AdjustmentSerializer)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        """Points replace the earlier ones, and need a reason. The person sees all three."""
        member = _member(request, slug, id)
        changes = body_of(request, AdjustmentSerializer, partial=True)
        adjusted = adjustments.adjust(member, signed_in(request), **changes)
        return Response(AdjustmentSerializer(adjusted).data)


def _member(request: Request, slug: str, id: int) -> Member:
    return get_object_or_404(managed(request, slug).members, pk=id)
