"""A study's results as one HTML file that opens offline."""

from collections.abc import Iterator
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from annotator.dashboard.experiments import lay_out
from annotator.dashboard.genres import GenreResult, genre_results
from annotator.dashboard.listing import genres_table
from annotator.dashboard.summaries import DEFAULT_PERCENT, Summary, sentence_results, summaries
from annotator.dashboard.texts import RankingResult
from annotator.models import LIVE_METHODS, Ranking, Study, Task, Text
from annotator.studies.corpus import load_texts
from annotator.transactions import batches, snapshot
from summarizer import DEFAULT_RATE, Rate, __version__, one_line
from summarizer.figures import Figure, dov_figure
from summarizer.votes import View


def dov_panels(
    genres: list[GenreResult], view: View = "position"
) -> list[tuple[GenreResult, Figure]]:
    return [(genre, dov_figure({genre.name: genre.tallies}, view)) for genre in genres]


def render_report(study: Study) -> str:
    with snapshot():
        genres = genre_results(study)
        finished = study.tasks.filter(kind=Task.Kind.EXPERIMENT, state=Task.State.DONE)
        latest = finished.order_by("pk").last()
        experiment = latest and lay_out(latest)
        texts = list(_all_summaries(study, DEFAULT_RATE))
    context = {
        "study": study,
        "language": get_language(),
        "made": timezone.localtime(timezone=study.zone).strftime("%Y-%m-%d %H:%M %Z"),
        "version": __version__,
        "panels": dov_panels(genres),
        "agreement": genres_table(genres),
        "experiment": experiment,
        "percent": DEFAULT_PERCENT,
        "texts": texts,
        "offline": True,
        "style": _static("site.css"),
        "plotly": _static("plotly/plotly.min.js"),
        "script": _static("figures.js"),
    }
    return render_to_string("dashboard/report.html", context)


def summaries_as_text(study: Study, rate: Rate, genre: str | None) -> Iterator[str]:
    """Yield each text's title and the sentences of its best estimate."""
    with snapshot():
        for text, (*_, best) in _all_summaries(study, rate):
            if not genre or text.genre.name == genre:
                lines = [f"# {text}", *(sentence.content for sentence in best.sentences), ""]
                yield "".join(f"{one_line(line)}\n" for line in lines)


def _all_summaries(study: Study, rate: Rate) -> Iterator[tuple[Text, list[Summary]]]:
    for batch in batches(load_texts(study.texts.all()), 500):
        stored = Ranking.objects.filter(text__in=[row for row, _ in batch])
        rankings = {
            (r.text_id, r.method): RankingResult(r.scores, True, r.posterior) for r in stored
        }
        for row, text in batch:
            found = (rankings.get((row.pk, m), RankingResult(None, False)) for m in LIVE_METHODS)
            yield row, summaries(sentence_results(text, *found), rate)


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")
