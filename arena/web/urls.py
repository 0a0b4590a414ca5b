from django.urls import include, path

from arena.web import home, ladders, rules

urlpatterns = [
    path("", home.home, name="home"),
    path("start/", home.start, name="start"),
    path("games/", rules.game_list, name="games"),
    path("games/<slug:name>/", rules.rules, name="game"),
    path("games/<slug:game>/house/<str:name>/", rules.house_bot, name="house-bot"),
    path("ladders/", ladders.ladder_list, name="ladders"),
    path("ladders/<slug:slug>/", ladders.leaderboard, name="ladder"),
    path("accounts/", include("arena.web.accounts.urls")),
    path("", include("arena.web.bots.urls")),
    path("", include("arena.web.editor.urls")),
    path("", include("arena.web.matches.urls")),
    path("", include("arena.web.replays.urls")),
    path("", include("arena.web.play.urls")),
    path("", include("arena.web.friendlies.urls")),
    path("", include("arena.web.standings.urls")),
    path("", include("arena.web.competitions.urls")),
    path("", include("arena.web.operations.urls")),
]
