from django.urls import path
from django.views.generic import RedirectView

from annotator.manual import pages, views

site = [
    path(
        "manual/", RedirectView.as_view(pattern_name="manual-file"), {"file": pages.INDEX}, "manual"
    ),
    path("manual/<path:file>", views.manual_file, name="manual-file"),
]
