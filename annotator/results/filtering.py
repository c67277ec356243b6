"""Results for one group."""

from dataclasses import dataclass, replace
from http import HTTPStatus

from django.http import HttpRequest
from django.utils.translation import gettext as _

from annotator.errors import RefusalError
from annotator.models import Group, Study
from annotator.models.groups import FEWEST_VOTERS, distinguishable
from annotator.rankings.scores import ScoredText


@dataclass(frozen=True)
class Filter:
    """For `results/filter.html`."""

    groups: list[Group]
    group: Group | None
    cautions: list[str]


def group_named(study: Study, name: str | None) -> Group | None:
    """Find the group to filter by, if one is named."""
    if not name:
        return None
    group = next((group for group in study.groups.all() if group.name == name), None)
    if group is None:
        message = _("There is no group “%(name)s”.") % {"name": name[:100]}
        raise RefusalError(message, HTTPStatus.NOT_FOUND)
    if group.pk not in distinguishable(study):
        message = _(
            "So that nobody can tell who declined consent, a group's own results need %(fewest)d "
            "voters who agreed. So do any students in smaller groups or in none, taken together: "
            "if they are fewer, move them into a larger group."
        )
        raise RefusalError(message % {"fewest": FEWEST_VOTERS}, HTTPStatus.FORBIDDEN)
    return group


def with_votes_of(group: Group | None, scored: ScoredText) -> ScoredText:
    if group is None:
        return scored
    members = set(group.annotators.values_list("key", flat=True))
    ballots = {key: picks for key, picks in scored.text.ballots.items() if key in members}
    return replace(scored, text=replace(scored.text, ballots=ballots))


def filter_in(request: HttpRequest, study: Study) -> Filter:
    groups = list(study.groups.all())
    try:
        group = group_named(study, request.GET.get("group"))
    except RefusalError as refusal:
        return Filter(groups, None, [f"{refusal} " + _("These are everyone's results.")])
    only = _(
        "Only the ballots of “%(name)s” are counted here. Models and estimates use everyone's."
    )
    return Filter(groups, group, [only % {"name": group}] if group else [])
