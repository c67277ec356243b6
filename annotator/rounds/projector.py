"""What the room sees: the join code, or a round's text and, once it is revealed, its votes."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

import segno
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from annotator.models import Ballot, Group, Reference, Round, Study, Text
from annotator.models.groups import FEWEST_VOTERS
from annotator.models.rounds import DISCUSSION_TIME
from annotator.pages.live import live_page, number_in, respond
from annotator.pages.prose import shaded
from annotator.rankings.scores import ESTIMATOR, ScoredText, scored_texts
from annotator.results.genres import genre_results, genres_figure, progress
from annotator.rounds.projector_tour import tour
from annotator.server.address import is_local_only, link
from annotator.voting.comparison import class_votes, showable
from annotator.voting.pulse import rounds_stamp

NEXT_TEXTS = 8


def _id_in(request: HttpRequest, name: str) -> int:
    return number_in(request, name, 0, 0, 2**62)


def _page(request: HttpRequest, study: Study) -> HttpResponse:
    context = {
        "study": study,
        "short_link": link("join").partition("://")[2].rstrip("/"),
        "local_only": is_local_only(),
    }
    round = _shown_round(request, study)
    if round is None or not round.offered.exists():
        return respond(request, "rounds/projector.html", context | _joining(request, study))
    return respond(request, "rounds/projector_round.html", context | _lesson(request, round))


def _state(request: HttpRequest, study: Study) -> object:
    """The ballots of those who declined consent are counted here, and raise no revision."""
    round, cast = _shown_round(request, study), Ballot.objects.filter(round__study=study)
    return rounds_stamp(study), round and (round.pk, cast.count()), _id_in(request, "text")


projector = live_page(_page, _state)


def _shown_round(request: HttpRequest, study: Study) -> Round | None:
    """Return the round that is asked for, or else the lesson that is going on.

    A group's reveal is shown only where it or its group is asked for: another class may be in the
    room.
    """
    if wanted := _id_in(request, "round"):
        round = get_object_or_404(study.rounds, pk=wanted)
        return None if round.is_first else round
    if "reveal" in request.GET or "join" in request.GET:
        return None
    now, group = timezone.now(), _id_in(request, "group")
    lessons = study.rounds.filter(kind=Round.Kind.LESSON, opens_at__lte=now)
    if group:
        lessons = lessons.filter(Q(for_everyone=True) | Q(groups=group))
    latest = lessons.order_by("opens_at").last()
    if latest and latest.revealed_at and (group or latest.for_everyone):
        return latest if latest.revealed_at > now - DISCUSSION_TIME else None
    return latest if latest and latest.status == Round.Status.OPEN else None


def _code(place: Study | Group) -> dict[str, str]:
    address = link("vote", place.join_code)
    return {
        "name": place.name,
        "link": address,
        "code": f"{place.join_code[:4]} {place.join_code[4:]}",
        "image": _qr_image(address),
    }


@lru_cache(maxsize=256)
def _qr_image(address: str) -> str:
    return segno.make(address, error="m").svg_data_uri(light="white", omitsize=True)


def _joining(request: HttpRequest, study: Study) -> dict[str, Any]:
    genres, groups = genre_results(study), list(study.groups.all())
    group = next((group for group in groups if group.pk == _id_in(request, "group")), None)
    context = progress(study, genres) | {
        "groups": groups,
        "group": group,
        "code": _code(group or study),
        "students": (group or study).annotators.exclude(token_digest=None).count(),
    }
    if "reveal" in request.GET:
        context["figure"] = genres_figure("position", *genres)
    return context


def _lesson(request: HttpRequest, round: Round) -> dict[str, Any]:
    ids = list(round.offered.values_list("pk", flat=True))
    at = ids.index(wanted) if (wanted := _id_in(request, "text")) in ids else 0
    (scored,) = scored_texts(round.study.texts.filter(pk=ids[at]))
    groups = [] if round.for_everyone else list(round.groups.all())
    voted = scored.row.ballots.filter(annotator__in=round.members).count()
    context = {
        "round": round,
        "text": scored.row,
        "groups": groups,
        "codes": [_code(place) for place in ([round.study] if round.for_everyone else groups)],
        "quota": round.study.quota(scored.row.length),
        "voted": voted,
        "joined": max(round.members.exclude(token_digest=None).count(), voted),
        "place": (at + 1, len(ids)),
        "following": ids[(at + 1) % len(ids)] if len(ids) > 1 else None,
    }
    if not round.revealed_at:
        return context | {"prose": shaded(scored.text, [0] * len(scored.text))}
    choices = _next_texts(round, scored.row, groups) if round.is_lesson else []
    return context | _revealed(round, scored) | {"choices": choices}


def _revealed(round: Round, scored: ScoredText) -> dict[str, Any]:
    row, tally = scored.row, class_votes(round, scored.row)
    votes, ballots, withheld = showable(tally, round.study, of_group=not round.for_everyone)
    reference = Reference.objects.filter(text=row).first() or Reference()
    _fewest, picks = round.study.quota(row.length)
    model = scored.summary(ESTIMATOR, Fraction(picks, row.length))
    predicted = {number - 1 for number, _content in model.sentences}
    stops = tour(votes, ballots, picks, sorted({*reference.positions, *map(int, reference.notes)}))
    positions, visited = range(row.length), {s.position for s in stops if s.kind != "reference"}
    prose = shaded(
        scored.text,
        list(votes),
        votes=list(map(str, votes)),
        percent=[f"{count / (ballots or 1):.0%}" for count in votes],
        labelled=[at in visited for at in positions],
        reference=[at in reference.positions for at in positions],
        model=[at in predicted for at in positions],
        note=[reference.notes.get(str(at), "") for at in positions],
    )
    sentences = [sentence for _heading, some in prose["paragraphs"] for sentence in some]
    return {
        "prose": prose,
        "sentences": sentences,
        "ballots": ballots,
        "withheld": withheld,
        "fewest": FEWEST_VOTERS,
        "stops": stops,
        "kinds": {stop.kind for stop in stops},
        "most_picked": [sentences[stop.position] for stop in stops if stop.kind == "picked"],
        "reference": [sentences[at] for at in reference.positions],
        "model": model,
    }


def _next_texts(lesson: Round, text: Text, groups: list[Group]) -> list[Text]:
    """Suggest the class's planned lessons, then texts that it has not had, from this one on."""
    study = lesson.study
    rounds: QuerySet[Round] = study.rounds.all()
    if groups:
        rounds = rounds.filter(Q(for_everyone=True) | Q(groups__in=groups))
    waiting = rounds.filter(kind=Round.Kind.LESSON, revealed_at=None, closed=False)
    planned = study.texts.filter(rounds__in=waiting).order_by("rounds")
    unused = study.texts.exclude(rounds__in=rounds).order_by("number")
    parts = (planned, unused.filter(number__gt=text.number), unused)
    return list(dict.fromkeys(row for part in parts for row in part[:NEXT_TEXTS]))[:NEXT_TEXTS]
