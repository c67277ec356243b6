import json
import random
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

from summarizer import InputError, ModelFileError, Text, evaluate, load_model, train
from summarizer.methods import model_file
from tests.samples import make_text, voted_texts

TEXTS, NEW = voted_texts(4), make_text(9, seed=99)
# Written by the first release that saved models, from simulated ballots. Never rewrite them.
FORMAT_1 = Path(__file__).with_name("format1")


@cache
def saved(method, **options):
    train(TEXTS, method, draws=5, **options).save(file := BytesIO())
    return file.getvalue()


def members(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(files):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return BytesIO(file.getvalue())


def with_header(method, /, **changes):
    files = members(saved(method))
    return packed(files | {"model.json": json.dumps(json.loads(files["model.json"]) | changes)})


def test_the_file_names_its_method_settings_and_corpus_and_holds_no_sentence():
    files = members(saved("mc", lam=2))
    header = json.loads(files["model.json"])
    assert (header["format_version"], header["method"]) == (1, "mc")
    assert header["settings"].items() >= {"lam": 2, "draws": 5, "seed": 0}.items()
    assert header["corpus_sha256"] == evaluate(TEXTS, methods=["lead"]).corpus_sha256
    assert TEXTS[0].sentences[0].encode() not in b"".join(files.values())


@pytest.mark.parametrize(
    ("method", "options"),
    [
        ("luhn", {"premium_words": ["ferry"], "gap": 1, "subdivide": True, "span": 4}),
        ("kupiec", {"cue_phrases": ["ferry"], "learn_cues": 5, "builtin_cues": False}),
        ("mc", {"lam": float("inf"), "seed": np.int64(3), "draws": 300}),
    ],
)
def test_a_models_options_are_saved_with_it(method, options, tmp_path):
    model = train(voted_texts(), method, **options)
    model.save(tmp_path / "m")
    assert np.array_equal(load_model(tmp_path / "m").score(NEW), model.score(NEW))


def test_files_of_format_1_keep_their_scores():
    expected = json.loads((FORMAT_1 / "scores.json").read_bytes())
    text = Text(language="en", paragraphs=expected["paragraphs"])
    for method, scores in expected["scores"].items():
        assert load_model(FORMAT_1 / f"{method}.model").score(text) == pytest.approx(scores, 1e-4)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (lambda: BytesIO(), "not a sumvote model"),
        (lambda: BytesIO(b"\x80\x04N."), "not a sumvote model"),
        (lambda: packed({"word/document.xml": "<x/>"}), "not a sumvote model"),
        (lambda: packed({"model.json": "[]"}), "not a sumvote model"),
        (lambda: packed({"model.json": "[" * 100_000}), "damaged"),
        (lambda: BytesIO(saved("crowd")[:-100]), "damaged"),
        (lambda: with_header("lead", format_version=2), "later release"),
        (lambda: with_header("lead", method="newer"), "later release"),
        (lambda: with_header("crowd", method_version=99), "later release"),
        (lambda: with_header("crowd", method="mc", method_version=1), "damaged"),
        (lambda: with_header("crowd", method="lead", method_version=1), "damaged"),
        (lambda: with_header("luhn", settings={"gap": -1}), "damaged"),
        (lambda: packed({"model.json": bytes(model_file.MAX_HEADER_BYTES + 1)}), "too large"),
        (lambda: "no such file", "no such file: Cannot read"),
    ],
)
def test_a_foreign_or_damaged_file_is_refused(file, message):
    with pytest.raises(ModelFileError, match=message):
        load_model(file())


@pytest.mark.parametrize("method", ["pretrained", "kupiec", "mc", "crowd"])
def test_whatever_is_changed_in_a_file_it_is_refused_or_gives_scores(method):
    rng, files = random.Random(0), members(saved(method))
    for _ in range(40):
        name = rng.choice([*files, "model.json"])
        for content in bytearray(files[name]), bytearray(saved(method)):
            is_whole = content[:2] == b"PK"
            content[rng.randrange(len(content))] = rng.choice(b"\0\1\x7f\xff9-")
            with suppress(ModelFileError), np.errstate(all="ignore"):
                model = load_model(
                    BytesIO(content) if is_whole else packed(files | {name: content})
                )
                assert model.score(NEW).shape == (len(NEW),)


def test_a_tree_that_loops_is_refused():
    files = members(saved("crowd"))
    with pytest.raises(ModelFileError, match="damaged"):
        load_model(packed(files | {"trees.0.children": bytes(len(files["trees.0.children"]))}))


def test_a_model_that_cannot_be_saved_says_why_and_leaves_the_older_file(tmp_path):
    (path := tmp_path / "m").write_text("older")
    with pytest.raises(InputError, match="classifier of your own"):
        train(TEXTS, "mc", classifier=GaussianNB(), draws=2).save(path)
    assert path.read_text() == "older"
    with pytest.raises(ModelFileError, match="Cannot write"):
        train([], "lead").save(tmp_path / "missing" / "m")
