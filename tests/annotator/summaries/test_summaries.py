from io import BytesIO
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

import summarizer
from annotator.models import Job, ModelChunk, SavedModel, Task
from annotator.rankings import saved_models
from annotator.summaries import requests
from summarizer.evaluation import crossfit, live
from summarizer.formats import reading
from tests.annotator.helpers import Student, download, work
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
    [
        ({"genre": "x"}, "general"),
        ({"method": "x"}, "crowd"),
        ({"text": ""}, "empty"),
        ({"text": "in/story.txt"}, "only the name"),
        ({"max_words": 9}, "max_words"),
    ],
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


NEW = make_text(seed=99)


def test_without_votes_the_api_and_the_pages_use_and_name_pretrained(make_study, staff, signed_in):
    study = make_study([NEW])
    answer = summarize(staff, NEW, method="")
    assert (answer["method"], answer["scores"]) == ("pretrained", summarizer.summarize(NEW).scores)
    assert summarize(staff, NEW, method="crowd")["state"] == "failed"
    shown = signed_in.get(f"/studies/class/texts/{study.texts.get().pk}/").context["summaries"]
    (filled,) = (summary for summary in shown if summary.sentences)
    assert "pretrained" in filled.title
    assert [content for _, content in filled.sentences] == summarizer.summarize(NEW).sentences
    assert staff.get("/api/studies/class/model?method=crowd").status_code == 422


def test_a_text_whose_own_votes_are_the_only_ones_gets_pretrained(make_study, staff):
    make_study(TEXTS[:1])
    assert summarize(staff, TEXTS[0], method="")["method"] == "pretrained"


@pytest.mark.parametrize("size", [{"rate": 0.5}, {"count": 2}, {"words": 25}, {"characters": 200}])
def test_one_request_gives_the_librarys_summary_at_any_size(make_study, staff, monkeypatch, size):
    make_study([NEW])
    monkeypatch.setattr(requests, "worker_trouble", lambda: "")
    monkeypatch.setattr(requests, "time", Mock(monotonic=lambda: 0, sleep=lambda _: work()))
    prose = " ".join(NEW.sentences)
    body = {"text": prose, "language": "en", "wait": True, **size}
    answer = staff.post("/api/studies/class/summaries", body, "application/json")
    expected = summarizer.summarize(prose, language="en", **size)
    assert (answer.status_code, answer.json()["text"]) == (200, str(expected))
    again = f"/api/studies/class/summaries/{answer.json()['id']}"
    assert staff.get(again).json()["summary"] == expected.positions
    assert "No sentence fits" in staff.get(f"{again}?words=1").json()["detail"]
    assert staff.get(f"{again}?words=9&count=1").status_code == 422


def test_the_page_keeps_a_budget_and_says_when_nothing_fits(study, signed_in):
    form = {"text": " ".join(NEW.sentences), "amount": "200", "unit": "characters"}
    page = signed_in.post("/studies/class/summaries/", form).url
    work()
    shown = signed_in.get(page)
    assert 100 < shown.context["characters"] <= 200
    assert "Scored by crowd" in shown.text
    assert "characters, and the limit is 2." in signed_in.get(page.replace("=200", "=2")).text


def test_a_downloaded_model_scores_as_the_site_does(study, staff, signed_in):
    file = download(signed_in.post("/studies/class/summaries/", {"model": "", "genre": "general"}))
    assert file == download(staff.get("/api/studies/class/model"))
    scores = summarizer.load_model(BytesIO(file)).score(NEW).tolist()
    assert scores == summarize(staff, NEW, method="")["scores"]


def test_a_large_genre_answers_from_its_saved_model_while_it_retrains(study, staff, monkeypatch):
    monkeypatch.setattr(Job, "QUICK_SECONDS", 0.1)
    monkeypatch.setattr(saved_models, "CHUNK_BYTES", 10_000)
    work()
    expected = summarizer.train(TEXTS, "crowd").score(NEW).tolist()
    Student(study).vote([8, 9])
    with monkeypatch.context() as busy:
        busy.setattr(Job, "due", Job.objects.none)
        answer = summarize(staff, NEW, method="")
    assert (answer["scores"], answer["current"]) == (expected, False)
    assert Task.objects.get(pk=answer["id"]).seconds < 0.1
    Job.objects.update(not_before=timezone.now())  # as when the model's pause is over
    work()
    answer = summarize(staff, NEW, method="")
    assert answer["current"]
    assert answer["scores"] != expected
    assert not ModelChunk.objects.exclude(model=SavedModel.objects.get()).exists()
    assert staff.get("/api/studies/class/dov").json()["general"]["current"]
    own = summarizer.load_model(BytesIO(download(staff.get("/api/studies/class/model"))))
    assert own.score(NEW).tolist() == answer["scores"]
    assert summarize(staff, TEXTS[1], method="")["scores"] != own.score(TEXTS[1]).tolist()


def test_a_download_saw_every_vote_though_the_saved_model_saw_a_sample(study, staff, monkeypatch):
    monkeypatch.setattr(Job, "QUICK_SECONDS", 0.1)
    monkeypatch.setattr(live, "LIVE_SENTENCES", 5)
    work()
    assert len(SavedModel.objects.get().wordings) == 5 < len(TEXTS)
    own = summarizer.load_model(BytesIO(download(staff.get("/api/studies/class/model"))))
    assert own.score(NEW).tolist() == summarizer.train(TEXTS, "crowd").score(NEW).tolist()


@pytest.mark.sqlite
def test_a_model_of_another_language_is_used_only_when_it_is_named(study, staff, signed_in):
    japanese = summarizer.Text(paragraphs=[["川が増水した。", "橋は通れない。"]], language="ja")
    answers = [summarize(staff, japanese, language="ja", method=m) for m in ("", "crowd")]
    answers.append(summarize(staff, make_text(seed=99), language="en-GB", method=""))
    chosen = [(answer["method"], answer["other_language"]) for answer in answers]
    assert chosen == [("pretrained", True), ("crowd", True), ("crowd", False)]
    pages = [signed_in.get(f"/studies/class/summaries/{a['id']}/").text for a in answers]
    assert ["nothing to learn from in this" in page for page in pages] == [True, True, False]


@pytest.mark.sqlite
def test_the_page_asks_for_an_unclear_encoding_and_keeps_the_size(study, staff, signed_in):
    file = SimpleUploadedFile("menu.txt", "Tea is £2.".encode("cp1252"))
    form = {"file": file, "method": "lead", "amount": 7, "unit": "words"}
    page = signed_in.post("/studies/class/summaries/", form).url
    work()
    assert 'name="choice" value="cp1252"' in signed_in.get(page).text
    task = Task.objects.get(kind=Task.Kind.SUMMARY)
    assert staff.get(f"/api/studies/class/summaries/{task.pk}").json()["text"] is None
    for choice in ("rot13", "cp1252", "cp1251"):  # only the first that was offered counts
        answer = {"choice": choice, "amount": 7, "unit": "words"}
        assert signed_in.post(f"/studies/class/summaries/{task.pk}/answer/", answer).url == page
    work()
    assert signed_in.get(page).context["summary"] == [(1, "Tea is £2.")]
