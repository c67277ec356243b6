"""Correcting a text's sentences until it is handed out, and retiring it."""

from collections.abc import Callable

from django.db.models import QuerySet

import summarizer
from annotator.db import sql
from annotator.db.transactions import batches, writing
from annotator.models import Sentence, Text
from annotator.models.corpus import SENTENCE_COLUMNS, load_texts, sentence_rows
from annotator.models.counts import mark_stale
from annotator.texts.planning import handed_out, opening_of
from summarizer.language import fingerprint


def edit(texts: QuerySet[Text], change: Callable[[summarizer.Text], summarizer.Text]) -> int:
    """Change those of the texts that are not frozen, and return their number."""
    edited = 0
    for ids in batches(list(texts.values_list("pk", flat=True)), 10):
        with writing():
            batch = texts.filter(pk__in=ids)
            for row, text in list(load_texts(batch.exclude(pk__in=handed_out(batch).values("pk")))):
                row.imported_wording = row.imported_wording or fingerprint(*text.sentences)
                _store(row, change(text))
                edited += 1
    return edited


def _store(row: Text, text: summarizer.Text) -> None:
    row.title, row.headings, row.length = text.title, text.headings, len(text)
    row.opening = opening_of(text)
    row.version += 1
    row.save()
    row.rankings.all().delete()
    row.sentences.all().delete()
    sql.insert_many(Sentence, SENTENCE_COLUMNS, list(sentence_rows(row, text)))
    mark_stale(row.genre_id)


def retire(text: Text, *, retired: bool) -> None:
    with writing():
        Text.with_hidden.filter(pk=text.pk).update(retired=retired)
        mark_stale(text.genre_id)
