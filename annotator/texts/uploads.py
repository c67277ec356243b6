"""Importing files: at once for a command, or through a worker for a page or the API.

Uploads wait in the database, so that any worker can read them and the web process, which voting
needs, parses nothing.
"""

from collections.abc import Callable, Iterable
from dataclasses import asdict

from django.utils.translation import gettext as _

import summarizer
from annotator.errors import RefusalError
from annotator.models import Study, Task
from annotator.models.corpus import load_texts
from annotator.texts.organizing import without_deleted
from annotator.workers.submitting import restart, submit
from summarizer.formats import (
    ReadOptions,
    Source,
    read_sources,
    reading_seconds,
)

COMPARED_A_SECOND = 50_000  # stored sentences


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
    texts = read_sources(
        sources, options, stored=stored, imported=imported, progress=progress, note=note
    )
    return without_deleted(study, texts, note)


def pasted(text: str, title: str, options: ReadOptions) -> Source:
    """Make a file of pasted text, with a byte-order mark so that its encoding is not guessed."""
    if options.encoding:
        raise RefusalError(_("An encoding is for files. Add the pasted text by itself."))
    name = title and title.replace("/", "／").replace("\\", "＼") + ".txt"
    return Source(name, text.encode("utf-8-sig"))


def request_import(study: Study, sources: list[Source], options: ReadOptions) -> Task:
    if not sources:
        raise RefusalError(_("Choose a file or paste a text."))
    request = {"names": [source.name for source in sources], "options": asdict(options)}
    seconds = reading_seconds(sources) + study.sentences / COMPARED_A_SECOND
    contents = [source.content for source in sources]
    return submit(study, Task.Kind.IMPORT, request, seconds=seconds, files=contents)


def answer(task: Task, choice: str) -> None:
    """Go on with an import that asked a question, or repeat one that kept stored texts."""
    if not task.result or choice not in task.result.get("choices", ()):
        raise RefusalError(_("Choose one of the answers."))
    task.request["options"][task.result["option"]] = choice
    restart(task)
