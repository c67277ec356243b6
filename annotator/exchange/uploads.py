"""Importing files: at once for a command, or through a worker for a page or the API.

Uploads wait in the database, so that any worker can read them and the web process, which voting
needs, parses nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

import summarizer
from annotator.errors import RefusalError
from annotator.exchange.importing import import_texts
from annotator.models import Study, Task, Upload
from annotator.studies.corpus import load_texts
from annotator.transactions import batches, writing
from summarizer.corpus.options import CHOICES
from summarizer.corpus.reading import AmbiguousError, ReadOptions, Source, read_sources

PIECE_BYTES = 2**20  # of a file, written in one short transaction


def read_for(
    study: Study,
    sources: Iterable[Source],
    options: ReadOptions,
    progress: Callable[[int], object],
    note: Callable[[str], object],
) -> list[summarizer.Text]:
    """Read files, which may refer to the texts that a study already has."""
    stored = {text.id: text for _row, text in load_texts(study.all_texts, excluded=True)}
    edited = study.all_texts.exclude(imported_wording="")
    imported = dict(edited.values_list("key", "imported_wording"))
    return read_sources(
        sources, options, stored=stored, imported=imported, progress=progress, note=note
    )


def pasted(text: str, title: str, options: ReadOptions) -> Source:
    """Make a file of pasted text, with a byte-order mark so that its encoding is not guessed."""
    if options.encoding:
        raise RefusalError(_("An encoding is for files. Add the pasted text by itself."))
    name = title and title.replace("/", "／").replace("\\", "＼") + ".txt"
    return Source(name, text.encode("utf-8-sig"))


def request_import(study: Study, sources: list[Source], options: ReadOptions) -> Task:
    if not sources:
        raise RefusalError(_("Choose a file or paste a text."))
    Task.forget_old()
    request = {"names": [source.name for source in sources], "options": asdict(options)}
    with writing():  # no worker takes it until all its pieces are there
        task = study.tasks.create(kind=Task.Kind.IMPORT, request=request, state=Task.State.ASKING)
    pieces = (
        Upload(task=task, file=number, content=source.content[start : start + PIECE_BYTES])
        for number, source in enumerate(sources)
        for start in range(0, len(source.content), PIECE_BYTES)
    )
    largest = max(len(source.content) for source in sources)
    for batch in batches(pieces, min(max(PIECE_BYTES // (largest + 1), 1), 200)):
        with writing():
            Upload.objects.bulk_create(batch)
    return _start(task)


def answer(task: Task, choice: str) -> Task:
    """Go on with an import that asked a question, or repeat one that kept stored texts."""
    if not task.result or choice not in task.result.get("choices", ()):
        raise RefusalError(_("Choose one of the answers."))
    task.request["options"][task.result["option"]] = choice
    return _start(task)


def _start(task: Task) -> Task:
    task.state, task.result, task.error, task.attempts = Task.State.WAITING, None, "", 0
    task.not_before = timezone.now()
    with writing():
        task.save()
    return task


def run_import(task: Task, report: Callable[[int], object]) -> dict[str, Any]:
    """Import a task's files, and return what is to be stored of the outcome."""
    pieces = defaultdict(list)
    for file, content in task.uploads.order_by("pk").values_list("file", "content"):
        pieces[file].append(content)
    sources = [Source(name, b"".join(pieces[n])) for n, name in enumerate(task.request["names"])]
    pieces.clear()
    options, read, staged = ReadOptions(**task.request["options"]), 0, 0

    def reading(count: int) -> None:
        nonlocal read
        read += count
        report(60 * read // (read + 2000))  # how many texts the files hold is not yet known

    def staging(count: int) -> None:
        nonlocal staged
        staged += count
        report(60 + min(39 * staged // len(texts), 39))

    notes: list[str] = []
    try:
        texts = read_for(task.study, sources, options, reading, notes.append)
        added = import_texts(task.study, texts, same_id=options.same_id, progress=staging)
    except AmbiguousError as question:
        asked = {"option": question.option, "choices": question.choices}
        return {"state": Task.State.ASKING, "error": str(question), "result": asked}
    offer = {"option": "same_id", "choices": CHOICES["same_id"]} if added.kept else {}
    return {"result": asdict(added) | {"notes": notes} | offer}
