import hashlib
import io
import json
import random
import re
import textwrap
from collections import Counter
from dataclasses import replace
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import CorpusError, Text
from summarizer.formats.reading import Source, read_sources
from summarizer.votes.tallies import agreement
from tests.samples import WORDS, voted_texts
from tests.summarizer.formats.files import read, written, zipped
from tests.summarizer.formats.test_writing import studies

MORE = {
    "extra": {"credit": "The Daily"},
    "excluded_ballots": {"v99": [1]},
    "simulated_annotators": ["v0"],
}
TEXTS = [
    replace(text, id=f"news/Headline {n}", title=f"Headline {n}", genre="news", **MORE)
    for n, text in enumerate(voted_texts(3))
]
LONG = [
    f"The {word} was discussed by the council on Tuesday evening, although nobody had read the "
    "report that its clerk had sent."
    for word in WORDS
]
JAPANESE = [
    "朝から雨だった。",
    "傘を持たずに、家を出た。",
    "駅で友人が「遅いぞ。」と言った。",
    "市議会は火曜日の夜、三月から閉まっている図書館の今後について話し合い、結論を来月に持ち越した。",
    "誰も来なかった。",
    "本当にそれでよいのか？",
]


def members(texts, **fields):
    archive = ZipFile(io.BytesIO(written("release", texts, **fields)))
    return {name: archive.read(name) for name in archive.namelist()}


def text_of(*paragraphs, language="en", **fields):
    fields = {"id": "a", "ballots": {"x": [0]}} | fields
    return Text(paragraphs=list(map(list, paragraphs)), language=language, **fields)


def essence(texts):
    """What renumbering leaves: each text's wording and picks, and who voted on what."""
    voters = {}
    for text in texts:
        for key, picks in text.all_ballots.items():
            simulated = key in text.simulated_annotators
            voters.setdefault(key, []).append(
                (text.paragraphs, picks, key in text.ballots, simulated)
            )
    return sorted(text.paragraphs for text in texts), sorted(map(sorted, voters.values()))


def restored(texts, copies, include=(), **options):
    fields = {"include": include} if include else {}
    return read({"r.zip": written("release", texts, **fields), **copies}, **options)


def copies_of(texts, form="{}"):
    return {
        f"copy {n}.txt": form.format(textwrap.fill(" ".join(text.sentences), 60))
        for n, text in enumerate(texts)
    }


def essays(people, language):
    """Essays with a student's name and number wherever one can stand but in a long sentence."""
    texts = []
    for n, (name, number) in enumerate(people):
        body = [LONG[n], "It rained.", LONG[n + 5]] if language == "en" else JAPANESE[n:]
        says = f"My name is {name}, student number {number}."
        if language == "ja":
            says = f"私は{name}で、学籍番号は{number}です。"
        texts.append(
            text_of(
                [name],
                [says, *body],
                [f"{number} {name}"],
                language=f"{language}-x-{number}",
                id=number,
                title=f"{name} {number}",
                genre=f"{name}_{number}_assignsubmission_file",
                abstract=says,
                headings=[name, None, number],
                ballots={f"S{other}": [m, 3] for m, (_, other) in enumerate(people) if m != n},
                extra={"author": name, number: [name]},
                excluded_ballots={name: [0]},
            )
        )
    return texts


def people(rng, letters):
    def spell(length, alphabet=letters):
        return "".join(rng.choices(alphabet, k=length))

    return [(f"{spell(3)} {spell(n + 2)}".title(), spell(7, "0123456789")) for n in range(3)]


@pytest.mark.parametrize(("language", "letters"), [("en", "aeiourtn"), ("ja", "山田花子ただるか")])
@given(seed=st.integers(1))
def test_other_names_in_another_order_give_the_same_bytes(language, letters, seed):
    rng = random.Random(seed)
    renamed = [
        replace(text, ballots=dict(rng.sample(list(text.ballots.items()), 2)))
        for text in rng.sample(essays(people(rng, letters), language), 3)
    ]
    first = essays(people(random.Random(0), letters), language)
    assert written("release", renamed) == written("release", first)


def test_a_name_that_the_long_sentences_share_changes_nothing():
    def release(name):
        return written("release", [text_of([f"By {name}"], LONG[:2]), text_of(LONG[2:4], id="b")])

    assert release("River") == release("Rover")


def test_a_signature_as_long_as_a_hashed_sentence_enters_no_hash():
    def release(name):
        signature = (
            f"{name}, second-year student of the Department of Economics and Management, "
            "seminar of Tuesday evening"
        )
        return written("release", [text_of(LONG[:2], [signature])])

    assert release("S1001") == release("S2002")


def test_texts_that_differ_only_in_what_is_included_keep_no_order():
    twins = [text_of(["One."], id=name, title=name) for name in "abcdef"]
    assert members(twins, include=["title"]) == members(twins[::-1], include=["title"])


