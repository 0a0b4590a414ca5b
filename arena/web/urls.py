"""Every page's address."""

from django.urls import URLPattern, URLResolver, include, path

from arena.web import (
    accounts,
    exports,
    fairplay,
    friendlies,
    games,
    grading,
    home,
    ladders,
    lifecycle,
    matches,
    operations,
    play,
    privacy,
    replays,
    rosters,
)
from arena.web.competitions import configuring, joining, organisers, pages
from arena.web.finals import results, rulings
from arena.web.submissions import bots, changes, editor, reports, versions

_VERSION = "bots/<int:bot_id>/versions/<int:number>/"
_ENTRY = "entries/<int:bot_id>/"
_PERSON = "people/<int:member_id>/"
_DISQUALIFY, _REINSTATE = {"disqualifying": True}, {"disqualifying": False}

_accounts: list[URLPattern | URLResolver] = [
    path("", accounts.account, name="account"),
    path("tokens/<int:token_id>/revoke/", accounts.revoke_token, name="revoke-token"),
    path("export/", privacy.export, name="export-account"),
    path("delete/", privacy.delete, name="delete-account"),
    path("people/", accounts.people, name="people"),
    path("people/invitations/<int:invitation_id>/withdraw/", accounts.withdraw, name="uninvite"),
    path("invitations/<slug:code>/", accounts.accept, name="invitation"),
    path("", include("allauth.urls")),
]
_friendlies = [
    path("bots/<int:bot_id>/challenge/", friendlies.challenge, name="challenge"),
    path("bots/<int:bot_id>/challengers/", friendlies.challengers, name="challengers"),
    path("bots/<int:bot_id>/compare/", friendlies.compare, name="compare"),
    path("comparisons/<int:comparison_id>/", friendlies.comparison, name="comparison"),
    path("comparisons/<int:comparison_id>/stop/", friendlies.stop, name="stop-comparison"),
]
_managing = [
    path("", lifecycle.desk, name="manage"),
    path("act/", lifecycle.act, name="act"),
    path("restart-ladder/", lifecycle.restart_ladder, name="restart-ladder"),
    path("announcements/", organisers.change_announcements, name="announcements"),
    path("organisers/", organisers.change_organisers, name="organisers"),
    path("audit/", organisers.audit_log, name="audit"),
    path("settings/", configuring.edit, name="settings"),
    path("copy/", configuring.copy, name="copy"),
    path("people/", rosters.people, name="people"),
    path(_PERSON, rosters.person, name="person"),
    path(_PERSON + "disqualify/", rulings.rule_on_person, _DISQUALIFY, "disqualify-person"),
    path(_PERSON + "reinstate/", rulings.rule_on_person, _REINSTATE, "reinstate-person"),
    path("people/codes/", rosters.slips, name="slips"),
    path("people/import/", rosters.import_page, name="roster"),
    path("entries/", rulings.entries, name="entries"),
    path(_ENTRY + "withdraw/", rulings.withdraw, name="withdraw"),
    path(_ENTRY + "disqualify/", rulings.rule, _DISQUALIFY, "disqualify"),
    path(_ENTRY + "reinstate/", rulings.rule, _REINSTATE, "reinstate"),
    path("rejudges/", rulings.rejudges, name="rejudges"),
    path("rejudges/<int:rejudge_id>/", rulings.rejudge, name="rejudge"),
    path("grading/", grading.grading_sheet, name="grading"),
    path("grading/new/", grading.new_assessment, name="new-assessment"),
    path("grading/<int:assessment_id>/", grading.change_assessment, name="assessment"),
    path("grading/references/", grading.references, name="references"),
    path("review/", fairplay.review, name="review"),
    path("review/<slug:first>/<str:second>/", fairplay.side_by_side, name="side-by-side"),
]
_competitions: list[URLPattern | URLResolver] = [
    path("", pages.competition_list, name="list"),
    path("new/", configuring.create, name="create"),
    path("join/", joining.join_with_code, name="join"),
    path("<slug:slug>/", pages.detail, name="detail"),
    path("<slug:slug>/standings/", results.standings, name="standings"),
    path("<slug:slug>/rounds/", results.rounds, name="rounds"),
    path("<slug:slug>/team/", joining.team, name="team"),
    path("<slug:slug>/exports/<str:file>", exports.download, name="download"),
    path("<slug:slug>/manage/", include(_managing)),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("start/", home.start, name="start"),
    path("games/", games.game_list, name="games"),
    path("games/<slug:name>/", games.rules, name="game"),
    path("games/<slug:game>/house/<str:name>/", games.house_bot, name="house-bot"),
    path("ladders/", ladders.ladder_list, name="ladders"),
    path("ladders/<slug:slug>/", ladders.leaderboard, name="ladder"),
    path("ladders/<slug:slug>/ratings/", ladders.about_ratings, name="ladder-ratings"),
    path(
        "ladders/<slug:slug>/earlier/<int:number>/",
        ladders.earlier_leaderboard,
        name="earlier-ladder",
    ),
    path("ladders/<slug:slug>/results.jsonl", ladders.download_results, name="ladder-results"),
    path("accounts/", include(_accounts)),
    path("my/bots/", bots.my_bots, name="my-bots"),
    path("bots/", bots.bot_list, name="bots"),
    path("bots/<int:bot_id>/", bots.bot, name="bot"),
    path("bots/<int:bot_id>/publish/", changes.publish, name="publish-bot"),
    path("bots/<int:bot_id>/retire/", changes.retire, name="retire-bot"),
    path("bots/<int:bot_id>/reactivate/", changes.reactivate, name="reactivate-bot"),
    path("bots/<int:bot_id>/copy/", changes.copy, name="copy-bot"),
    path("bots/<int:bot_id>/versions/", versions.version_list, name="versions"),
    path(_VERSION, versions.version, name="version"),
    path(_VERSION + "changes/", versions.changes, name="version-changes"),
    path(_VERSION + "statistics/", reports.statistics, name="version-statistics"),
    path(_VERSION + "faults/", reports.faults, name="version-faults"),
    path(_VERSION + "download/", versions.download, name="download-version"),
    path(_VERSION + "play/", changes.go_back, name="go-back"),
    path("editor/", editor.editor, name="editor"),
    path("upload/", editor.upload, name="upload"),
    path("trials/<int:match_id>/", editor.trial, name="trial"),
    path("matches/", matches.match_list, name="matches"),
    path("matches/<int:match_id>/", matches.match, name="match"),
    path("matches/<int:match_id>/records/", matches.records, name="match-records"),
    path("matches/<int:match_id>/logs/<int:position>/", matches.log, name="match-log"),
    path("matches/<int:match_id>/games/<int:number>/", replays.replay, name="replay"),
    path("matches/<int:match_id>/games/<int:number>/frames.json", replays.frames, name="frames"),
    path("screen/<slug:slug>/", replays.screen, name="event-screen"),
    path("screen/<slug:slug>/game/", replays.next_game, name="event-screen-game"),
    path("play/", play.lobby, name="play"),
    path("play/<int:hand_game_id>/", play.table, name="hand-game"),
    path("play/<int:hand_game_id>/state.json", play.state, name="hand-game-state"),
    path("play/<int:hand_game_id>/leave/", play.leave, name="hand-game-leave"),
    path("", include((_friendlies, "friendlies"))),
    path("competitions/", include((_competitions, "competitions"))),
    path("healthz", operations.healthz, name="healthz"),
    path("metrics", operations.metrics, name="metrics"),
    path("operations/", operations.operations, name="operations"),
    path("operations/retry/", operations.retry, name="operations-retry"),
]
