from django.urls import path
from django.views.generic import RedirectView

app_name = "competitions"

_home = RedirectView.as_view(url="/")
urlpatterns = [
    path("competitions/", _home, name="list"),
    path("competitions/new/", _home, name="create"),
    path("competitions/<slug:slug>/", _home, name="detail"),
    path("competitions/<slug:slug>/standings/", _home, name="standings"),
    path("competitions/<slug:slug>/rounds/", _home, name="rounds"),
    path("competitions/<slug:slug>/manage/", _home, name="manage"),
]
