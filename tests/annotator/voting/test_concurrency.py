"""Writers on threads of their own, each with its own connection."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import Event

import pytest
from django.db import connection
from django.db.models import Count, F

from annotator.accounts.credentials import administrator
from annotator.db import sql
from annotator.db.transactions import WHOLE_SITE, writing
from annotator.errors import RefusalError
from annotator.models import Ballot, Heartbeat, Queue, Study, Task
from annotator.references.storing import set_reference
from annotator.rounds import changes as rounds
from annotator.students import groups, moderation
from annotator.students.withdrawal import withdraw
from annotator.studies.changes import change_settings, delete_study, replace_code, set_state
from annotator.studies.copying import copy_study
from annotator.texts import editing, organizing
from annotator.texts.importing import import_texts
from annotator.workers import claims, submitting
from benchmarks.waiting import wait_for
from tests.annotator.helpers import Student
from tests.samples import make_text

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def start():
    """Call a function on another thread, and return its future."""

    def call(function, *arguments):
        try:
            return function(*arguments)
        finally:
            connection.close()

    with ThreadPoolExecutor(10) as pool:
        yield lambda *what: pool.submit(call, *what)


@contextmanager
def held(study_id):
    with writing(study_id):
        sql.run("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


def await_waiters(count):
    wait_for(lambda: len(sql.run("SELECT 1 FROM pg_locks WHERE NOT granted")) == count, 20)


@pytest.mark.postgresql
def test_a_locked_study_holds_up_only_its_own_writers(study, make_study, start):
    other = make_study(name="other")
    own = Student(study)
    task = submitting.submit(study, Task.Kind.EXPORT, {}, seconds=0)

    def go_on():
        student = Student(other)
        assert len(student.finish()) == 3
        moderation.exclude(student.row, excluded=True)
        rounds.reveal(rounds.start_lesson(other, other.texts.first()))
        import_texts(other, [make_text(12, seed=9)])
        delete_study(other)
        Heartbeat.record(Queue.QUICK)
        claims.run(Task, task.pk, lambda _task: Task.done("ran"))

    with held(study.pk):
        ballot = start(own.vote)
        await_waiters(1)
        start(go_on).result(30)
        assert not ballot.done()
    assert ballot.result().status_code == 200
    assert Task.objects.get().result == "ran"


@pytest.mark.postgresql
def test_a_write_to_the_whole_site_holds_up_every_study(study, start):
    student = Student(study)
    with held(WHOLE_SITE):
        ballot = start(student.vote)
        await_waiters(1)
        Study.objects.update(state=Study.State.CLOSED)
    assert ballot.result().json()["reason"] == "closed"


def test_a_write_to_one_study_cannot_include_another():
    with writing(1), pytest.raises(RuntimeError), writing(2):
        pass


def test_of_workers_that_claim_at_once_one_runs_the_task(study, start):
    ran = []

    def run(task):
        ran.append(task.pk)
        return Task.done(None)

    ids = [submitting.submit(study, Task.Kind.EXPORT, {}, seconds=0).pk for _ in range(3)]
    for claim in [start(claims.run, Task, pk, run) for pk in ids for _ in range(5)]:
        claim.result()
    assert sorted(ran) == ids


def test_an_import_heeds_a_consent_text_that_was_added_after_it_began(study):
    (student := Student(study)).vote()
    moderation.exclude(student.row, excluded=True)
    change_settings(Study.objects.get(pk=study.pk), consent_text="May we?")
    import_texts(study, [make_text(12, seed=99)])
    assert Ballot.objects.get().state == Ballot.State.PRIVATE


def teachers_actions(study, rng, lost):
    """Each works on a random part of the study. `lost` gains what is deleted on purpose."""
    doomed = list(study.texts.order_by("number").values_list("pk", flat=True)[:3])

    def text():
        return rng.choice(study.all_texts.exclude(pk__in=doomed))

    def student():
        return study.annotators.filter(pk=rng.choice(study.annotators.all()).pk)

    def fresh():
        return Study.objects.get(pk=study.pk)

    def erase():
        lost.add(("student", pk := rng.choice(study.annotators.all()).pk))
        withdraw(study.annotators.filter(pk=pk))

    def delete_text():
        if organizing.delete(study, [pk := rng.choice(doomed)]):
            lost.add(("text", pk))

    def regroup():
        group = groups.create_group(study, f"group {rng.random()}")
        groups.move(student(), group)
        groups.delete_group(group)

    def exclude_ballot():
        for ballot in Ballot.objects.select_related("annotator").order_by("?")[:1]:
            moderation.exclude_ballot(ballot, excluded=True)

    def reverse(text):
        return replace(text, paragraphs=text.paragraphs[::-1], title="edited")

    def homework():
        round = rounds.save(study.rounds.model(study=study, kind="homework"), [text()], [])
        rounds.start(round)
        rounds.close(round)
        rounds.delete(round)

    return [
        erase,
        delete_text,
        regroup,
        exclude_ballot,
        homework,
        lambda: moderation.exclude(student(), excluded=True),
        lambda: moderation.exclude(study.annotators.all(), excluded=False),
        lambda: moderation.release_texts(study.annotators.all()),
        lambda: moderation.reset_claim(rng.choice(study.annotators.all()), same_person=True),
        lambda: rounds.start_lesson(study, text()),
        lambda: [rounds.reveal(round) for round in study.rounds.filter(kind="lesson")],
        lambda: editing.retire(text(), retired=True),
        lambda: editing.retire(*study.all_texts, retired=False),
        lambda: editing.edit(study.texts.all(), reverse),
        lambda: organizing.rename(study, {text().pk: "renamed"}),
        lambda: organizing.move(study, {text().pk: organizing.Place("other")}),
        lambda: set_reference(text(), [0], {}, version=None),
        lambda: import_texts(study, [make_text(12, seed=rng.randrange(100, 10**6))]),
        lambda: change_settings(fresh(), ballots_per_text=rng.randint(6, 9)),
        lambda: change_settings(fresh(), consent_text="May we?"),
        lambda: change_settings(fresh(), consent_text=""),
        lambda: [set_state(fresh(), state) for state in (Study.State.CLOSED, Study.State.OPEN)],
        lambda: replace_code(study),
        lambda: delete_study(copy_study(fresh(), f"copy {rng.random()}", administrator())),
    ]


@pytest.mark.slow
def test_voting_against_every_action_of_the_teacher_leaves_the_counts_right(make_study, start):
    study = make_study([make_text(12, seed=n) for n in range(60)])
    students, over, lost, acknowledged = [Student(study) for _ in range(24)], Event(), set(), []
    ids = {student: student.annotator.pk for student in students}

    def vote(some, rng):
        while not over.wait(0.005):
            student = rng.choice(some)
            if student.answer["status"] == "consent":
                body = {"agree": rng.random() < 0.8, "wording": "May we?"}
                answer = student.client.post("/api/consent", body, "application/json")
            elif text := student.text:
                if (answer := student.vote()).status_code == 200:
                    acknowledged.append((ids[student], text["id"]))
                    continue
            else:
                answer = student.next()
            assert answer.status_code < 500
            student.next()

    def teach(actions):
        for action in actions:
            with suppress(RefusalError):
                action()

    voting = [start(vote, students[n::4], random.Random(n)) for n in range(4)]
    try:
        actions = teachers_actions(study, rng := random.Random(0), lost)
        for _ in range(2):
            rng.shuffle(actions)
            for teacher in [start(teach, actions[n::2]) for n in range(2)]:
                teacher.result()
    finally:
        over.set()
    for thread in voting:
        thread.result()

    ballots = Ballot.objects.annotate(picks=Count("votes"))
    kept = {(s, t) for s, t in acknowledged if not {("student", s), ("text", t)} & lost}
    assert kept
    assert set(ballots.values_list("annotator", "text")) == kept
    for ballot in ballots.select_related("annotator__study"):
        state = ballot.annotator.ballot_state
        assert ballot.state == ("excluded" if ballot.excluded and state == "counted" else state)
        assert ballot.picks == 2
    for text in study.all_texts:
        leases = text.leases.exclude(held_until=None)
        assert text.taken == text.ballots.filter(state="counted").count() + leases.count()
    assert not ballots.filter(created__gt=F("round__revealed_at"))
