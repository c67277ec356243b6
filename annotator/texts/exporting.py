"""Writing a study out."""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

import summarizer
from annotator.db.transactions import snapshot
from annotator.errors import RefusalError
from annotator.models import Ballot, Study, Task, Text
from annotator.models.corpus import load_whole_texts
from annotator.rankings.jobs import current_revisions
from annotator.rankings.scores import ESTIMATE, SOURCES, VOTES, scored_texts
from annotator.studies.lookup import check_genre
from annotator.texts.release_fields import survey
from annotator.texts.round_records import with_rounds
from annotator.workers.submitting import submit
from summarizer import DEFAULT_RATE, counted, number_of, one_line
from summarizer.formats import FORMATS, Export, check_parquet, chosen_fields

SUMMARIES = "summaries"  # the one format that is not the library's
EXTENSIONS = {name: written.extension for name, written in FORMATS.items()} | {SUMMARIES: ".txt"}
RELEASE = "release"
BY_BALLOT = ("votes", "tidy")  # how the names of those formats start
SENTENCES_A_SECOND = 15_000  # in the slowest formats
SCORED_A_SECOND = 5000  # sentences, by every method that needs no training


@dataclass(frozen=True)
class ExportOptions:
    format: str = "jsonl"
    genre: str | None = None
    with_wording: bool = False  # with `include`, for a release
    include: Sequence[str] = ()
    method: str = ESTIMATE  # with `rate`, for summaries
    rate: float = DEFAULT_RATE

    @property
    def needs_rankings(self) -> bool:
        return self.format.startswith((SUMMARIES, "scores"))

    def checked(self, study: Study) -> "ExportOptions":
        if self.format not in EXTENSIONS:
            raise RefusalError(f"The formats are {', '.join(EXTENSIONS)}.")
        if self.method not in SOURCES or not 0 < self.rate <= 1:
            raise RefusalError(f"Summaries take a rate up to 1, and one of {', '.join(SOURCES)}.")
        check_genre(study, self.genre)
        if EXTENSIONS[self.format] == ".parquet":
            check_parquet()
        if not any(self.include):
            return replace(self, include=())
        if self.format != RELEASE:
            raise RefusalError(_("Only a release has fields to include."))
        fields = survey(study, range(0), 0, genre=self.genre)
        return replace(self, include=chosen_fields(self.include, fields))


def request_export(study: Study, options: ExportOptions) -> Task:
    format = options.checked(study).format
    # The name says what the file holds only where the ending does not: a.xlsx, but a-votes.xlsx.
    contents, ending = format.partition("-")[0], EXTENSIONS[format]
    request = {
        "name": study.name + (ending if ending == f".{contents}" else f"-{contents}{ending}"),
        "media_type": FORMATS[format].media_type
        if format in FORMATS
        else "text/plain; charset=utf-8",
        "options": asdict(options),
        "revisions": current_revisions(study) if options.needs_rankings else {},
    }
    speed = SCORED_A_SECOND if contents == "scores" else SENTENCES_A_SECOND
    return submit(study, Task.Kind.EXPORT, request, seconds=study.sentences / speed)


def export(
    study: Study, options: ExportOptions, revisions: Mapping[str, int] = {}
) -> Iterator[bytes]:
    """Yield the study as it stood at one moment, while voting goes on.

    For summaries and scores, `revisions` are those that the rankings were brought up to.
    """
    rows = study.texts.filter(genre__name=options.genre) if options.genre else study.texts.all()

    def texts() -> Iterator[summarizer.Text]:
        loaded = counted(load_whole_texts(rows, excluded=True), "texts", rows.count())
        return with_rounds(study, loaded)

    with snapshot():
        options = options.checked(study)
        if options.format == SUMMARIES:
            yield from _summaries(rows, options, revisions)
            return
        described = Export(
            name=study.name,
            texts=texts,
            settings=_settings(study),
            instructions=study.instructions,
            details=_ballot_details(study) if options.format.startswith(BY_BALLOT) else {},
            scores=_held_out_scores(rows, revisions) if options.needs_rankings else {},
            with_wording=options.with_wording,
            include=options.include,
        )
        yield from FORMATS[options.format].write(described)


def _summaries(
    rows: QuerySet[Text], options: ExportOptions, revisions: Mapping[str, int]
) -> Iterator[bytes]:
    """Each text's heading says what chose its sentences, which can differ from text to text."""
    for scored in counted(scored_texts(rows, revisions), "texts", rows.count()):
        summary = scored.summary(options.method, options.rate)
        heading = f"# {scored.row} [{summary.title}: {summary.note}]"
        lines = [heading, *(content for _number, content in summary.sentences), ""]
        yield "".join(f"{one_line(line)}\n" for line in lines).encode()


def _held_out_scores(
    rows: QuerySet[Text], revisions: Mapping[str, int]
) -> dict[str, dict[str, list[float] | None]]:
    models = [source for source in SOURCES if source not in (VOTES, ESTIMATE)]
    return {
        scored.row.key: {model: scored.scores(model) for model in models}
        for scored in counted(scored_texts(rows, revisions), "texts", rows.count())
    }


def _settings(study: Study) -> dict[str, object]:
    quota = {
        Study.Quota.SHARE: f"{study.quota_percent}% of the sentences, rounded up",
        Study.Quota.COUNT: number_of(study.quota_count, "sentence"),
        Study.Quota.RANGE: f"{study.quota_min} to {study.quota_max} sentences",
    }
    described = {
        "picks on a ballot cast here": quota[Study.Quota(study.quota_kind)],
        "ballots wanted for each text": study.ballots_per_text,
        "texts for each student": study.texts_per_student,
    }
    return {name: value for name, value in described.items() if value}


def _ballot_details(study: Study) -> dict[tuple[str, str], tuple[int, float | None]]:
    details, cast = {}, Counter[str]()
    ballots = Ballot.objects.filter(text__study=study, text__staged=False).order_by("pk")
    for *keys, seconds in ballots.values_list("text__key", "annotator__key", "seconds").iterator():
        text, annotator = map(sys.intern, keys)
        cast[annotator] += 1
        details[text, annotator] = (cast[annotator], seconds and round(seconds, 1))
    return details
