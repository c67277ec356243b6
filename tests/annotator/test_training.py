import time
from dataclasses import replace
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.utils import timezone

import summarizer
from annotator.models import LIVE_METHODS, Job, Ranking
from annotator.studies.counting import mark_stale
from annotator.training import claims, jobs, rankings, worker
from annotator.training.worker import Worker
from tests.annotator.students import Student
from tests.samples import make_text, voted_texts

TEXTS = [*voted_texts(10, voters=5), make_text(15, seed=77)]


def catch_up():
    jobs.plan()
    while jobs.due().exists():
        Worker().work()


def let_time_pass():
    Job.objects.update(not_before=timezone.now() - timedelta(seconds=1))


@pytest.fixture
def ranking(staff):
    def fetch(text, method="mc"):
        path = f"/api/studies/{text.study.name}/texts/{text.pk}/ranking"
        return staff.get(path, {"method": method}).json()

    return fetch


@pytest.mark.parametrize("method", LIVE_METHODS)
def test_every_text_is_scored_by_the_model_of_the_other_folds(make_study, ranking, method):
    study = make_study([*TEXTS, *voted_texts(3, favourite=9, seed=5, genre="other")])
    catch_up()
    for number, row in enumerate(study.texts.filter(genre__name="general").order_by("number")):
        others = [text for n, text in enumerate(TEXTS) if n % 5 != number % 5]
        expected = summarizer.train(others, method, seed=0, draws=1000).score(TEXTS[number])
        assert ranking(row, method)["scores"] == pytest.approx(expected, abs=1e-9)
        assert ranking(row, method)["current"]


def test_a_texts_own_ballots_never_reach_its_scores(make_study, ranking):
    contrary = replace(TEXTS[0], ballots={f"v{n}": [10, 11] for n in range(7)})
    studies = [make_study(TEXTS, "one"), make_study([contrary, *TEXTS[1:]], "two")]
    catch_up()
    one, two = ([ranking(text) for text in study.texts.order_by("number")] for study in studies)
    assert one[0] == two[0]
    assert one[1] != two[1]


def test_only_the_posterior_uses_a_texts_own_ballots(make_study, ranking):
    contrary = replace(TEXTS[0], ballots={f"v{n}": [10, 11] for n in range(7)})
    studies = [make_study(TEXTS, "one"), make_study([contrary, *TEXTS[1:]], "two")]
    catch_up()
    one, two = (ranking(study.texts.earliest("number"), "crowd") for study in studies)
    assert one["scores"] == two["scores"]
    assert one["posterior"]["mean"][10] < two["posterior"]["mean"][10]
    unvoted = ranking(studies[0].texts.latest("number"), "crowd")
    assert unvoted["posterior"]["mean"] == unvoted["scores"]


def test_a_texts_page_shows_four_summaries(make_study, signed_in):
    contrary = replace(TEXTS[0], ballots={f"v{n}": [10] for n in range(300)})
    text = make_study([contrary, *TEXTS[1:]]).texts.earliest("number")
    catch_up()
    page = signed_in.get(f"/studies/class/texts/{text.pk}/", {"rate": 1})
    picked = {
        s.key: [sentence.number for sentence in s.sentences] for s in page.context["summaries"]
    }
    assert picked == {"class": [11], "mc": [3], "crowd": [3], "estimate": [11]}


def test_the_text_that_the_model_misses_is_listed_first_and_shows_its_features(
    make_study, signed_in
):
    contrary = replace(TEXTS[4], ballots={f"v{n}": [10] for n in range(7)})
    make_study([*TEXTS[:4], contrary, *TEXTS[5:]])
    catch_up()
    first = signed_in.get("/studies/class/", {"order": "coverage"}).context["page"][0]
    assert (first.title, first.coverage) == (contrary.id, 0)
    shown = signed_in.get(f"/studies/class/texts/{first.id}/", {"sentence": 2}).context["features"]
    table = summarizer.feature_table([text for n, text in enumerate(TEXTS) if n % 5 != 4])
    assert float(shown["Weight"]) == pytest.approx(table.features.rows(contrary)[1, 6], abs=0.06)
    assert (shown["Pos"], shown["EndCue"]) == (1, "full stop")


def test_a_ballot_makes_rankings_stale_until_the_worker_has_run(make_study, ranking):
    study = make_study(TEXTS)
    text = study.texts.first()
    assert ranking(text) == {"scores": None, "current": False}
    catch_up()
    before = ranking(text)["scores"]
    Student(study).vote()
    assert ranking(text) == {"scores": before, "current": False}
    catch_up()
    assert ranking(text)["current"]


