from django.urls import path

from arena.web.editor import views

urlpatterns = [
    path("editor/", views.editor, name="editor"),
    path("upload/", views.upload, name="upload"),
    path("trials/<int:match_id>/", views.trial, name="trial"),
]
