"""The researchers' endpoints."""

from typing import Any

from django.http import HttpRequest
from ninja import Router

from annotator.accounts.access import STAFF, study_for
from annotator.dashboard.genres import genre_results
from annotator.dashboard.texts import listed_texts, ranking_of, text_in
from annotator.transactions import snapshot

router = Router(auth=STAFF)


@router.get("/{name}/dov")
def dov(request: HttpRequest, name: str) -> dict[str, Any]:
    with snapshot():
        genres = genre_results(study_for(request, name))
    return {
        genre.name: {
            "votes": genre.votes,
            "texts": genre.texts,
            "ballots": genre.ballots,
            "current": genre.current,
            "stale": genre.stale,
        }
        for genre in genres
    }


@router.get("/{name}/texts")
def texts(request: HttpRequest, name: str) -> list[dict[str, Any]]:
    rows = listed_texts(study_for(request, name)).values_list(
        "pk", "key", "title", "genre__name", "length", "ballot_count"
    )
    keys = ("id", "key", "title", "genre", "sentences", "ballots")
    return [dict(zip(keys, row, strict=True)) for row in rows]


@router.get("/{name}/texts/{id:text_id}/ranking")
def ranking(request: HttpRequest, name: str, text_id: int, method: str = "mc") -> dict[str, Any]:
    with snapshot():
        found = ranking_of(text_in(study_for(request, name), text_id), method)
    posterior = {"posterior": found.posterior} if method == "crowd" else {}
    return {"scores": found.scores, "current": found.current, **posterior}
