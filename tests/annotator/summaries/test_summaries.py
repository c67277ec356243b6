from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import summarizer
from summarizer.evaluation import crossfit
from summarizer.formats import reading
from tests.annotator.helpers import Student, work
from tests.samples import make_text, voted_texts

TEXTS = voted_texts(6, voters=5)


@pytest.fixture
def study(make_study):
    return make_study(TEXTS)


def summarize(staff, text, **body):
    prose = "\n\n".join(map(" ".join, text.paragraphs))
    body = {"text": prose, "language": "en", "method": "mc", **body}
    asked = staff.post("/api/studies/class/summaries", body, "application/json")
    if asked.status_code != 202:
        return asked.json()
    work()
    return staff.get(f"/api/studies/class/summaries/{asked.json()['id']}?rate=0.05").json()


def test_a_new_text_is_scored_by_a_cached_model_of_the_whole_genre(study, staff, monkeypatch):
    work()
    text = make_text(seed=99)
    expected = summarizer.train(TEXTS, "mc", draws=1000).score(text).tolist()
    monkeypatch.setattr(crossfit, "train", Mock(wraps=summarizer.train))
    answers = [summarize(staff, text) for _ in range(2)]
    assert [(a["scores"], a["summary"]) for a in answers] == [(expected, [2])] * 2
    assert crossfit.train.call_count == 1
    Student(study).vote([8, 9])
    assert summarize(staff, text)["scores"] != expected


def test_one_of_the_studys_own_texts_is_scored_without_its_votes(study, staff):
    expected = summarizer.train(TEXTS[1:], "mc", draws=1000).score(TEXTS[0]).tolist()
    assert summarize(staff, TEXTS[0])["scores"] == expected


@pytest.mark.parametrize(
    ("body", "cause"),
    [({"genre": "x"}, "general"), ({"method": "x"}, "crowd"), ({"text": ""}, "empty")],
)
def test_a_wrong_request_for_a_summary_is_named(study, staff, body, cause):
    assert (
        cause
        in staff.post(
            "/api/studies/class/summaries",
            {"text": "One.", "language": "en"} | body,
            "application/json",
        ).text
    )
    assert staff.get("/api/studies/class/summaries/1?rate=0").status_code == 422


def test_an_uploaded_file_is_read_by_the_worker(study, signed_in, monkeypatch):
    monkeypatch.setattr(reading, "reader_for", Mock(wraps=reading.reader_for))
    file = SimpleUploadedFile("Story.txt", " ".join(make_text(seed=99).sentences).encode())
    page = signed_in.post("/studies/class/summaries/", {"file": file, "method": "mc"}).url
    assert "number 1 in the queue" in signed_in.get(page).text
    assert not reading.reader_for.called
    work()
    shown = signed_in.get(page).context
    assert (shown["text"].title, len(shown["summary"])) == ("Story", 3)
