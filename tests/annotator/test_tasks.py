from unittest.mock import Mock

import pytest
from django.utils import timezone, translation

import summarizer
from annotator.dashboard import requests
from annotator.models import Task
from annotator.training import jobs, tasks
from annotator.training.worker import Worker, run_job
from tests.annotator.students import Student
from tests.samples import make_text, voted_texts

TEXTS = voted_texts(6, voters=5)
FORM = {"methods": ["mc"], "lambdas": "1, auto", "draws": 30, "folds": 3, "seed": 2}


def catch_up(study):
    for job in jobs.stale_in(study):
        run_job(job)


@pytest.fixture
def study(make_study):
    return make_study(TEXTS)


def test_an_experiment_equals_evaluate_and_is_marked_when_votes_change(study, signed_in):
    url = signed_in.post("/studies/class/experiments/", FORM).url
    assert "Waiting for a worker" in signed_in.get(url).text
    Worker().work()
    expected = summarizer.evaluate(TEXTS, **FORM | {"lambdas": [1, "auto"]}).genres[0]
    mean = expected.measures["precision"]["mc lambda=auto"].mean.value
    table = signed_in.get(url, {"download": "table-0-0.csv"}).text
    assert f"{mean:.3f}" == next(line for line in table.split("\n") if "auto" in line).split(",")[7]
    assert "have changed" not in signed_in.get(url).text
    Student(study).vote()
    for page in (url, "/studies/class/experiments/", "/studies/class/report.html"):
        assert "have changed" in signed_in.get(page).text


@pytest.mark.parametrize(
    "wrong", [{"lambdas": "0"}, {"lambdas": "nan"}, {"folds": 1}, {"methods": []}]
)
def test_a_wrong_experiment_is_not_started(study, signed_in, wrong):
    assert "errorlist" in signed_in.post("/studies/class/experiments/", FORM | wrong).text
    assert not Task.objects.exists()


def test_live_rankings_go_first_and_a_cancelled_experiment_stops(study, monkeypatch):
    catch_up(study)
    task = requests.request_experiment(study, {"methods": ["mc"], "draws": 100_000})
    monkeypatch.setattr(tasks, "throttled", lambda seconds, action: action)
    worker, calls = Worker(), []

    def give_way():
        calls.append(jobs.due().count())
        worker._do_urgent()
        if len(calls) == 2:
            Student(study).vote()
        elif len(calls) > 2 and not calls[-1]:
            requests.cancel(task)

    tasks.run(tasks.claim(Task.Kind.EXPERIMENT), give_way)
    task.refresh_from_db()
    assert (calls[2], calls[-1]) == (10, 0)
    assert (task.state, task.result) == ("cancelled", None)
    assert task.percent <= 50  # it was still in the first of mc's folds


def test_a_failure_is_shown_with_its_cause(make_study, signed_in):
    task = requests.request_experiment(make_study([make_text()]), {})
    Worker().work()
    assert "nothing to judge" in signed_in.get(f"/studies/class/experiments/{task.pk}/").text


def test_a_task_that_kills_its_workers_is_given_up(study):
    requests.request_experiment(study, {})
    for _ in range(tasks.MAX_ATTEMPTS):
        assert tasks.claim(Task.Kind.EXPERIMENT)
        assert not tasks.claim(Task.Kind.EXPERIMENT)
        Task.objects.update(not_before=timezone.now())
    assert not tasks.claim(Task.Kind.EXPERIMENT)
    assert Task.objects.get().state == "failed"


def summarize(staff, text, **body):
    prose = "\n\n".join(map(" ".join, text.paragraphs))
    body = {"text": prose, "language": "en", "method": "mc", **body}
    asked = staff.post("/api/studies/class/summaries", body, "application/json")
    if asked.status_code != 202:
        return asked.json()
    Worker().work()
    return staff.get(f"/api/studies/class/summaries/{asked.json()['id']}?rate=0.05").json()


def test_a_new_text_is_scored_by_a_cached_model_of_the_whole_genre(study, staff, monkeypatch):
    catch_up(study)
    text = make_text(seed=99)
    expected = summarizer.train(TEXTS, "mc", draws=1000).score(text).tolist()
    monkeypatch.setattr(summarizer, "train", Mock(wraps=summarizer.train))
    answers = [summarize(staff, text) for _ in range(2)]
    assert [(a["scores"], a["summary"]) for a in answers] == [(expected, [2])] * 2
    assert summarizer.train.call_count == 1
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


def test_a_task_speaks_the_language_of_whoever_asked(make_study, signed_in):
    make_study([make_text()])
    signed_in.post("/studies/class/experiments/", FORM, headers={"Accept-Language": "ja"})
    with translation.override("en"):
        Worker().work()
    assert "要約を評価できません" in Task.objects.get().error
