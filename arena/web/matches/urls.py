from django.urls import path

from arena.web.matches import lists, pages

urlpatterns = [
    path("matches/", lists.match_list, name="matches"),
    path("matches/<int:match_id>/", pages.match, name="match"),
    path("matches/<int:match_id>/records/", pages.records, name="match-records"),
    path("matches/<int:match_id>/logs/<int:position>/", pages.log, name="match-log"),
]
