"""The teacher's list of rounds, and its buttons."""

from collections.abc import Collection

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from annotator.accounts.access import action, back, study_view
from annotator.accounts.actions import MOST_NAMES, confirm, id_list, posted_ids, report
from annotator.db.transactions import snapshot, writing
from annotator.errors import RefusalError
from annotator.models import Group, Round, Study
from annotator.rounds import changes
from annotator.rounds.forms import RoundForm


@study_view
@require_safe
def rounds_page(request: HttpRequest, study: Study) -> HttpResponse:
    with snapshot():
        # Ballots are counted as credit is, whether or not their students consented.
        rounds = study.rounds.annotate(cast=Count("ballots")).prefetch_related("groups")
        sizes = dict(study.texts.values_list("rounds").annotate(Count("pk")).order_by())
        rows = [(r, sizes.get(None if r.is_first else r.pk, 0)) for r in rounds.order_by("-pk")]
    return render(request, "rounds/rounds.html", {"study": study, "rows": rows})


@study_view
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, study: Study, round_id: int | None = None) -> HttpResponse:
    """Show or save the form of a round, or of a new one: homework, or with ?lesson a lesson."""

    def read() -> RoundForm:
        kind = Round.Kind.LESSON if "lesson" in request.GET else Round.Kind.HOMEWORK
        round = Round(study=study, kind=kind)
        if round_id is not None:
            round = get_object_or_404(study.rounds.exclude(kind=Round.Kind.FIRST), pk=round_id)
        return RoundForm(request.POST if request.method == "POST" else None, round)

    if request.method == "GET" or "page" in request.POST:
        return render(request, "rounds/round.html", {"study": study, "form": read()})
    with writing(study.pk):
        form, before = read(), study.first_round.closed
        saved = form.is_valid() and form.store()
    if not saved:
        return render(request, "rounds/round.html", {"study": study, "form": form})
    report(request, _("“%(name)s” is saved.") % {"name": form.instance})
    if study.first_round.closed and not before:
        message = _("Students will get only your lessons and homework, and no other texts.")
        url = reverse("change-round", args=[study.name, study.first_round.pk])
        report(request, message, undo={"change": "start"}, url=url)
    revealed = _revealed_to(study, form.cleaned_data["groups"])
    if seen := form.instance.offered.filter(pk__in=revealed.values("texts")):
        titles = ", ".join(map(str, seen[:MOST_NAMES])) + ", …" * (len(seen) > MOST_NAMES)
        message = _("Students who saw the reveal of these texts will not get them: %(titles)s")
        report(request, message % {"titles": titles})
    return redirect("rounds", study.name)


@study_view
@action
def start_lesson(request: HttpRequest, study: Study) -> HttpResponse:
    """Start a lesson on the posted `text`, for each posted `group` or else for everyone."""
    text = study.texts.filter(pk__in=posted_ids(request, "text")[:1]).first()
    wanted = set(posted_ids(request, "group"))
    groups = list(study.groups.filter(pk__in=wanted))
    if text is None or len(groups) < len(wanted):
        raise RefusalError(_("That text or group is no longer there."))
    if _revealed_to(study, groups).filter(texts=text):
        confirm(
            request,
            _("Start a lesson on a text that has been revealed?"),
            _("Students to whom it was revealed cannot vote on it again."),
            button=_("Start lesson"),
            fields={"text": text.pk, "group": id_list(wanted)},
            destroys=False,
        )
    return _to_projector(changes.start_lesson(study, text, groups))


@study_view
@action
def change(request: HttpRequest, study: Study, round_id: int) -> HttpResponse:
    round = get_object_or_404(study.rounds, pk=round_id)
    named, wanted = {"name": round}, request.POST.get("change")
    if wanted == "start":
        _confirm_late_start(request, round)
        changes.start(round)
        if round.is_lesson:
            return _to_projector(round)
        report(request, _("“%(name)s” is open.") % named, undo={"change": "close"})
    elif wanted == "close":
        undo = {"change": "start"} if round.status == Round.Status.OPEN else None
        changes.close(round)
        report(request, _("“%(name)s” is closed.") % named, undo=undo)
    elif wanted == "reveal":
        if "ask" in request.GET or not round.is_lesson:  # the projector asks about a lesson
            confirm(
                request,
                _("Reveal “%(name)s”?") % named,
                _(
                    "Its students will see their class's picks and your references, and can "
                    "never again vote on the texts that they are shown."
                ),
                button=_("Reveal"),
                fields={"change": wanted},
            )
        changes.reveal(round)
        if round.is_lesson:
            return _to_projector(round)
        report(request, _("“%(name)s” is revealed.") % named)
    elif wanted == "delete":
        confirm(
            request,
            _("Delete the round “%(name)s”?") % named,
            _("Its texts stay in the study."),
            button=_("Delete"),
            fields={"change": wanted},
        )
        changes.delete(round)
        report(request, _("The round is deleted."))
        return redirect("rounds", study.name)
    return back(request)


def _confirm_late_start(request: HttpRequest, round: Round) -> None:
    if round.is_overdue:
        confirm(
            request,
            _("Open “%(name)s” after its closing time?") % {"name": round},
            _("Opening removes the closing time. To extend it, set a later one instead."),
            button=_("Open with no closing time"),
            fields={"change": "start"},
        )


def _revealed_to(study: Study, groups: Collection[Group]) -> QuerySet[Round]:
    """Return the rounds that were revealed to any of these groups, or with none, to anyone."""
    revealed = study.rounds.exclude(revealed_at=None)
    return revealed.filter(Q(for_everyone=True) | Q(groups__in=groups)) if groups else revealed


def _to_projector(lesson: Round) -> HttpResponse:
    return redirect(f"{reverse('projector', args=[lesson.study.name])}?round={lesson.pk}")
