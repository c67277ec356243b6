"""Checking and correcting a text's sentences, before anyone has been handed it."""

from itertools import count

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

import summarizer
from annotator.accounts.access import action, study_view
from annotator.errors import RefusalError
from annotator.exchange.importing import import_texts
from annotator.exchange.planning import handed_out
from annotator.models import Sentence, Study, Text
from annotator.studies.corpus import load_texts
from summarizer.corpus import editing
from summarizer.language.sentences import suspicious


def _load(study: Study, text_id: int) -> tuple[Text, summarizer.Text]:
    for loaded in load_texts(study.texts.filter(pk=text_id)):
        return loaded
    raise Http404


@study_view
@require_safe
def sentences_page(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    row, text = _load(study, text_id)
    marks, positions = suspicious(text.sentences, text.language), count()
    paragraphs = [
        [
            (position, content, marks.get(position))
            for content, position in zip(paragraph, positions, strict=False)
        ]
        for paragraph in text.paragraphs
    ]
    context = {
        "study": study,
        "text": row,
        "paragraphs": paragraphs,
        "last": len(text) - 1,
        "frozen": handed_out(study.texts.filter(pk=text_id)).exists(),
        "following": study.texts.filter(number__gt=row.number).order_by("number").first(),
    }
    return render(request, "teaching/sentences.html", context)


@study_view
@action
def edit_sentences(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    """Apply one change, sent as its name, a position and for a split an offset.

    The corrected text replaces the stored one by an import, which refuses a frozen text. It gets
    a new id, so a second click from the old page changes nothing.
    """
    _row, text = _load(study, text_id)
    change, *numbers = request.POST.get("change", "?").split(":")
    position, offset, *_rest = [*(int(n[:9]) for n in numbers if n.isdecimal()), len(text), 0]
    if position >= len(text):
        raise RefusalError(_("Reload the page and try again."))
    if change == "drop":
        edited = _without_line(study, text.sentences[position])
        messages.success(request, _("Texts that it was dropped from: %(n)d.") % {"n": len(edited)})
    elif change == "split":
        edited = [editing.split(text, position, offset)]
    else:
        edited = [(editing.make_title if change == "title" else editing.merge)(text, position)]
    import_texts(name=study.name, texts=edited)
    page = reverse("sentences", args=[study.name, study.texts.get(key=text.id).pk])
    return redirect(f"{page}#s{position}")


def _without_line(study: Study, line: str) -> list[summarizer.Text]:
    holders = Sentence.objects.filter(text__study=study, content=line).values("text")
    texts = study.texts.filter(pk__in=holders)
    free = texts.exclude(pk__in=handed_out(texts).values("pk"))
    return [editing.drop(text, line) for _row, text in load_texts(free)]
