"""The endpoints that give a study's results."""

from typing import Any

from django.db.models import Count, Q
from django.http import Http404, HttpRequest
from ninja import Router

from annotator.accounts.access import STAFF, study_for
from annotator.db.transactions import snapshot
from annotator.errors import RefusalError
from annotator.models import Ballot
from annotator.rankings.scores import SOURCES, scored_texts
from annotator.results.filtering import group_named, with_votes_of
from annotator.results.genres import genre_results
from summarizer.methods import METHODS, live_methods

router = Router(auth=STAFF, tags=["Results"])


@router.get("/{name}/dov")
def dov(request: HttpRequest, name: str, group: str = "") -> dict[str, Any]:
    """Get each genre's votes by position, counting from 0: everyone's, or a named group's."""
    with snapshot():
        study = study_for(request, name)
        genres = genre_results(study, group_named(study, group))
    return {
        genre.name: {
            "votes": genre.tallies.dov.tolist(),
            "texts": genre.texts,
            "ballots": genre.ballots,
            "agreement": genre.tallies.agreement,
            "current": genre.current,
            "stale": genre.stale,
        }
        for genre in genres
    }


@router.get("/{name}/texts")
def texts(request: HttpRequest, name: str, group: str = "") -> list[dict[str, Any]]:
    """List the texts. `id` is the server's, and `key` the corpus file's."""
    study, counted = study_for(request, name), Q(ballots__state=Ballot.State.COUNTED)
    if chosen := group_named(study, group):
        counted &= Q(ballots__annotator__group=chosen)
    listed = study.texts.annotate(counted=Count("ballots", filter=counted)).order_by("number")
    rows = listed.values_list("pk", "key", "title", "genre__name", "length", "counted")
    keys = ("id", "key", "title", "genre", "sentences", "ballots")
    return [dict(zip(keys, row, strict=True)) for row in rows]


@router.get("/{name}/texts/{id:text_id}/votes")
def votes(request: HttpRequest, name: str, text_id: int, group: str = "") -> dict[str, Any]:
    """Get each sentence's votes: everyone's, or a named group's."""
    with snapshot():
        study = study_for(request, name)
        for found in scored_texts(study.texts.filter(pk=text_id)):
            scored = with_votes_of(group_named(study, group), found)
            return {"votes": scored.votes, "ballots": len(scored.text.ballots)}
    raise Http404


@router.get("/{name}/texts/{id:text_id}/ranking")
def ranking(
    request: HttpRequest, name: str, text_id: int, method: str = live_methods()[0]
) -> dict[str, Any]:
    """Get a text's scores by a live method, or by one that needs no training.

    Null scores mean that there is nothing to learn if `current` is true, and else not trained yet.
    """
    with snapshot():
        found = list(scored_texts(study_for(request, name).texts.filter(pk=text_id)))
    if not found:
        raise Http404
    if method not in (offered := [source for source in SOURCES if source in METHODS]):
        raise RefusalError(f"The methods here are {', '.join(offered)}.")
    answer = {"scores": found[0].scores(method), "current": found[0].is_current(method)}
    return answer | ({"posterior": found[0].posterior} if METHODS[method].has_posterior else {})
