"""A bot's versions: uploading, reading and comparing their source."""

import io
from collections.abc import Sequence
from typing import Any

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api import inputs
from arena.api.authentication import signed_in
from arena.api.paging import Listing
from arena.api.submissions import uploads
from arena.competitions import access, entering
from arena.submissions.diffs import diff
from arena.submissions.models import Bot, Version
from arena.submissions.versions import uploaded_data

_PRIVATE = "Empty unless you are the owner, a teammate or an organiser."
_AS_SOURCE = "Null unless you may read its source."


class VersionSerializer(inputs.Serializer):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    status = serializers.ChoiceField(Version.Status.values)
    message = serializers.SerializerMethodField(help_text=f"The check's verdict. {_PRIVATE}")
    note = serializers.SerializerMethodField(help_text=_PRIVATE)
    compiled = serializers.SerializerMethodField(help_text=f"It holds machine code. {_AS_SOURCE}")
    house_bot = serializers.SerializerMethodField(
        help_text=f"The house bot that it is a mere copy of, or else empty. {_AS_SOURCE}"
    )
    created_at = serializers.DateTimeField()

    def get_compiled(self, version: Version) -> bool | None:
        return version.is_compiled if version.bot_id in self.context["readable"] else None

    def get_house_bot(self, version: Version) -> str | None:
        return version.house_bot if version.bot_id in self.context["readable"] else None

    def get_message(self, version: Version) -> str:
        return version.message if version.bot_id in self.context["inspectable"] else ""

    def get_note(self, version: Version) -> str:
        return version.note if version.bot_id in self.context["inspectable"] else ""


class DiffQuerySerializer(inputs.Serializer):
    since = serializers.IntegerField(
        required=False, help_text="The number of the other version; by default, the one before."
    )


class DiffSerializer(inputs.Serializer):
    diff = serializers.CharField(help_text="Unified, over all files.")


def shown_to(request: Request, bots: Sequence[Bot]) -> dict[str, Any]:
    """The context that `VersionSerializer` needs for versions of these bots."""
    inspectable = access.inspectable_bots(request.user).filter(pk__in=[bot.pk for bot in bots])
    own = set(inspectable.values_list("pk", flat=True))
    return {"inspectable": own, "readable": own | {bot.pk for bot in bots if bot.is_public}}


class Versions(Listing):
    parser_classes = [MultiPartParser]

    @extend_schema(responses=VersionSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """A bot's versions, newest first."""
        bot = lookups.visible_bot(request.user, id)
        page = self.page_of(bot.versions.all())
        rows = VersionSerializer(page, many=True, context=shown_to(request, [bot]))
        return self.answer(rows.data)

    @extend_schema(request=uploads.NewVersionSerializer, responses={201: VersionSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Upload a new version. It plays once it is `ready`; until then the previous one does."""
        bot = lookups.own_bot(request.user, id)
        fields = inputs.body_of(request, uploads.NewVersionSerializer)
        version = entering.upload_version(
            signed_in(request), bot, *uploads.file_of(fields), note=fields["note"]
        )
        return Response(VersionSerializer(version, context=shown_to(request, [bot])).data, 201)


class OneVersion(APIView):
    @extend_schema(responses=VersionSerializer)
    def get(self, request: Request, id: int, number: int) -> Response:
        """One version. Ask again until its status is no longer `checking`."""
        bot = lookups.visible_bot(request.user, id)
        version = get_object_or_404(bot.versions, number=number)
        return Response(VersionSerializer(version, context=shown_to(request, [bot])).data)


class Source(APIView):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, id: int, number: int) -> FileResponse:
        """What was uploaded, byte for byte. Private unless the owner has published it."""
        version = lookups.readable_version(request.user, id, number)
        data, kind = io.BytesIO(uploaded_data(version)), "application/octet-stream"
        return FileResponse(data, as_attachment=True, filename=version.filename, content_type=kind)


class Diff(APIView):
    @extend_schema(parameters=[DiffQuerySerializer], responses=DiffSerializer)
    def get(self, request: Request, id: int, number: int) -> Response:
        """What changed in this version. As private as the source."""
        new = lookups.readable_version(request.user, id, number)
        query = {"since": number - 1} | inputs.query_of(request, DiffQuerySerializer)
        return Response({"diff": diff(inputs.numbered(new.bot, query, "since"), new)})
