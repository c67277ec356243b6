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
from annotator.results.genres import genre_results
from summarizer.methods import METHODS, live_methods

router = Router(auth=STAFF, tags=["Results"])


@router.get("/{name}/dov")
def dov(request: HttpRequest, name: str) -> dict[str, Any]:
    """Get each genre's votes by position, counting from 0."""
    with snapshot():
        genres = genre_results(study_for(request, name))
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
def texts(request: HttpRequest, name: str) -> list[dict[str, Any]]:
    """List the texts. `id` is the server's, and `key` the corpus file's."""
    counted = Count("ballots", filter=Q(ballots__state=Ballot.State.COUNTED))
    listed = study_for(request, name).texts.annotate(counted=counted).order_by("number")
    rows = listed.values_list("pk", "key", "title", "genre__name", "length", "counted")
    keys = ("id", "key", "title", "genre", "sentences", "ballots")
    return [dict(zip(keys, row, strict=True)) for row in rows]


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
