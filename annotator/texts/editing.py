"""Changing a text's sentences while it has no ballots, undoing that, and retiring it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

import summarizer
from annotator.db import sql
from annotator.db.transactions import batches, study_of, writing
from annotator.models import Ballot, Reference, Sentence, SystemScores, Text, TextEdit
from annotator.models.corpus import SENTENCE_COLUMNS, load_whole_texts, sentence_rows
from annotator.models.counts import mark_stale
from annotator.texts.alignment import BESIDE, bare, carry_back, carry_over
from annotator.texts.planning import opening_of
from summarizer.language import fingerprint

HAS_BALLOTS = Exists(Ballot.objects.filter(text=OuterRef("pk")))  # which freezes its sentences
EDITED = ("title", "paragraphs", "headings")
UNDO_STEPS = 20  # kept for each text
TEXTS_A_WRITE, ROWS_A_WRITE = 10, 1500

Warn = Callable[[str], object]  # told what became of references and outside systems' scores


def edit(
    texts: QuerySet[Text],
    change: Callable[[summarizer.Text], summarizer.Text],
    warn: Warn = lambda _warning: None,
) -> list[int]:
    """Change those of the texts that are not frozen, and return the ids of the edits."""
    edits, warned = [], defaultdict(list)
    for batch in text_batches(texts, list(texts.values_list("pk", flat=True))):
        with writing(study_of(batch)):
            for row, text in list(load_whole_texts(batch.exclude(HAS_BALLOTS))):
                if (edited := change(text)) == text:
                    continue
                row.imported_wording = row.imported_wording or fingerprint(*text.sentences)
                edited, warnings = carry_over(text, edited)
                _store(row, edited)
                for warning in warnings:
                    warned[warning].append(str(row))
                changed = (name for name in EDITED if getattr(edited, name) != getattr(text, name))
                before = {name: getattr(text, name) for name in (*changed, *BESIDE)}
                edits.append(row.edits.create(before=before).pk)
                row.edits.filter(pk__in=row.edits.order_by("-pk")[UNDO_STEPS:]).delete()
    _tell(warn, warned)
    return edits


def undo(texts: QuerySet[Text], edit_ids: list[int], warn: Warn = lambda _warning: None) -> int:
    """Take back each edit that is the last on a text that is not frozen. Returns their number."""
    undone, wanted, warned = 0, set(edit_ids), defaultdict(list)
    edited = {edit.text_id for edit in TextEdit.objects.only("text").in_bulk(wanted).values()}
    for batch in text_batches(texts, edited):
        with writing(study_of(batch)):
            for row, text in list(load_whole_texts(batch.exclude(HAS_BALLOTS))):
                if (last := row.edits.last()) and last.pk in wanted:
                    restored, warnings = carry_back(text, replace(bare(text), **last.before))
                    _store(row, restored)
                    for warning in warnings:
                        warned[warning].append(str(row))
                    last.delete()
                    undone += 1
    _tell(warn, warned)
    return undone


def _tell(warn: Warn, warned: dict[str, list[str]]) -> None:
    for warning, names in warned.items():
        more = f", … ({len(names)})" * (len(names) > 10)
        warn(_(warning) % {"names": ", ".join(names[:10]) + more})


def _store(row: Text, text: summarizer.Text) -> None:
    """The new version tells whoever holds the text that their picks are for other sentences."""
    row.title, row.headings, row.length = text.title, text.headings, len(text)
    row.opening = opening_of(text)
    row.version += 1
    row.save()
    row.rankings.all().delete()
    row.sentences.all().delete()
    sql.insert_many(Sentence, SENTENCE_COLUMNS, list(sentence_rows(row, text)))
    Reference.objects.filter(text=row).delete()
    if text.reference or text.reference_notes:
        Reference.objects.create(text=row, positions=text.reference, notes=text.reference_notes)
    row.system_scores.all().delete()
    SystemScores.objects.bulk_create(
        SystemScores(text=row, system=name, scores=scores)
        for name, scores in text.system_scores.items()
    )
    mark_stale(row.genre_id)


def text_batches(texts: QuerySet[Text], ids: Iterable[int]) -> Iterator[QuerySet[Text]]:
    """Yield the texts with these ids in batches that one short transaction can rewrite."""
    for some in batches(ids, TEXTS_A_WRITE):
        part: list[int] = []
        rows = 0
        for pk, length, taken in list(
            texts.filter(pk__in=some).values_list("pk", "length", "taken")
        ):
            size = length + 4 * taken  # a ballot comes with its votes
            if part and rows + size > ROWS_A_WRITE:
                yield texts.filter(pk__in=part)
                part, rows = [], 0
            part.append(pk)
            rows += size
        yield texts.filter(pk__in=part)


def retire(*texts: Text, retired: bool) -> None:
    for batch in batches(texts, 500):
        rows = Text.with_hidden.filter(pk__in=[text.pk for text in batch])
        with writing(study_of(rows)):
            rows.update(retired=retired)
            mark_stale(*set(rows.values_list("genre", flat=True)))
