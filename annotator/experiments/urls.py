from django.urls import path

from annotator.experiments import system_views, views

study = [
    path("experiments/", views.experiments_page, name="experiments"),
    path("experiments/estimate/", views.estimate, name="estimate"),
    path("experiments/<id:task_id>/", views.experiment_page, name="experiment"),
    path("experiments/systems/", system_views.systems_page, name="systems"),
    path("experiments/systems/delete/", system_views.delete_system, name="delete-system"),
]
