"""Importing files: at once for a command, or through a worker for a page or the API.

Uploads wait in the database, so that any worker can read them and the web process, which voting
needs, parses nothing.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any

from django.utils.translation import gettext as _

import summarizer
from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Study, Task
from annotator.models.corpus import load_texts
from annotator.texts.organizing import without_deleted
from annotator.workers.submitting import restart, submit
from summarizer.formats import (
    ReadOptions,
    Report,
    Source,
    read_sources,
    reading_seconds,
)

COMPARED_A_SECOND = 50_000  # stored sentences


def read_for(
    study: Study,
    sources: Iterable[Source],
    options: ReadOptions,
    progress: Callable[[float], object],
    report: Report,
) -> list[summarizer.Text]:
    """Read files, which may refer to the texts that a study already has."""
    stored = {text.id: text for _row, text in load_texts(study.all_texts, excluded=True)}
    edited = study.all_texts.exclude(imported_wording="")
    imported = dict(edited.values_list("key", "imported_wording"))
    texts = read_sources(
        sources,
        options,
        stored=stored,
        imported=imported,
        progress=progress,
        note=report.notes.setdefault,
        report=report,
    )
    return without_deleted(study, texts, report.notes.setdefault)


def pasted(text: str, title: str, options: ReadOptions) -> Source:
    """Make a file of pasted text, with a byte-order mark so that its encoding is not guessed."""
    if options.encoding:
        raise RefusalError(_("An encoding is for files. Add the pasted text by itself."))
    name = title and title.replace("/", "／").replace("\\", "＼") + ".txt"
    return Source(name, text.encode("utf-8-sig"))


def request_import(
    study: Study, sources: list[Source], options: ReadOptions, *, preview: bool = False
) -> Task:
    """With `preview`, the worker only says what it would add, and waits to be confirmed."""
    if not sources:
        raise RefusalError(_("Choose a file or paste a text."))
    names = [source.name for source in sources]
    request = {"names": names, "options": asdict(options), "preview": preview}
    seconds = reading_seconds(sources) + study.sentences / COMPARED_A_SECOND
    contents = [source.content for source in sources]
    return submit(study, Task.Kind.IMPORT, request, seconds=seconds, files=contents)


def read_again(task: Task, changes: Mapping[str, Any], *, confirmed: bool = False) -> None:
    """Go on with an import that waits for an answer, or repeat one that kept stored texts.

    Only what was previewed can be confirmed, so a change of options is previewed first.
    """
    before = ReadOptions(**task.request["options"])
    options = replace(before, **{**changes, "column": [*before.column, *changes.get("column", ())]})
    has_preview = "preview" in (task.result or {})
    previewing = task.request.get("preview") or task.request.get("confirmed")
    confirmed = (confirmed and has_preview and options == before) or task.state == Task.State.DONE
    request = task.request | {
        "options": asdict(options),
        "preview": bool(previewing and not confirmed),
        "confirmed": confirmed,
        "round": task.request.get("round", 0) + 1,
    }
    with writing(task.study_id):
        # Of two clicks, the second finds that the task has moved on.
        if Task.objects.filter(pk=task.pk, state=task.state, not_before=task.not_before).update(
            request=request
        ):
            task.request = request
            restart(task)
