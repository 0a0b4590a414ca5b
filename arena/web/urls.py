from importlib.util import find_spec

from django.urls import include, path

urlpatterns = [path("accounts/", include("allauth.urls"))]
for _name in ["replays", "play", "friendlies", "competitions", "operations"]:
    if find_spec(f"arena.web.{_name}") and find_spec(f"arena.web.{_name}.urls"):
        urlpatterns.append(path("competitions/" * (_name == "competitions"), include(f"arena.web.{_name}.urls")))
