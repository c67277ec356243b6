"""The list of a study's texts: searched, sorted, and with the figures that it can be sorted by."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from annotator.models import Ranking, Sentence, Study
from annotator.rankings.scores import ESTIMATOR
from annotator.results.genres import GenreResult, cached_by_votes
from summarizer import Table, evaluation

ORDERS = {
    "": gettext_lazy("In the study's order"),
    "ballots": gettext_lazy("Fewest ballots first"),
    "agreement": gettext_lazy("Least agreement first"),
    "coverage": gettext_lazy("Furthest from the model first"),
}
MODEL_NOTE = gettext_lazy(
    "Model is the votes that crowd's predicted summary holds, over the most that a summary of its "
    "size could hold. At 1, the model picked as the class did."
)


class Listed(NamedTuple):
    id: int
    title: str
    language: str
    genre: str
    ballots: int
    agreement: float | None
    coverage: float | None  # of the votes, by the model's prediction


def list_texts(study: Study, genres: list[GenreResult], search: str, order: str) -> list[Listed]:
    texts = study.texts.order_by("number")
    if search := search.replace("\0", "").strip()[:200]:
        holds = Exists(Sentence.objects.filter(text=OuterRef("pk"), content__icontains=search))
        named = Q(title__icontains=search) | Q(key=search) | Q(genre__name__iexact=search)
        texts = texts.filter(named | holds)
    counts = {
        pk: (genre.name, ballots, agreement)
        for genre in genres
        for pk, ballots, agreement in zip(
            genre.text_ids, genre.tallies.ballots.tolist(), genre.tallies.agreements, strict=True
        )
    }
    rankings = Ranking.objects.filter(text__study=study, method=ESTIMATOR)
    coverage = dict(rankings.values_list("text_id", "coverage"))
    rows = texts.values_list("pk", "title", "opening", "key", "language")
    listed = [
        Listed(pk, title or opening or key, language, *counts[pk], coverage.get(pk))
        for pk, title, opening, key, language in rows
    ]
    if order and order in ORDERS:
        listed.sort(key=lambda text: (getattr(text, order) is None, getattr(text, order) or 0))
    return listed


def figure_or_blank(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"


def texts_table(listed: list[Listed]) -> Table:
    rows = [
        [t.title, t.genre, str(t.ballots), *map(figure_or_blank, (t.agreement, t.coverage))]
        for t in listed
    ]
    header = [_("Title"), _("Genre"), _("Ballots"), "alpha", _("Model")]
    return Table(_("Texts"), header, rows, legend=[str(MODEL_NOTE)])


@cached_by_votes
def _agreement_cells(genre: GenreResult) -> list[str]:
    return evaluation.agreement_cells(genre.tallies)


def genres_table(genres: list[GenreResult]) -> Table:
    rows = [[g.name, str(g.texts), str(g.ballots), *_agreement_cells(g)] for g in genres]
    note = _(
        "Krippendorff's alpha over sentences: 1 is full agreement and 0 is what chance would give. "
        "Picking sentences is partly a matter of taste, so expect far less than the 0.67 that "
        "content analysis asks for."
    )
    header = [_("Genre"), pgettext("count", "Texts"), _("Ballots")]
    header += ["alpha", _("interval"), "kappa", _("interval")]
    more = _("Kappa is Fleiss'. The intervals (95%) are from a bootstrap over texts.")
    return Table(_("Agreement"), header, rows, [note, more], intervals=(4, 6))
