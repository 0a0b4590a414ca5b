"""Competitions: their settings, results and entrants. `organising` has the rest of running one."""

from django.urls import path

from arena.api.competitions import overview, results, taking_part

_ONE = "competitions/<slug:slug>/"

urlpatterns = [
    path("competitions/", overview.Competitions.as_view()),
    path(_ONE, overview.OneCompetition.as_view()),
    path(_ONE + "start/", overview.Start.as_view()),
    path(_ONE + "progress/", overview.Progress.as_view()),
    path(_ONE + "standings/", results.Standings.as_view()),
    path(_ONE + "tables/", results.Tables.as_view()),
    path(_ONE + "results/", results.LadderResults.as_view()),
    path(_ONE + "archive/", results.Archive.as_view()),
    path(_ONE + "membership/", taking_part.Membership.as_view()),
    path(_ONE + "team/", taking_part.OwnTeam.as_view()),
]
