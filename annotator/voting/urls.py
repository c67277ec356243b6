from django.urls import path

from annotator.voting import views

site = [
    path("join/", views.enter_code, name="join"),
    path("join/<str:code>", views.vote, name="vote"),
    path("join/<str:code>/", views.vote),
    path("student/<slug:key>", views.resume, name="resume"),
]
study = [
    path("preview/", views.preview, name="preview"),
]
