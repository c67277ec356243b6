import io
import zipfile
from dataclasses import replace

import pandas as pd

from annotator.rounds.changes import start_lesson
from annotator.texts.importing import import_texts
from tests.annotator.helpers import Student, export
from tests.summarizer.formats.files import read


def stored(study, format="jsonl"):
    return read({f"a.{format}": b"".join(export(study, format))})


def test_rounds_go_out_with_their_ballots_and_come_back_closed(study, make_study):
    text, monday = study.texts.first(), study.groups.create(name="Monday")
    start_lesson(study, text, [monday])
    lesson = start_lesson(study, text)
    Student(study).finish()
    texts = stored(study)
    names = [lesson.name, f"{lesson.name} (2)"]
    assert [(r["name"], r["groups"]) for r in texts[0].rounds] == [
        (names[0], ["Monday"]),
        (names[1], None),
    ]
    assert stored(study, "xlsx") == texts
    votes = pd.read_csv(io.BytesIO(b"".join(export(study, "votes-csv"))))
    assert votes["round"].dropna().tolist() == [names[1]] * 2

    assert (import_texts(study, texts).unchanged, study.rounds.count()) == (3, 3)
    copy = make_study(texts, name="copy")
    assert stored(copy) == texts
    assert [round.status for round in copy.rounds.all()] == ["open", "closed", "closed"]
    with zipfile.ZipFile(
        io.BytesIO(b"".join(export(copy, "release", with_wording=True)))
    ) as release:
        assert b"round" not in release.read("texts.jsonl") + release.read("votes.csv")


def test_a_replaced_text_stays_in_its_round(study):
    lesson = start_lesson(study, study.texts.first())
    import_texts(study, [replace(stored(study)[0], title="New", rounds=[])], same_id="replace")
    assert lesson.offered.get().title == "New"
