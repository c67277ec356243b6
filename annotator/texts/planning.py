"""Working out what an import would change, before anything is written."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.utils.text import Truncator
from django.utils.translation import gettext as _

import summarizer
from annotator.errors import RefusalError
from annotator.models import Ballot, Study, Text
from annotator.models.corpus import load_whole_texts
from annotator.students.withdrawal import withdrawn
from annotator.texts.additions import Additions, inherit
from summarizer import OPTIONAL_KEYS, unify_genres
from summarizer.formats import (
    CHOICES,
    MAX_FAULTS,
    AmbiguousError,
    repeats_under_pseudonym,
)
from summarizer.language import fingerprint

OWN_FIELDS = ("id", "title", "genre", "language", "abstract", "headings", "paragraphs")


@dataclass
class Plan:
    texts: list[summarizer.Text] = field(default_factory=list)  # new ones and replacements
    replaced: dict[str, Text] = field(default_factory=dict)  # by id
    ballots: dict[Text, summarizer.Text] = field(default_factory=dict)  # with only the new ones
    simulated: set[str] = field(default_factory=set)  # annotators
    additions: Additions = field(default_factory=Additions)
    versions: dict[int, int] = field(default_factory=dict)  # of stored texts that gain something
    unchanged: int = 0
    kept: list[str] = field(default_factory=list)  # ids of stored texts that differ from the files
    withdrawn: int = 0  # ballots left out

    @property
    def all_ballots(self) -> list[dict[str, list[int]]]:
        return [text.all_ballots for text in [*self.texts, *self.ballots.values()]]

    @cached_property
    def annotators(self) -> dict[str, None]:
        """The keys of those whose ballots it adds, in order."""
        return dict.fromkeys(key for ballots in self.all_ballots for key in ballots)

    def is_outdated(self, study: Study) -> bool:
        """Whether someone has since done what the plan would undo."""
        replaced = study.all_texts.filter(pk__in=[row.pk for row in self.replaced.values()])
        versions = dict(study.all_texts.filter(version__gt=0).values_list("pk", "version"))
        genres = dict(study.all_texts.exclude(imported_wording="").values_list("pk", "genre"))
        return (
            replaced.filter(ballots__isnull=False).exists()
            or any(v != self.versions.get(pk, v) for pk, v in versions.items())
            or any(genres.get(row.pk, row.genre_id) != row.genre_id for row in self.ballots)
            or bool(withdrawn(study, self.annotators))
        )


def plan_import(study: Study, texts: Sequence[summarizer.Text], same_id: str | None) -> Plan:
    """Compare texts with what a study holds. Refuses, naming each text that cannot go in."""
    if not Study.objects.filter(pk=study.pk).exists():
        raise RefusalError(_("The study was deleted during the import."))
    counts = Counter(text.id for text in texts)
    faults = [
        _('Two texts have the id "%(key)s".') % {"key": key}
        for key, count in counts.items()
        if count > 1
    ]
    plan = Plan(simulated={key for text in texts for key in text.simulated_annotators})
    if erased := withdrawn(study, {key for text in texts for key in text.all_ballots}):
        plan.withdrawn = sum(len(erased & text.all_ballots.keys()) for text in texts)
        texts = [_with_ballots(text, text.all_ballots.keys() - erased) for text in texts]
    genres = study.genres.values_list("name", flat=True)
    incoming = {text.id: text for text in unify_genres(texts, genres)}
    frozen = set(Ballot.objects.filter(text__study=study).values_list("text", flat=True).distinct())
    overwrite, hidden = same_id == "replace", _hidden_voters(study)
    disputed = plan.additions.compare_people(study, texts, overwrite)
    for row, stored in load_whole_texts(study.all_texts, excluded=True):
        if (text := incoming.get(row.key)) is None:
            continue
        changed = bare(text) != bare(stored) and not _is_source_of(row, text)
        if changed and overwrite and row.pk not in frozen:
            plan.replaced[row.key], incoming[row.key] = row, inherit(text, stored)
            faults += _losses(stored, incoming[row.key])
            continue
        del incoming[row.key]
        if changed and overwrite:
            fault = _(
                'The text "%(id)s" differs from the stored one, which has been voted on. '
                "Give the new version another id."
            )
            faults.append(fault % {"id": row.key})
        elif text.all_ballots and text.sentences != stored.sentences:
            faults.append(_ballots_on_other_sentences(row, ask=changed and not same_id))
        else:
            faults += _add_ballots(plan, row, stored, text, hidden[row.pk])
            if text.sentences == stored.sentences:
                changed |= plan.additions.compare_text(stored, text, overwrite)
            changed |= not disputed.isdisjoint(text.annotator_attributes)
            disputed -= text.annotator_attributes.keys()
            plan.kept += [row.key] * changed
            if row in plan.ballots or row.key in plan.additions.texts:
                plan.versions[row.pk] = row.version
            else:
                plan.unchanged += not changed
    plan.texts = list(incoming.values())
    if disputed:  # they voted only on new texts, so no note of a kept text mentions them
        message = _("These annotators keep their stored attributes, which differ: %(names)s.")
        plan.additions.notes.append(message % {"names": ", ".join(sorted(disputed)[:MAX_FAULTS])})
    faults += _mixing(study, plan)
    if faults:
        count = len(faults) - MAX_FAULTS
        more = [_("… and %(count)s more.") % {"count": count}] if count > 0 else []
        raise RefusalError("\n".join([*faults[:MAX_FAULTS], *more, _("Nothing was imported.")]))
    return plan


def _hidden_voters(study: Study) -> defaultdict[int, set[str]]:
    """Return, by text, those whose ballots are stored but not loaded with it."""
    voters, loaded = defaultdict(set), (Ballot.State.COUNTED, Ballot.State.EXCLUDED)
    ballots = Ballot.objects.filter(text__study=study).exclude(state__in=loaded)
    for text, key in ballots.values_list("text", "annotator__key"):
        voters[text].add(key)
    return voters


def _losses(stored: summarizer.Text, new: summarizer.Text) -> list[str]:
    """Refuse a replacement that would take a reference or a system's scores with it."""
    has, had = (bool(text.reference or text.reference_notes) for text in (new, stored))
    if has >= had and new.system_scores.keys() >= stored.system_scores.keys():
        return []
    fault = _(
        'The text "%(id)s" has a reference or outside scores for its present sentences. '
        "Remove those first, or give the new version another id."
    )
    return [fault % {"id": stored.id}]


