from django.urls import path

from annotator.studies import copy_views, views

site = [
    path("", views.home, name="home"),
    path("studies/", views.create, name="create-study"),
]
study = [
    path("settings/", views.settings_page, name="settings"),
    path("state/", views.set_state, name="set-state"),
    path("code/", views.replace_code, name="replace-code"),
    path("share/", views.share, name="share"),
    path("copy/", copy_views.copy, name="copy-study"),
    path("delete/", views.delete, name="delete-study"),
]
