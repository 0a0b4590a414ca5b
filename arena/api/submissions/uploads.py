"""The fields of a request that brings a bot's file."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from arena import installed_games, lookups
from arena.api.inputs import Serializer, named_competition
from arena.competitions.models import Competition
from arena.errors import Refused
from arena.submissions.models import LONGEST_NAME, LONGEST_NOTE
from bots.submission import MAX_UPLOAD_BYTES


class _File(Serializer):
    # An empty file is left to the reader, whose message has the remedy.
    file = serializers.FileField(allow_empty_file=True, help_text="A .py file or a .zip.")


class _Destination(Serializer):
    game = serializers.CharField(max_length=50)
    competition = serializers.SlugField(
        required=False, allow_blank=True, help_text="By default, the game's open ladder."
    )

    def validate_game(self, name: str) -> str:
        try:
            return installed_games.get(name).name
        except Refused as error:
            raise serializers.ValidationError(str(error)) from None


class NewVersionSerializer(_File):
    note = serializers.CharField(max_length=LONGEST_NOTE, allow_blank=True, default="")


class NewBotSerializer(NewVersionSerializer, _Destination):
    name = serializers.CharField(max_length=LONGEST_NAME)


class TrySerializer(_File, _Destination):
    pass


def file_of(fields: dict[str, Any]) -> tuple[str, bytes]:
    """The name, and enough of the bytes for the reader to see if they are too many."""
    return fields["file"].name, fields["file"].read(MAX_UPLOAD_BYTES + 1)


def destination(request: Request, fields: dict[str, Any]) -> Competition:
    if not fields.get("competition"):
        return lookups.ladder_of_game(request.user, fields["game"])
    competition = named_competition(request, fields["competition"])
    if competition.game != fields["game"]:
        problem = f"{competition} is for {competition.game}, not {fields['game']}."
        raise serializers.ValidationError({"game": problem})
    return competition
