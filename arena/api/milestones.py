"""Practice results, the steps of a ladder, who is behind, and trying a pass mark."""

from collections.abc import Sequence
from typing import Any, get_args

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from arena import lookups
from arena.api.authentication import signed_in
from arena.api.inputs import Serializer, body_of, managed, numbered, query_of
from arena.api.paging import InOrder, Listing
from arena.competitions import access
from arena.competitions.models import Member
from arena.grading import assessments
from arena.milestones import calibrations, house_steps, practice, reports
from arena.milestones.class_progress import Stage, class_progress
from arena.milestones.models import Run, Verdict

_VERDICT = "Where the whole interval lies. `close`: the pass mark is inside it."


class PracticeMarkSerializer(Serializer):
    assessment = serializers.CharField(source="step.assessment.name")
    result = serializers.FloatField(source="run.result", allow_null=True)
    low = serializers.FloatField(source="run.low", allow_null=True)
    high = serializers.FloatField(source="run.high", allow_null=True)
    pass_mark = serializers.FloatField()
    passed = serializers.BooleanField(allow_null=True, help_text="The result reaches the mark.")
    points = serializers.FloatField(allow_null=True, help_text="What such a result would earn.")
    possible = serializers.FloatField(source="step.assessment.points")
    scale_from = serializers.FloatField(source="step.assessment.scale_from", allow_null=True)
    scale_to = serializers.FloatField(source="step.assessment.scale_to", allow_null=True)
    verdict = serializers.ChoiceField(get_args(Verdict), allow_null=True, help_text=_VERDICT)
    state = serializers.ChoiceField(get_args(reports.State))
    summary = serializers.CharField(help_text="Such as `58% (54 to 62); you need 60`.")
    bot = serializers.IntegerField(source="run.version.bot_id", allow_null=True)
    version = serializers.IntegerField(
        source="run.version.number", allow_null=True, help_text="The one that had this result."
    )
    earlier = serializers.BooleanField(
        source="is_earlier", help_text="It is of an earlier version, opponent or settings."
    )
    games = serializers.IntegerField(source="run.games", allow_null=True)
    faults = serializers.IntegerField(source="run.faults", allow_null=True)
    repeats = serializers.IntegerField(source="run.repeats", allow_null=True)


class LostGameSerializer(Serializer):
    match = serializers.IntegerField()
    game = serializers.IntegerField(source="number", help_text="From 1.")
    behind = serializers.FloatField(help_text="Points between the bot and the winner.")
    fault = serializers.CharField(allow_null=True)


class PracticeStepSerializer(PracticeMarkSerializer):
    opponents = serializers.ListField(source="step.opponent_names", child=serializers.CharField())
    matches = serializers.ListField(child=serializers.IntegerField())
    losses = LostGameSerializer(
        source="games_to_learn_from", many=True, help_text="Faults, then the heaviest defeats."
    )


class PracticeQuotaSerializer(Serializer):
    per_day = serializers.IntegerField()
    left = serializers.IntegerField()
    back_at = serializers.DateTimeField(allow_null=True, help_text="When none is left.")


class PracticeSerializer(Serializer):
    steps = PracticeStepSerializer(source="attempts", many=True)
    next = serializers.CharField(
        source="next.step.assessment.name", allow_null=True, help_text="The first not passed."
    )
    coming = serializers.BooleanField(source="is_coming", help_text="Ask again for more.")
    over = serializers.BooleanField(source="is_over", help_text="It gets no more practice.")
    notice = serializers.CharField(help_text="What keeps a result from coming, if anything does.")
    quota = PracticeQuotaSerializer()


class HouseStepSerializer(Serializer):
    bot = serializers.IntegerField(source="bot.pk")
    name = serializers.CharField(source="bot.name")
    beaten = serializers.BooleanField(source="is_beaten", help_text="Beyond doubt.")
    lead = serializers.FloatField(allow_null=True, help_text="In Elo, over the house bot.")


class MilestonesSerializer(Serializer):
    steps = HouseStepSerializer(many=True, help_text="Weakest first.")
    next = serializers.CharField(source="next.bot.name", allow_null=True)


class StageQuerySerializer(Serializer):
    stage = serializers.ChoiceField(Stage.values, required=False)


class ClassProgressSerializer(Serializer):
    member = serializers.IntegerField(source="member.pk")
    name = serializers.CharField(source="member.name")
    student_id = serializers.CharField(source="member.student_id")
    email = serializers.CharField(source="member.email")
    username = serializers.CharField(source="member.user.username", allow_null=True)
    team = serializers.CharField(source="member.team.name", allow_null=True)
    stage = serializers.ChoiceField(Stage.values)
    remark = serializers.CharField()
    bot = serializers.IntegerField(source="report.entry.bot_id", allow_null=True)
    next = serializers.CharField(source="report.next.step.assessment.name", allow_null=True)
    steps = PracticeMarkSerializer(source="attempts", many=True)


class NewCalibrationSerializer(Serializer):
    bot = serializers.IntegerField(help_text="Any of the competition's: house, reference, entrant.")
    version = serializers.IntegerField(required=False, help_text="By default, the one that plays.")
    opponents = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="Ids from opponents/, repeated to fill the table.",
    )
    pass_mark = serializers.FloatField()
    games = serializers.IntegerField(required=False)


