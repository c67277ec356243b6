from django.urls import path

from annotator.experiments import views

study = [
    path("experiments/", views.experiments_page, name="experiments"),
    path("experiments/estimate/", views.estimate, name="estimate"),
    path("experiments/<id:task_id>/", views.experiment_page, name="experiment"),
]
