from django.urls import path

from arena.web.friendlies import views

app_name = "friendlies"
urlpatterns = [
    path("bots/<int:bot_id>/challenge/", views.challenge, name="challenge"),
    path("bots/<int:bot_id>/compare/", views.compare, name="compare"),
    path("comparisons/<int:comparison_id>/", views.comparison, name="comparison"),
    path("comparisons/<int:comparison_id>/stop/", views.stop, name="stop-comparison"),
]
