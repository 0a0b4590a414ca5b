from django.urls import include, path

from arena.web.accounts import own, people

urlpatterns = [
    path("", own.account, name="account"),
    path("tokens/<int:token_id>/revoke/", own.revoke_token, name="revoke-token"),
    path("export/", own.export, name="export-account"),
    path("delete/", own.delete, name="delete-account"),
    path("people/", people.people, name="people"),
    path("people/invitations/<int:invitation_id>/withdraw/", people.withdraw, name="uninvite"),
    path("invitations/<slug:code>/", people.accept, name="invitation"),
    path("", include("allauth.urls")),
]
