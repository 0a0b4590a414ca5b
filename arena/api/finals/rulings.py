"""Entries, and rulings on them. GET shows what a ruling would change, and POST makes it."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api.authentication import signed_in
from arena.api.finals.results import StandingSerializer
from arena.api.inputs import Serializer, body_of, managed
from arena.api.paging import Listing
from arena.api.rosters import RosterMemberSerializer
from arena.competitions import entering
from arena.competitions.models import Entry, Member
from arena.finals import rulings


class EntrySerializer(Serializer):
    bot = serializers.IntegerField(source="bot_id")
    name = serializers.CharField(source="bot.name")
    owner = serializers.CharField(source="bot.owner.username")
    team = serializers.CharField(allow_null=True)
    playing = serializers.IntegerField(source="bot.playing.number", allow_null=True)
    frozen = serializers.IntegerField(source="frozen.number", allow_null=True)
    seeding = serializers.IntegerField(allow_null=True)
    retired_at = serializers.DateTimeField(source="bot.retired_at", allow_null=True)
    withdrawn_by_organiser = serializers.BooleanField()
    disqualified_at = serializers.DateTimeField(allow_null=True)
    disqualified_reason = serializers.CharField()
    compiled = serializers.BooleanField(
        source="version.is_compiled", allow_null=True, help_text="Of the version that counts."
    )
    house_bot = serializers.CharField(
        source="version.house_bot", allow_null=True, help_text="The one that it is a mere copy of."
    )


class ReasonSerializer(Serializer):
    reason = serializers.CharField(max_length=1000, help_text="For the audit log.")


class ChangeSerializer(Serializer):
    bot = serializers.IntegerField(source="entry.bot_id")
    before = StandingSerializer(allow_null=True)
    after = StandingSerializer(allow_null=True)
    is_estimate = serializers.BooleanField(help_text="On a long ladder, `after` may be one.")


class ChangesSerializer(Serializer):
    changes = ChangeSerializer(many=True)


class TeammateSerializer(Serializer):
    member = serializers.IntegerField(source="member.pk")
    name = serializers.CharField(source="member.name")
    username = serializers.CharField(source="member.user.username", allow_null=True)
    has_another = serializers.BooleanField(help_text="Their team keeps a bot in play.")


class DisqualificationSerializer(ChangesSerializer):
    teammates = TeammateSerializer(many=True, help_text="Who else loses an entry.")


def _foreseen(subject: rulings.Subject) -> Response:
    changes, teammates = rulings.preview_disqualify(subject), rulings.teammates_hit(subject)
    return Response(DisqualificationSerializer({"changes": changes, "teammates": teammates}).data)


def _entry(request: Request, slug: str, bot: int) -> Entry:
    return lookups.entrant(managed(request, slug), bot)


def _member(request: Request, slug: str, id: int) -> Member:
    return get_object_or_404(managed(request, slug).members, pk=id)


class Entries(Listing):
    @extend_schema(responses=EntrySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every entrant's bot, also those that have left or never passed a check."""
        found = Entry.objects.filter(competition=managed(request, slug)).entrants()
        return self.paged(
            found.select_related("bot__owner", "bot__playing", "frozen", "team"), EntrySerializer
        )


class Withdraw(APIView):
    @extend_schema(request=None, responses=EntrySerializer)
    def post(self, request: Request, slug: str, bot: int) -> Response:
        """Take an entry out. The games that it has played still count for the others."""
        entry = _entry(request, slug, bot)
        entering.withdraw(entry, signed_in(request))
        return Response(EntrySerializer(entry).data)

    @extend_schema(responses={200: EntrySerializer})
    def delete(self, request: Request, slug: str, bot: int) -> Response:
        """Undo an organiser's withdrawal, before the finals begin. The bot's owner cannot."""
        entry = _entry(request, slug, bot)
        entering.undo_withdrawal(entry, signed_in(request))
        return Response(EntrySerializer(entry).data)


class Disqualify(APIView):
    @extend_schema(responses=DisqualificationSerializer)
    def get(self, request: Request, slug: str, bot: int) -> Response:
        """The standings before and after, if this entry were disqualified."""
        return _foreseen(_entry(request, slug, bot))

    @extend_schema(request=ReasonSerializer, responses=EntrySerializer)
    def post(self, request: Request, slug: str, bot: int) -> Response:
        """Void every match that the entry sat in. Its owner sees the reason."""
        entry = _entry(request, slug, bot)
        rulings.disqualify(entry, signed_in(request), **body_of(request, ReasonSerializer))
        return Response(EntrySerializer(entry).data)


class Reinstate(APIView):
    @extend_schema(responses=ChangesSerializer)
    def get(self, request: Request, slug: str, bot: int) -> Response:
        """The standings before and after, if this entry were reinstated."""
        changes = rulings.preview_reinstate(_entry(request, slug, bot))
        return Response(ChangesSerializer({"changes": changes}).data)

    @extend_schema(request=ReasonSerializer, responses=EntrySerializer)
    def post(self, request: Request, slug: str, bot: int) -> Response:
        """Let a disqualified entry's matches count again."""
        entry = _entry(request, slug, bot)
        rulings.reinstate(entry, signed_in(request), **body_of(request, ReasonSerializer))
        return Response(EntrySerializer(entry).data)


class DisqualifyPerson(APIView):
    @extend_schema(responses=DisqualificationSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        """The standings before and after, if this person were disqualified."""
        return _foreseen(_member(request, slug, id))

    @extend_schema(request=ReasonSerializer, responses=RosterMemberSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Disqualify each bot that they own. They can upload no more, and pass no assessment."""
        member = _member(request, slug, id)
        rulings.disqualify(member, signed_in(request), **body_of(request, ReasonSerializer))
        return Response(RosterMemberSerializer(member).data)


class ReinstatePerson(APIView):
    @extend_schema(responses=ChangesSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        """The standings before and after, if this person were reinstated."""
        changes = rulings.preview_reinstate(_member(request, slug, id))
        return Response(ChangesSerializer({"changes": changes}).data)

    @extend_schema(request=ReasonSerializer, responses=RosterMemberSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Reinstate a person, with the bots that were disqualified along with them."""
        member = _member(request, slug, id)
        rulings.reinstate(member, signed_in(request), **body_of(request, ReasonSerializer))
        return Response(RosterMemberSerializer(member).data)
