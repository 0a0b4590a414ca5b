"""Playing matches of the finals again, and deciding whether the new results count."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena.api.authentication import signed_in
from arena.api.finals.rulings import ChangesSerializer, ReasonSerializer
from arena.api.inputs import Serializer, body_of, managed
from arena.api.paging import Listing
from arena.finals import rejudging
from arena.finals.models import Rejudge


class NewRejudgeSerializer(ReasonSerializer):
    bot = serializers.IntegerField(required=False, help_text="Only this finalist's matches.")
    round = serializers.IntegerField(required=False, source="round_number")
    matches = serializers.ListField(child=serializers.IntegerField(), required=False)


class RejudgeSerializer(Serializer):
    id = serializers.IntegerField()
    status = serializers.CharField(help_text="playing, ready, applied or discarded.")
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()


class RejudgePreviewSerializer(ChangesSerializer):
    redrawn_from = serializers.IntegerField(
        allow_null=True, help_text="In a bracket, the first round that would be played afresh."
    )


class RejudgeDetailSerializer(RejudgeSerializer):
    preview = RejudgePreviewSerializer(allow_null=True, help_text="While it is ready.")


def _rejudge(request: Request, slug: str, pk: int) -> Rejudge:
    return get_object_or_404(managed(request, slug).rejudges, pk=pk)


class Rejudges(Listing):
    @extend_schema(responses=RejudgeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Newest first."""
        return self.paged(managed(request, slug).rejudges.all(), RejudgeSerializer)

    @extend_schema(request=NewRejudgeSerializer, responses={201: RejudgeSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Play again, on the same deals, the matches that fit all conditions given."""
        competition = managed(request, slug)
        fields = body_of(request, NewRejudgeSerializer)
        if "bot" in fields:
            fields["entry"] = competition.entries.filter(bot__pk=fields.pop("bot")).first()
            if fields["entry"] is None:
                raise serializers.ValidationError({"bot": "It is not in this competition."})
        rejudge = rejudging.request_rejudge(competition, signed_in(request), **fields)
        return Response(RejudgeSerializer(rejudge).data, 201)


class OneRejudge(APIView):
    @extend_schema(responses=RejudgeDetailSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        """Ask again until it is `ready`: then it shows what would change."""
        rejudge = _rejudge(request, slug, id)
        ready = rejudge.status == Rejudge.Status.READY
        preview = rejudging.preview_rejudge(rejudge) if ready else None
        return Response(RejudgeDetailSerializer(vars(rejudge) | {"preview": preview}).data)


class ApplyRejudge(APIView):
    @extend_schema(request=None, responses=RejudgeSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Let the new results count."""
        rejudge = _rejudge(request, slug, id)
        rejudging.apply_rejudge(rejudge, signed_in(request))
        return Response(RejudgeSerializer(rejudge).data)


class DiscardRejudge(APIView):
    @extend_schema(request=None, responses=RejudgeSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Keep the old results."""
        rejudge = _rejudge(request, slug, id)
        rejudging.discard_rejudge(rejudge, signed_in(request))
        return Response(RejudgeSerializer(rejudge).data)
