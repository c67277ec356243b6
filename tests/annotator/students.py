from datetime import timedelta

from django.db.models import F
from django.test import Client

from annotator.exchange.exporting import export
from annotator.models import Annotator, Lease
from annotator.voting.joining import annotator_with_token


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


def export_lines(study):
    return b"".join(export(study)).decode().split("\n")[:-1]
