"""The roster, and each person's place."""

import msgspec
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena.api.authentication import signed_in
from arena.api.inputs import Serializer, body_of, managed
from arena.api.paging import Listing
from arena.competitions.models import Member
from arena.rosters import members
from arena.rosters.grids import MOST_BYTES
from arena.rosters.headers import FIELDS
from arena.rosters.importing import import_roster
from arena.rosters.reading import read_roster


class RosterFileSerializer(Serializer):
    file = serializers.FileField(allow_empty_file=True, help_text="CSV or .xlsx.")
    preview = serializers.BooleanField(default=False, help_text="Change nothing.")
    replace = serializers.BooleanField(
        default=False, help_text="Remove people who are not in the file, unless they have joined."
    )
    overwrite = serializers.BooleanField(
        default=False, help_text="Say yes to the `overwrites` of a preview, such as a changed ID."
    )
    encoding = serializers.CharField(
        default="", allow_blank=True, max_length=30, help_text="Such as `cp1250`."
    )
    header_row = serializers.IntegerField(
        default=None, allow_null=True, min_value=0, help_text="From 1, or 0 if there is none."
    )
    columns = serializers.CharField(
        default="",
        allow_blank=True,
        help_text='JSON, such as `{"student_id": "Number", "email": 3, "team": null}`: a header, '
        f"a column from 1, or nothing. The fields are {', '.join(FIELDS)}.",
    )

    def validate_columns(self, text: str) -> dict[str, int | str | None]:
        try:
            return msgspec.json.decode(text or "{}", type=dict[str, int | str | None])
        except (msgspec.DecodeError, RecursionError) as error:
            raise serializers.ValidationError(f"Must be a JSON object: {error}") from None


class RemarkSerializer(Serializer):
    row = serializers.IntegerField()
    message = serializers.CharField()


class RosterRowSerializer(Serializer):
    row = serializers.IntegerField()
    student_id = serializers.CharField(source="person.student_id")
    name = serializers.CharField(source="person.name")
    email = serializers.CharField(source="person.email")
    team = serializers.CharField(source="person.team")
    username = serializers.CharField(source="person.username")
    login = serializers.CharField(source="person.login")
    canvas_id = serializers.CharField(source="person.canvas_id")
    section = serializers.CharField(source="person.section")
    account = serializers.CharField(help_text="Empty until they join with their code.")
    effect = serializers.CharField(help_text="new, changed or same.")
    was = serializers.DictField(child=serializers.CharField(), help_text="What it replaces.")


class RosterImportSerializer(Serializer):
    imported = serializers.BooleanField()
    encoding = serializers.CharField(source="roster.encoding", allow_null=True)
    header_row = serializers.IntegerField(source="roster.header.row")
    columns = serializers.DictField(
        source="roster.columns", child=serializers.CharField(), help_text="Headers, by field."
    )
    unread = serializers.ListField(source="roster.unread", child=serializers.CharField())
    people = RosterRowSerializer(many=True, source="changes")
    removed = serializers.ListField(child=serializers.CharField())
    problems = RemarkSerializer(many=True, source="errors", help_text="They prevent the import.")
    overwrites = RemarkSerializer(many=True, help_text="They need `overwrite`.")
    notes = RemarkSerializer(many=True)


class RosterMemberSerializer(Serializer):
    id = serializers.IntegerField()
    account = serializers.CharField(source="user", allow_null=True)
    team = serializers.CharField(allow_null=True)
    extension = serializers.DateTimeField(allow_null=True)
    on_roster = serializers.BooleanField()
    student_id = serializers.CharField()
    name = serializers.CharField()
    email = serializers.CharField()
    disqualified_at = serializers.DateTimeField(allow_null=True)
    disqualified_reason = serializers.CharField()
    code = serializers.SerializerMethodField(help_text="Their personal code, until it is used.")

    def get_code(self, member: Member) -> str | None:
        return member.code if member.on_roster and member.user_id is None else None


class MemberChangeSerializer(Serializer):
    account = serializers.CharField(required=False, allow_null=True, help_text="A username.")
    team = serializers.CharField(required=False, allow_null=True, help_text="Made if need be.")
    extension = serializers.DateTimeField(required=False, allow_null=True)


class Roster(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=RosterFileSerializer, responses=RosterImportSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Import a roster, whole or not at all. A preview lists bad rows; an import gets 400."""
        competition = managed(request, slug)
        fields = body_of(request, RosterFileSerializer)
        how = {name: fields.pop(name) for name in ("encoding", "header_row", "columns")}
        roster = read_roster(fields.pop("file").read(MOST_BYTES + 1), **how)
        outcome = import_roster(competition, signed_in(request), roster, **fields)
        if not (outcome.imported or fields["preview"]):
            remarks = outcome.errors or outcome.overwrites
            problems = [f"Row {each.row}: {each.message}" for each in remarks]
            problems += [] if outcome.errors else ["If that is meant, send `overwrite`."]
            raise serializers.ValidationError({"file": problems})
        return Response(RosterImportSerializer(outcome).data)


class Members(Listing):
    @extend_schema(responses=RosterMemberSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The roster, and everyone who has joined."""
        found = managed(request, slug).members.select_related("user", "team")
        return self.paged(found, RosterMemberSerializer)


class OneMember(APIView):
    @extend_schema(request=MemberChangeSerializer, responses=RosterMemberSerializer)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        """Give an extension, set the team, or tie a roster row to an account. Null undoes each."""
        member = get_object_or_404(managed(request, slug).members, pk=id)
        members.change(member, signed_in(request), body_of(request, MemberChangeSerializer))
        return Response(RosterMemberSerializer(member).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Remove someone who has no bot in play."""
        member = get_object_or_404(managed(request, slug).members, pk=id)
        members.remove(member, signed_in(request))
        return Response(status=204)
