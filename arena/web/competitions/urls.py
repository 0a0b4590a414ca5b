from django.urls import path
from django.views.generic import RedirectView

app_name = "competitions"

_home = RedirectView.as_view(url="/")
urlpatterns = [
    path("", _home, name="list"),
    path("new/", _home, name="create"),
    path("<slug:slug>/", _home, name="detail"),
    path("<slug:slug>/standings/", _home, name="standings"),
    path("<slug:slug>/rounds/", _home, name="rounds"),
    path("<slug:slug>/manage/", _home, name="manage"),
]
