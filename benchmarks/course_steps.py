"""What `benchmarks.course` measures, and the simulated course that it measures it on."""

import json
import random
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.db.models import F
from django.test import Client
from django.utils import timezone

import summarizer
from annotator.accounts import credentials
from annotator.models import Ballot, Credential, Genre, Job, Ranking, Study, Task
from annotator.rankings.jobs import plan
from annotator.server.setup import prepare_site
from annotator.texts.importing import import_texts, study_to_fill
from annotator.workers.app import app
from benchmarks.samples import EXPERT, course_texts, long_text, system_lines, with_simulated_ballots
from summarizer.methods import METHODS

ROUNDS = 12
EXPORTS = ("jsonl", "summaries", "tidy-parquet", "scores-csv")  # `exchange` has the others
STUDY, API = "/studies/class/", "/api/studies/class/"


def main() -> None:
    corpora, language, size = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])
    prepare_site()
    texts = course_texts(corpora, language, size)
    build(texts, with_simulated_ballots([long_text(corpora, language)]))
    for name, step in steps(texts).items():
        print(json.dumps([name, cost(step)]), flush=True)


def cost(step: Callable[[], object]) -> str:
    """A quick step is measured a second time, when its templates are compiled."""
    queries = 0

    def count(execute: Callable[..., Any], *arguments: Any) -> Any:
        nonlocal queries
        queries += 1
        return execute(*arguments)

    for _attempt in range(2):
        for model in (Genre, Job, Ranking):  # so that no cached result is current
            model.objects.update(revision=F("revision") + 1)
        queries, start = 0, time.process_time()
        with connection.execute_wrapper(count):
            step()
        if (taken := time.process_time() - start) > 0.5:
            break
    return f"{1000 * taken:,.0f} ms, {queries}"


def build(texts: list[summarizer.Text], long: list[summarizer.Text]) -> None:
    for name, own in {"class": texts, "long": long}.items():
        with study_to_fill(name) as study:
            import_texts(study, own)
    study, now, rng = Study.objects.get(name="class"), timezone.now(), random.Random(0)
    ids = list(study.texts.order_by("number").values_list("pk", flat=True))
    plan()
    with transaction.atomic():
        students = study.annotators.exclude(key=EXPERT)
        students.update(is_student=True, number=F("key"), number_key=F("key"))
        lesson = study.rounds.create(kind="lesson", name="Lesson", opens_at=now, revealed_at=now)
        lesson.texts.add(ids[0])
        for student in students:
            lesson.viewers.create(annotator=student)
        for week in range(ROUNDS):
            homework = study.rounds.create(kind="homework", name=f"Week {week}", opens_at=now)
            homework.texts.add(*ids[1 + week :: ROUNDS])
        for round in study.rounds.all():
            Ballot.objects.filter(text__rounds=round, annotator__in=students).update(round=round)
        for job in Job.objects.select_related("genre"):
            job.revision, job.version = job.genre.revision, METHODS[job.method].version
            job.due_since = None
            job.save()
            stamp = {"method": job.method, "version": job.version, "revision": job.revision}
            stamp["prior_weight"] = 3
            Ranking.objects.bulk_create(
                Ranking(text=row, scores=[rng.random() for _ in range(row.length)], **stamp)
                for row in job.genre.texts.exclude(rankings__method=job.method)
            )


def steps(texts: list[summarizer.Text]) -> dict[str, Callable[[], object]]:
    user = credentials.administrator()
    token = credentials.issue(user, Credential.Kind.API)
    client = Client(headers={"Authorization": f"Bearer {token}", "Host": "localhost"})
    client.force_login(user)
    app.loader.import_default_modules()
    study, long = Study.objects.get(name="class"), Study.objects.get(name="long").texts.get()
    lesson, homework = study.rounds.exclude(kind="first")[:2]
    people = dict(study.annotators.values_list("key", "pk"))
    first = lesson.texts.get().pk

    def finish(response: Any) -> None:
        assert response.status_code in (200, 202), response.content[:300]
        for task in Task.objects.filter(state=Task.State.WAITING):
            app.tasks[task.kind](task.pk)
            task.refresh_from_db()
            assert not task.error, task.error
            assert not task.is_unfinished
        for _chunk in response:
            pass

    def post(path: str, field: str, lines: Iterable[str], **form: object) -> Callable[[], None]:
        content = "\n".join(lines).encode()
        return lambda: finish(
            client.post(API + path, form | {field: SimpleUploadedFile("upload.csv", content)})
        )

    def copy() -> None:
        name = {"name": f"copy {Study.objects.count()}"}
        finish(client.post(f"{API}copies", name, "application/json"))

    def teach() -> None:
        body = {"texts": [study.texts.latest("number").pk], "lesson": True}
        finish(started := client.post(f"{API}rounds", body, "application/json"))
        finish(client.post(f"{API}rounds/{started.json()['id']}/reveal"))

    def get(path: str) -> None:
        finish(client.get(path))

    paths = {
        "Rounds": f"{STUDY}rounds/",
        "A round's form": f"{STUDY}rounds/{homework.pk}/",
        "API: rounds": f"{API}rounds",
        "Projector: joining": f"{STUDY}projector/?join",
        "Projector: a reveal": f"{STUDY}projector/?round={lesson.pk}",
        "Students": f"{STUDY}students/",
        "A student": f"{STUDY}students/{people['student-0']}/",
        "Someone who voted on every text": f"{STUDY}students/{people[EXPERT]}/",
        "API: students": f"{API}students",
        "Credit: xlsx": f"{STUDY}students/credit.xlsx",
        "Credit: Moodle": f"{STUDY}students/moodle.csv",
        "API: credit": f"{API}credit",
        "Groups": f"{STUDY}groups/",
        "Overview": STUDY,
        "Overview of a group": f"{STUDY}?group=G1",
        "Overview, searched and sorted": f"{STUDY}?search=1&order=agreement",
        "Distribution": f"{STUDY}distribution/",
        "Distribution of a group": f"{STUDY}distribution/?group=G1",
        "Comparing groups": f"{STUDY}distribution/groups/",
        "Texts": f"{STUDY}texts/",
        "Settings": f"{STUDY}settings/",
        "API: DOV": f"{API}dov",
        "API: texts": f"{API}texts",
        "API: a ranking": f"{API}texts/{first}/ranking",
        "A text with 301 ballots": f"{STUDY}texts/{first}/",
        "A reference's form": f"{STUDY}texts/{first}/reference/",
        "A text of 5,000 sentences": f"/studies/long/texts/{long.pk}/",
        "Systems": f"{STUDY}experiments/systems/",
        "An experiment's form": f"{STUDY}experiments/",
        "Report": f"{STUDY}report.html",
    } | {f"Export: {name}": f"{API}export?format={name}" for name in EXPORTS}
    places = [(text.id, at) for text in texts for at in range(len(text))]
    marks = (f"{key},{at},{int(at < 2)},{int(at % 9 == 1)}" for key, at in places)
    tally = ["text_id,position,rater1,rater2", *marks]
    votes = ["text_id,annotator,position"]
    votes += [f"{t.id},new-{a},{at}" for t in texts for a, own in t.ballots.items() for at in own]
    preview = {"dry_run": True, "first_position": "0"}
    return {name: partial(get, path) for name, path in paths.items()} | {
        "A system's upload": post("systems", "file", system_lines(texts), system="new"),
        "Preview: votes": post("imports", "files", votes, **preview),
        "Preview: a tally": post(
            "imports", "files", tally, column="rater1..rater2=marks", **preview
        ),
        "API: starting and revealing a lesson": teach,
        "Copying the study": copy,
    }
