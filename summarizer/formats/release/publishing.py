"""Building the texts of a release from the list of what may go in.

Texts, genres and annotators are numbered. A study's own order follows file names and class lists,
so the numbers follow hashes of what every release shows anyway: lengths and picks.
"""

import pickle
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

from summarizer.formats.export import Export
from summarizer.formats.release.fields import (
    BUILT_IN,
    GENRE,
    GROUPS,
    INSTRUCTIONS,
    STUDY,
    TITLE,
    chosen_fields,
    offered_keys,
)
from summarizer.formats.release.outlines import withheld_record
from summarizer.formats.release.version1 import PREFIX
from summarizer.language.fingerprints import digest
from summarizer.language.identify import base_language
from summarizer.text import GROUP, Text, record_from_text

NUMBERED = re.compile("text-[0-9]+")


@contextmanager
def published(export: Export) -> Iterator[Export]:
    """Give the export as it may be published. Its texts are read once, and wait in a file."""
    with TemporaryFile() as file:
        order: list[tuple[str, int]] = []  # each text's sort key, and its offset in the file
        voters = Counter[str]()  # each annotator's sort key
        genres = Counter[str]()
        offered = dict.fromkeys(BUILT_IN)
        for text in export.texts():
            shape = digest(str(list(map(len, text.sentences))))
            cast = {
                key: int(digest(f"{shape} {key in text.ballots} {picks}"), 16)
                for key, picks in text.all_ballots.items()
            }
            order.append((digest(f"{shape} {sum(cast.values())}"), file.tell()))
            voters.update(cast)
            genres[text.genre] += int(order[-1][0], 16)
            offered |= dict.fromkeys(offered_keys(text.extra).values())
            pickle.dump(text, file, pickle.HIGHEST_PROTOCOL)
        include = frozenset(chosen_fields(export.include, offered))
        numbers = _numbers(voters), _numbers(genres)

        def load(offset: int, number: int = 0) -> Text:
            file.seek(offset)
            return _public_text(pickle.load(file), number, *numbers, include)

        ties = Counter(key for key, _ in order)
        record = record_from_text if export.with_wording else withheld_record
        order.sort(key=lambda o: (o[0], ties[o[0]] > 1 and digest(ascii(record(load(o[1]))))))

        def texts() -> Iterator[Text]:
            return (load(offset, number) for number, (_, offset) in enumerate(order, 1))

        yield Export(
            name=export.name if STUDY in include else "",
            instructions=export.instructions if INSTRUCTIONS in include else "",
            settings=export.settings,
            with_wording=export.with_wording,
            texts=texts,
        )


def _numbers(sort_keys: Counter[str]) -> dict[str, int]:
    ordered = sorted(sort_keys, key=lambda name: digest(str(sort_keys[name])))
    return {name: number for number, name in enumerate(ordered, 1)}


def _public_text(
    text: Text,
    number: int,
    voters: dict[str, int],
    genres: dict[str, int],
    include: Collection[str],
) -> Text:
    """The wording stays, for the writer to publish or to outline."""

    def renamed(ballots: dict[str, list[int]]) -> dict[str, list[int]]:
        return {
            f"{PREFIX}{voters[key]}": ballots[key]
            for key in sorted(ballots, key=voters.__getitem__)
        }

    groups = {
        f"{PREFIX}{voters[key]}": {GROUP: group}
        for key in sorted(text.all_ballots, key=voters.__getitem__)
        if GROUPS in include and (group := text.annotator_attributes.get(key, {}).get(GROUP))
    }
    return Text(
        id=f"text-{number}",
        genre=text.genre if GENRE in include else f"genre-{genres[text.genre]}",
        title=text.title if TITLE in include else "",
        language=base_language(text.language),  # the rest of a tag is free text
        paragraphs=text.paragraphs,
        headings=text.headings,
        abstract=text.abstract,
        ballots=renamed(text.ballots),
        excluded_ballots=renamed(text.excluded_ballots),
        simulated_annotators=list(renamed({key: [] for key in text.simulated_annotators})),
        annotator_attributes=groups,
        extra={k: text.extra[k] for k, name in offered_keys(text.extra).items() if name in include},
    )
