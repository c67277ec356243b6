from django.urls import path

from annotator.participants import comparison, views

site = [
    path("participate/<str:code>", views.enter, name="participate"),
]
study = [
    path("participants/", views.participants_page, name="participants"),
    path("distribution/groups/", comparison.comparison_page, name="compare-groups"),
]
