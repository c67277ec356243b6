from django.urls import path

from annotator.texts import action_views, export_views, import_views, split_views, views

study = [
    path("texts/", views.texts_page, name="texts"),
    path("texts/change/", action_views.change_texts, name="change-texts"),
    path("texts/<id:text_id>/sentences/", split_views.sentences_page, name="sentences"),
    path("texts/<id:text_id>/edit/", split_views.edit_sentences, name="edit-sentences"),
    path("imports/", import_views.add_texts, name="add-texts"),
    path("imports/<id:task_id>/", import_views.import_page, name="import"),
    path("imports/<id:task_id>/answer/", import_views.answer_import, name="answer-import"),
    path("exports/", export_views.start_export, name="export"),
    path("release/", export_views.release_page, name="release"),
]