def _is_source_of(row: Text, text: summarizer.Text) -> bool:
    """Whether a stored text was imported from this one, and then edited."""
    return bool(row.imported_wording) and row.imported_wording == fingerprint(*text.sentences)


def _ballots_on_other_sentences(row: Text, *, ask: bool) -> str:
    fault = _(
        'The ballots on "%(id)s" are for other sentences than the stored text has. '
        "Give it another id, or replace the stored text if nobody has voted on it."
    ) % {"id": row.key}
    if ask:
        raise AmbiguousError(fault, "same_id", CHOICES["same_id"])
    return fault


def _with_ballots(text: summarizer.Text, annotators: Set[str]) -> summarizer.Text:
    """Return a text with only these annotators' ballots."""
    counted, excluded = (
        {key: picks for key, picks in ballots.items() if key in annotators}
        for ballots in (text.ballots, text.excluded_ballots)
    )
    return replace(text, ballots=counted, excluded_ballots=excluded)


def opening_of(text: summarizer.Text) -> str:
    """Return the words to list a text by, if it has no title and its id is only a hash."""
    unnamed = not text.title and re.fullmatch("[0-9a-f]{12,}", text.id)
    return Truncator(text.paragraphs[0][0][:100]).chars(40, "…") if unnamed else ""


def bare(text: summarizer.Text) -> summarizer.Text:
    """Return a text without what is stored beside it."""
    return summarizer.Text(
        **{name: getattr(text, name) for name in OWN_FIELDS},
        extra={
            key: value for key, value in text.extra.items() if not key.startswith(OPTIONAL_KEYS)
        },
    )


def _add_ballots(
    plan: Plan, row: Text, stored: summarizer.Text, text: summarizer.Text, hidden: set[str]
) -> list[str]:
    known = stored.all_ballots
    new = text.all_ballots.keys() - known.keys()
    if repeats_under_pseudonym({key: text.all_ballots[key] for key in new}, known):
        fault = _('The text "%(id)s" has these ballots under other ids. Name a new study.')
        return [fault % {"id": row.key}]
    if new := new - hidden:  # a private ballot stays as it is
        plan.ballots[row] = _with_ballots(text, new)
    return [
        _('The ballot of "%(annotator)s" on the text "%(id)s" differs from the stored one.')
        % {"annotator": annotator, "id": row.key}
        for annotator, picks in text.all_ballots.items()
        if known.get(annotator, picks) != picks
    ]


def _mixing(study: Study, plan: Plan) -> list[str]:
    if plan.simulated and not study.simulated:
        return [
            _('These ballots are simulated, and "%(study)s" is a real study. Name a new study.')
            % {"study": study}
        ]
    if study.simulated and not plan.simulated and (plan.texts or plan.ballots):
        return [
            _('"%(study)s" holds simulated ballots. Name a new study for real texts.')
            % {"study": study}
        ]
    return []
