"""Assessments, reference bots and the grading sheet."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from arena.competitions.models import Competition
from arena.fields import form_field
from arena.grading import assessments
from arena.grading.models import Assessment
from arena.grading.progress import obstacles
from arena.grading.sheet import sheet
from arena.matches.pace import roughly
from arena.submissions.models import LONGEST_NAME, Bot, Version
from arena.web.competitions.layout import back_to, for_organisers, show
from arena.web.edit_forms import EditForm
from arena.web.errors import refusal_as_message, refusal_on
from arena.web.paging import page_by_number
from arena.web.parameters import posted, signed_in
from bots.submission import MAX_UPLOAD_BYTES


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


class AssessmentForm(PassMarkForm):
    name = form_field(Assessment, "name", help_text="Heads its column in the sheet.")
    games = form_field(Assessment, "games", help_text="More games give a narrower interval.")
    field_order = ["name", "opponents", "pass_mark", "games"]

    def __init__(self, data: QueryDict | None, competition: Competition) -> None:
        super().__init__(data)
        bots = {str(bot.pk): bot for bot in assessments.possible_opponents(competition)}
        self.fields["opponents"] = forms.TypedMultipleChoiceField(
            choices=[(key, str(bot)) for key, bot in bots.items()],
            coerce=bots.__getitem__,
            widget=forms.CheckboxSelectMultiple,
            help_text=f"Up to {competition.players - 1}. They are repeated to fill the table.",
        )
        self.fields["games"].initial = assessments.default_games(competition)
        if seconds := competition.match_settings().long_clock(competition.players):
            self.fields["games"].help_text += f" Each can take a bot {roughly(seconds)}."
        self.order_fields(self.field_order)


class ReferenceForm(forms.Form):
    name = forms.CharField(label="Bot's name", max_length=LONGEST_NAME)
    file = forms.FileField(allow_empty_file=True, help_text="A .py file or a .zip.")


@for_organisers
def grading_sheet(request: HttpRequest, competition: Competition) -> HttpResponse:
    marked = sheet(competition)
    return show(
        request,
        competition,
        "grading/sheet.html",
        assessments=[
            (each, _opponents(each), PassMarkChange(None, each)) for each in marked.assessments
        ],
        page=page_by_number(request, marked.rows, 100),
        is_unfinished=any(each.finished_at is None for each in marked.assessments),
        obstacles=obstacles(competition),
    )


def _opponents(assessment: Assessment) -> list[str]:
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
            assessments.add_assessment(competition, signed_in(request), **form.cleaned_data)
            return back_to("grading", competition)
    return show(request, competition, "grading/assessment.html", form=form)


@require_POST
@for_organisers
def change_assessment(
    request: HttpRequest, competition: Competition, assessment_id: int
) -> HttpResponse:
    if (assessment := competition.assessments.filter(pk=assessment_id).first()) is None:
        messages.warning(request, "That assessment has been removed.")
        return back_to("grading", competition)
    form = PassMarkChange(request.POST, assessment)
    with refusal_as_message(request):
        if "remove" in request.POST:
            assessments.remove_assessment(assessment, signed_in(request))
        elif not form.is_valid():
            messages.error(request, f"The pass mark is not changed. {form.errors['pass_mark'][0]}")
        elif edits := form.edits():
            assessments.set_pass_mark(assessment, signed_in(request), **edits)
            messages.success(request, "The pass mark is changed. No game is played again.")
    return back_to("grading", competition)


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
