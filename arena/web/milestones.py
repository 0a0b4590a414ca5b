"""A version's practice, who is behind, and trying a pass mark."""

from collections import Counter
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from arena import lookups
from arena.competitions.models import Competition, Entry
from arena.fields import form_field
from arena.grading import assessments
from arena.grading.models import Assessment
from arena.milestones import calibrations, practice, reports
from arena.milestones.class_progress import Stage, class_progress
from arena.submissions.models import Version
from arena.web.competitions.layout import back_to, for_organisers, show
from arena.web.errors import refusal_on
from arena.web.grading.assessments import opponents_field
from arena.web.paging import page_by_id, page_by_number
from arena.web.parameters import posted, signed_in, whole_number
from arena.web.submissions.bots import rights

_PEOPLE_PER_PAGE = 200
_GROUPS = {"house": "House bots", "reference": "Reference bots", "entrant": "Entrants"}


def of_version(request: HttpRequest, bot_id: int, number: int) -> HttpResponse:
    bot = lookups.visible_bot(request.user, bot_id)
    context = rights(request, bot)
    if not context["shows_messages"]:
        raise PermissionDenied("Practice results are for the bot's owner and their team.")
    version = get_object_or_404(bot.versions, number=number)
    context |= {"version": version, "report": reports.report(bot.entry, version)}
    return render(request, "milestones/version.html", context)


@for_organisers
def who_is_behind(request: HttpRequest, competition: Competition) -> HttpResponse:
    steps = practice.steps_of(competition)
    rows, chosen = class_progress(competition, steps), request.GET.get("stage", "")
    chosen = chosen if chosen in Stage.values else ""
    counts = Counter(row.stage for row in rows)
    always = {Stage.NOT_JOINED, Stage.NOT_SUBMITTED}
    always |= {Stage.NOT_PASSED, Stage.PASSED} if steps else {Stage.SUBMITTED}
    shown = [row for row in rows if chosen in ("", row.stage)]
    return show(
        request,
        competition,
        "milestones/class.html",
        steps=steps,
        people=len(rows),
        chosen=chosen,
        stages=[(stage, counts[stage]) for stage in Stage if stage in always or counts[stage]],
        page=page_by_number(request, shown, _PEOPLE_PER_PAGE),
        is_coming=any(row.report and row.report.is_coming for row in rows),
    )


class CalibrationForm(forms.Form):
    pass_mark = form_field(Assessment, "pass_mark", label="Pass mark, in %")
    games = form_field(Assessment, "games")

    def __init__(
        self, data: QueryDict | None, competition: Competition, initial: dict[str, Any]
    ) -> None:
        usual = {"pass_mark": 50, "games": assessments.default_games(competition)}
        super().__init__(data, initial=usual | initial)
        entries = {str(each.bot_id): each for each in calibrations.candidates(competition)}
        groups = [
            (title, [(key, str(each)) for key, each in entries.items() if each.role == role])
            for role, title in _GROUPS.items()
        ]
        self.fields["bot"] = forms.TypedChoiceField(
            choices=[group for group in groups if group[1]], coerce=entries.__getitem__
        )
        self.fields["opponents"] = opponents_field(competition)


def _first_choices(request: HttpRequest, competition: Competition) -> dict[str, Any]:
    """Those of the assessment that the address names, or else of the last try."""
    bot = {"bot": whole_number(request.GET, "bot")}
    named = competition.assessments.filter(pk=whole_number(request.GET, "assessment") or 0)
    if assessment := named.values("opponents", "pass_mark", "games").first():
        return bot | assessment
    if (last := calibrations.of(competition).order_by("pk").last()) is None:
        return bot
    opponents = Version.objects.filter(pk__in=last.opponents).values_list("bot", flat=True)
    return {
        "bot": bot["bot"] or last.version.bot_id,
        "opponents": list(opponents),
        "pass_mark": last.pass_mark,
        "games": last.most_games,
    }


@for_organisers
def try_a_pass_mark(request: HttpRequest, competition: Competition) -> HttpResponse:
    form = CalibrationForm(posted(request), competition, _first_choices(request, competition))
    if form.is_valid():
        entry: Entry = form.cleaned_data.pop("bot")
        assert entry.version is not None
        with refusal_on(form):
            calibrations.start(competition, signed_in(request), entry.version, **form.cleaned_data)
            return back_to("calibrations", competition)
    page = page_by_id(request, calibrations.of(competition))
    names = calibrations.opponent_names(page.rows)
    return show(
        request,
        competition,
        "milestones/calibrations.html",
        form=form,
        page=page,
        tries=[(run, names[run.pk]) for run in page],
        is_coming=any(not run.is_done for run in page),
    )


@require_POST
@for_organisers
def remove_try(request: HttpRequest, competition: Competition, run_id: int) -> HttpResponse:
    if calibration := calibrations.of(competition).filter(pk=run_id).first():
        calibrations.remove(calibration)
    return back_to("calibrations", competition)