@pytest.mark.parametrize("with_wording", [False, True])
def test_nothing_optional_goes_in_unasked(with_wording):
    text = text_of(
        LONG[:2],
        language="en-x-Zed",
        id="2410317",
        title="Zed",
        genre="Zed_48210",
        ballots={"S214": [0], "B20231234567": [1], "0a1b2c3d4e5f": [1]},
        extra={"author": "Zed", "email": "zed@example.org", "Zed": 1},
    )
    archive = ZipFile(io.BytesIO(written("release", [text], with_wording=with_wording)))
    everything = b"".join(map(archive.read, archive.namelist())).decode()
    assert not re.search("(?i)zed|2410317|S214|B2023|0a1b2c|author|email|# study", everything)
    assert {info.date_time[0] for info in archive.infolist()} == {1980}


@pytest.mark.parametrize("with_wording", [False, True])
@pytest.mark.parametrize("name", ["genre", "title", "study", "instructions", "url", "key:study"])
def test_a_field_goes_in_alone_when_it_is_named(name, with_wording):
    text = text_of(LONG[:2], genre="zqa", title="zqb", extra={"url": "zqc", "study": "zqd"})
    marks = {"genre": "zqa", "title": "zqb", "url": "zqc", "key:study": "zqd"}
    marks |= {"study": "# study", "instructions": "zqe"}
    files = members([text], include=[name], instructions="zqe", with_wording=with_wording)
    everything = b"".join(files.values()).decode()
    assert [field for field, mark in marks.items() if mark in everything] == [name]


def test_an_unknown_field_is_refused_with_the_choices():
    with pytest.raises(
        CorpusError, match=r'"credits".*genre, title, study, instructions, groups, credit\.'
    ):
        members(TEXTS, include=["genre,credits"])


def test_a_release_has_checksums_and_a_data_card():
    files = members(TEXTS, settings={"ballots per text": 7}, include=["credit"])
    sums = files.pop("SHA256SUMS").decode().splitlines()
    assert sums == [f"{hashlib.sha256(c).hexdigest()}  {name}" for name, c in files.items()]
    card = files["README.md"].decode()
    for fact in [f"{agreement(TEXTS):.3f}", "ballots per text", "The Daily", "simulated"]:
        assert fact in card


def test_a_changed_release_is_refused():
    with pytest.raises(CorpusError, match=r"votes\.csv is missing or changed"):
        read({"r.zip": zipped(members(TEXTS) | {"votes.csv": b"x"}), **copies_of(TEXTS)})


@given(studies())
def test_a_release_with_wording_imports_as_the_study_renumbered(texts):
    found = read(members(texts, with_wording=True, include=["title,note"]))
    assert essence(found) == essence(texts)
    found, texts = (
        Counter(repr((t.title, t.abstract, t.headings, t.extra["note"])) for t in study)
        for study in (found, texts)
    )
    assert found == texts


def test_what_is_withheld_comes_back_from_the_copy():
    text = text_of(LONG[:2], ["Short."], title="T", abstract="Secret", headings=[None, "Secret"])
    text = replace(text, extra={"note": "Secret"})
    everything = b"".join(members([text]).values()).decode()
    assert not any(wording in everything for wording in ["Secret", *text.sentences])
    assert restored([text], {"c.jsonl": written("jsonl", [text])}) == [
        replace(text, id="text-1", genre="genre-1", ballots={"anonymous-1": [0]})
    ]


@pytest.mark.parametrize("by_line", [False, True])
@pytest.mark.parametrize(
    "texts",
    [
        TEXTS,
        [text_of(LONG[:3], ["Dr. No came.", "It rained."]), text_of(["Why?", LONG[4]], id="b")],
        [text_of(["It rained.", "We left, at last.", "Why?"], ["Nobody knew.", "So it goes."])],
        [text_of(["It rained."]), text_of(["It snowed.", "We left."], id="b")],
        [text_of(["It rained. We left,", "at last.", LONG[0][:30].strip(), LONG[0][30:].strip()])],
    ],
    ids=["mixed", "long", "short", "tiny", "split by hand"],
)
def test_copies_give_the_study_back_however_they_split(texts, by_line):
    copies = copies_of(texts, "By a reporter\n\n{}\n\nFooter")
    found = restored(texts, copies, one_sentence_per_line=by_line, language="en")
    assert essence(found) == essence(texts)


@pytest.mark.parametrize("sentences", [JAPANESE, JAPANESE[:3] + JAPANESE[4:]])
@pytest.mark.parametrize("by_line", [False, True])
def test_japanese_comes_back_from_a_copy_cut_at_a_fixed_width(sentences, by_line):
    text = text_of(sentences[:2], sentences[2:], language="ja")
    copy = "山田記者\n\n" + "\n".join(re.findall(".{1,15}", "".join(sentences))) + "\n\n（了）"
    found = restored([text], {"写し.txt": copy}, one_sentence_per_line=by_line, language="ja")
    assert essence(found) == essence([text])


