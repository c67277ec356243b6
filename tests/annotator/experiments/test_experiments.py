import csv
from datetime import timedelta

import pytest
from django.db.models import F
from django.http import QueryDict
from django.utils import translation

import summarizer
from annotator.experiments.forms import ExperimentForm, form_query
from annotator.experiments.requests import request_experiment
from annotator.models import FileChunk, Queue, Task
from annotator.workers.app import app
from annotator.workers.submitting import clean_up
from summarizer.evaluation import Experiment, Settings
from tests.annotator.helpers import Student, download, work
from tests.annotator.pressing import agree
from tests.samples import make_text, voted_texts

TEXTS = voted_texts(6, voters=5)
FORM = {"methods": ["mc"], "lambdas": "1, auto", "draws": 30, "folds": 3, "seed": 2}


@pytest.fixture
def study(make_study):
    study = make_study(TEXTS)
    work()
    return study


def test_an_experiment_equals_evaluate_and_is_marked_when_votes_change(study, signed_in):
    url = signed_in.post("/studies/class/experiments/", FORM).url
    assert "number 1 in the queue" in signed_in.get(url).text
    work()
    expected = summarizer.evaluate(TEXTS, **FORM | {"lambdas": [1.0, "auto"]})

    def saved(name):
        return signed_in.get(url, {"download": name}).content.decode("utf-8-sig")

    assert saved("main.tex") == summarizer.format_results(expected, "latex", tables=["main"]) + "\n"
    assert saved("all.tex") == summarizer.format_results(expected, "latex", tables=["all"]) + "\n"
    assert saved("all.csv") == summarizer.format_results(expected, "csv") + "\n"
    assert set(saved("table-0-4.csv").split("\n")) < set(saved("all.csv").split("\n"))
    assert {row["measure"] for row in csv.DictReader(saved("table-0-4.csv").split("\n"))} == {
        "vote coverage"
    }
    assert signed_in.get(url, {"download": "table-9-0.csv"}).status_code == 404
    assert "have changed" not in signed_in.get(url).text
    Student(study).vote()
    for page in (url, "/studies/class/experiments/"):
        assert "have changed" in signed_in.get(page).text
    assert all("have changed" in saved(name) for name in ("corpus.tex", "all.csv", "all.json"))
    assert b"have changed" in download(signed_in.get("/studies/class/report.html"))


@pytest.mark.parametrize(
    "wrong",
    [
        *({"lambdas": "0"}, {"lambdas": "nan"}, {"folds": 1}, {"methods": []}, {"against": "bse"}),
        *({"sizes": "0"}, {"sizes": "101"}, {"unit": "words"}, {"unit": "counts", "sizes": "1.5"}),
    ],
)
def test_a_wrong_experiment_is_not_started(study, signed_in, wrong):
    assert "errorlist" in signed_in.post("/studies/class/experiments/", FORM | wrong).text
    assert not Task.objects.exists()


def test_lambda_is_asked_for_only_with_a_method_that_has_one(study, signed_in):
    for typed in ("", "nonsense"):
        signed_in.post("/studies/class/experiments/", FORM | {"lambdas": typed})
        assert not Task.objects.exists()
    signed_in.post("/studies/class/experiments/", FORM | {"methods": ["luhn"], "lambdas": ""})
    work()
    assert Task.objects.get(parent=None).state == "done"


def test_the_same_request_starts_a_second_experiment_only_when_it_is_meant(study, signed_in):
    def start():
        return signed_in.post("/studies/class/experiments/", FORM | {"methods": ["luhn"]}).url

    first = start()
    assert start() == first
    work()
    assert start() == first
    Task.objects.update(created=F("created") - timedelta(minutes=1))
    second = start()
    assert second != first
    signed_in.post(second.replace("experiments", "tasks") + "cancel/")
    assert start() not in (first, second)


