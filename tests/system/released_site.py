"""Fills a site, and saves its backup, exports and secrets into the folder that holds its data.

The first release runs this, so its imports are that release's and must not follow today's modules.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

from annotator.hosting.folder import prepare_site
from annotator.teaching import care
from annotator.teaching.roster import add_to_roster
from annotator.training import jobs, tasks, worker
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

import annotator
from annotator.accounts.credentials import administrator, issue
from annotator.models import Ballot, Credential, Study
from summarizer import write_corpus
from tests.samples import make_text, voted_texts

assert Path(annotator.__file__).is_relative_to(sys.path[0])  # and not an installed copy

FOLDER = settings.DATA_DIR.parent
CONSENT, PASSWORD = "May we use your votes for research?", "seven long rivers"
client = Client(headers={"Host": "localhost"})


def add_study(name, texts, **fields):
    write_corpus(texts, FOLDER / "texts.jsonl")
    call_command("import", FOLDER / "texts.jsonl", study=name)
    Study.objects.filter(name=name).update(owner=teacher, **fields)
    return Study.objects.get(name=name)


def send(method, path, token, **body):
    headers = {"Authorization": f"Bearer {token}"}
    answer = client.generic(method, f"/api/{path}", json.dumps(body), headers=headers)
    assert answer.status_code == 200, answer.content
    return answer.json()


def attend(study, number="", *, agree=None, ballots=2):
    """Join and vote, and leave holding the next text."""
    work = send("POST", "join", "", code=study.join_code, number=number)
    token = work["token"]
    if agree is not None:
        work = send("POST", "consent", token, agree=agree, wording=CONSENT)
    for first in range(ballots):
        work = send("PUT", f"ballots/{work['text']['id']}", token, positions=[first, 7])
    return {"token": token, "done": ballots, "held": work["text"]["id"]}


prepare_site()
teacher = User.objects.create_user("teacher", password=PASSWORD)
colleague = User.objects.create_user("colleague")

course = add_study("class", [make_text(seed=n) for n in range(6)], consent_text=CONSENT)
course.members.add(colleague)
add_to_roster(course, "\n".join(f"00{n},山田 {n}" for n in range(1, 8)))
students = {
    "agreed": attend(course, "001", agree=True, ballots=3),
    "declined": attend(course, "002", agree=False),
    "excluded": attend(course, "003", agree=True),
    "partly excluded": attend(course, "004", agree=True),
}
care.exclude_person(course.annotators.get(number="003"), excluded=True)
care.exclude_ballot(Ballot.objects.filter(annotator__number="004").last(), excluded=True)
care.retire(course.texts.get(key="t0"), retired=True)
students["holding"] = attend(course, "005", agree=True, ballots=0)

late = add_study("late consent", [make_text(seed=n) for n in range(2)])
unasked = attend(late, ballots=1)
Study.objects.filter(pk=late.pk).update(consent_text=CONSENT)

first, second, *rest = voted_texts(6, voters=3, genre="報道")
corpus = add_study(
    "corpus",
    [
        replace(first, title="=雨", abstract="Longer than a cell of Excel. " * 1200),
        replace(second, extra={"url": "https://example.org/2", "excluded_ballots": {"v9": [1]}}),
        *rest,
    ],
)
client.force_login(teacher)
form = {"methods": ["lead", "bse", "mc"], "lambdas": "5", "draws": 10, "folds": 2, "seed": 0}
experiment = client.post("/studies/corpus/experiments/", form).url
jobs.plan()
while jobs.due().exists() or tasks.due().exists():
    worker.Worker().work()

for study in ("class", "corpus"):
    (FOLDER / study).mkdir()
    for name, options in {
        "study.jsonl": [],
        "study.csv": [],
        "study.xlsx": [],
        "votes.csv": ["--format", "votes-csv"],
        "votes.xlsx": ["--format", "votes-xlsx"],
        "release.zip": ["--format", "release"],
        "worded.zip": ["--format", "release", "--with-wording"],
    }.items():
        call_command("export", *options, study=study, output=FOLDER / study / name)

facts = {
    "administrator": issue(administrator(), Credential.Kind.API),
    "colleague": issue(colleague, Credential.Kind.API),
    "password": PASSWORD,
    "code": course.join_code,
    "students": students,
    "unasked": unasked,
    "experiment": experiment,
    "experiment_page": client.get(experiment).content.decode(),
}
(FOLDER / "facts.json").write_text(json.dumps(facts))
call_command("backup", output=FOLDER / "backup")
