"""Each feature's `site` routes stand at the top, and its `study` routes under a study's name."""

from django.urls import include, path
from django.views.i18n import set_language

from annotator.accounts import urls as accounts
from annotator.api import api
from annotator.experiments import urls as experiments
from annotator.manual import urls as manual
from annotator.pages import urls as pages
from annotator.participants import urls as participants
from annotator.references import urls as references
from annotator.results import urls as results
from annotator.rounds import urls as rounds
from annotator.server.views import health
from annotator.students import urls as students
from annotator.studies import urls as studies
from annotator.summaries import urls as summaries
from annotator.texts import urls as texts
from annotator.voting import urls as voting

FEATURES = (
    experiments,
    pages,
    participants,
    references,
    results,
    rounds,
    students,
    studies,
    summaries,
    texts,
    voting,
)

urlpatterns = [
    path("api/", api.urls),  # first, since ballots are the most frequent requests
    *accounts.site,
    *studies.site,
    *voting.site,
    *participants.site,
    *manual.site,
    path("studies/<str:name>/", include([route for urls in FEATURES for route in urls.study])),
    path("language/", set_language, name="language"),
    path("healthz", health, name="health"),
]
