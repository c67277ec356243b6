"""A text's own page for the teacher, where its sentences are corrected until it has ballots."""

from functools import partial
from itertools import count

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

import summarizer
from annotator.accounts.access import action, study_view
from annotator.accounts.actions import confirm, id_list, report
from annotator.errors import RefusalError
from annotator.models import Sentence, Study, Text
from annotator.models.corpus import load_texts
from annotator.texts import sentence_edits
from annotator.texts.editing import HAS_BALLOTS, edit
from annotator.texts.views import REPORTS
from summarizer.language import suspicious


def _load(study: Study, text_id: int) -> tuple[Text, summarizer.Text]:
    for loaded in load_texts(study.all_texts.filter(pk=text_id)):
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
        "frozen": row.ballots.exists(),
        "reports": REPORTS.filter(text=row),
        "last_edit": row.edits.defer("before").last(),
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
    changed = RefusalError(_("The text has changed since that page was shown. Here it is now."))
    if position >= len(text) or request.POST.get("version") != str(row.version):
        raise changed
    if row.ballots.exists():
        raise RefusalError(_("Nothing was changed, as a ballot has come in on this text."))
    this = study.all_texts.filter(pk=text_id, version=row.version)
    warn = partial(messages.error, request)
    if change == "drop":
        edits = _drop_everywhere(request, study, text.sentences[position])
        message = _("Texts that it was dropped from: %(n)d.") % {"n": len(edits)}
    elif change == "split":
        edits = edit(this, partial(sentence_edits.split, position=position, offset=offset), warn)
        message = _("The sentence is split.")
    elif change == "title":
        edits = edit(this, partial(sentence_edits.make_title, position=position), warn)
        message = _("The title is now “%(title)s”.") % {"title": text.sentences[position]}
    else:
        edits = edit(this, partial(sentence_edits.merge, position=position), warn)
        message = _("The sentences are merged.")
    if edits:
        undo = {"change": "undo-edit", "edit": id_list(edits)}
        report(request, message, undo=undo, url=reverse("change-texts", args=[study.name]))
    elif not this.exclude(HAS_BALLOTS).exists():  # by another request, a moment ago
        raise changed
    return redirect(f"{reverse('sentences', args=[study.name, text_id])}#s{position}")


def _drop_everywhere(request: HttpRequest, study: Study, line: str) -> list[int]:
    sentences = Sentence.objects.filter(text=OuterRef("pk"))
    holders = study.all_texts.filter(Exists(sentences.filter(content=line))).order_by("number")
    texts = holders.filter(Exists(sentences.exclude(content=line))).exclude(HAS_BALLOTS)
    rows, staying = list(texts), ""
    if keeping := [str(text) for text in holders.exclude(pk__in=texts.values("pk"))]:
        staying = _("These keep it, as they have ballots or hold nothing else: %(names)s") % {
            "names": ", ".join(keeping[:10]) + f", … ({len(keeping)})" * (len(keeping) > 10)
        }
    if not rows:
        raise RefusalError(staying)
    question = ngettext(
        "Drop this line from %(count)d text?", "Drop this line from %(count)d texts?", len(rows)
    )
    confirm(
        request,
        question % {"count": len(rows)},
        f"“{line}”",
        staying,
        names=rows,
        button=_("Drop it"),
        fields={name: request.POST[name] for name in ("change", "version")},
    )
    return edit(texts, partial(sentence_edits.drop, line=line), partial(messages.error, request))
