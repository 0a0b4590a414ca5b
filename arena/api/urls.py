"""The routes under /api/v1/."""

from django.urls import path, re_path

from arena.api import (
    account,
    bots,
    competitions,
    docs,
    errors,
    friendlies,
    games,
    matches,
    organising,
    statistics,
    versions,
)

_VERSION = "bots/<int:id>/versions/<int:number>/"

app_name = "api"
urlpatterns = [
    path("schema/", docs.Description.as_view(), name="schema"),
    path("docs/", docs.docs, name="docs"),
    path("games/", games.Games.as_view()),
    path("games/<str:name>/", games.OneGame.as_view()),
    path("me/", account.Me.as_view()),
    path("me/export/", account.Export.as_view()),
    path("me/tokens/", account.Tokens.as_view()),
    path("me/tokens/<int:id>/", account.OneToken.as_view()),
    path("bots/", bots.Bots.as_view()),
    path("bots/<int:id>/", bots.OneBot.as_view()),
    path("bots/<int:id>/copies/", bots.Copies.as_view()),
    path("bots/<int:id>/versions/", versions.Versions.as_view()),
    path(_VERSION, versions.OneVersion.as_view()),
    path(_VERSION + "source/", versions.Source.as_view()),
    path(_VERSION + "diff/", versions.Diff.as_view()),
    path(_VERSION + "rating/", statistics.VersionRating.as_view()),
    path(_VERSION + "history/", statistics.History.as_view()),
    path(_VERSION + "opponents/", statistics.Opponents.as_view()),
    path("matches/", matches.Matches.as_view()),
    path("matches/<int:id>/", matches.OneMatch.as_view()),
    path("matches/<int:id>/records/", matches.Records.as_view()),
    path("matches/<int:id>/logs/<int:position>/", matches.Log.as_view()),
    path("tries/", friendlies.Tries.as_view()),
    path("challenges/", friendlies.Challenges.as_view()),
    path("comparisons/", friendlies.Comparisons.as_view()),
    path("comparisons/<int:id>/", friendlies.OneComparison.as_view()),
    path("comparisons/<int:id>/stop/", friendlies.StopComparison.as_view()),
    *competitions.urlpatterns,
    *organising.urlpatterns,
    re_path("", errors.unknown_route),
]
