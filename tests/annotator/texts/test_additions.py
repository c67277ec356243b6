import io
import json
from collections import Counter
from dataclasses import replace

import pandas as pd
import pytest

from annotator.errors import RefusalError
from annotator.models import Annotator, Ballot, Ranking, Reference
from annotator.models.attributes import load_attributes
from annotator.texts.importing import import_texts
from tests.annotator.helpers import Student, download, export, export_lines
from tests.samples import make_text, voted_texts
from tests.summarizer.formats.files import read

PLAIN = make_text(12, ballots={"a": [0, 2], "b": [1]})
WHOLE = replace(
    PLAIN,
    annotator_attributes={"a": {"group": "Monday", "L1": "ja"}},
    reference=[1],
    reference_notes={"1": "The thesis"},
    system_scores={"llm": [0.5] * 12},
)


def stored(study):
    return read({"a.jsonl": b"".join(export(study))})


@pytest.mark.parametrize("first", [PLAIN, WHOLE], ids=["added later", "with the text"])
def test_what_is_beside_a_text_comes_out_again_and_is_no_vote(make_study, first):
    study = make_study([first])
    import_texts(study, [WHOLE])
    assert stored(study) == [WHOLE]
    assert Ballot.objects.count() == 2
    assert Annotator.objects.get(group__name="Monday").attributes == {"L1": "ja"}
    revision = study.revision
    for again in (WHOLE, PLAIN):
        added = import_texts(study, [again])
        assert (added.unchanged, added.kept, added.remarks) == (1, [], [])
    assert (stored(study), study.revision) == ([WHOLE], revision)


@pytest.mark.parametrize(
    "change",
    [
        {"reference": [2]},
        {"system_scores": {"llm": [0.1] * 12}},
        {"annotator_attributes": {"a": {"group": "Friday", "L1": "ko"}}},
    ],
)
def test_what_differs_is_kept_and_named_unless_it_is_to_be_replaced(make_study, change):
    study, changed = make_study([WHOLE]), replace(WHOLE, **change)
    assert import_texts(study, [changed]).kept == [WHOLE.id]
    assert stored(study) == [WHOLE]
    assert not import_texts(study, [changed], same_id="replace").kept
    assert stored(study) == [changed]


def test_a_text_that_is_replaced_for_its_title_keeps_its_reference(make_study):
    study = make_study([replace(make_text(), reference=[1])])
    import_texts(study, [replace(make_text(), title="New")], same_id="replace")
    assert Reference.objects.get().positions == [1]


@pytest.mark.parametrize("beside", [{"reference": [1]}, {"system_scores": {"mine": [0.0] * 12}}])
def test_replacing_a_texts_sentences_cannot_lose_what_is_stored_beside_it(make_study, beside):
    text = replace(make_text(12), **beside)
    study = make_study([text])
    with pytest.raises(RefusalError, match="has a reference or outside scores"):
        import_texts(study, [replace(make_text(12, seed=5), id=text.id)], same_id="replace")
    assert stored(study) == [text]


def test_a_file_cannot_describe_a_student(study):
    student = Student(study)
    student.finish()
    key = student.annotator.key
    texts = [replace(text, annotator_attributes={key: {"L1": "ko"}}) for text in stored(study)]
    assert "come from the class list" in import_texts(study, texts).remarks[0]
    assert student.row.get().attributes == {}


def test_a_rare_description_does_not_show_whether_its_student_declined(make_study):
    study = make_study([make_text()], consent_text="May we?", ballots_per_text=50)
    monday, tuesday = (study.groups.create(name=name) for name in ("Monday", "Tuesday"))
    kinds = [(monday, "ja")] * 11 + [(monday, "ko")] + [(tuesday, "ja")] * 5
    students = [Student(study) for _kind in kinds]
    for student, (group, tongue) in zip(students, kinds, strict=True):
        student.consent(True)
        student.vote()
        student.row.update(group=group, attributes={"L1": tongue})
    before = load_attributes(study)
    shown = Counter(tuple(own.values()) for own in before.values())
    assert shown == {("Monday", "ja"): 7, ("Monday",): 5, ("Tuesday", "ja"): 5}
    students[11].consent(False)
    assert load_attributes(study) == before
    assert len(json.loads(export_lines(study)[0])["annotator_attributes"]) == 16


def test_the_table_of_scores_waits_for_the_held_out_rankings(make_study, staff):
    make_study(voted_texts(6))
    answer = staff.get("/api/studies/class/export", {"format": "scores-parquet"})
    assert "class-scores.parquet" in answer["Content-Disposition"]
    table = pd.read_parquet(io.BytesIO(download(answer)))
    ranking = Ranking.objects.filter(method="crowd").first()
    assert table[table.text_id == ranking.text.key].score_crowd.tolist() == ranking.scores
    assert "score_lead" in table
    assert "score_estimate" not in table
