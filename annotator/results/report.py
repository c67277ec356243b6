"""A study's results as one HTML file that opens offline."""

from collections.abc import Mapping
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from annotator.db.transactions import snapshot
from annotator.experiments.layout import experiment_cautions, lay_out
from annotator.models import Study, Task
from annotator.pages.live import study_cautions
from annotator.rankings.jobs import current_revisions
from annotator.rankings.scores import scored_texts
from annotator.results.genres import dov_panels, genre_results, text_counts
from annotator.results.listing import genres_table
from annotator.workers.submitting import submit
from summarizer import DEFAULT_RATE, __version__, counted

SENTENCES_A_SECOND = 30_000


def request_report(study: Study) -> Task:
    request = {
        "name": f"{study.name}-report.html",
        "media_type": "text/html; charset=utf-8",
        "revisions": current_revisions(study),
    }
    return submit(study, Task.Kind.REPORT, request, seconds=study.sentences / SENTENCES_A_SECOND)


def render_report(study: Study, revisions: Mapping[str, int]) -> str:
    """`revisions` are those that the rankings were brought up to."""
    with snapshot():
        genres = genre_results(study)
        finished = study.tasks.filter(kind=Task.Kind.EXPERIMENT, state=Task.State.DONE)
        latest = finished.order_by("pk").last()
        experiment = latest and lay_out(latest) | {"cautions": experiment_cautions(latest)}
        counts = text_counts(study, genres)
        scored = counted(scored_texts(study.texts.all(), revisions), "texts", study.texts.count())
        texts = [(text.row, text.summaries(DEFAULT_RATE)) for text in scored]
    context = {
        "study": study,
        "language": get_language(),
        "made": timezone.localtime(timezone=study.zone).strftime("%Y-%m-%d %H:%M %Z"),
        "version": __version__,
        "cautions": study_cautions(study),
        **counts,
        "panels": dov_panels(genres),
        "agreement": genres_table(genres),
        "experiment": experiment,
        "percent": round(100 * DEFAULT_RATE),
        "texts": texts,
        "offline": True,
        "style": _static("site.css") + _static("staff.css"),
        "plotly": _static("plotly/plotly.min.js"),
        "script": _static("figures.js"),
    }
    return render_to_string("results/report.html", context)


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")
