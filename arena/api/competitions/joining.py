"""Joining a competition, and a team in it."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api import inputs
from arena.api.authentication import signed_in
from arena.competitions import membership, teams
from arena.competitions.deadlines import deadline_for
from arena.competitions.models import Competition, Entry, Team
from arena.errors import Refused


class OwnTeamSerializer(inputs.Serializer):
    name = serializers.CharField()
    code = serializers.CharField(help_text="Lets a teammate join.")
    members = serializers.SerializerMethodField()

    def get_members(self, team: Team) -> list[str]:
        return [str(member) for member in team.members.select_related("user")]


class MembershipSerializer(inputs.Serializer):
    deadline = serializers.DateTimeField(allow_null=True, help_text="With any extension.")
    team = OwnTeamSerializer(allow_null=True)
    bots = serializers.ListField(child=serializers.IntegerField())


class JoinSerializer(inputs.Serializer):
    code = serializers.CharField(
        default="", allow_blank=True, help_text="The join code, or your own from the roster."
    )


class TeamChoiceSerializer(inputs.Serializer):
    name = serializers.CharField(required=False, help_text="To found a team.")
    code = serializers.CharField(required=False, help_text="To join one.")


def _membership(request: Request, competition: Competition) -> Response:
    if (member := membership.member_of(request.user, competition)) is None:
        raise Http404
    fields = {
        "deadline": deadline_for(competition, member),
        "team": member.team,
        "bots": Entry.objects.of(member).order_by("bot").values_list("bot", flat=True),
    }
    return Response(MembershipSerializer(fields).data)


class Membership(APIView):
    @extend_schema(responses=MembershipSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Your deadline, team and bots in a competition that you have joined."""
        signed_in(request)
        return _membership(request, lookups.visible_competition(request.user, slug))

    @extend_schema(request=JoinSerializer, responses=MembershipSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Join. In a public competition, entering a bot does that by itself."""
        code = inputs.body_of(request, JoinSerializer)["code"]
        if (competition := Competition.objects.filter(slug=slug).first()) is None:
            raise Http404
        try:
            membership.join(signed_in(request), competition, code)
        except Refused:
            # Without its code, a private competition looks like one that does not exist.
            lookups.visible_competition(request.user, slug)
            raise
        return _membership(request, competition)


class OwnTeam(APIView):
    @extend_schema(request=TeamChoiceSerializer, responses=MembershipSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Found a team or join one. Your bots go with you."""
        user, competition = signed_in(request), lookups.visible_competition(request.user, slug)
        choice = inputs.body_of(request, TeamChoiceSerializer)
        if len(choice) != 1:
            raise Refused("Give either a name for a new team, or the code of one that exists.")
        if "name" in choice:
            teams.create_team(user, competition, choice["name"])
        else:
            teams.join_team(user, competition, choice["code"])
        return _membership(request, competition)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Leave your team, with the bots that you own."""
        teams.leave_team(signed_in(request), lookups.visible_competition(request.user, slug))
        return Response(status=204)
