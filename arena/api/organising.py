"""All that an organiser can do, through REST."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
