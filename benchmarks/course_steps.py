"""What `benchmarks.course` measures, and the simulated course that it measures it on."""

import json
import random
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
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
from annotator.models import Ballot, Credential, Job, Ranking, Study, Task
from annotator.rankings.jobs import plan
from annotator.server.setup import prepare_site
from annotator.texts.importing import import_texts, study_to_fill
from annotator.workers.app import app
from benchmarks.samples import long_text, prose, sample_texts, with_simulated_ballots
from summarizer.methods import METHODS

STUDENTS, GROUPS, ROUNDS = 300, 4, 12
STUDY, API = "/studies/class/", "/api/studies/class/"
EXPERT = "simulated-0"  # votes on every text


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
        queries, start = 0, time.process_time()
        with connection.execute_wrapper(count):
            step()
        if (taken := time.process_time() - start) > 0.5:
            break
    return f"{1000 * taken:,.0f} ms, {queries}"


def course_texts(corpora: Path, language: str, size: int) -> list[summarizer.Text]:
    """Deal six of each text's ballots to the class, all of whom vote on the first text."""
    rng, texts = random.Random(0), list[summarizer.Text]()
    for text in sample_texts(corpora, language, size):
        expert, *others = text.ballots.values()
        voters = rng.sample(range(STUDENTS), len(others) if texts else STUDENTS)
        groups = {f"student-{n}": {"group": f"G{n % GROUPS}"} for n in voters}
        ballots = {key: others[at % len(others)] for at, key in enumerate(groups)}
        filled = replace(
            text,
            ballots={EXPERT: expert} | ballots,
            annotator_attributes=groups,
            reference=expert,
            system_scores={"stored": [rng.random() for _ in text.sentences]},
        )
        texts.append(filled)
    return texts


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
        "Groups": f"{STUDY}groups/",
        "Overview": STUDY,
        "Overview of a group": f"{STUDY}?group=G1",
        "Distribution of a group": f"{STUDY}distribution/?group=G1",
        "Comparing groups": f"{STUDY}distribution/groups/",
        "Texts": f"{STUDY}texts/",
        "A text with 301 ballots": f"{STUDY}texts/{first}/",
        "A reference's form": f"{STUDY}texts/{first}/reference/",
        "A text of 5,000 sentences": f"/studies/long/texts/{long.pk}/",
        "Systems": f"{STUDY}experiments/systems/",
        "An experiment's form": f"{STUDY}experiments/",
        "Report": f"{STUDY}report.html",
        "Export: tidy-csv": f"{API}export?format=tidy-csv",
        "Export: scores-csv": f"{API}export?format=scores-csv",
    }
    places = [(text.id, at) for text in texts for at in range(len(text))]
    scores = ["text_id,position,score", *(f"{key},{at},{1 / (at + 2)}" for key, at in places)]
    marks = (f"{key},{at},{int(at < 2)},{int(at % 9 == 1)}" for key, at in places)
    tally = ["text_id,position,rater1,rater2", *marks]
    votes = ["text_id,annotator,position"]
    votes += [f"{t.id},new-{a},{at}" for t in texts for a, own in t.ballots.items() for at in own]
    preview = {"dry_run": True, "first_position": "0"}
    return {name: partial(get, path) for name, path in paths.items()} | {
        "A system's upload": post("systems", "file", scores, system="new"),
        "Preview: votes": post("imports", "files", votes, **preview),
        "Preview: a tally": post(
            "imports", "files", tally, column="rater1..rater2=marks", **preview
        ),
        "`summarize`, a tenth of the texts": lambda: [
            summarizer.summarize(prose(text), words=100) for text in texts[::10]
        ],
        "Copying the study": copy,
    }
