from django.urls import path

from arena.web.replays import screen, views

urlpatterns = [
    path("matches/<int:match_id>/games/<int:number>/", views.replay, name="replay"),
    path("matches/<int:match_id>/games/<int:number>/frames.json", views.frames, name="frames"),
    path("screen/<slug:slug>/", screen.screen, name="event-screen"),
    path("screen/<slug:slug>/game/", screen.next_game, name="event-screen-game"),
]
