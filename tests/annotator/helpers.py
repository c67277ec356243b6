from datetime import timedelta

from django.db.models import F
from django.test import Client
from django.utils import timezone

from annotator.models import Annotator, Lease, Queue, Task
from annotator.rankings.jobs import plan
from annotator.texts import exporting
from annotator.voting.joining import annotator_with_token
from annotator.workers.app import app
from annotator.workers.queues import Scheduler


class Student:
    """Joins a study through the API, and keeps the last answer."""

    def __init__(self, study, **details):
        body = {"code": study.join_code, **details}
        self.answer = Client().post("/api/join", body, "application/json").json()
        self.token = self.answer["token"]
        self.client = Client(headers={"Authorization": f"Bearer {self.answer['token']}"})

    @property
    def text(self):
        return self.answer["text"]

    @property
    def annotator(self):
        return annotator_with_token(self.token)

    @property
    def row(self):
        return Annotator.objects.filter(pk=self.annotator.pk)

    def flag(self, reason="", *, on=None):
        path = f"/api/flags/{on or self.text['id']}"
        return self._keep(self.client.put(path, {"reason": reason}, "application/json"))

    def consent(self, agree):
        body = {"agree": agree, "wording": self.answer["consent"] or self.annotator.consent_wording}
        return self._keep(self.client.post("/api/consent", body, "application/json"))

    def _keep(self, response):
        if response.status_code == 200:
            self.answer = response.json()
        return response

    def next(self):
        return self._keep(self.client.get("/api/next"))

    def vote(self, positions=(0, 1), *, on=None, **body):
        path = f"/api/ballots/{on or self.text['id']}"
        return self._keep(
            self.client.put(path, {"positions": positions, **body}, "application/json")
        )

    def finish(self):
        seen = []
        while self.text:
            seen.append(self.text["id"])
            assert self.vote(list(range(self.text["min_picks"]))).status_code == 200
        return seen


def let_leases_run_out():
    Lease.objects.update(held_until=F("held_until") - timedelta(days=400))


def work(*queues):
    """Run the Celery tasks that are due, here and without a broker. Returns their lines."""
    app.loader.import_default_modules()
    schedulers, lines = [Scheduler(queue) for queue in queues or Queue], []
    while True:
        plan()
        Task.objects.filter(state="running", claim="").update(not_before=timezone.now())
        if not (turns := [(s, turn) for s in schedulers if (turn := s.next())]):
            return lines
        for scheduler, (line, pk) in turns:
            app.tasks[line.name](pk)
            scheduler.charge(line, 1)
            lines.append(line)


def download(response):
    """Return the file that a request is waiting for."""
    work()
    return b"".join(response.streaming_content)


def export(study, format="jsonl", **options):
    return exporting.export(study, exporting.ExportOptions(format, **options))


def export_lines(study):
    return b"".join(export(study)).decode().split("\n")[:-1]
