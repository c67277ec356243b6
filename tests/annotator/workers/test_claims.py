from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.utils import timezone

from annotator.models import FileChunk, Job, Task
from annotator.models.counts import mark_stale
from annotator.rankings import jobs, tasks
from annotator.texts import importing
from annotator.workers import claims
from annotator.workers.submitting import cancel, clean_up, submit
from summarizer import InputError, checkpoint
from tests.annotator.helpers import work
from tests.samples import make_text


class Killed(BaseException):
    pass


def let_time_pass():
    for model in (Job, Task):
        model.objects.update(not_before=timezone.now() - timedelta(seconds=1))


@pytest.fixture
def task(study):
    return submit(study, Task.Kind.SUMMARY, {}, seconds=0)


def run(task, action):
    claims.run(Task, task.pk, action)
    task.refresh_from_db()
    return task.state, task.error


def test_a_doubled_or_late_message_does_nothing(task):
    again = Mock()

    def action(_):
        run(task, again)
        return Task.done(1)

    assert run(task, action) == run(task, again) == ("done", "")
    assert not again.called


def test_a_live_workers_claim_is_renewed_with_its_progress(task):
    def action(running):
        let_time_pass()
        claims.report_progress(40)
        claims.renew()
        assert Task.objects.get().percent == 40
        assert (
            timezone.now() < Task.objects.get().not_before < timezone.now() + timedelta(seconds=30)
        )
        return Task.done(1)

    assert run(task, action) == ("done", "")


def test_a_dead_workers_claim_expires_until_the_task_is_given_up(task):
    for _ in range(Task.MAX_ATTEMPTS):
        with pytest.raises(Killed):
            run(task, Mock(side_effect=Killed))
        assert not Task.due().exists()
        let_time_pass()
    assert run(task, Mock()) == ("failed", claims.DIED)


def test_a_cancelled_task_stops_at_its_next_checkpoint(task):
    def action(_):
        cancel(task)
        claims.renew()
        checkpoint()
        return Task.done(1)

    assert run(task, action) == ("cancelled", "")


def test_a_cancelled_import_leaves_nothing(study, staff, monkeypatch):
    def cancel_meanwhile(*arguments):
        assert (
            staff.post(f"/api/studies/class/tasks/{asked['id']}/cancel").json()["state"]
            == "cancelled"
        )
        claims.renew()
        stage(*arguments)

    stage = importing._stage
    monkeypatch.setattr(importing, "_stage", cancel_meanwhile)
    asked = staff.post("/api/studies/class/imports", {"text": "One. Two.", "language": "en"}).json()
    work()
    clean_up()
    assert (Task.objects.get().state, study.all_texts.count()) == ("cancelled", 3)
    assert not FileChunk.objects.exists()


@pytest.mark.parametrize(
    ("error", "message", "logged"),
    [
        (InputError("Too short."), "Too short.", False),
        (ValueError("oops"), "ValueError: oops", True),
    ],
)
def test_only_a_refusal_is_a_message_and_any_other_error_is_logged(
    task, caplog, error, message, logged
):
    assert run(task, Mock(side_effect=error)) == ("failed", message)
    assert ("Traceback" in caplog.text) == logged


def test_a_failing_job_is_shown_given_up_and_blocks_no_other(make_study, monkeypatch, signed_in):
    study = make_study([make_text(seed=1, genre="bad"), make_text(seed=2, genre="good")])
    retrain = tasks.retrain
    monkeypatch.setattr(tasks, "retrain", lambda j: retrain(j) if j.genre.name == "good" else 1 / 0)
    for _ in range(Job.MAX_ATTEMPTS + 2):
        let_time_pass()
        work()
    assert set(Job.objects.values_list("genre__name", "attempts", "revision")) == {
        ("bad", Job.MAX_ATTEMPTS, 0),
        ("good", 0, 1),
    }
    assert "ZeroDivisionError" in signed_in.get(f"/studies/{study.name}/").text
    mark_stale(study.genres.get(name="bad").pk)
    assert Job.due().filter(genre__name="bad").exists()


def test_serve_gives_a_job_that_was_given_up_new_tries(study):
    jobs.plan()
    Job.objects.update(attempts=Job.MAX_ATTEMPTS, attempted_revision=1)
    assert not Job.due().exists()
    jobs.reset_attempts()
    assert Job.due().count() == 2


def test_an_outage_costs_a_job_no_try_and_shows_no_error(study, monkeypatch):
    monkeypatch.setattr(tasks, "retrain", Mock(side_effect=OperationalError("disk is full")))
    work()
    assert tasks.retrain.called
    assert set(Job.objects.values_list("attempts", "claim", "error")) == {(0, "", "")}


def test_tasks_other_than_experiments_are_deleted_after_a_day(study, task):
    kept = submit(study, Task.Kind.EXPERIMENT, {}, seconds=0)
    Task.objects.update(created=timezone.now() - timedelta(hours=25))
    clean_up()
    assert list(Task.objects.all()) == [kept]
