from django.urls import path

from arena.web.bots import changes, lists, pages, versions

_VERSION = "bots/<int:bot_id>/versions/<int:number>/"

urlpatterns = [
    path("my/bots/", lists.my_bots, name="my-bots"),
    path("bots/", lists.bot_list, name="bots"),
    path("bots/<int:bot_id>/", pages.bot, name="bot"),
    path("bots/<int:bot_id>/publish/", changes.publish, name="publish-bot"),
    path("bots/<int:bot_id>/retire/", changes.retire, name="retire-bot"),
    path("bots/<int:bot_id>/reactivate/", changes.reactivate, name="reactivate-bot"),
    path("bots/<int:bot_id>/copy/", changes.copy, name="copy-bot"),
    path("bots/<int:bot_id>/versions/", versions.version_list, name="versions"),
    path(_VERSION, versions.version, name="version"),
    path(_VERSION + "changes/", versions.changes, name="version-changes"),
    path(_VERSION + "download/", versions.download, name="download-version"),
    path(_VERSION + "play/", changes.go_back, name="go-back"),
]
