"""The commands that run summarizers."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from summarizer import read_corpus, summarize, train, write_corpus
from tests.samples import make_text, voted_texts

pytestmark = pytest.mark.sqlite  # they use no database

ROOT = Path(__file__).parents[2]
ENGLISH = "It rained. The river flooded the river road. We stayed home. Tea was served. Night fell."
JAPANESE = (
    "朝は晴れていた。図書館の本を図書館の机で読んだ。昼に雨が降った。傘を借りた。夜は早く寝た。"
)


@pytest.fixture
def site(unused_site):
    return unused_site


@pytest.fixture
def votes(site):
    texts = [replace(text, abstract=text.sentences[2]) for text in voted_texts(8)]
    write_corpus(texts, site.folder / "votes.jsonl")
    return site.folder / "votes.jsonl"


def test_summarize_needs_nothing_but_text(site):
    done = site.attempt("summarize", stdin=ENGLISH)
    assert (done.stdout, done.stderr) == (f"{summarize(ENGLISH)}\n", "Method: pretrained.\n")
    (site.folder / "ja.TXT").write_bytes(JAPANESE.encode("cp932"))
    summary = site.run("summarize", site.folder / "ja.TXT", "--count", 1, "--gap", 4)
    assert summary == "図書館の本を図書館の机で読んだ。\n"
    assert not (site.folder / "data").exists()


def test_a_text_that_reaches_no_cutoff_is_too_general(site):
    done = site.attempt("summarize", "--cutoff", 9, "--language", "en", stdin=ENGLISH)
    assert (done.returncode, done.stdout) == (0, "")
    assert "too general" in done.stderr


def test_summarize_trains_with_the_options_that_it_is_given(site, votes):
    text = make_text(10, seed=99)
    write_corpus([text], site.folder / "new.jsonl")
    options = "--method mc --lambda 2 --draws 5 --seed 3 --min-votes 1 --json".split()
    (found,) = json.loads(
        site.run("summarize", site.folder / "new.jsonl", "--corpus", votes, *options)
    )
    model = train(read_corpus(votes), lam=2, draws=5, seed=3, min_votes=1)
    assert found["scores"] == model.score(text).tolist()


@pytest.mark.parametrize("method", ["crowd", "bse"])
def test_a_saved_model_summarizes_without_django_numba_or_scikit_learn(site, votes, method):
    file, text = site.folder / "saved.model", make_text(10, seed=99)
    site.run("train", "--corpus", votes, "--method", method, "--output", file)
    write_corpus([text], new := site.folder / "new.jsonl")
    command = ["manage.py", "summarize", new, "--model", file, "--characters", "200", "--json"]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *command], cwd=ROOT, capture_output=True, text=True
    )
    (found,) = json.loads(done.stdout)
    expected = summarize(text, characters=200, model=train(read_corpus(votes), method))
    assert (found["scores"], found["summary"]) == (expected.scores, expected.positions)
    assert not re.search(r"\| +(django|numba|sklearn)$", done.stderr, re.MULTILINE)


def test_evaluate_sweeps_lambda_and_keeps_progress_off_the_results(site, votes):
    options = "--methods mc,luhn --lambda 1 auto --draws 20 --folds 4 --gap 2 --format json"
    results = json.loads(site.run("evaluate", "--corpus", votes, *options.split()))
    rows = results["genres"][0]["measures"]["precision"]
    assert list(rows) == ["lead", "mc lambda=1", "mc lambda=auto", "luhn", "random", "ceiling"]
    assert results["settings"]["options"] == {"gap": 2}


def test_tree_and_match_print_their_counts(site, votes):
    assert "Leaves: 3. Nodes: 5." in site.run("tree", "--corpus", votes)
    assert "draw 4 of mc, lambda=5" in site.run("tree", "--corpus", votes, "--draw", 4)
    counts = json.loads(site.run("match", "--corpus", votes, "--json"))["counts"]
    assert counts == {"direct": 8, "join": 0, "incomplete": 0, "unmatchable": 0}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("summarize absent.txt", "absent.txt: No such file"),
        ("summarize", "is empty"),
        ("summarize --model {}", "not a sumvote model"),
        ("summarize --model {0} --corpus {0}", "already trained"),
        ("summarize {} --words 1", "words, and the limit is 1."),
        ("train --corpus {0} --output {0}", "is the corpus"),
        ("summarize --rate 10", "0.1 or 10%"),
        ("summarize --method mc", "give --study or --corpus"),
        ("summarize --method lunh", "Did you mean luhn"),
        ("summarize --lambda 3 --train-on votes", "pretrained has no option --lambda, --train-on"),
        ("evaluate --corpus {} --genre poems", "the genres are: general"),
        ("evaluate --corpus {} --folds journal", 'no field "journal"'),
    ],
)
def test_a_mistake_is_named(site, votes, arguments, cause):
    done = site.attempt(*arguments.format(votes).split())
    assert done.returncode
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
