"""A study's optional fields with their values, for choosing what goes into its release."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from annotator.models import Study
from summarizer.formats import (
    BUILT_IN,
    GENRE,
    GROUPS,
    INSTRUCTIONS,
    STUDY,
    TITLE,
    as_text,
    offered_keys,
)


@dataclass
class Values:
    """Counts a field's distinct values, and keeps only a range of them."""

    wanted: range
    kept: list[str] = field(default_factory=list)
    _seen: set[int] = field(default_factory=set)

    @property
    def count(self) -> int:
        return len(self._seen)

    @property
    def abridged(self) -> bool:
        return self.count > len(self.kept) or any(value.endswith("…") for value in self.kept)

    def add(self, value: str, width: int) -> None:
        if value and hash(value) not in self._seen:
            if self.count in self.wanted:
                self.kept.append(value if len(value) <= width else value[:width] + "…")
            self._seen.add(hash(value))


def survey(
    study: Study, wanted: range, width: int, *, genre: str | None = None, only: str | None = None
) -> dict[str, Values]:
    """Map each optional field, or `only` one, to its values, cut to `width` characters."""
    fields = defaultdict[str, Values](lambda: Values(wanted))
    fields.update({name: Values(wanted) for name in BUILT_IN})
    for name, value in _values(study, genre):
        if only in (None, name):
            fields[name].add(as_text(value), width)
    return dict(fields)


def _values(study: Study, genre: str | None) -> Iterator[tuple[str, object]]:
    yield from [(STUDY, study.name), (INSTRUCTIONS, study.instructions)]
    yield from ((GROUPS, group.name) for group in study.groups.all())
    texts = study.texts.filter(genre__name=genre) if genre else study.texts.all()
    rows = texts.order_by("number").values_list("genre__name", "title", "extra")
    for genre_name, title, extra in rows.iterator(200):
        yield from [(GENRE, genre_name), (TITLE, title)]
        yield from ((name, extra[key]) for key, name in offered_keys(extra).items())
