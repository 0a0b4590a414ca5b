from django.urls import URLPattern, URLResolver, include, path

from arena.web.competitions import (
    configuring,
    control,
    grading,
    joining,
    pages,
    people,
    results,
    review,
    roster,
    rulings,
)

app_name = "competitions"

_ENTRY = "entries/<int:bot_id>/"
_managing = [
    path("", control.desk, name="manage"),
    path("act/", control.act, name="act"),
    path("announcements/", control.change_announcements, name="announcements"),
    path("organisers/", control.change_organisers, name="organisers"),
    path("audit/", control.audit_log, name="audit"),
    path("settings/", configuring.edit, name="settings"),
    path("copy/", configuring.copy, name="copy"),
    path("people/", people.people, name="people"),
    path("people/<int:member_id>/", people.person, name="person"),
    path("people/codes/", people.slips, name="slips"),
    path("people/import/", roster.import_page, name="roster"),
    path("entries/", rulings.entries, name="entries"),
    path(_ENTRY + "withdraw/", rulings.withdraw, name="withdraw"),
    path(_ENTRY + "disqualify/", rulings.rule, {"disqualifying": True}, "disqualify"),
    path(_ENTRY + "reinstate/", rulings.rule, {"disqualifying": False}, "reinstate"),
    path("rejudges/", rulings.rejudges, name="rejudges"),
    path("rejudges/<int:rejudge_id>/", rulings.rejudge, name="rejudge"),
    path("grading/", grading.grading_sheet, name="grading"),
    path("grading/new/", grading.new_assessment, name="new-assessment"),
    path("grading/<int:assessment_id>/", grading.change_assessment, name="assessment"),
    path("grading/references/", grading.references, name="references"),
    path("review/", review.review, name="review"),
    path("review/<slug:first>/<str:second>/", review.side_by_side, name="side-by-side"),
]
_of_one: list[URLPattern | URLResolver] = [
    path("", pages.detail, name="detail"),
    path("standings/", results.standings, name="standings"),
    path("rounds/", results.rounds, name="rounds"),
    path("team/", joining.team, name="team"),
    path("exports/<str:file>", pages.download, name="download"),
    path("manage/", include(_managing)),
]
urlpatterns = [
    path("competitions/", pages.competition_list, name="list"),
    path("competitions/new/", configuring.create, name="create"),
    path("competitions/join/", joining.join_with_code, name="join"),
    path("competitions/<slug:slug>/", include(_of_one)),
]
