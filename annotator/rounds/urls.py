from django.urls import path

from annotator.rounds import projector, views

study = [
    path("projector/", projector.projector, name="projector"),
    path("lessons/", views.start_lesson, name="start-lesson"),
    path("rounds/", views.rounds_page, name="rounds"),
    path("rounds/new/", views.edit, name="new-round"),
    path("rounds/<id:round_id>/", views.edit, name="round"),
    path("rounds/<id:round_id>/change/", views.change, name="change-round"),
]
