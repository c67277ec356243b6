from django.urls import path

from annotator.rounds import projector, staff_views

study = [
    path("projector/", projector.projector, name="projector"),
    path("lessons/", staff_views.start_lesson, name="start-lesson"),
    path("rounds/", staff_views.rounds_page, name="rounds"),
    path("rounds/new/", staff_views.edit, name="new-round"),
    path("rounds/<id:round_id>/", staff_views.edit, name="round"),
    path("rounds/<id:round_id>/change/", staff_views.change, name="change-round"),
]
