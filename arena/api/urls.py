"""The routes under /api/v1/."""

from django.urls import re_path

from arena.api import errors

app_name = "api"
urlpatterns = [
    re_path("", errors.unknown_route),
]
