import random
from functools import partial

import pytest

from annotator.models import Genre, Reference, SystemScores, Text
from annotator.texts import sentence_edits
from annotator.texts.editing import edit, undo
from tests.annotator import pressing
from tests.annotator.helpers import Student


@pytest.fixture
def text(study):
    return study.texts.order_by("number").first()


def put(staff, text, **body):
    return staff.put(f"/api/studies/class/texts/{text.pk}/reference", body, "application/json")


def stored(text):
    reference = Reference.objects.filter(text=text).first()
    systems = dict(text.system_scores.values_list("system", "scores"))
    return reference and reference.positions, reference and reference.notes, systems


def change(client, text, what, **fields):
    fields |= {"change": what, "version": Text.objects.get(pk=text.pk).version}
    return client.post(f"/studies/class/texts/{text.pk}/edit/", fields, follow=True)


def test_a_reference_is_shown_beside_the_summaries_and_is_never_a_vote(
    study, text, staff, signed_in
):
    page = f"/studies/class/texts/{text.pk}/"
    before = staff.get("/api/studies/class/dov").json(), Genre.objects.get().revision
    etag = signed_in.get(page)["ETag"]
    answer = put(staff, text, positions=[5, 2, 5], notes={"2": " <b>Why</b> ", "3": " "}).json()
    assert answer == {"positions": [2, 5], "notes": {"2": "<b>Why</b>"}, "version": 0}
    assert (staff.get("/api/studies/class/dov").json(), Genre.objects.get().revision) == before
    shown = signed_in.get(page, {"summary": "reference"}, headers={"If-None-Match": etag})
    assert [number for number, _content in shown.context["reading"].sentences] == [3, 6]
    assert "&lt;b&gt;Why" in shown.text
    assert "Why" not in str(Student(study).answer)
    assert staff.delete(f"/api{page}reference").status_code == 204
    assert staff.get(f"/api{page}reference").json()["positions"] == []


@pytest.mark.parametrize(
    "body",
    [
        {"positions": []},
        {"positions": [12]},
        {"positions": [-1]},
        {"positions": [True]},
        {"positions": [1], "notes": {"12": "Where?"}},
        {"positions": [1], "notes": {"1": "x" * 1001}},
        {"positions": [1], "notes": {"1": "\ud800"}},
        {"positions": [1], "version": 3},
    ],
)
def test_a_faulty_reference_leaves_the_stored_one(text, staff, body):
    put(staff, text, positions=[0])
    assert put(staff, text, **body).status_code in (409, 422)
    assert stored(text) == ([0], {}, {})


def test_picks_on_outdated_sentences_are_shown_again_and_not_saved(text, signed_in):
    change(signed_in, text, "merge:0")
    form = {"version": 0, "positions": "3 4", "note-3": "Typed"}
    page = signed_in.post(f"/studies/class/texts/{text.pk}/reference/", form)
    assert "sentences have changed" in page.text
    assert page.context["picked"] == {"positions": [3, 4], "notes": {3: "Typed"}}
    assert not Reference.objects.exists()


@pytest.mark.parametrize(
    ("what", "positions", "notes", "scores", "warnings"),
    [
        ("merge:0", [1, 4], {"1": "a", "2": "b"}, None, ["Upload them again"]),
        ("merge:2", [2, 4], {"2": "a\nb"}, None, ["Check it", "Upload them again"]),
        ("split:2:15", [2, 3, 6], {"2": "a", "4": "b"}, None, ["Check it", "Upload them again"]),
        ("title:0", [1, 4], {"1": "a", "2": "b"}, [*range(1, 12)], []),
        ("title:2", [4], {"2": "b"}, [0, 1, *range(3, 12)], ["Check it"]),
    ],
)
def test_an_edit_carries_over_what_it_can_says_the_rest_and_is_undone_whole(
    text, staff, signed_in, what, positions, notes, scores, warnings
):
    put(staff, text, positions=[2, 5], notes={"2": "a", "3": "b"})
    SystemScores.objects.create(text=text, system="mine", scores=list(range(12)))
    before = stored(text)
    page = change(signed_in, text, what)
    assert stored(text) == (positions, notes, {"mine": scores} if scores else {})
    assert [w for w in ("Check it", "Upload them again") if w in page.text] == warnings
    assert "Check it" not in pressing.undo(signed_in, page).text
    assert stored(text) == before


def test_undoing_an_edit_keeps_a_reference_that_was_picked_since(text, staff, signed_in):
    put(staff, text, positions=[0])
    page = change(signed_in, text, "merge:0")
    put(staff, text, positions=[4], notes={"4": "New"})
    SystemScores.objects.create(text=text, system="late", scores=list(range(11)))
    assert "Upload them again" in pressing.undo(signed_in, page).text
    assert stored(text) == ([5], {"5": "New"}, {})


@pytest.mark.parametrize("seed", range(5))
def test_through_any_edits_a_reference_stays_on_its_words(text, staff, seed):
    rng, texts = random.Random(seed), Text.objects.filter(pk=text.pk)
    put(staff, text, positions=[6], notes={"6": "Here"})
    words, edits = text.sentences.get(position=6).content, []
    for _step in range(8):
        sentences = list(text.sentences.order_by("position").values_list("content", flat=True))
        at = rng.randrange(len(sentences) - 1)
        changes = [sentence_edits.merge, partial(sentence_edits.split, offset=12)]
        changes += [sentence_edits.make_title] * (at not in stored(text)[0])
        edits += edit(texts, partial(rng.choice(changes), position=at))
        picked = text.sentences.filter(position__in=stored(text)[0]).order_by("position")
        assert words in " ".join(sentence.content for sentence in picked)
    for last in reversed(edits):
        undo(texts, [last])
    assert stored(text) == ([6], {"6": "Here"}, {})
