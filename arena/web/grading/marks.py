"""The grading sheet, one person's row of it, releasing, and the page that an entrant then gets."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from arena import lookups
from arena.competitions.models import Competition
from arena.fields import form_field
from arena.grading import adjustments, rank_points, releasing
from arena.grading.models import Adjustment
from arena.grading.progress import obstacles
from arena.grading.sheet import SheetRow, sheet
from arena.web.competitions.layout import back_to, for_organisers, show
from arena.web.edit_forms import EditForm
from arena.web.errors import refusal_as_message, refusal_on
from arena.web.grading.assessments import PassMarkChange, opponents_of
from arena.web.paging import page_by_number
from arena.web.parameters import posted, signed_in

_ROWS = 200


class AdjustmentForm(EditForm):
    points = form_field(
        Adjustment,
        "points",
        label="Adjustment, in points",
        help_text="Such as -2 for lateness. It replaces the one before. A total stops at 0.",
        required=False,
    )
    reason = form_field(Adjustment, "reason", help_text="Goes in the audit log.")
    comment = form_field(Adjustment, "comment", widget=forms.Textarea({"rows": 4}))

    def __init__(self, data: QueryDict | None, stored: Adjustment) -> None:
        initial = {"points": stored.points or None}
        super().__init__(
            data, initial=initial | {"reason": stored.reason, "comment": stored.comment}
        )

    def clean_points(self) -> float:
        return self.cleaned_data["points"] or 0


@for_organisers
def grading_sheet(request: HttpRequest, competition: Competition) -> HttpResponse:
    marked, search = sheet(competition), request.GET.get("q", "").strip()
    only_remarks = "remarks" in request.GET
    rows = [
        (row, marked.cells(row))
        for row in marked.rows
        if search.casefold() in _searched(row) and (row.needs_a_look or not only_remarks)
    ]
    is_unfinished = any(each.finished_at is None for each in marked.assessments)
    awaits_ranks = marked.rank_possible and competition.status != Competition.Status.FINISHED
    return show(
        request,
        competition,
        "grading/sheet.html",
        sheet=marked,
        assessments=[
            (each, opponents_of(each), PassMarkChange(None, each)) for each in marked.assessments
        ],
        rank_rule=rank_points.in_words(marked.marking),
        page=page_by_number(request, rows, _ROWS),
        search=search,
        only_remarks=only_remarks,
        has_remarks=any(row.needs_a_look for row in marked.rows),
        without_total=sum(row.total is None for row in marked.rows),
        is_unfinished=is_unfinished or awaits_ranks,
        is_released=releasing.is_released(competition),
        obstacles=obstacles(competition),
    )


def _searched(row: SheetRow) -> str:
    member = row.member
    words = member, member.name, member.student_id, member.email, member.team, row.entry
    return "\n".join(str(each) for each in words if each).casefold()


@for_organisers
def person(request: HttpRequest, competition: Competition, member_id: int) -> HttpResponse:
    marked = sheet(competition)
    if (row := next((each for each in marked.rows if each.member.pk == member_id), None)) is None:
        messages.warning(request, "That person has been removed.")
        return back_to("grading", competition)
    later = marked.rows[marked.rows.index(row) + 1 :]
    form = AdjustmentForm(posted(request), adjustments.adjustment_of(row.member))
    if form.is_valid():
        with refusal_on(form):
            adjustments.adjust(row.member, signed_in(request), **form.edits())
            messages.success(request, f"Saved for {row.member.name or row.member}.")
            if later and "next" in request.POST:
                return redirect("competitions:person-marks", competition.slug, later[0].member.pk)
            page = {"page": 1 + marked.rows.index(row) // _ROWS}
            at = f"member-{member_id}"
            return redirect(
                reverse("competitions:grading", args=[competition.slug], query=page, fragment=at)
            )
    cells = marked.cells(row)
    return show(
        request,
        competition,
        "grading/person.html",
        row=row,
        marks=releasing.marks_in(marked, row),
        played=[(cell.grade, cell.grade.match_ids()) for cell in cells if cell.grade],
        form=form,
        has_next=bool(later),
        is_released=releasing.is_released(competition),
    )


@require_POST
@for_organisers
def release(request: HttpRequest, competition: Competition) -> HttpResponse:
    with refusal_as_message(request):
        if "take-back" in request.POST:
            releasing.take_back(competition, signed_in(request))
            messages.success(request, "The marks are hidden again.")
        else:
            releasing.release(competition, signed_in(request))
            messages.success(request, "Each person now sees their own marks.")
    return back_to("grading", competition)


@login_required
def own(request: HttpRequest, slug: str) -> HttpResponse:
    competition = lookups.visible_competition(request.user, slug)
    return show(
        request,
        competition,
        "grading/own.html",
        marks=releasing.own_marks(competition, request.user),
        is_released=releasing.is_released(competition),
    )
