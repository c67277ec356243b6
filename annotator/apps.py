from django.apps import AppConfig
from django.urls import converters, register_converter
from django.utils.translation import gettext

from summarizer import translate_with


class RowId(converters.IntConverter):
    regex = "[0-9]{1,18}"  # a longer number would overflow the database's integers


class AnnotatorConfig(AppConfig):
    name = "annotator"

    def ready(self) -> None:
        register_converter(RowId, "id")
        translate_with(gettext)
