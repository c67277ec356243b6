from collections import Counter
from datetime import timedelta
from unittest.mock import Mock

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from annotator.models import Heartbeat, Job, Queue, Task
from annotator.rankings.jobs import plan
from annotator.workers.queues import FairShare, Scheduler, place_of
from annotator.workers.submitting import submit
from annotator.workers.sweep import Sweep
from tests.annotator.helpers import work
from tests.samples import make_text


@given(st.lists(st.floats(0.01, 2), min_size=2, max_size=5))
def test_those_who_keep_waiting_get_equal_time_whatever_their_works_size(sizes):
    share, used = FairShare(), Counter()
    for _ in range(300):
        key = share.choose(range(len(sizes)))
        share.charge(key, sizes[key])
        used[key] += sizes[key]
    times = [used[key] for key in range(len(sizes))]
    assert max(times) - min(times) <= max(sizes) + 1e-9


def test_a_newcomer_goes_next_but_has_saved_up_nothing():
    share, order = FairShare(), []
    for turn in range(56):
        order.append(share.choose("ab" if turn >= 50 else "a"))
        share.charge(order[-1], 1)
    assert (order[50], order[50:].count("b")) == ("b", 3)


def test_many_summaries_do_not_hold_up_another_studys_rankings(make_study, staff):
    busy = make_study(name="busy")
    work()
    body = {"text": "One. Two.", "language": "en", "method": "lead"}
    for _ in range(45):
        staff.post("/api/studies/busy/summaries", body, "application/json")
    other = make_study(name="other")
    assert [line.study for line in work()[:4]].count(other.pk) == 2
    assert busy.tasks.filter(state="done").count() == 45


def test_a_waiting_task_knows_its_place(make_study):
    one, two = make_study(name="one"), make_study(name="two")
    tasks = [submit(study, Task.Kind.IMPORT, {}, seconds=60) for study in (one, one, one, two)]
    assert list(map(place_of, tasks)) == [2, 3, 4, 2]


def test_a_large_genre_is_retrained_on_the_long_queue(make_study):
    make_study([make_text(20_000, genre="large"), make_text(seed=1, genre="small")])
    plan()
    genres = {q: set(Job.due_on(q).values_list("genre__name", flat=True)) for q in Queue}
    assert genres == {"quick": {"small"}, "long": {"large"}}


def test_an_idle_long_worker_takes_only_quick_jobs_that_are_overdue(study):
    plan()
    assert Scheduler(Queue.LONG).next() is None
    late = Job.objects.earliest("pk")
    Job.objects.filter(pk=late.pk).update(due_since=timezone.now() - timedelta(minutes=1))
    assert Scheduler(Queue.LONG).next()[1] == late.pk
    task = submit(study, Task.Kind.IMPORT, {}, seconds=60)
    assert Scheduler(Queue.LONG).next() == ((study.pk, "import", None), task.pk)


def test_choosing_the_next_job_writes_nothing_and_loads_no_rows(make_study):
    make_study([make_text(1, seed=n, genre=f"genre {n}") for n in range(50)])
    plan()
    with CaptureQueriesContext(connection) as queries:
        assert Scheduler(Queue.QUICK).next()
    assert [query["sql"][:6] for query in queries] == ["SELECT"] * 3


def test_the_sweep_sends_one_task_by_its_id_when_its_worker_is_free(study):
    sweep = Sweep(Queue.QUICK, send := Mock(), plan)
    sweep.sweep()
    sweep.sweep()
    send.assert_called_once_with("retrain", Job.objects.order_by("seconds", "pk")[0].pk)
    sweep.task_started()
    Job.objects.filter(pk=send.call_args.args[1]).update(revision=1)
    sweep.sweep()
    assert send.call_count == 1
    sweep.task_finished()
    assert send.call_count == 2


def test_the_status_counts_a_rankings_wait_while_the_worker_is_busy(study, staff):
    sweep = Sweep(Queue.QUICK, Mock(), plan)
    sweep.task_started()
    sweep.sweep()
    assert Job.objects.exclude(due_since=None).update(
        due_since=timezone.now() - timedelta(minutes=1)
    )
    status = staff.get("/api/status").json()
    assert (status["stale_seconds"] >= 60, status["ok"]) == (True, False)
    Heartbeat.record(Queue.LONG, pid=1)
    assert staff.get("/api/status").json()["ok"]
