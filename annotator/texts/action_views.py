"""What can be done to texts, one or several: from their list, or from a text's own page."""

from functools import partial

from django import forms
from django.contrib import messages
from django.core import signing
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotator.accounts.access import action, back, study_view
from annotator.accounts.actions import answer, confirm, id_list, posted_ids, report
from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Ballot, Flag, Genre, Study, Text
from annotator.texts import editing, organizing
from annotator.texts.organizing import Place
from annotator.texts.views import matching

MOST_RENAMED = 200  # each has a field on one page


@study_view
@action
def change_texts(request: HttpRequest, study: Study) -> HttpResponse:
    match change := request.POST.get("change"):
        case "retire" | "restore":
            _retire(request, _selected(request, study), retired=change == "retire")
        case "rename":
            _rename(request, study, _selected(request, study))
        case "move":
            _move(request, study, _selected(request, study))
        case "move-back":
            _move_back(request, study)
        case "delete":
            _delete(request, study, _selected(request, study))
            return redirect("texts", study.name)
        case "undo-edit":
            _undo_edits(request, study)
        case "dismiss" | "recall":
            _dismiss(request, study, dismissed=change == "dismiss")
        case "forget-deleted":
            with writing():
                study.deleted_texts.all().delete()
            report(request, _("An import can now add the deleted texts again."))
    return back(request)


def _selected(request: HttpRequest, study: Study) -> QuerySet[Text]:
    """Return the ticked texts, or all that match the page's search."""
    ticked = study.all_texts.filter(pk__in=posted_ids(request, "text"))
    texts = matching(study, request.POST) if "all" in request.POST else ticked
    if not texts.exists():
        raise RefusalError(_("Select at least one text."))
    return texts.order_by("number")


def _fields(change: str, texts: list[Text]) -> dict[str, str]:
    return {"change": change, "text": id_list(text.pk for text in texts)}


def _retire(request: HttpRequest, texts: QuerySet[Text], *, retired: bool) -> None:
    rows = list(texts.exclude(retired=retired))
    editing.retire(*rows, retired=retired)
    message = _("Texts retired: %(count)d.") if retired else _("Texts restored: %(count)d.")
    undo = _fields("restore" if retired else "retire", rows) if rows else None
    report(request, message % {"count": len(rows)}, undo=undo)


def _rename(request: HttpRequest, study: Study, texts: QuerySet[Text]) -> None:
    if len(rows := list(texts[: MOST_RENAMED + 1])) > MOST_RENAMED:
        raise RefusalError(_("Rename at most %(most)d texts at a time.") % {"most": MOST_RENAMED})
    form = forms.Form(answer(request))
    for row in rows:
        field = forms.CharField(label=str(row), initial=row.title, required=False)
        field.widget.attrs["dir"] = "auto"
        form.fields[f"title-{row.pk}"] = field
    question = ngettext("Rename %(count)d text", "Rename %(count)d texts", len(rows))
    confirm(
        request,
        question % {"count": len(rows)},
        _("Students see the title above the text. Its id in files stays the same."),
        button=_("Rename"),
        fields=_fields("rename", rows),
        form=form,
        destroys=False,
    )
    titles = {row.pk: form.cleaned_data[f"title-{row.pk}"] for row in rows}
    former = organizing.rename(study, titles)
    undo = {"change": "rename", "text": id_list(former), "confirmed": ""}
    undo |= {f"title-{pk}": title for pk, title in former.items()}
    message = _("Texts renamed: %(count)d.") % {"count": len(former)}
    report(request, message, undo=undo if former else None)


def _move(request: HttpRequest, study: Study, texts: QuerySet[Text]) -> None:
    rows, form = list(texts), forms.Form(answer(request))
    form.fields["genre"] = forms.CharField(
        label=_("Genre"),
        help_text=_("Choose one, or type a new one."),
        max_length=Genre._meta.get_field("name").max_length,
        widget=forms.TextInput({"list": "choices", "dir": "auto", "autofocus": True}),
    )
    question = ngettext(
        "Move %(count)d text to another genre", "Move %(count)d texts to another genre", len(rows)
    )
    confirm(
        request,
        question % {"count": len(rows)},
        _("Ballots move with their text, and both genres' models are retrained."),
        names=rows,
        button=_("Move"),
        fields=_fields("move", rows),
        form=form,
        choices=study.genres.order_by("name"),
        destroys=False,
    )
    place = Place(form.cleaned_data["genre"])
    former = organizing.move(study, {row.pk: place for row in rows})
    undo = {"change": "move-back", "places": signing.dumps(former, compress=True)}
    message = _("Texts moved to “%(genre)s”: %(count)d.")
    message %= {"genre": place.genre, "count": len(former)}
    report(request, message, undo=undo if former else None)


def _move_back(request: HttpRequest, study: Study) -> None:
    try:
        places = signing.loads(request.POST.get("places", ""))
    except signing.BadSignature:
        raise RefusalError(_("That can no longer be undone.")) from None
    moved = organizing.move(study, {int(pk): Place(*place) for pk, place in places.items()})
    report(request, _("Texts moved back: %(count)d.") % {"count": len(moved)})


def _delete(request: HttpRequest, study: Study, texts: QuerySet[Text]) -> None:
    doomed = organizing.deletable(study, texts)
    rows, staying = list(doomed), ""
    if kept := texts.count() - len(rows):
        staying = _(
            "Texts that can only be retired: %(count)d. Students have voted on them, and "
            "deleting them could show who declined consent."
        ) % {"count": kept}
    if not rows:
        raise RefusalError(staying)
    ballots = Ballot.objects.filter(text__in=doomed.values("pk"))
    credited = ballots.filter(annotator__is_student=True).count()
    question = ngettext("Delete %(count)d text?", "Delete %(count)d texts?", len(rows))
    credit = _("Students lose the credit for their ballots among these (%(count)d).")
    confirm(
        request,
        question % {"count": len(rows)},
        _("The wording and the ballots (%(count)d) go for good. A retired text would keep both.")
        % {"count": ballots.count()},
        credit % {"count": credited} if credited else "",
        staying,
        names=rows,
        button=_("Delete"),
        fields=_fields("delete", rows),
    )
    deleted = organizing.delete(study, [row.pk for row in rows])
    report(request, _("Texts deleted: %(count)d.") % {"count": deleted})


def _undo_edits(request: HttpRequest, study: Study) -> None:
    edits = posted_ids(request, "edit")
    if undone := editing.undo(study.all_texts, edits, partial(messages.error, request)):
        report(request, ngettext("The edit is undone.", "The edits are undone.", undone))
    if left := len(edits) - undone:
        message = _("Texts left as they are, since they have changed or have ballots: %(count)d.")
        raise RefusalError(message % {"count": left})


def _dismiss(request: HttpRequest, study: Study, *, dismissed: bool) -> None:
    """The report is kept, so that its student is not handed the text again."""
    ids = posted_ids(request, "flag")
    with writing():
        Flag.objects.filter(text__study=study, pk__in=ids).update(dismissed=dismissed)
    undo = {"change": "recall" if dismissed else "dismiss", "flag": id_list(ids)}
    message = _("The report is dismissed.") if dismissed else _("The report is shown again.")
    report(request, message, undo=undo)
