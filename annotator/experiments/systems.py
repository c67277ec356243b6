"""Outside systems' scores, stored beside a study's texts."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import F
from django.utils.translation import gettext as _

import summarizer
from annotator.db.transactions import batches, delete_gradually, snapshot, writing
from annotator.errors import RefusalError
from annotator.models import Changes, Study, SystemScores, Task, Text
from annotator.models.corpus import load_texts
from annotator.workers import files
from annotator.workers.submitting import submit
from summarizer import Rate, evaluation, select
from summarizer.formats import AmbiguousError, ReadOptions, Source, read_system

BYTES_A_SECOND, SENTENCES_A_SECOND = 500_000, 100_000


class OutsideSummary(NamedTuple):
    title: str
    note: str
    sentences: list[tuple[int, str]]  # each with its number, from 1


def request_system(study: Study, name: str, source: Source, **options: Any) -> Task:
    """Have a worker read a file. The options are those of SystemForm."""
    if not source.content:
        raise RefusalError(_("The file is empty."))
    _read_options(options)
    request = {"name": evaluation.check_system_name(name), "file": source.name, **options}
    seconds = len(source.content) / BYTES_A_SECOND + study.sentences / SENTENCES_A_SECOND
    return submit(study, Task.Kind.SYSTEM, request, seconds=seconds, files=[source.content])


def import_system(task: Task) -> Changes:
    study, request, name = task.study, task.request, task.request["name"]
    with snapshot():
        rows = list(load_texts(study.all_texts.all()))
    source, texts = Source(request["file"], *files.read_files(task)), [text for _row, text in rows]
    try:
        read = read_system(source, texts, _read_options(request), request["score_column"])
    except AmbiguousError as error:
        question = {"option": error.option, "choices": error.choices}
        return {"state": Task.State.FAILED, "error": str(error), "result": question}
    if not request["partial"]:
        evaluation.check_system(name, read.scores, [text for row, text in rows if not row.retired])
    new = {row.pk: read.scores[text.id] for row, text in rows if text.id in read.scores}
    _store(study, name, new, may_replace=request["replace"])
    return Task.done({"system": name, "texts": len(new), "notes": read.notes})


def _read_options(options: dict[str, Any]) -> ReadOptions:
    return ReadOptions(first_position=options["first_position"], encoding=options["encoding"])


def _store(study: Study, name: str, new: dict[int, list[float]], *, may_replace: bool) -> None:
    """Write in short transactions. If the worker dies between two, its next try completes them."""
    stored = SystemScores.objects.filter(text__study=study, system=name)
    old = dict(stored.values_list("text", "scores"))
    changed = [pk for pk, scores in new.items() if old.get(pk) != scores]
    if not may_replace and not old.keys().isdisjoint(changed):
        message = _('"%(name)s" already has other scores. Replace them, or give another name.')
        raise RefusalError(message % {"name": name})
    gone = [pk for pk in old if pk not in new and may_replace]
    for batch in batches([*changed, *gone], 200):
        with writing(study.pk):
            stored.filter(text__in=batch).delete()
            still_there = study.all_texts.filter(pk__in=batch).values_list("pk", flat=True)
            SystemScores.objects.bulk_create(
                SystemScores(text_id=pk, system=name, scores=new[pk])
                for pk in still_there
                if pk in new
            )
            _outdate_experiments(study)


def delete_system(study: Study, name: str) -> None:
    delete_gradually(SystemScores.objects.filter(text__study=study, system=name))
    with writing(study.pk):
        _outdate_experiments(study)


def _outdate_experiments(study: Study) -> None:
    """Raise the study's revision but no genre's, since a system is no input to training."""
    Study.objects.filter(pk=study.pk).update(removed_revisions=F("removed_revisions") + 1)


def system_names(study: Study) -> dict[str, int]:
    """Return each system's number of texts in use."""
    stored = SystemScores.objects.filter(text__study=study, text__staged=False).order_by("pk")
    counts = Counter[str]()
    for name, is_retired in stored.values_list("system", "text__retired"):
        counts[name] += not is_retired
    return dict(counts)


def outside_summaries(row: Text, text: summarizer.Text, rate: Rate) -> list[OutsideSummary]:
    """Return what each stored system picks from a text."""
    systems = dict(row.system_scores.order_by("pk").values_list("system", "scores"))
    summaries, sentences = [], text.sentences
    for name, scores in evaluation.stored_scores(replace(text, system_scores=systems)).items():
        if {*scores.tolist()} <= {0, 1}:
            picked, note = scores.nonzero()[0].tolist(), _("Its own picks, whatever the rate.")
        else:
            picked, note = select(scores, rate=rate), _("The sentences that it scores highest.")
        summaries.append(OutsideSummary(name, note, [(at + 1, sentences[at]) for at in picked]))
    outdated = _(
        "Its scores are for other sentences, since the text was edited. Add its file again."
    )
    unfit = [name for name, scores in systems.items() if len(scores) != len(text)]
    return summaries + [OutsideSummary(name, outdated, []) for name in unfit]