def test_an_experiment_as_the_first_release_stored_it_is_still_shown(study, signed_in):
    task = request_experiment(study, {"methods": ["luhn"]})
    work()
    task.refresh_from_db()
    (genre,) = task.result["results"]["genres"]
    for name in ("coded_notes", "text_ids", "agreement", "comparisons", "transfer"):
        del genre[name]
    genre["notes"] = ["As it was worded."]
    genre["measures"] = {name: genre["measures"][name] for name in ("precision", "vote coverage")}
    for row in (row for rows in genre["measures"].values() for row in rows.values()):
        del row["texts"]
    settings = task.result["results"]["settings"]
    for name in "words characters measures against compare all_pairs transfer stem".split():
        del settings[name]
    task.save()
    url, gain = f"/studies/class/experiments/{task.pk}/", genre["measures"]["precision"]["luhn"]
    for query in ({}, {"download": "main.tex"}):
        shown = signed_in.get(url, query).text
        assert "As it was worded." in shown
        assert f"{gain['versus_lead']['value']:+.3f}" in shown
    assert "vs lead" in signed_in.get(url, {"download": "all.csv"}).text


def test_running_it_again_keeps_every_setting(study, signed_in):
    more = {"unit": "rates", "sizes": "7.5 20%", "against": "mc", "all_pairs": "on", "stem": "on"}
    signed_in.post("/studies/class/experiments/", FORM | more)
    request = Task.objects.get().request
    assert (request["rates"], request["against"]) == ([0.075, 0.2], "mc lambda=1")
    form = ExperimentForm(study, QueryDict(form_query(Settings(**request))))
    assert form.is_valid()
    assert form.settings() == request


def split(study, **options):
    task = request_experiment(study, {"methods": ["mc", "crowd"], "draws": 3000, **options})
    app.tasks["experiment"](task.pk)
    assert task.pieces.count() > 3
    return task


def test_pieces_give_the_same_result_in_any_order_whatever_is_voted_meanwhile(study):
    first, second = split(study), split(study, seed=0)
    for piece in first.pieces.order_by("-pk"):
        app.tasks["piece"](piece.pk)
    Student(study).vote([8, 9])
    work()
    one, two = Task.objects.filter(pk__in=[first.pk, second.pk], state="done")
    assert one.result == two.result
    clean_up()
    assert (Task.objects.count(), FileChunk.objects.count()) == (2, 0)


def test_a_cancelled_experiment_runs_no_more_pieces(study, signed_in):
    task = split(study)
    signed_in.post(f"/studies/class/tasks/{task.pk}/cancel/")
    assert work() == []


def test_cancelling_asks_first_once_a_task_has_taken_a_while(study, signed_in):
    task = split(study)
    Task.objects.update(created=F("created") - timedelta(minutes=1))
    asked = signed_in.post(f"/studies/class/tasks/{task.pk}/cancel/")
    assert Task.objects.get(pk=task.pk).is_unfinished
    agree(signed_in, asked)
    assert Task.objects.get(pk=task.pk).state == "cancelled"


def test_a_piece_that_fails_ends_its_experiment(study, signed_in, monkeypatch):
    task = split(study)
    monkeypatch.setattr(Experiment, "run", lambda *_: 1 / 0)
    assert len(work()) < task.pieces.count()
    assert "ZeroDivisionError" in signed_in.get(f"/studies/class/experiments/{task.pk}/").text


def test_a_short_experiment_takes_the_quick_queue_past_a_long_one(study):
    long = request_experiment(study, {"methods": ["mc"], "draws": 100_000})
    short = request_experiment(study, {"methods": ["bse"], "folds": 2})
    work(Queue.QUICK)
    assert [Task.objects.get(pk=t.pk).state for t in (long, short)] == ["waiting", "done"]


def test_the_form_estimates_the_time_from_its_settings(study, signed_in):
    def estimate(**settings):
        return signed_in.get("/studies/class/experiments/estimate/", FORM | settings).text

    assert estimate() == "Estimated time: about 1 s."
    assert "minutes" in estimate(draws=100_000, folds="", lambdas="1 2 3 4 5 6 7 8 9 10 11 12")
    assert estimate(folds=1) == ""


def test_a_failure_is_shown_with_its_cause(make_study, signed_in):
    task = request_experiment(make_study([make_text()]), {})
    work()
    assert "nothing to judge" in signed_in.get(f"/studies/class/experiments/{task.pk}/").text


def test_a_task_speaks_the_language_of_whoever_asked(make_study, signed_in):
    make_study([make_text()])
    signed_in.post("/studies/class/experiments/", FORM, headers={"Accept-Language": "ja"})
    with translation.override("en"):
        work()
    assert "要約を評価できません" in Task.objects.get().error
