"""What plain SQL saves over the ORM, for each kind of query that uses it."""

import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

from benchmarks.samples import sample_texts
from benchmarks.site import Site
from benchmarks.tables import header, row
from summarizer import write_corpus


def run(corpora: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        write_corpus(sample_texts(corpora, "en", 500), corpus := site.folder / "texts.jsonl")
        site.add_study("class", corpus)
        environment = site.environment | {"DJANGO_SETTINGS_MODULE": "annotator.settings"}
        subprocess.run([sys.executable, "-m", __name__], env=environment, check=True)


def _compare() -> None:
    """Runs in a process of its own, since Django's settings name the temporary site."""
    import django

    django.setup()
    from django.db import transaction
    from django.db.models import F

    from annotator.db import sql
    from annotator.models import Ballot, Sentence, Text, Vote
    from annotator.models.corpus import SENTENCE_COLUMNS

    def microseconds(query: Callable[[], object]) -> float:
        def once() -> float:
            with transaction.atomic():
                taken = timeit.timeit(query, number=1)
                transaction.set_rollback(True)
            return taken

        return 1e6 * min(once() for _ in range(30))

    text, ballot = Text.objects.latest("pk").pk, Ballot.objects.latest("pk").pk
    rows = [(text, 1000 + number, 0, "A sentence.") for number in range(1000)]
    sentences = Sentence.objects.order_by("text_id", "position")
    pairs: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "Read a row": (
            lambda: Text.objects.filter(pk=text).first(),
            lambda: sql.first(Text, "WHERE id = %s", text),
        ),
        "Add a vote": (
            lambda: Vote.objects.create(ballot_id=ballot, position=999),
            lambda: sql.insert(Vote, ballot_id=ballot, position=999),
        ),
        "Raise a count": (
            lambda: Text.objects.filter(pk=text).update(taken=F("taken") + 1),
            lambda: sql.run("UPDATE annotator_text SET taken = taken + 1 WHERE id = %s", text),
        ),
        "Read a text's sentences": (
            lambda: list(sentences.filter(text__in=[text]).values_list(*SENTENCE_COLUMNS)),
            lambda: sql.run(
                f"SELECT {', '.join(SENTENCE_COLUMNS)} FROM annotator_sentence "
                "WHERE text_id IN (%s) ORDER BY text_id, position",
                text,
            ),
        ),
        "Add 1,000 sentences": (
            lambda: Sentence.objects.bulk_create(
                Sentence(**dict(zip(SENTENCE_COLUMNS, values, strict=True))) for values in rows
            ),
            lambda: sql.insert_many(Sentence, SENTENCE_COLUMNS, rows),
        ),
    }
    header("Query", "ORM, µs", "Plain SQL, µs", "Ratio")
    for name, pair in pairs.items():
        orm, plain = map(microseconds, pair)
        row(name, f"{orm:.0f}", f"{plain:.0f}", f"{orm / plain:.1f}")


if __name__ == "__main__":
    _compare()
