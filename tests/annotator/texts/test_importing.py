import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection

from annotator.errors import RefusalError
from annotator.models import Ballot, Genre, Sentence, Study, Text
from annotator.texts import importing
from annotator.texts.demo import open_demo
from annotator.texts.importing import import_texts
from summarizer.formats.records import text_from_record
from tests.annotator.helpers import Student, export, export_lines
from tests.samples import make_text, voted_texts


def exported(study):
    return [text_from_record(json.loads(line)) for line in export_lines(study)]


def test_a_study_comes_out_as_it_went_in(make_study):
    described = make_text(
        5,
        seed=50,
        title="<b>題</b>",
        genre="コラム",
        abstract="In short.",
        headings=["Start", None],
        ballots={"z": [0, 4], "a": []},
        extra={"url": "https://example.org", "nested": {"n": [1, 2.5, None]}},
    )
    texts = [*voted_texts(3), described, make_text(seed=51)]
    assert exported(make_study(texts)) == texts


def test_an_export_holds_students_ballots_and_imports_unchanged(study, make_study):
    Student(study).vote([3, 5])
    texts = exported(study)
    assert [list(text.ballots.values()) for text in texts] == [[[3, 5]], [], []]
    assert list(export_lines(make_study(texts, "copy"))) == list(export_lines(study))


def test_importing_again_adds_nothing(make_study):
    study = make_study(voted_texts(3))
    result = import_texts(study, voted_texts(3))
    assert (result.texts, result.ballots, result.unchanged) == (0, 0, 3)
    assert Genre.objects.get().revision == 1


def test_new_ballots_join_a_stored_text(make_study):
    (text,) = voted_texts(1, voters=2)
    study = make_study([text])
    make_study([replace(text, ballots={"v1": text.ballots["v1"], "late": [4]})])
    assert exported(study)[0].ballots == {**text.ballots, "late": [4]}
    assert (Text.objects.get().taken, Genre.objects.get().revision) == (3, 2)


def test_folds_go_round_each_genre_across_imports(make_study):
    make_study([make_text(seed=n, genre="ab"[n % 2]) for n in range(8)])
    study = make_study([make_text(seed=n, genre="a") for n in range(8, 11)])
    folds = study.texts.filter(genre__name="a").order_by("number").values_list("fold", flat=True)
    assert list(folds) == [0, 1, 2, 3, 4, 0, 1]


def test_a_text_can_be_corrected_until_it_has_a_ballot(study, make_study):
    corrected = make_text(9, seed=0)
    make_study([corrected], same_id="replace")
    assert exported(study) == [corrected, make_text(seed=1), make_text(seed=2)]
    reader, reporter = Student(study), Student(study)
    reporter.client.put(f"/api/flags/{reporter.text['id']}", {"reason": "Cut"}, "application/json")
    again = [make_text(7, seed=n) for n in range(3)]
    make_study(again, same_id="replace")
    assert exported(study) == again
    places = study.texts.order_by("number").values_list("taken", "flags__reason")
    assert list(places) == [(1, None), (0, "Cut"), (1, None)]
    assert reader.vote().status_code == 404  # its picks were for the old sentences
    assert reader.next().json()["text"]["paragraphs"] == again[0].paragraphs
    assert reader.vote([0]).status_code == 200
    with pytest.raises(RefusalError, match='"t0" differs'):
        make_study([make_text(seed=9), make_text(8, seed=0)], same_id="replace")
    assert len(exported(study)) == 3


def test_a_changed_ballot_or_a_repeated_id_is_refused(make_study):
    (text,) = voted_texts(1)
    make_study([text])
    with pytest.raises(RefusalError, match='ballot of "v0" on the text "t0" differs'):
        make_study([replace(text, ballots={"v0": []})])
    with pytest.raises(RefusalError, match='Two texts have the id "t5"'):
        make_study([make_text(seed=5), make_text(3, seed=5)], "new")
    assert Study.objects.count() == 1


def test_a_staged_import_is_hidden_and_a_failed_one_leaves_nothing(study, staff, monkeypatch):
    def seen():
        return exported(study), staff.get("/api/studies/class/dov").json()

    def fail(*_):
        assert Text.with_hidden.count() == 5
        assert seen() == before
        raise OSError("disk full")

    before = seen()
    monkeypatch.setattr(importing, "_publish", fail)
    texts = [make_text(seed=0, ballots={"a": [1]}), *voted_texts(2, seed=4, genre="new")]
    with pytest.raises(OSError, match="disk full"):
        import_texts(study, texts)
    assert seen() == before
    assert (Sentence.objects.count(), Ballot.objects.count(), Genre.objects.count()) == (36, 0, 1)


@pytest.mark.parametrize("name", ["", " ", "..", "a/b", "a\nb", "x" * 101])
def test_a_name_that_cannot_stand_in_a_link_is_refused(make_study, name):
    with pytest.raises(RefusalError, match="name needs"):
        make_study(name=name)


def test_the_demo_has_two_languages_of_three_genres_and_opens_once():
    open_demo()
    open_demo()
    for language in ("en", "ja"):
        study = Study.objects.get(name=f"demo-{language}", simulated=True)
        texts = exported(study)
        assert (study.genres.count(), {text.language for text in texts}) == (3, {language})
        assert all(text.simulated_annotators == list(text.ballots) != [] for text in texts)
        assert len(Student(study).finish()) + 1 == len(texts) == 24  # one waits for its lesson


def test_simulated_ballots_never_mix_into_a_real_study(make_study):
    open_demo()
    simulated = exported(Study.objects.get(name="demo-en"))
    make_study(name="real")
    with pytest.raises(RefusalError, match="simulated"):
        make_study(simulated, "real")
    with pytest.raises(RefusalError, match="simulated"):
        make_study(voted_texts(1), "demo-en")
    assert make_study(simulated, "copy").simulated


def test_the_demo_stays_out_of_a_site_with_real_studies(study):
    open_demo()
    assert list(Study.objects.all()) == [study]


@pytest.mark.django_db(transaction=True)
def test_an_export_is_of_one_moment_while_voting_goes_on(make_study):
    """The last of 501 texts is read in a second batch."""
    study = make_study([make_text(12, seed=n) for n in range(501)])
    before = b"".join(export(study))
    chunks = export(study)
    first = next(chunks)

    def vote_on_the_last():
        Text.objects.exclude(number=500).update(taken=7)
        assert Student(study).vote().status_code == 200
        connection.close()

    with ThreadPoolExecutor() as pool:
        pool.submit(vote_on_the_last).result()
    assert first + b"".join(chunks) == before != b"".join(export(study))
