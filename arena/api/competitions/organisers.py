"""Co-organisers, announcements and the audit log."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api.authentication import signed_in
from arena.api.inputs import Serializer, body_of, managed
from arena.api.paging import Listing
from arena.competitions import organisers
from arena.competitions.texts import clean_line
from arena.rosters.members import find_account


class AnnouncementSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    text = serializers.CharField(max_length=5000, help_text="Markdown.")
    created_at = serializers.DateTimeField(read_only=True)


class AuditEventSerializer(Serializer):
    id = serializers.IntegerField()
    actor = serializers.CharField(allow_null=True, help_text="Null for the site itself.")
    action = serializers.CharField()
    text = serializers.CharField()
    created_at = serializers.DateTimeField()


class Organiser(APIView):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, slug: str, username: str) -> Response:
        """Add a co-organiser. Any account can be one."""
        competition = managed(request, slug)
        organisers.add_organiser(competition, signed_in(request), find_account(username))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, username: str) -> Response:
        """Remove an organiser, but not the last. A co-organiser cannot remove the creator."""
        competition = managed(request, slug)
        name = clean_line(username, "A username", 150)
        user = get_object_or_404(competition.organisers, username__iexact=name)
        organisers.remove_organiser(competition, signed_in(request), user)
        return Response(status=204)


class Announcements(Listing):
    @extend_schema(responses=AnnouncementSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Newest first, for anyone who can see the competition."""
        return self.paged(
            lookups.visible_competition(request.user, slug).announcements.all(),
            AnnouncementSerializer,
        )

    @extend_schema(request=AnnouncementSerializer, responses={201: AnnouncementSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Put an announcement on the competition's front page."""
        competition = managed(request, slug)
        text = body_of(request, AnnouncementSerializer)["text"]
        made = organisers.announce(competition, signed_in(request), text)
        return Response(AnnouncementSerializer(made).data, 201)


class OneAnnouncement(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Take an announcement down. The audit log keeps its text."""
        found = get_object_or_404(managed(request, slug).announcements, pk=id)
        organisers.remove_announcement(found, signed_in(request))
        return Response(status=204)


class Audit(Listing):
    @extend_schema(responses=AuditEventSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """What organisers and the site have decided, newest first."""
        events = managed(request, slug).audit_events.select_related("actor")
        return self.paged(events, AuditEventSerializer)
