"""All that an organiser does to a competition once it exists."""

from django.urls import path

from arena.api.organising import control, grading, people, rejudges, review, rulings

_ONE = "competitions/<slug:slug>/"
_ENTRY = _ONE + "entries/<int:bot>/"

urlpatterns = [
    *(path(f"{_ONE}{name}/", view.as_view()) for name, view in control.ACTIONS.items()),
    path(_ONE + "copies/", control.Copies.as_view()),
    path(_ONE + "organisers/<str:username>/", control.Organiser.as_view()),
    path(_ONE + "announcements/", control.Announcements.as_view()),
    path(_ONE + "announcements/<int:id>/", control.OneAnnouncement.as_view()),
    path(_ONE + "audit/", control.Audit.as_view()),
    path(_ONE + "roster/", people.Roster.as_view()),
    path(_ONE + "members/", people.Members.as_view()),
    path(_ONE + "members/<int:id>/", people.OneMember.as_view()),
    path(_ONE + "entries/", rulings.Entries.as_view()),
    path(_ENTRY + "withdraw/", rulings.Withdraw.as_view()),
    path(_ENTRY + "disqualify/", rulings.Disqualify.as_view()),
    path(_ENTRY + "reinstate/", rulings.Reinstate.as_view()),
    path(_ONE + "rejudges/", rejudges.Rejudges.as_view()),
    path(_ONE + "rejudges/<int:id>/", rejudges.OneRejudge.as_view()),
    path(_ONE + "rejudges/<int:id>/apply/", rejudges.ApplyRejudge.as_view()),
    path(_ONE + "rejudges/<int:id>/discard/", rejudges.DiscardRejudge.as_view()),
    path(_ONE + "opponents/", grading.Opponents.as_view()),
    path(_ONE + "assessments/", grading.Assessments.as_view()),
    path(_ONE + "assessments/<int:id>/", grading.OneAssessment.as_view()),
    path(_ONE + "similarity/", review.Similarity.as_view()),
    path(_ONE + "similarity/<slug:first>/<str:second>/", review.SideBySide.as_view()),
    path(_ONE + "flags/", review.Flags.as_view()),
    path(_ONE + "exports/<str:file>", review.Download.as_view()),
]
