"""Working out what an import would change, before anything is written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

import summarizer
from annotator.errors import RefusalError
from annotator.models import Study, Text
from annotator.studies.corpus import load_texts
from summarizer.corpus.faults import MAX_FAULTS
from summarizer.corpus.pseudonyms import repeats_under_pseudonym
from summarizer.corpus.text import EXCLUDED, SIMULATED, unify_genres


@dataclass
class Plan:
    texts: list[summarizer.Text] = field(default_factory=list)  # new ones and replacements
    replaced: dict[str, Text] = field(default_factory=dict)  # by id
    ballots: dict[Text, summarizer.Text] = field(default_factory=dict)  # with only the new ones
    simulated: set[str] = field(default_factory=set)  # annotators
    unchanged: int = 0


def plan_import(study: Study, texts: Sequence[summarizer.Text]) -> Plan:
    """Compare texts with what a study holds. Refuses, naming each text that cannot go in."""
    genres = study.genres.values_list("name", flat=True)
    incoming = {text.id: text for text in unify_genres(texts, genres)}
    counts = Counter(text.id for text in texts)
    faults = [
        _('Two texts have the id "%(key)s".') % {"key": key}
        for key, count in counts.items()
        if count > 1
    ]
    plan = Plan(simulated={key for text in texts for key in simulated_annotators(text)})
    frozen = set(handed_out(study.all_texts).values_list("pk", flat=True))
    for row, stored in load_texts(study.all_texts, excluded=True):
        if (text := incoming.get(row.key)) is None:
            continue
        if bare(text) == bare(stored):
            del incoming[row.key]
            faults += _add_ballots(plan, row, stored, text)
        elif row.pk in frozen:
            faults.append(
                _(
                    'The text "%(id)s" differs from the stored one, which has been voted on '
                    "or handed out. Give the new version another id."
                )
                % {"id": row.key}
            )
        else:
            plan.replaced[row.key] = row
    plan.texts = list(incoming.values())
    faults += _mixing(study, plan)
    if faults:
        count = len(faults) - MAX_FAULTS
        more = [_("… and %(count)s more.") % {"count": count}] if count > 0 else []
        raise RefusalError("\n".join([*faults[:MAX_FAULTS], *more, _("Nothing was imported.")]))
    return plan


def handed_out(texts: QuerySet[Text]) -> QuerySet[Text]:
    """Keep the texts whose sentences are frozen."""
    return texts.filter(
        Q(leases__isnull=False) | Q(ballots__isnull=False) | Q(flags__isnull=False)
    ).distinct()


def simulated_annotators(text: summarizer.Text) -> list[str]:
    named = text.extra.get(SIMULATED, [])
    if not isinstance(named, list) or not all(
        isinstance(key, str) and key in text.all_ballots for key in named
    ):
        raise RefusalError(
            _('In the text "%(id)s", "%(key)s" must list ids from "ballots".')
            % {"id": text.id, "key": SIMULATED}
        )
    return named


def bare(text: summarizer.Text) -> summarizer.Text:
    """Return a text without its ballots and what is said of them."""
    extra = {key: value for key, value in text.extra.items() if key not in (EXCLUDED, SIMULATED)}
    return replace(text, ballots={}, extra=extra)


def _add_ballots(
    plan: Plan, row: Text, stored: summarizer.Text, text: summarizer.Text
) -> list[str]:
    known = stored.all_ballots
    new = text.all_ballots.keys() - known.keys()
    if repeats_under_pseudonym({key: text.all_ballots[key] for key in new}, known):
        fault = _('The text "%(id)s" has these ballots under other ids. Name a new study.')
        return [fault % {"id": row.key}]
    if new:  # a private ballot stays as it is
        new -= set(row.ballots.values_list("annotator__key", flat=True))
    if new:
        counted, excluded = (
            {key: picks for key, picks in ballots.items() if key in new}
            for ballots in (text.ballots, text.extra.get(EXCLUDED, {}))
        )
        plan.ballots[row] = replace(text, ballots=counted, extra={EXCLUDED: excluded})
    else:
        plan.unchanged += 1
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
