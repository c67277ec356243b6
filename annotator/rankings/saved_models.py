"""A large genre's whole model, kept in the saved form so that no summary waits for training."""

from datetime import timedelta
from io import BytesIO

from django.db.models import Q, QuerySet
from django.utils import timezone

import summarizer
from annotator.db.transactions import delete_gradually, snapshot, writing
from annotator.models import Changes, Genre, Job, ModelChunk, SavedModel
from annotator.models.corpus import load_texts
from annotator.rankings.jobs import DRAWS, SEED
from summarizer import NothingToLearnError, evaluation
from summarizer.language import fingerprint
from summarizer.methods import METHODS

CHUNK_BYTES = 2**20  # as much is written in one transaction
PAUSE = 30  # times its training, before a model is trained again: the rankings need the worker


def latest(genre: Genre, method: str) -> SavedModel | None:
    """Return the newest, which may lack the latest votes."""
    complete = genre.saved_models.filter(method=method, complete=True)
    return complete.order_by("version", "revision").last()


def for_download(genre: Genre, method: str) -> SavedModel | None:
    """Return the newest, if it saw every vote."""
    saved = latest(genre, method)
    return saved if saved and saved.is_current and not saved.sampled else None


def content_of(saved: SavedModel) -> bytes:
    """Call it in the snapshot that found the model, since a newer one deletes it."""
    return b"".join(saved.chunks.order_by("pk").values_list("content", flat=True))


def train_as_file(texts: list[summarizer.Text], method: str) -> bytes:
    summarizer.train(texts, method, seed=SEED, draws=DRAWS).save(file := BytesIO())
    return file.getvalue()


def rebuild(job: Job) -> Changes:
    """Train on the rankings' sample, and replace the older models once the new one is stored."""
    with snapshot():
        genre = Genre.objects.get(pk=job.genre_id)
        loaded = list(load_texts(genre.texts.all()))
    every, folds = [text for _row, text in loaded], [row.fold for row, _text in loaded]
    texts = [every[index] for index in evaluation.training_sample(every, folds)]
    sampled = len(texts) < sum(bool(text.ballots) for text in every)
    version, revision = METHODS[job.method].version, genre.revision
    try:
        content = train_as_file(texts if sampled else every, job.method)
    except NothingToLearnError:
        content = b""
    outdated = Q(version__lt=version) | Q(version=version, revision__lte=revision)
    older = genre.saved_models.filter(outdated, method=job.method)
    if content:
        wordings = sorted({fingerprint(*text.sentences) for text in texts})
        new = SavedModel(
            genre=genre, method=job.method, version=version, revision=revision, wordings=wordings
        )
        new.sampled = sampled
        _store(new, content)
        older = older.filter(pk__lt=new.pk)
    _delete(older, genre.study_id)
    again = timezone.now() + timedelta(seconds=PAUSE * job.seconds if content else 0)
    return {"version": version, "revision": revision, "due_since": None, "not_before": again}


def _store(saved: SavedModel, content: bytes) -> None:
    study_id = saved.genre.study_id
    with writing(study_id):
        saved.save()
    for start in range(0, len(content), CHUNK_BYTES):
        with writing(study_id):
            saved.chunks.create(content=content[start : start + CHUNK_BYTES])
    with writing(study_id):
        SavedModel.objects.filter(pk=saved.pk).update(complete=True)


def _delete(models: QuerySet[SavedModel], study_id: int) -> None:
    with writing(study_id):
        models.update(complete=False)
    chunks = ModelChunk.objects.filter(model__in=models)
    delete_gradually(chunks, size=4, study="model__genre__study")
    delete_gradually(models, study="genre__study")
