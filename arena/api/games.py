"""The games that are installed."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import installed_games, lookups
from arena.api.inputs import Serializer
from arena.api.paging import InOrder, Listing
from arena.competitions import access
from arena.errors import Refused
from bots.catalogue import describe


class GameOptionSerializer(Serializer):
    name = serializers.CharField()
    allowed = serializers.CharField()
    default = serializers.JSONField(allow_null=True)
    help = serializers.CharField()


class GameSerializer(Serializer):
    name = serializers.CharField(help_text="Also the slug of its open ladder.")
    title = serializers.CharField()
    designer = serializers.CharField()
    summary = serializers.CharField()
    rules = serializers.IntegerField(help_text="The version of the rules.")
    players = serializers.ListField(child=serializers.IntegerField(), help_text="Table sizes.")
    lower_is_better = serializers.BooleanField()
    options = GameOptionSerializer(many=True)
    house_bots = serializers.ListField(child=serializers.CharField())


class GameWithRulesSerializer(GameSerializer):
    rules_page = serializers.CharField(help_text="Markdown.")


class Games(Listing):
    pagination_class = InOrder

    @extend_schema(responses=GameSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The games, with their options and house bots."""
        rows = [describe(game) for game in access.visible_games(request.user).values()]
        return self.answer(self.page_of(rows))


class OneGame(APIView):
    @extend_schema(responses=GameWithRulesSerializer)
    def get(self, request: Request, name: str) -> Response:
        """A game, with its rules."""
        try:
            installed_games.get(name)
        except Refused as refusal:
            raise NotFound(str(refusal)) from None
        game = lookups.visible_game(request.user, name)
        return Response(describe(game) | {"rules_page": game.rules_page()})
