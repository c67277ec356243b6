import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_http_methods

from annotator.accounts.access import action, study_view
from annotator.accounts.actions import confirm, posted_ids, report
from annotator.db.transactions import snapshot
from annotator.errors import RefusalError
from annotator.models import Reference, Study
from annotator.references.storing import NOTE_LENGTH, remove_reference, set_reference
from annotator.voting.wording import describe_text

NOTE_FIELD = re.compile(r"note-([0-9]{1,9})")


@study_view
@require_http_methods(["GET", "POST"])
def reference_page(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    text, error = get_object_or_404(study.all_texts, pk=text_id), None
    following = study.texts.filter(number__gt=text.number).order_by("number").first()
    if request.method == "POST":
        positions = posted_ids(request, "positions")
        version = min(posted_ids(request, "version"), default=-1)
        fields = filter(None, map(NOTE_FIELD.fullmatch, request.POST))
        notes = {int(field[1]): request.POST[field[0]] for field in fields}
        try:
            set_reference(text, positions, notes, version=version)
        except RefusalError as refusal:
            error = refusal
        else:
            report(request, _("The reference for “%(text)s” is saved.") % {"text": text})
            shown = following if following and "following" in request.POST else text
            return redirect("reference", study.name, shown.pk)
    with snapshot():
        text.refresh_from_db()
        stored = Reference.objects.filter(text=text).first() or Reference()
        described = describe_text(study, text)
    if error is None:
        positions, notes = stored.positions, stored.notes
    context = {
        "study": study,
        "text": text,
        "described": described,
        "picked": {"positions": positions, "notes": notes},
        "is_stored": stored.pk is not None,
        "error": error,
        "following": following,
        "note_length": NOTE_LENGTH,
    }
    return render(request, "references/reference.html", context)


@study_view
@action
def remove(request: HttpRequest, study: Study, text_id: int) -> HttpResponse:
    text = get_object_or_404(study.all_texts, pk=text_id)
    confirm(
        request,
        _("Remove the reference for “%(text)s”?") % {"text": text},
        _("Your picks and notes go for good, and this text no longer counts toward marks."),
        button=pgettext("reference", "Remove"),
        fields={},
    )
    remove_reference(text)
    report(request, _("The reference is removed."))
    return redirect("reference", study.name, text.pk)
