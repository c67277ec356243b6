from django.urls import path

from annotator.references import views

study = [
    path("texts/<id:text_id>/reference/", views.reference_page, name="reference"),
    path("texts/<id:text_id>/reference/remove/", views.remove, name="remove-reference"),
]
