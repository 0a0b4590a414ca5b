"""Starting, pausing and revealing a competition, and how far it has got."""

from collections.abc import Callable

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.accounts.models import User
from arena.api import inputs
from arena.api.authentication import signed_in
from arena.api.competitions.configuring import whole_competition
from arena.api.competitions.serializers import CompetitionDetailSerializer
from arena.api.inputs import managed
from arena.competitions import membership
from arena.competitions.models import Competition
from arena.finals import revealing
from arena.lifecycle import alerts, control, new_rules
from arena.lifecycle.estimates import estimate
from arena.lifecycle.outlook import outlook
from arena.spectating.answers import shared_route


class DurationSerializer(inputs.Serializer):
    seconds = serializers.FloatField()
    cores_to_halve = serializers.IntegerField(
        allow_null=True, help_text="In all. Null if no number of cores would halve it."
    )
    shortest_seconds = serializers.FloatField(help_text="With any number of cores.")


class ScenarioSerializer(inputs.Serializer):
    entries = serializers.IntegerField()
    cpu_per_game = serializers.FloatField(help_text="Seconds, for one bot.")
    margin = serializers.IntegerField(help_text="The ladder's times are to a rating of ± this.")
    one_newcomer = DurationSerializer(help_text="To the margin, if no other bot needs games.")
    all_entries = DurationSerializer(help_text="To the margin, if all are new at once.")
    finals = DurationSerializer()


class OutlookSerializer(inputs.Serializer):
    cores = serializers.IntegerField()
    whole_clock = ScenarioSerializer(help_text="If every bot used all of its time.")
    as_entered = ScenarioSerializer(allow_null=True, help_text="For the entries as they are.")


class ProgressSerializer(inputs.Serializer):
    entries = serializers.IntegerField()
    rounds = serializers.IntegerField()
    rounds_drawn = serializers.IntegerField()
    matches = serializers.IntegerField()
    matches_played = serializers.IntegerField()
    games_per_match = serializers.IntegerField()
    workers = serializers.IntegerField(help_text="Matches that can be played at once.")
    seconds_left = serializers.FloatField()
    may_end_sooner = serializers.BooleanField()
    cores_to_halve = serializers.IntegerField(
        source="left.cores_to_halve",
        allow_null=True,
        help_text="In all, for `seconds_left`. Null if no number of cores would halve it.",
    )
    outlook = serializers.SerializerMethodField(help_text="What the limits mean, until the finals.")

    @extend_schema_field(OutlookSerializer(allow_null=True))
    def get_outlook(self, _: object) -> object:
        found = outlook(self.context["competition"])
        return found and OutlookSerializer(found).data


class Progress(APIView):
    @extend_schema(responses=ProgressSerializer)
    @shared_route
    def get(self, request: Request, slug: str) -> Response:
        """How far the finals have got and how long they will take, also before they begin."""
        competition = lookups.visible_competition(request.user, slug)
        competition.require("finals")
        context = {"competition": competition}
        return Response(ProgressSerializer(estimate(competition), context=context).data)


def _action(function: Callable[[Competition, User], object], description: str) -> type[APIView]:
    class Action(APIView):
        @extend_schema(request=None, responses=CompetitionDetailSerializer, description=description)
        def post(self, request: Request, slug: str) -> Response:
            competition = managed(request, slug)
            function(competition, signed_in(request))
            return whole_competition(request, competition)

    return Action


class BeginAgainSerializer(inputs.Serializer):
    days = serializers.IntegerField(
        default=0,
        min_value=0,
        max_value=new_rules.MOST_DAYS,
        help_text="For how long entries open again first, so that everyone can adapt.",
    )


class BeginAgain(APIView):
    @extend_schema(request=BeginAgainSerializer, responses=CompetitionDetailSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """After a change of rules: drop what was played, and use the new ones."""
        competition = managed(request, slug)
        days = inputs.body_of(request, BeginAgainSerializer)["days"]
        new_rules.begin_again(competition, signed_in(request), days)
        return whole_competition(request, competition)


ACTIONS: dict[str, type[APIView]] = {
    "start": _action(
        control.start, "Close entries, and play the finals once extensions and checks have ended."
    ),
    "pause": _action(control.pause, "Begin no further match. Uploads and the deadline go on."),
    "resume": _action(control.resume, "Go on after a pause."),
    "cancel": _action(control.cancel, "End it for good, with no final standings."),
    "retry": _action(alerts.retry_failed, "Queue again the failed matches that hold it up."),
    "begin-again": BeginAgain,
    "keep-rules": _action(
        new_rules.keep_rules, "After a change of rules: go on under the old ones, if installed."
    ),
    "reveal-round": _action(revealing.reveal_round, "Show everyone the next hidden round."),
    "reveal-all": _action(revealing.reveal_all, "Show everyone all results."),
    "renew-code": _action(membership.renew_join_code, "Replace the join code."),
}