def test_with_nothing_to_learn_scores_are_null_and_current(study, ranking):
    catch_up()
    assert ranking(study.texts.first()) == {"scores": None, "current": True}


def test_ballots_during_a_retraining_cause_one_more(study, monkeypatch):
    catch_up()
    student, train, runs = Student(study), summarizer.train, []

    def train_while_students_vote(texts, method, **options):
        runs.append(method)
        student.finish()
        return train(texts, method, **options)

    student.vote()
    monkeypatch.setattr(summarizer, "train", train_while_students_vote)
    catch_up()
    assert student.answer["done"] == 3
    assert len(runs) == Job.objects.count() + 1


def test_a_late_result_does_not_replace_a_newer_one(study):
    text = study.texts.first()
    for revision in (3, 5, 4):
        rankings.store([Ranking(text=text, method="mc", revision=revision, scores=[revision])])
    assert list(Ranking.objects.values_list("revision", "scores")) == [(5, [5])]


def test_a_dead_workers_claims_expire_and_a_live_ones_are_renewed(study):
    jobs.plan()
    claimed = list(iter(jobs.claim, None))
    assert len({job.pk for job in claimed}) == len(claimed) == Job.objects.count()
    assert all(job.not_before < timezone.now() + timedelta(seconds=30) for job in claimed)
    let_time_pass()
    with claims.holding(claimed[0]):
        claims.renew()
    assert set(jobs.due()) == set(claimed[1:])


def test_a_quick_job_goes_before_a_slow_one_that_has_waited_longer(study):
    jobs.plan()
    now, quick = timezone.now(), Job.objects.last()
    Job.objects.update(seconds=60, due_since=now - timedelta(minutes=5))
    Job.objects.filter(pk=quick.pk).update(seconds=0.05, due_since=now - timedelta(seconds=5))
    assert jobs.claim() == quick


def test_a_long_job_gives_way_to_a_small_studys(make_study, monkeypatch):
    make_study(TEXTS, "large")
    catch_up()
    Job.objects.update(seconds=60)
    slow = Job.objects.earliest("pk")
    Job.objects.filter(pk=slow.pk).update(revision=0)
    rebuild, finished = rankings.rebuild, []

    def rebuild_while_a_small_study_arrives(job):
        if job == slow:
            make_study(name="small")
            jobs.plan()
            time.sleep(worker.QUICK_SECONDS)
        revision = rebuild(job)
        finished.append(job)
        return revision

    monkeypatch.setattr(rankings, "rebuild", rebuild_while_a_small_study_arrives)
    catch_up()
    assert finished.index(slow) == 10


def test_a_failing_job_is_shown_given_up_and_blocks_no_other(make_study, monkeypatch, signed_in):
    study = make_study([make_text(seed=1, genre="bad"), make_text(seed=2, genre="good")])
    rebuild = rankings.rebuild
    monkeypatch.setattr(
        rankings, "rebuild", lambda j: rebuild(j) if j.genre.name == "good" else 1 / 0
    )
    for _ in range(jobs.MAX_ATTEMPTS + 2):
        let_time_pass()
        catch_up()
    assert set(Job.objects.values_list("genre__name", "attempts", "revision")) == {
        ("bad", jobs.MAX_ATTEMPTS, 0),
        ("good", 0, 1),
    }
    assert "ZeroDivisionError" in signed_in.get(f"/studies/{study.name}/").text
    mark_stale(study.genres.get(name="bad").pk)
    assert jobs.due().filter(genre__name="bad").exists()


def test_the_sweep_wakes_a_worker_only_when_something_is_due(study):
    idle, wake = Worker(), Mock()
    idle.sweep(wake)
    idle.sweep(wake)
    assert wake.call_count == 1
    catch_up()
    Worker().sweep(wake)
    assert wake.call_count == 1


def test_serve_gives_a_job_that_was_given_up_new_tries(study):
    jobs.plan()
    Job.objects.update(attempts=jobs.MAX_ATTEMPTS, attempted_revision=1)
    assert not jobs.due().exists()
    jobs.try_again()
    assert jobs.due().count() == 10


@pytest.mark.django_db(transaction=True)
def test_an_outage_costs_a_job_no_try_and_shows_no_error(study, monkeypatch):
    jobs.plan()
    monkeypatch.setattr(rankings, "rebuild", Mock(side_effect=OperationalError("disk is full")))
    Worker().work()
    assert rankings.rebuild.called
    assert set(Job.objects.values_list("attempts", "claim", "error")) == {(0, "", "")}
