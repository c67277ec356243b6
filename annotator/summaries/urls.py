from django.urls import path

from annotator.summaries import views

study = [
    path("summaries/", views.summarize_page, name="summarize"),
    path("summaries/<id:task_id>/", views.summary_page, name="summary"),
    path("summaries/<id:task_id>/answer/", views.answer_summary, name="answer-summary"),
]
