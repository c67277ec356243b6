"""Checking and correcting a text's sentences, before anyone has been handed it."""

from functools import partial
from itertools import count

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

import summarizer
from annotator.accounts.access import action, study_view
from annotator.db.transactions import batches
from annotator.errors import RefusalError
from annotator.models import Sentence, Study, Text
from annotator.models.corpus import load_texts
from annotator.texts import sentence_edits
from annotator.texts.editing import edit
from annotator.texts.planning import handed_out
from summarizer.language import suspicious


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
    return render(request, "texts/sentences.html", context)


@study_view
@action
def edit_sentences(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    """Apply one change, sent as its name, a position and for a split an offset.

    The form names the version that it showed, so a second click from the old page changes nothing.
    """
    row, text = _load(study, text_id)
    change, *numbers = request.POST.get("change", "?").split(":")
    position, offset, *_rest = [*(int(n[:9]) for n in numbers if n.isdecimal()), len(text), 0]
    if position >= len(text) or request.POST.get("version") != str(row.version):
        raise RefusalError(_("The text has changed since that page was shown. Here it is now."))
    this = study.texts.filter(pk=text_id, version=row.version)
    if change == "drop":
        _drop_everywhere(request, study, text.sentences[position])
    elif change == "split":
        edit(this, partial(sentence_edits.split, position=position, offset=offset))
    else:
        one = sentence_edits.make_title if change == "title" else sentence_edits.merge
        edit(this, partial(one, position=position))
    return redirect(f"{reverse('sentences', args=[study.name, text_id])}#s{position}")


def _drop_everywhere(request: HttpRequest, study: Study, line: str) -> None:
    holders = Sentence.objects.filter(text__study=study, content=line).values_list(
        "text", flat=True
    )
    others = Sentence.objects.filter(text=OuterRef("pk")).exclude(content=line)
    ids = set(holders)
    texts = study.all_texts.filter(Exists(others))
    drop = partial(sentence_edits.drop, line=line)
    dropped = sum(edit(texts.filter(pk__in=some), drop) for some in batches(sorted(ids), 500))
    messages.success(request, _("Texts that it was dropped from: %(n)d.") % {"n": dropped})
    if left := len(ids) - dropped:
        message = _("Texts that keep it, as they are frozen or hold nothing else: %(n)d.")
        messages.error(request, message % {"n": left})
