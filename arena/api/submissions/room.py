"""How much one's own uploads take, and making room."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena.api.authentication import signed_in
from arena.api.inputs import Serializer
from arena.operations import old_uploads
from arena.submissions import room


class OldUploadsSerializer(Serializer):
    bot = serializers.IntegerField(source="bot.pk")
    name = serializers.CharField(source="bot.name")
    versions = serializers.ListField(source="numbers", child=serializers.IntegerField())
    bytes = serializers.IntegerField(source="size", help_text="What deleting their files frees.")


class RoomSerializer(Serializer):
    used_bytes = serializers.IntegerField()
    limit_bytes = serializers.IntegerField()
    old = OldUploadsSerializer(many=True, help_text="Versions whose files nothing needs.")


class Room(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=RoomSerializer)
    def get(self, request: Request) -> Response:
        """The room that your uploads take, and what you could delete."""
        person = signed_in(request)
        found = {
            "used_bytes": room.bytes_of(room.uploads_of(person)),
            "limit_bytes": room.limit_bytes(),
            "old": old_uploads.by_bot(person),
        }
        return Response(RoomSerializer(found).data)


class OldFiles(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Delete for good the files of this bot's old versions that you uploaded. Results stay."""
        person = signed_in(request)
        old_uploads.delete(person, get_object_or_404(old_uploads.changeable_bots(person), pk=id))
        return Response(status=204)
