"""What an import stores besides texts and ballots: attributes, references and systems' scores.

What a study lacks is added. What differs is kept, unless the import is told to replace it, and
what a file lacks is never removed.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

import summarizer
from annotator.db.transactions import batches, writing
from annotator.models import Annotator, Reference, Study, SystemScores, Text
from annotator.models.attributes import load_attributes
from summarizer import GROUP


@dataclass
class Additions:
    attributes: dict[str, dict[str, str]] = field(default_factory=dict)  # by annotator
    # By id, stored texts with only the reference and the scores that they gain
    texts: dict[str, summarizer.Text] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def compare_text(self, stored: summarizer.Text, text: summarizer.Text, overwrite: bool) -> bool:
        """Plan what a stored text gains. Returns whether something that differs is kept."""
        old, new = ((t.reference, t.reference_notes) for t in (stored, text))
        scores = {n: s for n, s in text.system_scores.items() if stored.system_scores.get(n) != s}
        differs = any(new) and new != old
        kept = not overwrite and bool(
            (differs and any(old)) or scores.keys() & stored.system_scores
        )
        if not overwrite:
            scores = {name: s for name, s in scores.items() if name not in stored.system_scores}
        if not differs or (any(old) and not overwrite):
            text = replace(text, reference=[], reference_notes={})
        if scores or text.reference or text.reference_notes:
            self.texts[text.id] = replace(text, system_scores=scores, rounds=[])
        return kept

    def compare_people(
        self, study: Study, texts: Iterable[summarizer.Text], overwrite: bool
    ) -> set[str]:
        """Plan what annotators gain. Returns those of whom something that differs is kept.

        Students are left alone. The class list describes them, and a file's attributes beside
        their names would show that they had agreed to be in the file.
        """
        given: dict[str, dict[str, str]] = defaultdict(dict)
        voters: set[str] = set()
        for text in texts:
            voters.update(text.all_ballots)
            for key, attributes in text.annotator_attributes.items():
                given[key] |= attributes
        rows = study.annotators.select_related("group") if given else ()
        stored, kept = {row.key: row for row in rows}, set()
        for key in filter(voters.__contains__, given):
            row = stored.get(key, Annotator())
            old = row.attributes | ({GROUP: row.group.name} if row.group else {})
            new = old | given[key] if overwrite else given[key] | old
            if not row.is_student and new != old:
                self.attributes[key] = old | new
            if not row.is_student and not given[key].items() <= new.items():
                kept.add(key)
        known = load_attributes(study) if any(row.is_student for row in stored.values()) else {}
        if students := sum(
            stored[key].is_student and not given[key].items() <= known.get(key, {}).items()
            for key in given.keys() & stored.keys()
        ):
            message = _("Students' attributes come from the class list, not from files: %(count)s.")
            self.notes.append(message % {"count": students})
        return kept

    def summary(self, new: Iterable[summarizer.Text]) -> list[str]:
        """Say what is stored, with these new texts, and what is not."""
        texts = [*new, *self.texts.values()]
        counts = {
            "people": len(self.attributes),
            "references": sum(bool(text.reference or text.reference_notes) for text in texts),
            "scores": sum(bool(text.system_scores) for text in texts),
        }
        message = _(
            "Annotators with new attributes: %(people)s. References: %(references)s. "
            "Texts with systems' scores: %(scores)s."
        )
        lines = [message % counts] * any(counts.values())
        if listed := sum(bool(text.rounds) for text in texts):
            message = _("Texts that are on offer only once their rounds are started: %(count)s.")
            lines.append(message % {"count": listed})
        return lines + self.notes


def inherit(text: summarizer.Text, stored: summarizer.Text) -> summarizer.Text:
    """Let a replacement with the same sentences keep the reference and the scores."""
    if text.sentences != stored.sentences:
        return text
    source = text if text.reference or text.reference_notes else stored
    return replace(
        text,
        reference=source.reference,
        reference_notes=source.reference_notes,
        system_scores=stored.system_scores | text.system_scores,
    )


def store_beside(texts: Iterable[tuple[Text, summarizer.Text]]) -> None:
    references, scores = [], []
    for row, text in texts:
        if text.reference or text.reference_notes:
            references.append(
                Reference(text=row, positions=text.reference, notes=text.reference_notes)
            )
        scores += [
            SystemScores(text=row, system=n, scores=s) for n, s in text.system_scores.items()
        ]
    for batch in batches(references, 200):
        with writing():
            Reference.objects.bulk_create(
                batch,
                update_conflicts=True,
                unique_fields=["text"],
                update_fields=["positions", "notes"],
            )
    for rows in batches(scores, 200):
        with writing():
            SystemScores.objects.bulk_create(
                rows,
                update_conflicts=True,
                unique_fields=["text", "system"],
                update_fields=["scores"],
            )


def store_additions(study: Study, additions: Additions, versions: Mapping[int, int]) -> None:
    """Write in short transactions. A text that has been edited since `versions` gains nothing."""
    for keys in batches(additions.attributes, 25):
        with writing():
            for key in keys:
                own = dict(additions.attributes[key])
                name = own.pop(GROUP, "")
                group = study.groups.get_or_create(name=name)[0] if name else None
                study.annotators.filter(key=key).update(group=group, attributes=own)
    for keys in batches(additions.texts, 100):
        with writing():
            rows = study.all_texts.filter(key__in=keys)
            same = (row for row in rows if row.version == versions.get(row.pk))
            store_beside((row, additions.texts[row.key]) for row in same)
