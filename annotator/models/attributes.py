"""What results and exports may say about each annotator."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Exists, OuterRef

from annotator.models import Annotator, Answers, Ballot, Study
from annotator.models.groups import FEWEST_VOTERS, voters, withheld
from summarizer import GROUP, Text

Attributes = dict[str, str]


def load_attributes(study: Study) -> dict[str, Attributes]:
    """Return each annotator's attributes, by key. Their group is the attribute "group"."""
    voted = study.annotators.filter(Exists(Ballot.objects.filter(annotator=OuterRef("pk"))))
    rows = list(voted.select_related("group").defer("consent_wording").order_by("key"))
    people = {row.key: _listed(row) for row in rows}
    people |= _anonymized({row.key: people[row.key] for row in rows if row.needs_consent})
    answers = Answers.objects.filter(annotator__in=voted).values_list("annotator__key", "given")
    for key, given in answers:
        people[key] = people[key] | {name: answer for name, answer in given.items() if answer}
    return {key: attributes for key, attributes in people.items() if attributes}


def comparable(study: Study, texts: Iterable[Text]) -> list[Text]:
    """Take from the texts each group that the Group filter withholds.

    The class list's other columns follow the same rule, since the teacher knows them as well.
    """
    rows = voters(study).select_related("group").defer("consent_wording")
    students = [(_listed(row), row.agreed) for row in rows] if study.asks_consent else []
    hidden = {
        (name, value)
        for name in {name for listed, _agreed in students for name in listed}
        for value in withheld((listed.get(name), agreed) for listed, agreed in students)
    }

    def shown(text: Text) -> dict[str, Attributes]:
        return {
            key: dict(pair for pair in own.items() if pair not in hidden)
            for key, own in text.annotator_attributes.items()
        }

    return [replace(text, annotator_attributes=shown(text)) for text in texts]


def _listed(row: Annotator) -> Attributes:
    return ({GROUP: row.group.name} if row.group else {}) | dict(row.attributes)


def _anonymized(people: dict[str, Attributes]) -> dict[str, Attributes]:
    """Drop each student's group and attributes unless five students share them (k-anonymity).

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
    """Keep those whose attributes five share. If any are left out, at least five are."""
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
