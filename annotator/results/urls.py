from django.urls import path

from annotator.results import dov_views, text_views, views

study = [
    path("", views.overview, name="study"),
    path("report.html", views.report, name="report"),
    path("distribution/", dov_views.dov_page, name="dov"),
    path("texts/<id:text_id>/", text_views.text_page, name="text"),
]
