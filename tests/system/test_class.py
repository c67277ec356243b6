"""Whole classes on the real web server, worker and database."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from operator import methodcaller

import numpy as np
import pytest

from benchmarks.site import Client, Student, hold_class
from benchmarks.waiting import wait_for
from summarizer import write_corpus
from summarizer.text import by_genre
from tests.samples import make_text, voted_texts


@pytest.fixture(
    params=[
        pytest.param("made-up", marks=pytest.mark.postgresql),
        pytest.param("ja-livedoor", marks=pytest.mark.sqlite),
    ]
)
def texts(request):
    if request.param == "made-up":
        return [make_text(12 + n % 17, seed=n, genre=f"g{n % 3}") for n in range(75)]
    genres = by_genre(request.getfixturevalue("corpus")(request.param))
    return [text for genre in genres.values() for text in genre[:25]]


def test_a_class_votes_at_once_and_the_rankings_learn_from_it(site, texts):
    write_corpus(texts, site.folder / "texts.jsonl")
    code = site.add_study("class", site.folder / "texts.jsonl")
    with site.serving():
        students = hold_class(site, code, 112)
        wait_for(lambda: site.is_current("class"))
        ids = {text["key"]: text["id"] for text in site.results("class", "texts")}
        scores = [site.results("class", f"texts/{pk}/ranking")["scores"] for pk in ids.values()]
        dov = site.results("class", "dov")
    exported = [
        json.loads(line) for line in site.run("export", "--study", "class").split("\n")[:-1]
    ]

    assert [len(text["ballots"]) for text in exported] == [7] * 75
    stored = {}
    for text in exported:
        for annotator, positions in text["ballots"].items():
            stored.setdefault(annotator, []).append((ids[text["id"]], positions))
    sent = [sorted(student.sent.items()) for student in students if student.sent]
    assert sorted(map(sorted, stored.values())) == sorted(sent)

    counted = Counter((t["genre"], p) for t in exported for b in t["ballots"].values() for p in b)
    served = {(genre, p): n for genre in dov for p, n in enumerate(dov[genre]["votes"]) if n}
    assert served == counted
    assert np.mean([np.argmax(text) == 2 for text in scores]) > 0.9
    assert "Traceback" not in site.log


@pytest.mark.sqlite
def test_real_votes_give_rankings_better_than_chance(site, corpora, corpus):
    site.add_study("bc3", corpora / "bc3.jsonl")
    with site.serving("--processes", "1"):
        wait_for(lambda: site.is_current("bc3"))
        rows = site.results("bc3", "texts")
        scores = [site.results("bc3", f"texts/{row['id']}/ranking")["scores"] for row in rows]
    votes = [Counter(p for b in text.ballots.values() for p in b) for text in corpus("bc3")]
    of_best = np.mean([v[np.argmax(s)] for v, s in zip(votes, scores, strict=True)])
    of_any = np.mean([v.total() / len(s) for v, s in zip(votes, scores, strict=True)])
    assert of_best > 1.5 * of_any
    original = map(json.loads, (corpora / "bc3.jsonl").read_bytes().splitlines())
    exported = map(json.loads, site.run("export", "--study", "bc3").encode().splitlines())
    assert list(exported) == list(original)


@pytest.mark.smoke
def test_dropouts_and_repeated_ballots_leave_every_text_with_exactly_its_number(site):
    write_corpus([make_text(seed=n) for n in range(10)], site.folder / "texts.jsonl")
    options = ("--ballots-per-text", 4, "--lease-seconds", 3)
    code = site.add_study("class", site.folder / "texts.jsonl", *options)

    def attend(seed):
        student = Student(site, code, seed)
        while student.text or student.wait():
            path, body = f"/api/ballots/{student.text['id']}", {"positions": [seed, 11]}
            copies = [Client(site.port, student.client.token) for _ in range(8)]
            answers = list(pool.map(methodcaller("request", "PUT", path, body), copies))
            student.text = student.client.request("GET", "/api/next")["text"]
            assert all(answer["stored"] == [seed, 11] for answer in answers)

    with site.serving("--no-worker"), ThreadPoolExecutor(60) as pool:
        assert all(dropout.text for dropout in pool.map(lambda _: Student(site, code), range(30)))
        list(pool.map(attend, range(6)))
        assert [text["ballots"] for text in site.results("class", "texts")] == [4] * 10
        assert sum(site.results("class", "dov")["general"]["votes"]) == 80


@pytest.mark.sqlite
def test_summarize_learns_the_same_from_a_corpus_and_from_its_study(site):
    write_corpus(voted_texts(8), votes := site.folder / "votes.jsonl")
    site.add_study("class", votes)
    prose = " ".join(make_text(10, seed=99).sentences)
    outputs = [
        json.loads(site.run("summarize", *source, "--rate", "10%", "--json", stdin=prose))
        for source in (["--corpus", votes], ["--study", "class"])
    ]
    assert outputs[0] == outputs[1]
    assert (outputs[0][0]["summary"], len(outputs[0][0]["scores"])) == ([2], 10)
