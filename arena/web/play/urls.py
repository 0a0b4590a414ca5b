from django.urls import path

from arena.web.play import views

urlpatterns = [
    path("play/", views.lobby, name="play"),
    path("play/<int:sitting_id>/", views.table, name="sitting"),
    path("play/<int:sitting_id>/state.json", views.state, name="sitting-state"),
    path("play/<int:sitting_id>/leave/", views.leave, name="sitting-leave"),
]
