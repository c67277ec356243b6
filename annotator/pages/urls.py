from django.urls import path

from annotator.pages import views

study = [
    path("tasks/<id:task_id>/cancel/", views.cancel_task, name="cancel"),
    path("downloads/<id:task_id>/", views.download_page, name="download"),
    path("downloads/<id:task_id>/file", views.download_file, name="download-file"),
]