def test_a_pull_quote_and_lines_between_paragraphs_are_passed_over():
    text = text_of(["One came.", "Two, too."], [LONG[0], "So it goes."], ["The end came."])
    lines = ["Photo by someone", LONG[0], "One came. Two, too.", "Advert."]
    lines += [f"{LONG[0]} So it goes.", "Read on.", "The end came.", "Share this."]
    assert essence(restored([text], {"c.txt": "\n\n".join(lines)}, language="en")) == essence(
        [text]
    )


@given(st.randoms(use_true_random=True), st.data())
def test_a_changed_copy_is_refused_or_gives_the_right_sentences(rng, data):
    """No two short sentences have one length, so each wrong placing could have been noticed."""
    short = [f"{'So' + 'o' * n} it went{rng.choice('.?')}" for n in range(12)]
    *sentences, other = data.draw(st.permutations(short + LONG[:4]))[: rng.randint(4, 12)]
    text, changed = text_of(sentences[:2], sentences[2:]), list(sentences)
    for _ in range(rng.randint(1, 2)):
        moved = changed.pop(rng.randrange(len(changed)))
        changed.insert(rng.randint(0, len(changed)), rng.choice([moved, other, f"{other} {moved}"]))
    try:
        found = restored([text], {"c.txt": " ".join(changed)}, language="en")
    except CorpusError:
        remaining = iter(re.split(r"(?<=[.?]) ", " ".join(changed)))
        assert not all(sentence in remaining for sentence in sentences)
    else:
        assert essence(found) == essence([text])


@pytest.mark.parametrize(
    ("lines", "position"),
    [(["By Al Wong", "By Jo Diaz"], "0"), (["Written by Al Wong"], "0")],
    ids=["two lines fit", "only part of a line fits"],
)
def test_a_short_line_is_not_guessed(lines, position):
    with pytest.raises(CorpusError, match=f"differs from c.txt at position {position}\n"):
        restored([text_of(["By Al Wong"], LONG[:2])], {"c.txt": "\n\n".join([*lines, *LONG[:2]])})


def test_short_lines_that_changed_places_are_noticed():
    text = text_of([LONG[0]], ["見出しその一"], ["次の話"], [LONG[1]])
    with pytest.raises(CorpusError, match=r"differs from c\.txt at position [12]"):
        restored([text], {"c.txt": "\n\n".join([LONG[0], "次の話", "見出しその一", LONG[1]])})


def test_texts_of_the_same_lengths_are_told_apart_only_by_their_titles():
    texts = [
        text_of(["It rained.", "We left."], title="rain"),
        text_of(["It snowed.", "We sang."], id="b", title="snow", ballots={"x": [1]}),
    ]
    copies = {f"{text.title}.txt": " ".join(text.sentences) for text in texts}
    for given_copies in (copies, {"rain.txt": copies["rain.txt"]}):
        with pytest.raises(CorpusError, match="cannot be told from another"):
            restored(texts, given_copies, skip_mismatches=True, language="en")
    assert essence(restored(texts, copies, ["title"], language="en")) == essence(texts)


def test_an_import_tells_how_many_sentences_had_no_hash():
    text, notes = text_of(["It rained.", LONG[0], "We left."]), []
    files = {"r.zip": written("release", [text]), "c.jsonl": written("jsonl", [text])}
    read_sources([Source(*file) for file in files.items()], note=notes.append)
    assert notes == ["Short sentences that were matched only by length, punctuation and place: 2."]


def test_each_mismatch_is_named_and_can_be_skipped():
    changed = [TEXTS[1].sentences[0], "Other words.", *TEXTS[1].sentences[2:]]
    copies = copies_of(TEXTS[:1]) | {"b.txt": " ".join(changed), "c.txt": "No."}
    with pytest.raises(CorpusError) as raised:
        restored(TEXTS, copies, ["credit"])
    for mismatch in ["differs from b.txt at position 1\n", "has no copy (The Daily)", "c.txt: "]:
        assert mismatch in str(raised.value)
    assert essence(restored(TEXTS, copies, skip_mismatches=True)) == essence(TEXTS[:1])


def test_a_changed_word_in_a_long_sentence_is_noticed():
    copy = " ".join(LONG[:3]).replace("bridge", "fridge")
    with pytest.raises(CorpusError, match="position 1\n"):
        restored([text_of(LONG[:3])], {"c.txt": copy})


def test_a_record_of_a_later_version_is_refused():
    record = json.loads(members(TEXTS[:1])["texts.withheld.jsonl"]) | {"version": 3}
    with pytest.raises(CorpusError, match="not a text of a release"):
        read({"texts.withheld.jsonl": json.dumps(record), **copies_of(TEXTS[:1])})
