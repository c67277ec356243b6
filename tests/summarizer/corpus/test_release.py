import hashlib
import io
import re
import textwrap
from dataclasses import replace
from zipfile import ZipFile

import pytest

from summarizer import CorpusError
from summarizer.agreement import agreement
from tests.samples import voted_texts
from tests.summarizer.corpus.files import read, written, zipped

EXTRA = {"credit": "The Daily", "excluded_ballots": {"v99": [1]}, "simulated_annotators": ["v0"]}
TEXTS = [
    replace(text, id=f"news/Headline {n}", title=f"Headline {n}", genre="news", extra=EXTRA)
    for n, text in enumerate(voted_texts(3))
]
COPIES = {f"{text.title}.txt": textwrap.fill(" ".join(text.sentences), 60) for text in TEXTS}


def members(texts, **fields):
    archive = ZipFile(io.BytesIO(written("release", texts, **fields)))
    return {name: archive.read(name) for name in archive.namelist()}


def test_a_release_has_checksums_and_a_data_card():
    files = members(TEXTS, settings={"ballots per text": 7})
    sums = files.pop("SHA256SUMS").decode().splitlines()
    assert sums == [f"{hashlib.sha256(c).hexdigest()}  {name}" for name, c in files.items()]
    card = files["README.md"].decode()
    for fact in [f"{agreement(TEXTS):.3f}", "ballots per text", "The Daily", "simulated"]:
        assert fact in card


def test_no_wording_is_released_unless_asked():
    text = TEXTS[0]
    extra = {"note": "Secret", "source": " ".join(text.sentences[:2])}
    text = replace(text, abstract="Secret", headings=["Secret"] * len(text.paragraphs), extra=extra)
    everything = b"".join(members([text]).values()).decode()
    assert not any(wording in everything for wording in ["Secret", "Headline", *text.sentences])
    assert read({"r.zip": written("release", [text]), "c.jsonl": written("jsonl", [text])}) == [
        text
    ]


@pytest.mark.parametrize("by_line", [False, True])
def test_copies_give_the_study_back_however_they_split(by_line):
    copies = {name: f"By a reporter\n\n{prose}\n\nFooter" for name, prose in COPIES.items()}
    assert read({**copies, **members(TEXTS)}, one_sentence_per_line=by_line, language="en") == TEXTS


def test_each_mismatch_is_named_and_can_be_skipped():
    changed = [TEXTS[1].sentences[0], "Other words.", *TEXTS[1].sentences[2:]]
    copies = {
        "Headline 0.txt": COPIES["Headline 0.txt"],
        "b.txt": " ".join(changed),
        "c.txt": "No.",
    }
    files = {"r.zip": written("release", TEXTS), **copies}
    with pytest.raises(CorpusError) as raised:
        read(files)
    for mismatch in ["differs from b.txt at position 1\n", "has no copy (The Daily)", "c.txt: "]:
        assert mismatch in str(raised.value)
    assert read(files, skip_mismatches=True) == TEXTS[:1]


def test_a_changed_release_is_refused():
    with pytest.raises(CorpusError, match=r"votes\.csv is missing or changed"):
        read({"r.zip": zipped(members(TEXTS) | {"votes.csv": b"x"}), **COPIES})


@pytest.mark.parametrize(
    "name", ["news/春の嵐で交通が乱れる", "Council-rejects-library", "Apollo-11"]
)
def test_an_id_that_could_be_wording_is_hidden(name):
    text = replace(TEXTS[0], id=name, title="Changed")
    assert name.removeprefix("news/") not in b"".join(members([text]).values()).decode()
    assert read(members([text]), [text]) == [text]


@pytest.mark.parametrize("name", ["17", "a1", "news/doc-17", "P05-1013", "0a1b2c3d4e5f"])
def test_a_serial_id_is_released(name):
    assert f'"{name}"'.encode() in members([replace(TEXTS[0], id=name)])["votes.csv"]


@pytest.mark.parametrize("with_wording", [False, True])
def test_an_annotator_who_could_be_identified_gets_a_pseudonym(with_wording):
    people = {"山田 花子": [0], "s2027001": [1], "pat@example.org": [2], "17": [3]}
    unknown = {"annotator-1": [4], "0a1b2c3d4e5f": [5]}
    extra = {"excluded_ballots": {"Latecomer": [6]}}
    texts = [
        replace(TEXTS[0], ballots=people | unknown, extra=extra),
        replace(TEXTS[1], ballots={"s2027001": [7]}, extra={}),
    ]
    files = members(texts, with_wording=with_wording)
    assert not re.search("山田|s2027001|pat@|Latecomer", b"".join(files.values()).decode())
    first, second = read(files, texts)
    assert first.ballots == {f"anonymous-{n + 1}": [n] for n in range(4)} | unknown
    assert first.extra["excluded_ballots"] == {"anonymous-5": [6]}
    assert second.ballots == {"anonymous-2": [7]}
