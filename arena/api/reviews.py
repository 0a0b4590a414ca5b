"""Reviews: where a bot of yours, or you in a hand game, went wrong."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api import inputs
from arena.api.authentication import signed_in
from arena.api.paging import Listing
from arena.matches.models import Match
from arena.reviews import asking, showing
from arena.reviews.access import visible_reviews
from arena.reviews.models import Review

_DOUBT = "Half the width of its 95% interval."


class NewMatchReviewSerializer(inputs.Serializer):
    game = serializers.IntegerField(required=False, help_text="From 1. By default, all of them.")
    position = serializers.IntegerField(
        required=False, help_text="Whose play. Needed if several of the players are yours."
    )


class CostlyMoveSerializer(inputs.Serializer):
    match = serializers.IntegerField()
    game = serializers.IntegerField(help_text="Of that match, from 1.")
    move = serializers.IntegerField(help_text="From 1.")
    played = serializers.CharField()
    better = serializers.CharField()
    loss = serializers.FloatField(help_text="In the share of rivals beaten, from 0 to 1.")
    doubt = serializers.FloatField(help_text=_DOUBT)
    replay = serializers.CharField(help_text="The path of the replay at that move.")


class LossesSerializer(inputs.Serializer):
    decisions = serializers.IntegerField()
    mean_loss = serializers.FloatField(help_text="For a decision in an open game.")
    doubt = serializers.FloatField(help_text=_DOUBT)
    loss_per_game = serializers.FloatField()


class PartSerializer(LossesSerializer):
    name = serializers.CharField()


class FindingsSerializer(LossesSerializer):
    moves = CostlyMoveSerializer(many=True, help_text="The costliest first.")
    games = serializers.IntegerField(help_text="How many were reviewed.")
    kinds = PartSerializer(many=True, help_text="By the kind of action that was played.")
    stages = PartSerializer(many=True, help_text="By the thirds of a game.")
    is_complete = serializers.BooleanField(help_text="False if there was no time for all of it.")
    ran_out_of_time = serializers.BooleanField(help_text="The judge was slower than planned.")


class ReviewSerializer(inputs.Serializer):
    id = serializers.IntegerField()
    status = serializers.ChoiceField(Match.Status.values, source="job.status")
    scope = serializers.ChoiceField(Review.Scope.values)
    bot = serializers.IntegerField(
        source="version.bot_id", allow_null=True, help_text="Null for your own play by hand."
    )
    version = serializers.IntegerField(source="version.number", allow_null=True)
    created_at = serializers.DateTimeField(source="job.created_at")
    why_failed = serializers.SerializerMethodField()
    findings = serializers.SerializerMethodField(help_text="Null until it has finished.")

    def get_why_failed(self, review: Review) -> str | None:
        return showing.why_failed(review) or None

    @extend_schema_field(FindingsSerializer(allow_null=True))
    def get_findings(self, review: Review) -> Any:
        findings = showing.findings_of(review)
        return findings and FindingsSerializer(findings).data


class Reviews(Listing):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=ReviewSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The reviews that you may read, newest first."""
        return self.paged(visible_reviews(request.user), ReviewSerializer)


class OneReview(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=ReviewSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A review. Ask again while it is `queued` or `running`."""
        review = get_object_or_404(visible_reviews(request.user), pk=id)
        return Response(ReviewSerializer(review).data)


class ReviewOfMatch(APIView):
    @extend_schema(request=NewMatchReviewSerializer, responses={201: ReviewSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Find the costliest decisions of your player in this match, or in one of its games."""
        match, own = lookups.match_with_own_seats(request.user, id)
        fields = inputs.body_of(request, NewMatchReviewSerializer)
        position, number = fields.get("position"), fields.get("game")
        review = asking.review_match(signed_in(request), match, own, position, number)
        return Response(ReviewSerializer(review).data, 201)


class ReviewOfVersion(APIView):
    @extend_schema(request=None, responses={201: ReviewSerializer})
    def post(self, request: Request, id: int, number: int) -> Response:
        """Find the costliest decisions in this version's latest games."""
        version = lookups.reviewable_version(request.user, id, number)
        review = asking.review_version(signed_in(request), version)
        return Response(ReviewSerializer(review).data, 201)
