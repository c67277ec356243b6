"""What results and exports may say about each annotator."""

from collections import defaultdict

from django.db.models import Exists, OuterRef

from annotator.models import Annotator, Answers, Ballot, Study
from annotator.models.groups import FEWEST_VOTERS
from summarizer import GROUP

Attributes = dict[str, str]


def load_attributes(study: Study) -> dict[str, Attributes]:
    """Return each annotator's attributes, by key. Their group is the attribute "group"."""
    voters = study.annotators.filter(Exists(Ballot.objects.filter(annotator=OuterRef("pk"))))
    rows = list(voters.select_related("group").defer("consent_wording").order_by("key"))
    people = {row.key: _listed(row) for row in rows}
    people |= _blurred({row.key: people[row.key] for row in rows if row.needs_consent})
    answers = Answers.objects.filter(annotator__in=voters).values_list("annotator__key", "given")
    for key, given in answers:
        people[key] = people[key] | {name: answer for name, answer in given.items() if answer}
    return {key: attributes for key, attributes in people.items() if attributes}


def _listed(row: Annotator) -> Attributes:
    return ({GROUP: row.group.name} if row.group else {}) | dict(row.attributes)


def _blurred(people: dict[str, Attributes]) -> dict[str, Attributes]:
    """Leave no student with a description that fewer than five share.

    Whoever gives credit has the class list, and would see from a missing description that its
    student had declined. Those who declined are counted too, so no choice here depends on consent.
    """
    groups = defaultdict(list)
    for key, attributes in people.items():
        groups[attributes.get(GROUP)].append(key)
    by_group = _common({key: {GROUP: g} if g else {} for g, keys in groups.items() for key in keys})
    shown: dict[str, Attributes] = {key: {} for key in people} | by_group
    for keys in groups.values():
        shown |= _common({key: people[key] for key in keys if key in by_group})
    return shown


def _common(people: dict[str, Attributes]) -> dict[str, Attributes]:
    """Keep those whose description five share, and leave out either nobody or at least five."""
    alike = defaultdict(list)
    for key in sorted(people):  # keys are random, so nobody can tell whose is left out
        alike[frozenset(people[key].items())].append(key)
    kept = sorted((keys for keys in alike.values() if len(keys) >= FEWEST_VOTERS), key=len)
    rare = len(people) - sum(map(len, kept))
    if kept and 0 < rare < FEWEST_VOTERS:
        lacking = FEWEST_VOTERS - rare
        if len(kept[-1]) - lacking >= FEWEST_VOTERS:
            del kept[-1][:lacking]
        else:
            del kept[0]
    return {key: people[key] for keys in kept for key in keys}
