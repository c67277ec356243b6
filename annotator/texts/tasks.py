from dataclasses import asdict

from annotator.errors import RefusalError
from annotator.models import Changes, Task
from annotator.rankings.jobs import await_rankings
from annotator.texts.exporting import ExportOptions, export
from annotator.texts.importing import import_texts
from annotator.texts.preview import described, preview
from annotator.texts.uploads import read_for
from annotator.workers import claims, files
from annotator.workers.app import celery_task
from summarizer import InputError
from summarizer.formats import CHOICES, AmbiguousError, ReadOptions, Report, Source


@celery_task(Task.Kind.IMPORT)
def import_files(task_id: int) -> None:
    claims.run(Task, task_id, _import)


@celery_task(Task.Kind.EXPORT)
def export_study(task_id: int) -> None:
    claims.run(Task, task_id, lambda task: await_rankings(task) or _export(task))


def _import(task: Task) -> Changes:
    names, options = task.request["names"], ReadOptions(**task.request["options"])
    sources = map(Source, names, files.read_files(task, len(names)))
    report, previewing, staged = Report(), task.request.get("preview"), 0

    def reading(share: float) -> None:
        claims.report_progress(int((95 if previewing else 60) * share))

    def staging(count: int) -> None:
        nonlocal staged
        staged += count
        claims.report_progress(60 + min(39 * staged // len(texts), 39))

    def asking(error: object, **result: object) -> Changes:
        message = str(error).replace("\0", "")[:5000]
        return {"state": Task.State.ASKING, "error": message, "result": result | described(report)}

    try:
        texts = read_for(task.study, sources, options, reading, report)
        if previewing:
            return asking("", preview=preview(task.study, texts, options.same_id))
        added = import_texts(task.study, texts, same_id=options.same_id, progress=staging)
    except AmbiguousError as question:
        return asking(question, option=question.option, choices=question.choices)
    except (InputError, RefusalError) as fault:
        if previewing and (report.layouts or task.request.get("round")):
            return asking(fault)  # other meanings or options may mend it
        raise
    result = asdict(added) | described(report)
    if added.kept:  # the files stay, in case the user wants these texts after all
        return Task.done(result | {"option": "same_id", "choices": CHOICES["same_id"]})
    files.discard(task.chunks.all())
    return Task.done(result)


def _export(task: Task) -> Changes:
    content = export(
        task.study, ExportOptions(**task.request["options"]), task.request["revisions"]
    )
    with claims.following_stages(task.percent):
        return Task.done({"size": files.store_output(task, content)})
