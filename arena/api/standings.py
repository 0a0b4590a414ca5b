"""How one version has done on its ladder."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api import inputs
from arena.api.paging import InOrder, Listing
from arena.competitions import access
from arena.ladders.forecast import MARGINS, forecast_for
from arena.matches.models import Pool
from arena.standings.head_to_head import meetings
from arena.submissions.models import Version


class RatingSerializer(inputs.Serializer):
    elo = serializers.FloatField(allow_null=True)
    low = serializers.FloatField(allow_null=True)
    high = serializers.FloatField(allow_null=True)
    games = serializers.IntegerField()
    provisional = serializers.BooleanField()
    benched = serializers.BooleanField(help_text="It faulted so often that it no longer plays.")
    win_rate = serializers.FloatField()
    mean_score = serializers.FloatField()
    cpu_per_game = serializers.FloatField(help_text="Seconds.")
    faults = serializers.DictField(child=serializers.IntegerField(), help_text="Games, by kind.")


class ForecastQuerySerializer(inputs.Serializer):
    margin = serializers.IntegerField(
        required=False, min_value=1, max_value=1000, help_text="In Elo. By default 100, 50 and 20."
    )


class ForecastStepSerializer(inputs.Serializer):
    margin = serializers.IntegerField(help_text="Half the width of the 95% interval, in Elo.")
    games = serializers.IntegerField(help_text="That the version will have played by then.")
    seconds = serializers.IntegerField(
        allow_null=True, help_text="From now. Null if the ladder will stop before that."
    )


class ForecastSerializer(inputs.Serializer):
    steps = ForecastStepSerializer(
        many=True, help_text="The margins that it has not reached. Empty if nothing plays it now."
    )
    words = serializers.CharField(help_text="The same, to show to a person.")


class RatingPointSerializer(inputs.Serializer):
    at = serializers.DateTimeField()
    games = serializers.IntegerField()
    elo = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class OpponentSerializer(inputs.Serializer):
    bot = serializers.IntegerField()
    version = serializers.IntegerField()
    name = serializers.CharField()
    owner = serializers.CharField()
    games = serializers.IntegerField()
    share = serializers.FloatField(help_text="How often it finished ahead of this opponent.")


def _on_ladder(request: Request, bot_id: int, number: int) -> tuple[Pool, Version]:
    bot = lookups.visible_bot(request.user, bot_id)
    if not access.can_see_ladder(request.user, bot.entry.competition):
        raise PermissionDenied("The organiser has hidden this ladder.")
    return bot.entry.competition.ladder, get_object_or_404(bot.versions, number=number)


class VersionRating(APIView):
    @extend_schema(responses=RatingSerializer)
    def get(self, request: Request, id: int, number: int) -> Response:
        """The version's rating, with its 95% interval, and its totals."""
        ladder, version = _on_ladder(request, id, number)
        if (rating := version.ratings.filter(pool=ladder, played__gt=0).first()) is None:
            raise NotFound("This version has not played a rated game yet.")
        return Response(RatingSerializer(rating).data)


class VersionForecast(APIView):
    @extend_schema(parameters=[ForecastQuerySerializer], responses=ForecastSerializer)
    def get(self, request: Request, id: int, number: int) -> Response:
        """How long a narrower interval will take. For its owner, teammates and organisers."""
        _, version = _on_ladder(request, id, number)
        if not access.can_inspect(request.user, version.bot):
            raise PermissionDenied("Only a bot's owner, teammates and organisers see its forecast.")
        margin = inputs.query_of(request, ForecastQuerySerializer).get("margin")
        found = forecast_for(
            version.bot.entry.competition, version, [margin] if margin else MARGINS
        )
        return Response(ForecastSerializer(found).data)


class History(Listing):
    @extend_schema(responses=RatingPointSerializer(many=True))
    def get(self, request: Request, id: int, number: int) -> Response:
        """The version's rating over time, newest first."""
        ladder, version = _on_ladder(request, id, number)
        return self.paged(version.history.filter(pool=ladder), RatingPointSerializer)


class Opponents(Listing):
    pagination_class = InOrder

    @extend_schema(responses=OpponentSerializer(many=True))
    def get(self, request: Request, id: int, number: int) -> Response:
        """Head-to-head records, those with the most games first."""
        ladder, version = _on_ladder(request, id, number)
        met = meetings(ladder, [version.pk])[version.pk]
        page = self.page_of(sorted(met, key=lambda pk: (-met[pk].games, pk)))
        others = Version.objects.select_related("bot__owner").in_bulk(page)
        rows = [
            {
                "bot": other.bot_id,
                "version": other.number,
                "name": other.bot.name,
                "owner": other.bot.owner.username,
                "games": met[other.pk].games,
                "share": met[other.pk].share,
            }
            for other in filter(None, map(others.get, page))
        ]
        return self.answer(rows)
