"""Which part of the manual each staff page links to."""

from functools import partial

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language

from annotator.manual.pages import INDEX

# A guide, or one of its sections, and the names of the routes that it explains.
GUIDES = {
    "administration.md#add-an-account": ["accounts"],
    "administration.md#sign-in": ["account"],
    "class.md": ["home", "settings", "students"],
    "class.md#add-a-class-list": ["roster"],
    "class.md#ask-for-consent": ["voters"],
    "class.md#divide-the-students-into-groups": ["groups"],
    "class.md#help-a-student-get-back-in": ["student"],
    "evaluating.md#add-your-system-to-a-study": ["systems"],
    "evaluating.md#run-an-experiment": ["experiments", "experiment"],
    "lessons.md": ["rounds", "round", "new-round"],
    "lessons.md#run-a-lesson": ["projector"],
    "marks.md#pick-a-reference": ["reference"],
    "participants.md": ["participants"],
    "participants.md#compare-groups": ["compare-groups"],
    "publishing.md": ["download"],
    "publishing.md#publish-a-corpus": ["release"],
    "results.md": ["study"],
    "results.md#see-what-was-picked-in-one-text": ["text"],
    "results.md#see-where-in-the-texts-the-votes-fall": ["dov"],
    "summarizing.md#summarize-on-the-site": ["summarize", "summary"],
    "texts.md": ["texts", "import"],
    "texts.md#check-the-sentences": ["sentences"],
}
PLACES = {route: f"docs/guides/{guide}" for guide, routes in GUIDES.items() for route in routes}


def help_links(request: HttpRequest) -> dict[str, object]:
    """A context processor. Its values are functions, so a page without the links pays nothing."""
    return {"help_url": partial(help_url, request), "tutorial_url": tutorial_url}


def help_url(request: HttpRequest) -> str:
    """A page that only asks to confirm something, or reports an error, links to the index."""
    route = request.resolver_match.view_name if request.resolver_match else ""
    return reverse("manual") + PLACES.get(route, INDEX)


def tutorial_url() -> str:
    page = "first-lesson.ja.md" if get_language() == "ja" else "first-lesson.md"
    return reverse("manual-file", args=[f"docs/tutorials/{page}"])
