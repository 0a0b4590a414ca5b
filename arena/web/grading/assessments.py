"""Assessments and reference bots."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from arena.competitions.models import Competition
from arena.fields import form_field
from arena.grading import assessments
from arena.grading.models import Assessment
from arena.matches.pace import roughly
from arena.submissions.models import LONGEST_NAME, Bot, Version
from arena.web.competitions.layout import back_to, for_organisers, show
from arena.web.edit_forms import EditForm
from arena.web.errors import refusal_as_message, refusal_on
from arena.web.parameters import posted, signed_in
from bots.submission import MAX_UPLOAD_BYTES

_RESULTS_STAND = "No game is played again, but a result that is now close may get extra matches."


class PassMarkForm(forms.Form):
    pass_mark = form_field(
        Assessment,
        "pass_mark",
        label="Pass mark, in %",
        initial=50,
        help_text="The share of opponents to finish ahead of. 50 is as good as they are.",
    )


class PassMarkChange(PassMarkForm, EditForm):
    def __init__(self, data: QueryDict | None, assessment: Assessment) -> None:
        super().__init__(data, initial={"pass_mark": assessment.pass_mark})


class SettingsForm(PassMarkForm):
    name = form_field(Assessment, "name", help_text="Heads its column in the sheet.")
    points = form_field(
        Assessment, "points", help_text="All are given at the pass mark, unless there is a scale."
    )
    scale_from = form_field(
        Assessment, "scale_from", label="Scale from, in %", help_text="This result gives none."
    )
    scale_to = form_field(
        Assessment, "scale_to", label="Scale to, in %", help_text="This result gives all."
    )
    extra_matches = form_field(
        Assessment,
        "extra_matches",
        label="Extra matches for a close result",
        help_text="While the pass mark lies inside its interval, a result gets as many games "
        "again on new deals, up to this many times.",
    )
    practice = form_field(
        Assessment,
        "practice",
        label="Practice",
        help_text="It also runs on each new version before the deadline, on other deals. Entrants "
        "see those results.",
    )


class AssessmentChange(SettingsForm, EditForm):
    position = form_field(
        Assessment, "position", label="Step", min_value=1, help_text="Its place in the order."
    )

    def __init__(self, data: QueryDict | None, assessment: Assessment) -> None:
        stored = {name: getattr(assessment, name) for name in assessments.CHANGEABLE}
        super().__init__(data, initial=stored)


def opponents_field(competition: Competition) -> forms.Field:
    bots = {str(bot.pk): bot for bot in assessments.possible_opponents(competition)}
    return forms.TypedMultipleChoiceField(
        choices=[(key, str(bot)) for key, bot in bots.items()],
        coerce=bots.__getitem__,
        widget=forms.CheckboxSelectMultiple,
        help_text=f"Up to {competition.players - 1}. They are repeated to fill the table.",
    )


class AssessmentForm(SettingsForm):
    games = form_field(Assessment, "games", help_text="More games give a narrower interval.")

    def __init__(self, data: QueryDict | None, competition: Competition) -> None:
        super().__init__(data)
        self.fields["opponents"] = opponents_field(competition)
        self.fields["games"].initial = assessments.default_games(competition)
        self.fields["points"].required = self.fields["extra_matches"].required = False
        self.fields["extra_matches"].initial = assessments.default_extra_matches(competition)
        if seconds := competition.match_settings().long_clock(competition.players):
            self.fields["games"].help_text += f" Each can take a bot {roughly(seconds)}."


class ReferenceForm(forms.Form):
    name = forms.CharField(label="Bot's name", max_length=LONGEST_NAME)
    file = forms.FileField(allow_empty_file=True, help_text="A .py file or a .zip.")


def opponents_of(assessment: Assessment) -> list[str]:
    """With their versions, once play has fixed those."""
    if fixed := assessment.opponent_versions:
        versions = Version.objects.filter(pk__in=fixed).select_related("bot__owner").order_by("bot")
        return [f"{each.bot} v{each.number}" for each in versions]
    bots = Bot.objects.filter(pk__in=assessment.opponents).select_related("owner").order_by("pk")
    return [*map(str, bots)]


@for_organisers
def new_assessment(request: HttpRequest, competition: Competition) -> HttpResponse:
    form = AssessmentForm(posted(request), competition)
    if form.is_valid():
        with refusal_on(form):
            given = {name: each for name, each in form.cleaned_data.items() if each is not None}
            assessments.add_assessment(competition, signed_in(request), **given)
            return back_to("grading", competition)
    return show(request, competition, "grading/assessment.html", form=form)


@require_POST
@for_organisers
def change_assessment(
    request: HttpRequest, competition: Competition, assessment_id: int
) -> HttpResponse:
    if (assessment := _found(request, competition, assessment_id)) is None:
        return back_to("grading", competition)
    form = PassMarkChange(request.POST, assessment)
    with refusal_as_message(request):
        if "remove" in request.POST:
            assessments.remove_assessment(assessment, signed_in(request))
        elif not form.is_valid():
            messages.error(request, f"The pass mark is not changed. {form.errors['pass_mark'][0]}")
        elif edits := form.edits():
            assessments.set_pass_mark(assessment, signed_in(request), **edits)
            messages.success(request, f"The pass mark is changed. {_RESULTS_STAND}")
    return back_to("grading", competition)


@for_organisers
def edit_assessment(
    request: HttpRequest, competition: Competition, assessment_id: int
) -> HttpResponse:
    if (assessment := _found(request, competition, assessment_id)) is None:
        return back_to("grading", competition)
    form = AssessmentChange(posted(request), assessment)
    if form.is_valid():
        with refusal_on(form):
            assessments.change_assessment(assessment, signed_in(request), **form.edits())
            messages.success(request, f"{assessment} is saved. {_RESULTS_STAND}")
            return back_to("grading", competition)
    return show(
        request,
        competition,
        "grading/assessment.html",
        form=form,
        assessment=assessment,
        opponents=opponents_of(assessment),
    )


def _found(request: HttpRequest, competition: Competition, pk: int) -> Assessment | None:
    if (assessment := competition.assessments.filter(pk=pk).first()) is None:
        messages.warning(request, "That assessment has been removed.")
    return assessment


@for_organisers
def references(request: HttpRequest, competition: Competition) -> HttpResponse:
    form = ReferenceForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_on(form):
            name, file = form.cleaned_data["name"], form.cleaned_data["file"]
            data = file.read(MAX_UPLOAD_BYTES + 1)
            assessments.add_reference(competition, signed_in(request), name, file.name, data)
            return back_to("references", competition)
    bots = assessments.references(competition).filter(retired_at=None)
    latest = [bot.versions.latest("number") for bot in bots]
    return show(request, competition, "grading/references.html", form=form, versions=latest)
