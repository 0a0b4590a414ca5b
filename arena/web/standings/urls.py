from django.urls import path

from arena.web.standings import views

urlpatterns = [
    path("ladders/<slug:slug>/ratings/", views.about_ratings, name="ladder-ratings"),
    path("ladders/<slug:slug>/results.jsonl", views.download_results, name="ladder-results"),
]
