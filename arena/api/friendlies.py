"""Unrated play: trying code, challenges, and comparisons of two versions."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api import inputs
from arena.api.authentication import signed_in
from arena.api.matches import MatchSerializer, described
from arena.api.paging import Listing
from arena.api.submissions import uploads
from arena.competitions import access
from arena.errors import Refused
from arena.friendlies import challenges, comparisons
from arena.friendlies.models import Comparison
from arena.ratings.sequential import DEFAULT_MARGIN, MARGINS
from arena.submissions.models import Bot, Version


class ChallengeSerializer(inputs.Serializer):
    bot = serializers.IntegerField(help_text="Yours.")
    version = serializers.IntegerField(required=False, help_text="By default, the playing one.")
    opponents = serializers.ListField(
        child=serializers.IntegerField(),
        default=list,
        max_length=50,
        help_text="Ids of bots in the same competition. House bots take the other seats.",
    )
    games = serializers.IntegerField(
        default=challenges.DEFAULT_GAMES, min_value=1, max_value=challenges.MOST_GAMES
    )


class NewComparisonSerializer(inputs.Serializer):
    bot = serializers.IntegerField(help_text="Yours.")
    new = serializers.IntegerField(help_text="A version's number.")
    old = serializers.IntegerField(help_text="Another version's number.")
    margin = serializers.FloatField(
        default=DEFAULT_MARGIN,
        min_value=MARGINS[0],
        max_value=MARGINS[1],
        help_text="Closer than this many Elo counts as equal.",
    )


class ComparisonSerializer(inputs.Serializer):
    id = serializers.IntegerField()
    bot = serializers.IntegerField(source="new.bot_id")
    new = serializers.IntegerField(source="new.number")
    old = serializers.IntegerField(source="old.number")
    margin = serializers.FloatField()
    status = serializers.ChoiceField(Comparison.Status.values)
    progress = serializers.FloatField(help_text="From 0 to 1.")
    verdict = serializers.CharField(
        source="conclusion.verdict", help_text="`better`, `worse`, `equal` or `undecided`."
    )
    elo = serializers.FloatField(source="conclusion.elo", help_text="New minus old, so far.")
    low = serializers.FloatField(source="conclusion.low")
    high = serializers.FloatField(source="conclusion.high")
    games = serializers.IntegerField(source="conclusion.games")
    rules = serializers.IntegerField()
    repeats = serializers.IntegerField(
        source="conclusion.repeats", help_text="Games that only repeated others, and do not count."
    )
    more_games = serializers.IntegerField(source="conclusion.more_games", allow_null=True)


class Tries(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=uploads.TrySerializer, responses={201: MatchSerializer})
    def post(self, request: Request) -> Response:
        """Play a file against house bots without submitting it. It has position 0."""
        fields = inputs.body_of(request, uploads.TrySerializer)
        competition = uploads.destination(request, fields)
        match = challenges.try_code(
            signed_in(request),
            competition.match_settings(),
            competition.players,
            *uploads.file_of(fields),
        )
        return Response(described([match])[0], 201)


class Challenges(APIView):
    @extend_schema(request=ChallengeSerializer, responses={201: MatchSerializer})
    def post(self, request: Request) -> Response:
        """Play one of your bots against bots of your choice, unrated."""
        fields = inputs.body_of(request, ChallengeSerializer)
        bot = lookups.own_bot(request.user, fields["bot"])
        version = inputs.numbered(bot, fields, "version") if "version" in fields else bot.playing
        if version is None:
            raise Refused(f"No version of {bot.name} has passed its check yet.")
        competition = bot.entry.competition
        match = challenges.challenge(
            signed_in(request),
            competition.match_settings(),
            competition.players,
            version,
            [_opponent(request, bot, pk) for pk in fields["opponents"]],
            fields["games"],
        )
        return Response(described([match])[0], 201)


def _opponent(request: Request, bot: Bot, pk: int) -> Version:
    rivals = access.challengeable_bots(request.user).filter(
        entry__competition=bot.entry.competition
    )
    if (rival := rivals.filter(pk=pk).first()) and rival.playing:
        return rival.playing
    problem = f"Bot {pk} is not in {bot.entry.competition}, or cannot be challenged now."
    raise serializers.ValidationError({"opponents": problem})


def _own_comparisons(request: Request) -> QuerySet[Comparison]:
    return signed_in(request).comparisons.select_related("new", "old")


class Comparisons(Listing):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=ComparisonSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your comparisons, newest first."""
        return self.paged(_own_comparisons(request), ComparisonSerializer)

    @extend_schema(request=NewComparisonSerializer, responses={201: ComparisonSerializer})
    def post(self, request: Request) -> Response:
        """Find out whether one version of your bot is better than another."""
        fields = inputs.body_of(request, NewComparisonSerializer)
        bot = lookups.own_bot(request.user, fields["bot"])
        new, old = inputs.numbered(bot, fields, "new"), inputs.numbered(bot, fields, "old")
        competition = bot.entry.competition
        comparison = comparisons.start(
            signed_in(request),
            competition.match_settings(),
            competition.players,
            new,
            old,
            fields["margin"],
        )
        return Response(ComparisonSerializer(comparison).data, 201)


class OneComparison(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=ComparisonSerializer)
    def get(self, request: Request, id: int) -> Response:
        """What is known so far. Ask again while it is `running`."""
        comparison = get_object_or_404(_own_comparisons(request), pk=id)
        return Response(ComparisonSerializer(comparison).data)


class StopComparison(APIView):
    @extend_schema(request=None, responses=ComparisonSerializer)
    def post(self, request: Request, id: int) -> Response:
        """End a comparison with what is known so far."""
        comparison = get_object_or_404(_own_comparisons(request), pk=id)
        comparisons.stop(comparison)
        return Response(ComparisonSerializer(comparison).data)
