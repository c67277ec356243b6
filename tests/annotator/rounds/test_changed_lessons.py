"""What phones get when a lesson's text changes, or its voters are few."""

from functools import partial

import pytest

from annotator.texts import editing, organizing, sentence_edits
from tests.annotator.helpers import Student


def test_phones_notice_that_a_lessons_text_is_edited_retired_or_deleted(study, ids, post, staff):
    post(texts=ids[:1], lesson=True)
    student, texts = Student(study), study.all_texts.filter(pk=ids[0])
    stamp = student.next().json()["pulse"]
    for change in (
        lambda: editing.edit(texts, partial(sentence_edits.merge, position=0), print),
        lambda: editing.retire(*texts, retired=True),
        lambda: editing.retire(*texts, retired=False),
        lambda: organizing.delete(study, ids[:1]),
    ):
        change()
        before, stamp = stamp, student.next().json()["pulse"]
        assert stamp != before
    assert not student.answer["in_lesson"]
    assert [round.kind for round in study.rounds.all()] == ["first"]


@pytest.mark.parametrize(("agreeing", "shown"), [(0, 0), (4, 0), (5, 5)])
def test_phones_do_not_show_who_in_a_small_group_declined(make_study, post, agreeing, shown):
    study = make_study(consent_text="May we?")
    group = study.groups.create(name="Monday")
    lesson = post(texts=[study.texts.first().pk], lesson=True, groups=["Monday"])["id"]
    for agrees in [*[True] * agreeing, False]:
        student = Student(group)
        student.consent(agrees)
        student.vote([0, 1])
    post(f"/{lesson}/reveal")
    (result,) = student.client.get("/api/comparison").json()
    assert (result["ballots"], max(result["votes"])) == (shown, shown)
    assert (result["withheld"], result["positions"]) == (not shown, [0, 1])
