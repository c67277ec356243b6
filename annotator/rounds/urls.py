from django.urls import path

from annotator.rounds import views

study = [path("projector/", views.projector, name="projector")]