class CalibrationSerializer(Serializer):
    id = serializers.IntegerField()
    bot = serializers.IntegerField(source="version.bot_id")
    version = serializers.IntegerField(source="version.number")
    opponents = serializers.SerializerMethodField()
    pass_mark = serializers.FloatField()
    done = serializers.BooleanField(source="is_done")
    failed = serializers.BooleanField(source="has_failed", help_text="The site could not play it.")
    result = serializers.FloatField(allow_null=True)
    low = serializers.FloatField()
    high = serializers.FloatField()
    passed = serializers.SerializerMethodField()
    verdict = serializers.SerializerMethodField(help_text=_VERDICT)
    games = serializers.IntegerField(help_text="So far.")
    faults = serializers.IntegerField()
    repeats = serializers.IntegerField()
    created_at = serializers.DateTimeField()

    def get_opponents(self, run: Run) -> list[str]:
        return list(self.context["names"][run.pk])

    def get_passed(self, run: Run) -> bool | None:
        return None if run.result is None else run.result >= run.pass_mark

    def get_verdict(self, run: Run) -> str | None:
        return None if run.result is None else run.verdict(run.pass_mark)


def practice_marks(member: Member | None) -> Any:
    """The results of their best bot, but for those that are still being played."""
    own = reports.reports_for(member) if member else []
    settled = [each for report in own[:1] for each in report.attempts if not each.is_coming]
    return PracticeMarkSerializer([each for each in settled if each.run], many=True).data


class VersionPractice(APIView):
    @extend_schema(responses=PracticeSerializer)
    def get(self, request: Request, id: int, number: int) -> Response:
        """Its practice result at each step. For its owner, their team and the organisers."""
        bot = lookups.visible_bot(request.user, id)
        if not access.can_inspect(request.user, bot):
            raise PermissionDenied("Practice results are for the bot's owner and their team.")
        entry, version = bot.entry, get_object_or_404(bot.versions, number=number)
        unused = practice.Quota(entry.competition.practice_per_day)
        report = reports.report(entry, version) or reports.Report(entry, version, [], unused, "")
        return Response(PracticeSerializer(report).data)


class BotMilestones(APIView):
    @extend_schema(responses=MilestonesSerializer)
    def get(self, request: Request, id: int) -> Response:
        """The house bots that its playing version has beaten on the ladder, and the next."""
        bot = lookups.visible_bot(request.user, id)
        competition = lookups.with_visible_ladder(request.user, bot.entry.competition.slug)
        steps = house_steps.house_steps(competition, bot.playing) if bot.playing else []
        found = {"steps": steps, "next": house_steps.next_step(steps)}
        return Response(MilestonesSerializer(found).data)


class ClassProgress(Listing):
    pagination_class = InOrder

    @extend_schema(parameters=[StageQuerySerializer], responses=ClassProgressSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Each person, with their practice results. Those furthest behind come first."""
        competition = managed(request, slug)
        stage = query_of(request, StageQuerySerializer).get("stage")
        rows = class_progress(competition, practice.steps_of(competition))
        chosen = [row for row in rows if stage in (None, row.stage)]
        return self.paged(chosen, ClassProgressSerializer)


def _described(runs: Sequence[Run]) -> Any:
    context = {"names": calibrations.opponent_names(runs)}
    return CalibrationSerializer(runs, many=True, context=context).data


class Calibrations(Listing):
    @extend_schema(responses=CalibrationSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The pass marks that organisers have tried, newest first."""
        return self.answer(_described(self.page_of(calibrations.of(managed(request, slug)))))

    @extend_schema(request=NewCalibrationSerializer, responses={201: CalibrationSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Try a pass mark on a bot, without telling its owner. Ask again until it is `done`."""
        competition = managed(request, slug)
        fields = body_of(request, NewCalibrationSerializer)
        entries = {entry.bot_id: entry for entry in calibrations.candidates(competition)}
        if (entry := entries.get(fields["bot"])) is None or entry.version is None:
            problem = "Choose a bot of this competition that has passed its check."
            raise serializers.ValidationError({"bot": problem})
        bots = {bot.pk: bot for bot in assessments.possible_opponents(competition)}
        if not bots.keys() >= set(fields["opponents"]):
            raise serializers.ValidationError({"opponents": "Choose among those in opponents/."})
        run = calibrations.start(
            competition,
            signed_in(request),
            numbered(entry.bot, fields, "version") if "version" in fields else entry.version,
            [bots[pk] for pk in fields["opponents"]],
            fields["pass_mark"],
            fields.get("games"),
        )
        return Response(_described([run])[0], 201)


class OneCalibration(APIView):
    @extend_schema(responses=CalibrationSerializer)
    def get(self, request: Request, slug: str, id: int) -> Response:
        """Its result so far."""
        found = get_object_or_404(calibrations.of(managed(request, slug)), pk=id)
        return Response(_described([found])[0])

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Stop it, and forget its result."""
        calibrations.remove(get_object_or_404(calibrations.of(managed(request, slug)), pk=id))
        return Response(status=204)
