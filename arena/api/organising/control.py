"""The course of a competition, its organisers, announcements and audit log."""

from collections.abc import Callable

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena.accounts.models import User
from arena.api.authentication import signed_in
from arena.api.competitions.overview import whole_competition
from arena.api.competitions.shapes import CompetitionDetailSerializer
from arena.api.inputs import Shape, body_of
from arena.competitions import (
    access,
    alerts,
    announcements,
    configuring,
    finding,
    lifecycle,
    membership,
    organisers,
)
from arena.competitions.models import Announcement, AuditEvent, Competition
from arena.competitions.roster.members import find_account
from arena.competitions.texts import clean_line


class SeasonSerializer(Shape):
    slug = serializers.SlugField(max_length=50)
    name = serializers.CharField(max_length=100)


class AnnouncementSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    text = serializers.CharField(max_length=5000, help_text="Markdown.")
    created_at = serializers.DateTimeField(read_only=True)


class AuditEventSerializer(Shape):
    id = serializers.IntegerField()
    actor = serializers.CharField(allow_null=True, help_text="Null for the site itself.")
    action = serializers.CharField()
    text = serializers.CharField()
    created_at = serializers.DateTimeField()


def _action(function: Callable[[Competition, User], object], description: str) -> type[APIView]:
    class Action(APIView):
        @extend_schema(request=None, responses=CompetitionDetailSerializer, description=description)
        def post(self, request: Request, slug: str) -> Response:
            competition = finding.managed_competition(signed_in(request), slug)
            function(competition, signed_in(request))
            return whole_competition(request, competition)

    return Action


ACTIONS = {
    "pause": _action(lifecycle.pause, "Begin no further match. Uploads and the deadline go on."),
    "resume": _action(lifecycle.resume, "Go on after a pause."),
    "cancel": _action(lifecycle.cancel, "End it for good, with no final standings."),
    "retry": _action(alerts.retry_failed, "Queue again the failed matches that hold it up."),
    "reveal-round": _action(lifecycle.reveal_round, "Show everyone the next hidden round."),
    "reveal-all": _action(lifecycle.reveal_all, "Show everyone all results."),
    "renew-code": _action(membership.renew_join_code, "Replace the join code."),
}


class Copies(APIView):
    @extend_schema(request=SeasonSerializer, responses={201: CompetitionDetailSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start the next season: the same settings and organisers, without dates or people."""
        source, actor = finding.managed_competition(signed_in(request), slug), signed_in(request)
        if not access.can_create_competitions(actor):
            raise PermissionDenied("Only the site's organisers can create a competition.")
        copy = configuring.copy_competition(source, actor, **body_of(request, SeasonSerializer))
        return whole_competition(request, copy, 201)


class Organiser(APIView):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, slug: str, username: str) -> Response:
        """Add a co-organiser. Any account can be one."""
        competition = finding.managed_competition(signed_in(request), slug)
        organisers.add_organiser(competition, signed_in(request), find_account(username))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, username: str) -> Response:
        """Remove an organiser, unless they are the last."""
        competition = finding.managed_competition(signed_in(request), slug)
        name = clean_line(username, "A username", 150)
        user = get_object_or_404(competition.organisers, username__iexact=name)
        organisers.remove_organiser(competition, signed_in(request), user)
        return Response(status=204)


class Announcements(GenericAPIView[Announcement]):
    @extend_schema(responses=AnnouncementSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Newest first, for anyone who can see the competition."""
        page = self.paginate_queryset(
            finding.visible_competition(request.user, slug).announcements.all()
        )
        return self.get_paginated_response(AnnouncementSerializer(page, many=True).data)

    @extend_schema(request=AnnouncementSerializer, responses={201: AnnouncementSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Put an announcement on the competition's front page."""
        competition = finding.managed_competition(signed_in(request), slug)
        text = body_of(request, AnnouncementSerializer)["text"]
        made = announcements.announce(competition, signed_in(request), text)
        return Response(AnnouncementSerializer(made).data, 201)


class OneAnnouncement(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Take an announcement down. The audit log keeps its text."""
        found = get_object_or_404(
            finding.managed_competition(signed_in(request), slug).announcements, pk=id
        )
        announcements.remove_announcement(found, signed_in(request))
        return Response(status=204)


class Audit(GenericAPIView[AuditEvent]):
    @extend_schema(responses=AuditEventSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """What organisers and the site have decided, newest first."""
        events = finding.managed_competition(signed_in(request), slug).audit_events.select_related(
            "actor"
        )
        page = self.paginate_queryset(events)
        return self.get_paginated_response(AuditEventSerializer(page, many=True).data)
