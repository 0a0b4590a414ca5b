"""Bots: listing, entering and changing them."""

from typing import Any

from django.db import transaction
from django.db.models import F, Prefetch, prefetch_related_objects
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api import inputs
from arena.api.authentication import signed_in
from arena.api.paging import FilteredListing
from arena.api.submissions import uploads
from arena.api.submissions.versions import VersionSerializer, shown_to
from arena.competitions import access, entering
from arena.filters import BotFilter
from arena.submissions import bots
from arena.submissions.models import LONGEST_NAME, Bot, Version


class BotRowSerializer(inputs.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    owner = serializers.CharField(source="owner.username")
    game = serializers.CharField()
    competition = serializers.CharField(source="entry.competition.slug")
    playing = serializers.IntegerField(
        source="playing.number", allow_null=True, help_text="The number of the version that plays."
    )
    house = serializers.BooleanField(source="is_house")
    public = serializers.BooleanField(source="is_public", help_text="Anyone may read the source.")
    retired = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()
    latest = serializers.SerializerMethodField(help_text="The last version uploaded.")

    def get_retired(self, bot: Bot) -> bool:
        return bot.retired_at is not None

    @extend_schema_field(VersionSerializer(allow_null=True))
    def get_latest(self, bot: Bot) -> Any:
        versions = list(bot.versions.all())
        return VersionSerializer(versions[-1], context=self.context).data if versions else None


class BotSerializer(BotRowSerializer):
    versions = VersionSerializer(many=True, help_text="Oldest first.")


class BotChangeSerializer(inputs.Serializer):
    playing = serializers.IntegerField(required=False, help_text="Go back to this version number.")
    public = serializers.BooleanField(required=False, allow_null=True)
    retired = serializers.BooleanField(required=False, allow_null=True)


class BotCopySerializer(inputs.Serializer):
    competition = serializers.SlugField()
    name = serializers.CharField(max_length=LONGEST_NAME, allow_blank=True, default="")


def _whole_bot(request: Request, bot_id: int, status: int = 200) -> Response:
    bot = lookups.visible_bot(request.user, bot_id)
    prefetch_related_objects([bot], "versions")
    return Response(BotSerializer(bot, context=shown_to(request, [bot])).data, status)


class Bots(FilteredListing):
    queryset, filterset_class = Bot.objects.none(), BotFilter
    parser_classes = [MultiPartParser]

    @extend_schema(responses=BotRowSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The bots that you may see, newest first."""
        latest = Version.objects.filter(number=F("bot__last_number"))
        found = self.filtered(access.visible_bots(request.user))
        found = found.select_related("owner", "playing", "entry__competition")
        found = found.defer("entry__competition__description", "entry__competition__plan")
        page = self.page_of(found.prefetch_related(Prefetch("versions", latest)))
        rows = BotRowSerializer(page, many=True, context=shown_to(request, page))
        return self.answer(rows.data)

    @extend_schema(request=uploads.NewBotSerializer, responses={201: BotSerializer})
    def post(self, request: Request) -> Response:
        """Enter a new bot. Its first version is `checking` until a worker has tried it."""
        fields = inputs.body_of(request, uploads.NewBotSerializer)
        version = entering.enter_bot(
            signed_in(request),
            uploads.destination(request, fields),
            fields["name"],
            *uploads.file_of(fields),
            note=fields["note"],
        )
        return _whole_bot(request, version.bot_id, 201)


class OneBot(APIView):
    @extend_schema(responses=BotSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A bot with all its versions."""
        return _whole_bot(request, id)

    @extend_schema(request=BotChangeSerializer, responses=BotSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Go back to an older version, publish the source, retire the bot, or undo any of these."""
        user, bot = signed_in(request), lookups.own_bot(request.user, id)
        changes = inputs.body_of(request, BotChangeSerializer)
        with transaction.atomic():
            # In this order, since a retired bot cannot change its version.
            if changes.get("retired") is False:
                entering.reactivate(user, bot)
            if "playing" in changes:
                entering.go_back_to(user, inputs.numbered(bot, changes, "playing"))
            if changes.get("retired"):
                entering.retire(user, bot)
            if changes.get("public") is not None:
                bots.publish(bot, changes["public"])
        return _whole_bot(request, id)


class Copies(APIView):
    @extend_schema(request=BotCopySerializer, responses={201: BotSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Enter a copy of the bot's playing version in another competition."""
        bot = lookups.own_bot(request.user, id)
        fields = inputs.body_of(request, BotCopySerializer)
        competition = inputs.named_competition(request, fields["competition"])
        version = entering.copy_bot(signed_in(request), bot, competition, fields["name"])
        return _whole_bot(request, version.bot_id, 201)
