import pytest

from annotator.models import TextEdit
from annotator.texts.editing import UNDO_STEPS
from tests.annotator.helpers import Student, export_lines
from tests.annotator.pressing import agree, undo
from tests.samples import make_text

LINES = [["Headline"], ["By staff"], ["One two three.", "Four five."]]


@pytest.fixture
def study(make_study):
    headings = [None, "A", "B"]
    return make_study([make_text(seed=n, paragraphs=LINES, headings=headings) for n in range(3)])


@pytest.fixture
def press(study, signed_in):
    def press(change, key="t0"):
        text = study.all_texts.get(key=key)
        fields = {"change": change, "version": text.version, "confirmed": ""}
        return signed_in.post(f"/studies/class/texts/{text.pk}/edit/", fields, follow=True)

    return press


@pytest.mark.parametrize("change", ["merge:0", "split:2:4", "title:0", "drop:1"])
def test_a_held_text_is_edited_and_restored_each_time_as_a_new_version(
    study, signed_in, press, change
):
    held, before = study.texts.filter(pk=Student(study).text["id"]), export_lines(study)
    page = press(change)
    assert (export_lines(study)[0] != before[0], held.get().version) == (True, 1)
    for _ in range(2):
        undo(signed_in, page)
    assert (export_lines(study), held.get().version, held.get().taken) == (before, 2, 1)


def test_an_edit_stays_once_another_edit_or_a_ballot_has_followed(study, signed_in, press):
    first, second = press("merge:0"), press("merge:0")
    assert "Texts left as they are" in undo(signed_in, first).text
    Student(study).vote([0])
    assert "Texts left as they are" in undo(signed_in, second).text
    assert "a ballot has come in" in press("merge:0").text
    assert study.texts.get(key="t0").length == 2


def test_dropping_a_line_asks_first_and_names_the_texts_that_keep_it(study, signed_in):
    Student(study).vote([0])
    path = f"/studies/class/texts/{study.texts.get(key='t1').pk}/edit/"
    asked = signed_in.post(path, {"change": "drop:1", "version": 0})
    assert "Drop this line from 2 texts?" in asked.text
    assert "or hold nothing else: t0" in asked.text
    assert {text.length for text in study.texts.all()} == {4}
    for _ in range(2):
        agree(signed_in, asked)
    assert [text.length for text in study.texts.order_by("number")] == [4, 3, 3]


def test_only_the_latest_edits_are_kept_for_undoing(make_study, press):
    make_study([make_text(UNDO_STEPS + 3, seed=9)])
    for _ in range(UNDO_STEPS + 2):
        press("merge:0", "t9")
    kept = [sum(map(len, edit.before["paragraphs"])) for edit in TextEdit.objects.order_by("pk")]
    assert kept == list(range(UNDO_STEPS + 1, 1, -1))
